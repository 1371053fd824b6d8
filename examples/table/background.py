"""Waiting for slow work, which runs away from the screen."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.pool import ThreadPool
from typing import TypeVar

__all__ = ["in_background", "result_of"]

T = TypeVar("T")
PATIENCE = 0.7  # seconds before a wait is explained
THREADS = ThreadPool(16)  # unlike an executor's, they do not keep the program from ending


def in_background(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()
    THREADS.apply_async(work, callback=future.set_result, error_callback=future.set_exception)
    return future


async def result_of(future: Future[T], if_slow: Callable[[], object]) -> T:
    awaited = asyncio.wrap_future(future)
    if not (await asyncio.wait([awaited], timeout=PATIENCE))[0]:
        if_slow()
    return await awaited
