"""The solvers' array types, and the limits on what they take on."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit.support.errors import InvalidInput
from dicekit.support.wording import rough_bytes, rough_count

__all__ = ["Floats", "Ints", "Longs", "padded", "require_within_limits"]

Floats: TypeAlias = NDArray[np.float64]
# Indexes. Under Pyodide they have 32 bits, and `take`, `bincount` and `repeat` refuse wider ones.
Ints: TypeAlias = NDArray[np.intp]
Longs: TypeAlias = NDArray[np.int64]  # points, bit masks and keys, which need 64 bits everywhere

_MAX_BYTES = 2 * 10**9
_MAX_STEPS = 10**12


def padded(lists: Sequence[Sequence[int]]) -> Ints:
    """Return lists of indexes as the rows of an array, the shorter ones repeating their last."""
    width = max(map(len, lists))
    return np.array([[*own, *[own[-1]] * (width - len(own))] for own in lists])


def require_within_limits(title: str, size: int, steps: int, way_out: str) -> None:
    """Refuse work that would need too many bytes, or steps of arithmetic."""
    if size > _MAX_BYTES:
        needed, limit = rough_bytes(size), rough_bytes(_MAX_BYTES)
    elif steps > _MAX_STEPS:
        needed, limit = f"{rough_count(steps)} steps", rough_count(_MAX_STEPS)
    else:
        return
    raise InvalidInput(
        f"{title} is too large to solve: it would need {needed}, and the limit is {limit}. "
        f"{way_out}",
        "too_large",
    )
