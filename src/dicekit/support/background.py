"""Work in the background."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

__all__ = ["Thinker", "in_background"]

_T = TypeVar("_T")
_REMEMBERED = 32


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
    """Works answers out in the background, one at a time, and remembers the last few."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._answers = deque[tuple[object, Future[_T]]](maxlen=_REMEMBERED)

    def think(self, question: object, work: Callable[[], _T], seconds: float) -> _T | None:
        """Return the result of `work` for a question, unless that takes more than `seconds`."""
        with self._lock:
            own = next((future for asked, future in self._answers if asked == question), None)
            if own is None and all(future.done() for _, future in self._answers):
                self._answers.appendleft((question, own := in_background(work)))
            awaited = own or self._answers[0][1]
        try:
            awaited.exception(seconds)
        except TimeoutError:
            return None
        return own.result() if own else self.think(question, work, seconds / 2)
