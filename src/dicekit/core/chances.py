"""The chances of a throw. Odds, bots and solvers all take them from here.

Chances are whole-number weights, so that sums stay exact: a throw's chance is its weight over the
weights of all throws together.
"""

import functools
import itertools
import math
from collections.abc import Mapping

from dicekit.core.dice import Faces

__all__ = ["sorted_throws"]


@functools.lru_cache(maxsize=64)
def sorted_throws(count: int, sides: int) -> Mapping[Faces, int]:
    """Return each throw of so many dice, faces sorted, with the number of orders that give it.

    >>> sorted_throws(2, 2)
    {(1, 1): 1, (1, 2): 2, (2, 2): 1}
    """
    throws = itertools.combinations_with_replacement(range(1, sides + 1), count)
    return {faces: _orders(faces) for faces in throws}


def _orders(faces: Faces) -> int:
    repeats = (math.factorial(faces.count(face)) for face in set(faces))
    return math.factorial(len(faces)) // math.prod(repeats)
