"""Hands: dice with their order forgotten, and how holding and rolling lead from one to another."""

import functools
import itertools
import math

from dicekit.core.dice import Faces
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import pluralize

__all__ = ["HoldGraph", "hold_graph", "orders", "turn_work"]

_MAX_TURN_WORK = 20_000_000
_MAX_ROLLS = 100
_BYTES_PER_LINK = 50


class HoldGraph:
    """All hands of 0 to `dice_count` dice, numbered within each size.

    A hold's mean is the mean of the hands one die larger, and a roll's best hold is the best of
    the hands one die smaller: far less work than weighing every roll against every hold.

    Attributes:
        by_size: The hands of each size, those of most different faces first.
        grown: For each size and hand, the hand that each face would make of it.
        shrunk: For each size and hand, the different hands that losing a die leaves.
    """

    def __init__(self, dice_count: int, sides: int) -> None:
        self.dice_count, self.sides = dice_count, sides
        faces = range(1, sides + 1)
        self.by_size = [
            sorted(itertools.combinations_with_replacement(faces, size), key=lambda h: -len(set(h)))
            for size in range(dice_count + 1)
        ]
        self.rolls = self.by_size[-1]
        self.number = {hand: n for hands in self.by_size for n, hand in enumerate(hands)}
        self.grown = [
            [[self.number[tuple(sorted((*hand, face)))] for face in faces] for hand in hands]
            for hands in self.by_size[:-1]
        ]
        self.shrunk = [
            [[self.number[less] for less in _parts(hand, len(hand) - 1)] for hand in hands]
            for hands in self.by_size
        ]
        self.holds = functools.lru_cache(maxsize=4096)(self._holds)

    def _holds(self, roll: Faces) -> tuple[Faces, ...]:
        """Return the different hands that may be held from a roll, the largest first."""
        return tuple(hand for size in reversed(range(len(roll))) for hand in _parts(roll, size))


def _parts(hand: Faces, size: int) -> list[Faces]:
    return list(dict.fromkeys(itertools.combinations(hand, size))) if hand else []


def orders(hand: Faces) -> int:
    """Return how many different throws give this hand."""
    repeats = (math.factorial(hand.count(face)) for face in set(hand))
    return math.factorial(len(hand)) // math.prod(repeats)


def turn_work(sheet: ScoringTable) -> int:
    """Return the steps that it takes to think one turn through, or refuse if they are too many."""
    links = math.comb(sheet.dice_count - 1 + sheet.sides, sheet.sides) * sheet.sides
    work = links * sheet.rolls
    if work > _MAX_TURN_WORK or sheet.rolls > _MAX_ROLLS:
        raise InvalidInput(
            f"{sheet.title} is too large to work out: {pluralize(sheet.rolls, 'roll', 'rolls')} of "
            f"{pluralize(sheet.dice_count)} with {sheet.sides} sides take {work:,} steps and about "
            f"{links * _BYTES_PER_LINK / 1e6:,.0f} MB for one turn. The limits are "
            f"{_MAX_TURN_WORK:,} steps and {_MAX_ROLLS} rolls.",
            "too_large",
        )
    sheet.every_roll()  # which has a limit of its own
    return work


def hold_graph(sheet: ScoringTable) -> HoldGraph:
    """Return the hands of a game's dice, if there are few enough."""
    turn_work(sheet)
    return _shared_hands(sheet.dice_count, sheet.sides)


_shared_hands = functools.lru_cache(maxsize=8)(HoldGraph)
