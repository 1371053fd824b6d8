"""Exact odds, as fractions, in pure Python."""

import functools
import itertools
from collections.abc import Iterable
from fractions import Fraction

from dicekit.core.dice import DiceLike, Faces
from dicekit.core.standard_play import require_standard_play
from dicekit.farkle.rules import Farkle
from dicekit.farkle.scoring import DICE
from dicekit.scorecard.holds import hold_graph, orders
from dicekit.scorecard.rules import ScorecardRules
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.turn_planner import TurnPlanner
from dicekit.support.inputs import whole_number

__all__ = ["chance", "farkle"]


def chance(
    rules: ScorecardRules,
    category: str,
    dice: DiceLike | None = None,
    rolls_left: int | None = None,
) -> Fraction:
    """Return the best chance of scoring above 0 in a box of an empty card, within this turn.

    It counts from these `dice`, or without them from the start of a turn. `rolls_left` is all
    that can be left, unless you give it.

    >>> from dicekit import FiveDice
    >>> chance(FiveDice(), "large straight", "23455", rolls_left=1)
    Fraction(1, 3)
    """
    sheet = require_standard_play(rules, ScorecardRules, "odds.chance")
    box = sheet.number(category)
    most = sheet.rolls - (dice is not None)
    left = most if rolls_left is None else rolls_left
    left = whole_number(left, "rolls_left", 0, most, "bad_argument")
    if dice is not None:
        return _from_roll(sheet, box, tuple(sorted(sheet.read(dice))), left)
    return _from_nothing(sheet, box, left) if left else Fraction(0)


def farkle(rules: Farkle, dice_count: int) -> Fraction:
    """Return the chance that a throw of so many dice scores nothing.

    >>> farkle(Farkle(), 2)
    Fraction(4, 9)
    """
    require_standard_play(rules, Farkle, "odds.farkle")
    return _farkle(rules, whole_number(dice_count, "dice_count", 1, DICE, "bad_argument"))


@functools.lru_cache(maxsize=256)
def _farkle(rules: Farkle, count: int) -> Fraction:
    hands = itertools.combinations_with_replacement(range(1, rules.sides + 1), count)
    return _mean(((hand, Fraction(not rules.best(hand))) for hand in hands), rules.sides**count)


def _from_roll(sheet: ScoringTable, box: int, roll: Faces, left: int) -> Fraction:
    if _scores(sheet, box, roll, first_roll=left == sheet.rolls - 1):
        return Fraction(1)
    return _aim(sheet, box).rolling_on(roll, left) if left else Fraction(0)


@functools.lru_cache(maxsize=256)
def _from_nothing(sheet: ScoringTable, box: int, left: int) -> Fraction:
    chances = ((roll, _from_roll(sheet, box, roll, left - 1)) for roll in hold_graph(sheet).rolls)
    return _mean(chances, sheet.sides**sheet.dice_count)


@functools.lru_cache(maxsize=64)
def _aim(sheet: ScoringTable, box: int) -> TurnPlanner:
    hands = hold_graph(sheet)
    return TurnPlanner(
        hands, [_scores(sheet, box, roll, False) for roll in hands.rolls], sheet.rolls - 1
    )


def _scores(sheet: ScoringTable, box: int, roll: Faces, first_roll: bool) -> bool:
    offer = sheet.offer(roll, first_roll, filled=0, scored=0)
    return offer.points[box] > 0 and not offer.barred >> box & 1


def _mean(values: Iterable[tuple[Faces, Fraction]], throws: int) -> Fraction:
    return Fraction(sum(value * orders(hand) for hand, value in values), throws)
