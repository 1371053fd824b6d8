"""Solved tables, kept in memory or on disk.

A file is a checksum and raw numbers: nothing in it can be run.
"""

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numpy as np

from dicekit.solver.arrays import Floats
from dicekit.support.caching import cached_property
from dicekit.support.files import write_atomically

if sys.platform != "emscripten":  # a page names its own folder, and has no room for the package
    import platformdirs

__all__ = ["cached_method", "cached_table"]

_Method = TypeVar("_Method", bound=Callable[..., object])

# Change this with any change to what a solver stores, and older tables are ignored.
_MAGIC = b"dicekit table 3\n"
_NUMBER = np.dtype("<f8")
_CHECKSUM_BYTES = 32


def cached_method(size: int | None) -> Callable[[_Method], _Method]:
    """Let each object keep a method's last results, in a cached property, which pickling drops."""

    def decorate(method: _Method) -> _Method:
        @functools.wraps(method)
        def bind(instance: object) -> object:
            return functools.lru_cache(size)(functools.partial(method, instance))

        return cast(_Method, cached_property(bind))

    return decorate


def cached_table(key_data: object, build: Callable[[], Floats], use_cache: bool) -> Floats:
    """Return `build()`, flattened; from disk if rules of the same `key_data` were solved before.

    `key_data` is plain data that says all that the table depends on.
    """
    if not use_cache:
        return build().ravel()
    key = hashlib.sha256(_MAGIC + repr(key_data).encode()).digest()
    folder = os.environ.get("DICEKIT_CACHE") or platformdirs.user_cache_dir("dicekit", False)
    path = Path(os.path.expanduser(folder), f"{key.hex()[:32]}.table")  # noqa: PTH111 (it never raises)
    with contextlib.suppress(OSError):
        if (table := _read(path, key)) is not None:
            return table
    table = build().ravel()
    content = table.astype(_NUMBER, copy=False).data.cast("B")
    with contextlib.suppress(OSError):  # a cache that cannot be written only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _MAGIC + key, _checksum(content), content)
    return table


def _read(path: Path, key: bytes) -> Floats | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        if file.read(len(_MAGIC + key)) != _MAGIC + key:
            return None
        checksum = file.read(_CHECKSUM_BYTES)
        table = np.fromfile(file, _NUMBER)
    return table if _checksum(table.data.cast("B")) == checksum else None


def _checksum(content: memoryview) -> bytes:
    return hashlib.sha256(content).digest()
