"""A progress bar for long work."""

import contextlib
import functools
import importlib.util
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from dicekit.support.errors import requires_extra

__all__ = ["Advance", "no_progress", "progress_bar"]

Advance: TypeAlias = Callable[..., object]
"""Takes how much was just done, and perhaps a few words on how it is going."""


_QUIET_SECONDS = 0.3
_SHARE = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"


def no_progress(_done: float, _note: str = "") -> None:
    """Show nothing."""


@contextlib.contextmanager
def progress_bar(wanted: bool | None, title: str, counting: str = "") -> Iterator[Advance]:
    """Yield a function that takes the share of the work just done.

    Work of unknown size names what it is `counting`, and the function then takes a count.
    With `wanted` None, the bar shows where it would be welcome, once the work has lasted a moment.
    """
    if not (_is_welcome() if wanted is None else wanted):
        yield no_progress
        return
    make = functools.partial(_bar_class(os.getpid()), desc=title, leave=False)
    delay = 0 if wanted else _QUIET_SECONDS
    looks = (
        {"unit": f" {counting}", "unit_scale": True}
        if counting
        else {"total": 1.0, "bar_format": _SHARE}
    )
    with make(delay=delay, **looks) as bar:

        def advance(done: float, note: str = "") -> None:
            bar.set_postfix_str(note, refresh=False)
            bar.update(done if counting else min(done, 1.0 - bar.n))

        yield advance


@functools.cache
def _bar_class(_process: int) -> Any:
    """Return tqdm without its thread and its process lock, which fails where stderr is no file."""
    with requires_extra("a progress bar", "tqdm"):
        from tqdm import tqdm
    return type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})


def _is_welcome() -> bool:
    """Say whether a person is watching. Work in the background would draw over their screen."""
    in_front = threading.current_thread() is threading.main_thread()
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    is_worker = multiprocessing.parent_process() is not None
    return in_front and on_terminal and not is_worker and bool(importlib.util.find_spec("tqdm"))
