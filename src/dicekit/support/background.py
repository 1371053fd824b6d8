"""Work in the background."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

__all__ = ["Thinker", "in_background"]

_T = TypeVar("_T")


def in_background(work: Callable[[], _T]) -> Future[_T]:
    """Start work on a daemon thread. A program could not end while a pool's thread is busy."""
    future: Future[_T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Thinker(Generic[_T]):
    """Works answers out in the background, one at a time. It never keeps a program from ending."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: tuple[Hashable, Future[_T]] | None = None

    def think(self, state: Hashable, work: Callable[[], _T], seconds: float) -> _T | None:
        """Return the result of `work` for a position, unless that takes more than so long."""
        with self._lock:
            if self._last is None or (self._last[0] != state and self._last[1].done()):
                self._last = state, in_background(work)
            about, future = self._last
        try:
            future.exception(seconds)
        except TimeoutError:
            return None
        return future.result() if about == state else self.think(state, work, seconds / 2)
