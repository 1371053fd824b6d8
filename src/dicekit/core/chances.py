"""The chances of a throw. Odds, bots and solvers all take them from here.

Chances are whole-number weights, so that sums stay exact: a throw's chance is its weight over the
weights of all throws together.
"""

import functools
import itertools
import math
import random
from collections.abc import Mapping

from dicekit.core.dice import Dice, Faces, trusted_dice
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import rough_count

__all__ = ["Throw", "sorted_throws"]

_MAX_OUTCOMES = 300_000


class Throw:
    """The dice that a move throws. Unless `ordered`, outcomes come with their faces sorted."""

    def __init__(self, count: int, sides: int, ordered: bool) -> None:
        self.count, self._sides, self._ordered = count, sides, ordered
        self._faces = range(1, sides + 1)
        self.outcome_count: int = sides**count if ordered else math.comb(count + sides - 1, count)

    @cached_property
    def outcomes(self) -> tuple[Dice, ...]:
        """The different outcomes."""
        return tuple(trusted_dice(faces, self._sides) for faces in self._weight_by_faces)

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The weight of each outcome."""
        return tuple(self._weight_by_faces.values())

    @cached_property
    def _weight_by_faces(self) -> Mapping[Faces, int]:
        if self.outcome_count > _MAX_OUTCOMES:
            hint = " If their order changes nothing, set order_matters = False." * self._ordered
            raise InvalidInput(
                f"a throw of {self.count} dice has {rough_count(self.outcome_count)} outcomes, and "
                f"the limit is {_MAX_OUTCOMES:,}.{hint} bots.search plays a game of any size.",
                "too_large",
            )
        if self._ordered:
            return dict.fromkeys(itertools.product(self._faces, repeat=self.count), 1)
        return sorted_throws(self.count, self._sides)

    def sample(self, rng: random.Random) -> Dice:
        """Return a random outcome, in any order."""
        sides, draw = self._sides, rng.random
        return trusted_dice(tuple([int(draw() * sides) + 1 for _ in range(self.count)]), sides)

    def sorted(self, thrown: Dice) -> Dice:
        """Return an outcome as `outcomes` lists it."""
        return thrown if self._ordered else trusted_dice(tuple(sorted(thrown.faces)), self._sides)

    def shuffled(self, thrown: Dice, rng: random.Random) -> Dice:
        """Return an outcome in another order that is just as likely, if it has another."""
        faces = tuple(rng.sample(thrown.faces, self.count))
        return trusted_dice(faces[::-1] if faces == thrown.faces else faces, self._sides)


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
