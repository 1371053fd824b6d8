"""A progress bar for long work."""

import contextlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from typing import TypeAlias

from dicekit.core.extras import needing

__all__ = ["Advance", "progress_bar"]

Advance: TypeAlias = Callable[[float], object]

_QUIET_SECONDS = 0.3
_SHARE = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


@contextlib.contextmanager
def progress_bar(wanted: bool | None, title: str) -> Iterator[Advance]:
    """Yield a function that takes the share of the work just done.

    With `wanted` None, the bar shows on a terminal if tqdm is there and the work lasts a moment.
    """
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    if not (on_terminal and importlib.util.find_spec("tqdm") if wanted is None else wanted):
        yield lambda share: None
        return
    with needing("a progress bar", "tqdm"):
        from tqdm import tqdm
    with tqdm(
        desc=title, total=1.0, bar_format=_SHARE, leave=False, delay=0 if wanted else _QUIET_SECONDS
    ) as bar:
        yield lambda share: bar.update(min(share, 1.0 - bar.n))
