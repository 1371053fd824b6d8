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
    if size > _MAX_BYTES or steps > _MAX_STEPS:
        raise InvalidInput(
            f"{title} is too large to solve: it would need {rough_bytes(size)} and "
            f"{rough_count(steps)} steps, and the limits are {rough_bytes(_MAX_BYTES)} and "
            f"{rough_count(_MAX_STEPS)} steps. {way_out}",
            "too_large",
        )
