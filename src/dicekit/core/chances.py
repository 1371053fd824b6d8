"""The chances of a throw. Odds, bots and solvers all take them from here.

Chances are whole-number weights, so that sums stay exact: a throw's chance is its weight over the
weights of all throws together.
"""

import bisect
import functools
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from dicekit.core.dice import Dice, Faces, dice_of, picked, trusted_dice
from dicekit.core.die import Die, Draw, fair_die
from dicekit.core.pile import draw_count, draws, orders
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_OUTCOMES
from dicekit.support.wording import rough_count

__all__ = ["Throw", "mixed_throws", "reduced_weights", "sorted_throws"]


_Outcome: TypeAlias = tuple[tuple[Die, int], ...]  # a kind and a face for each of some places


@functools.lru_cache(maxsize=1024)
def reduced_weights(die: Die) -> tuple[int, ...]:
    """Return a die's weights in their lowest terms."""
    divisor = math.gcd(*die.weights)
    return tuple(weight // divisor for weight in die.weights)


@functools.lru_cache(maxsize=64)
def sorted_throws(count: int, die: Die) -> Mapping[Faces, int]:
    """Return each throw of `count` like dice, faces sorted, with its weight, which may be 0.

    >>> sorted_throws(2, Die(weights=[1, 2]))
    {(1, 1): 1, (1, 2): 4, (2, 2): 4}
    """
    weights = (0, *reduced_weights(die))
    throws = itertools.combinations_with_replacement(range(1, die.sides + 1), count)
    return {faces: orders(faces) * math.prod(weights[f] for f in faces) for faces in throws}


def mixed_throws(dice: Sequence[Die]) -> Iterator[tuple[Faces, int]]:
    """Go through the throws that can come, with their weights. Like neighbours are sorted."""
    groups = (
        sorted_throws(len(list(alike)), die).items() for die, alike in itertools.groupby(dice)
    )
    throws: list[tuple[Faces, int]] = [((), 1)]
    for group in groups:
        throws = [(a + b, one * other) for a, one in throws for b, other in group if other]
    return iter(throws)


class Throw:
    """The dice that a move throws.

    Places are *alike* if they have equal dice, or are filled by one draw. Unless `ordered`, the
    outcomes that differ only in the order within such places count as one, which is sorted.
    """

    def __init__(self, parts: Sequence[Die | Draw], sides: int, ordered: bool) -> None:
        self.parts, self._sides, self._ordered = tuple(parts), sides, ordered
        alike: dict[Die | int, list[int]] = {}
        self.sources: list[Die | Draw] = []  # by place
        for number, part in enumerate(self.parts):
            for _ in range(part.count if isinstance(part, Draw) else 1):
                key = number if isinstance(part, Draw) else part
                alike.setdefault(key, []).append(len(self.sources))
                self.sources.append(part)
        self.count = len(self.sources)
        self._groups = [(self.sources[places[0]], places) for places in alike.values()]
        self.is_plain = all(part == fair_die(sides) for part in self.parts)

    @cached_property
    def outcome_count(self) -> int:
        """How many different outcomes there are."""
        return math.prod(self._outcome_count(part, len(places)) for part, places in self._groups)

    def _outcome_count(self, part: Die | Draw, count: int) -> int:
        cup = Counter(part.dice) if isinstance(part, Draw) else {part: count}
        return draw_count([(cup[die], len(_faces_of(die))) for die in cup], count, self._ordered)

    @cached_property
    def outcomes(self) -> tuple[Dice, ...]:
        """The different outcomes, of which there are `outcome_count`."""
        return tuple(dice for dice, _ in self._weighted)

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The weight of each outcome."""
        return tuple(weight for _, weight in self._weighted)

    @cached_property
    def _weighted(self) -> list[tuple[Dice, int]]:
        if self.outcome_count > MAX_OUTCOMES:
            hint = " If their order changes nothing, set order_matters = False." * self._ordered
            raise InvalidInput(
                f"a throw of {self.count} dice has {rough_count(self.outcome_count)} outcomes, and "
                f"the limit is {MAX_OUTCOMES:,}.{hint} bots.search plays a game of any size.",
                "too_large",
            )
        places = [place for _, own in self._groups for place in own]
        order = sorted(range(self.count), key=places.__getitem__)
        groups = [self._group_outcomes(part, len(own)) for part, own in self._groups]
        weighted = []
        for chosen in itertools.product(*groups):
            shown = [each for outcome, _ in chosen for each in outcome]
            weight = math.prod(weight for _, weight in chosen)
            weighted.append((self._dice([shown[index] for index in order]), weight))
        return weighted

    def _group_outcomes(self, part: Die | Draw, count: int) -> list[tuple[_Outcome, int]]:
        if isinstance(part, Die):
            return self._faces_of_like_dice(part, count, 1)
        # Each kind's weights are scaled to one sum, so that all outcomes are on one scale.
        sums = {die: sum(reduced_weights(die)) for die in part.dice}
        scale, weighted = math.lcm(*sums.values()), []
        for dice, weight in draws(part.dice, count, self._ordered):
            throws: list[tuple[_Outcome, int]] = [((), weight)]
            for die, alike in itertools.groupby(dice):
                group = self._faces_of_like_dice(die, len(list(alike)), scale // sums[die])
                throws = [(a + b, one * other) for a, one in throws for b, other in group]
            weighted += throws
        return weighted

    def _faces_of_like_dice(self, die: Die, count: int, scale: int) -> list[tuple[_Outcome, int]]:
        faces, weights = _faces_of(die), (0, *reduced_weights(die))
        outcomes: Iterable[_Outcome] = itertools.combinations_with_replacement(faces, count)
        if self._ordered:
            outcomes = itertools.product(faces, repeat=count)
        return [
            (
                each,
                math.prod(scale * weights[face] for _, face in each)
                * (1 if self._ordered else orders(each)),
            )
            for each in outcomes
        ]

    def roll(self, below: Callable[[int, int, bool], int]) -> Dice:
        """Throw the dice with `below(place, n, is_draw)`, which gives a number from 0 to n - 1."""
        shown: list[tuple[Die, int]] = []
        for part in self.parts:
            cup = list(part.dice) if isinstance(part, Draw) else []
            for _ in range(part.count if isinstance(part, Draw) else 1):
                die = part if isinstance(part, Die) else cup.pop(below(len(shown), len(cup), True))
                ends = _running_weights(die)
                shown.append((die, bisect.bisect(ends, below(len(shown), ends[-1], False)) + 1))
        return self._dice(shown)

    def sample(self, rng: random.Random) -> Dice:
        """Return a random outcome, in any order."""
        sides, draw = self._sides, rng.random
        if not self.is_plain:
            return self.roll(lambda _place, count, _is_draw: int(draw() * count))
        faces = tuple([int(draw() * sides) + 1 for _ in range(self.count)])
        return trusted_dice(faces, sides, None)

    def sorted(self, thrown: Dice) -> Dice:
        """Return an outcome as `outcomes` lists it."""
        if self._ordered:
            return thrown
        if self.is_plain:
            return trusted_dice(tuple(sorted(thrown.faces)), self._sides, None)
        shown = list(zip(thrown.kinds, thrown.faces, strict=True))
        return self._rearranged(
            thrown, lambda part, own: sorted(own, key=lambda p: _faces_of(part).index(shown[p]))
        )

    def shuffled(self, thrown: Dice, rng: random.Random) -> Dice:
        """Return an outcome in another order that is just as likely, if it has another."""
        other = self._rearranged(thrown, lambda _, own: rng.sample(own, len(own)))
        return self._rearranged(thrown, lambda _, own: own[::-1]) if other == thrown else other

    def _rearranged(self, thrown: Dice, order: Callable[[Any, list[int]], list[int]]) -> Dice:
        sources = list(range(self.count))
        for part, own in self._groups:
            for place, source in zip(own, order(part, own), strict=True):
                sources[place] = source
        return picked(thrown, sources)

    def _dice(self, shown: Sequence[tuple[Die, int]]) -> Dice:
        faces = tuple([face for _, face in shown])
        if self.is_plain:
            return trusted_dice(faces, self._sides, None)
        return dice_of(faces, tuple([die for die, _ in shown]), self._sides)


@functools.lru_cache(maxsize=1024)
def _faces_of(part: Die | Draw) -> list[tuple[Die, int]]:
    """List each kind and face that one place can show."""
    dice = dict.fromkeys(part.dice) if isinstance(part, Draw) else [part]
    return [(die, face) for die in dice for face, weight in enumerate(die.weights, 1) if weight]


@functools.lru_cache(maxsize=1024)
def _running_weights(die: Die) -> tuple[int, ...]:
    return tuple(itertools.accumulate(reduced_weights(die)))
