"""The solvers' array types, and the limits on what they take on."""

import decimal
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit.support.errors import InvalidInput

__all__ = ["Floats", "Ints", "require_within_limits"]

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]

_MAX_BYTES = 2 * 10**9
_MAX_STEPS = 10**12


def require_within_limits(title: str, size: int, steps: int, way_out: str) -> None:
    """Refuse work that would need more than so many bytes, or steps of arithmetic."""
    if size > _MAX_BYTES or steps > _MAX_STEPS:
        raise InvalidInput(
            f"{title} is too large to solve: it would need about {_rough(size // 10**6)} MB and "
            f"{_rough(steps)} steps, and the limits are {_MAX_BYTES // 10**6:,} MB and "
            f"{_rough(_MAX_STEPS)} steps. {way_out}",
            "too_large",
        )


def _rough(number: int) -> str:
    # Not through a float, which a game of a thousand boxes would overflow.
    return f"{number:,}" if number < 10**6 else f"{decimal.Decimal(number):.1e}"
