"""Waiting for slow work, which runs away from the screen."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from dicekit.support.background import in_background

__all__ = ["in_background", "result_of"]

T = TypeVar("T")
PATIENCE = 0.7  # seconds before a wait is explained


async def result_of(future: Future[T], if_slow: Callable[[], object]) -> T:
    awaited = asyncio.wrap_future(future)
    if not (await asyncio.wait([awaited], timeout=PATIENCE))[0]:
        if_slow()
    return await awaited
