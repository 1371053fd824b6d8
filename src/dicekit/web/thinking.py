"""Thinking under visitors' own options, in a process that is ended when it takes too long."""

import asyncio
import functools
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from multiprocessing.pool import Pool
from pathlib import Path
from typing import TypeVar

from dicekit.support.background import in_background
from dicekit.table import Sitting
from dicekit.web.games import Games
from dicekit.web.settings import Settings
from dicekit.web.store import Store
from dicekit.web.table import Table

__all__ = ["Thinking", "exit_with_parent"]

_T = TypeVar("_T")
_MOST_SECONDS = 10.0
_KILL = 9  # SIGKILL, which Windows takes too, though it has no name for it


class Thinking:
    """Works out one answer at a time, and remembers which work took too long under which rules."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._turn = pickle.dumps(settings), asyncio.Lock()
        self._too_slow: set[object] = set()
        self._pool: Pool | None = None

    async def answer(self, table: Table, kind: object, work: Callable[[Sitting], _T]) -> _T | None:
        """Return what some work makes of a table, or None if work of this `kind` is too slow."""
        async with self._turn:
            if (table.lineup.rules, kind) in self._too_slow:
                return None
            self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _prepare)
            result = self._pool.apply_async(_answer, (self._settings, table.id, work))
            try:
                return await asyncio.wrap_future(in_background(lambda: result.get(_MOST_SECONDS)))
            except multiprocessing.TimeoutError:
                self._too_slow.add((table.lineup.rules, kind))
                self.close()
                return None

    def close(self) -> None:
        """End the process."""
        if self._pool:
            self._pool.terminate()
        self._pool = None


def exit_with_parent() -> None:
    """End this process as soon as the one that started it is gone, even if that was killed."""
    if parent := multiprocessing.parent_process():
        in_background(parent.join).add_done_callback(lambda _: os.kill(os.getpid(), _KILL))


def _prepare() -> None:
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["DICEKIT_CACHE"] = os.devnull  # so that visitors' solves cannot fill the disk


@functools.cache
def _store(pickled_settings: bytes) -> Store:
    settings = pickle.loads(pickled_settings)
    return Store(Path(settings.database), Games(settings))


def _answer(pickled_settings: bytes, table_id: str, work: Callable[[Sitting], _T]) -> _T:
    return work(_store(pickled_settings).read(table_id).sitting())
