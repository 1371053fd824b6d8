"""The solvers' array types, and the limits on what they take on."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit.support.errors import InvalidInput
from dicekit.support.wording import rough_bytes, rough_count

__all__ = ["Floats", "Ints", "require_within_limits"]

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]

_MAX_BYTES = 2 * 10**9
_MAX_STEPS = 10**12


def require_within_limits(title: str, size: int, steps: int, way_out: str) -> None:
    """Refuse work that would need more than so many bytes, or steps of arithmetic."""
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
