"""Slow work, away from the screen."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.7  # seconds before a wait is explained


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start the work on a daemon thread: quitting would have to wait for a thread of a pool."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


async def result_of(future: Future[T], if_slow: Callable[[], object]) -> T:
    awaited = asyncio.wrap_future(future)
    if not (await asyncio.wait([awaited], timeout=PATIENCE))[0]:
        if_slow()
    return await awaited
