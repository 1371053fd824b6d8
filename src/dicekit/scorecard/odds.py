"""The exact chance of scoring in a box."""

import functools
import operator
from fractions import Fraction

from dicekit.core.declaration import require_standard_play
from dicekit.core.dice import DiceLike, Faces
from dicekit.scorecard.holds import hold_graph, most_saved_rolls
from dicekit.scorecard.rules import ScorecardRules, scoring_table
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.turn_planner import TurnPlanner
from dicekit.support.inputs import whole_number

__all__ = ["chance"]


def chance(
    rules: ScorecardRules,
    category: str,
    dice: DiceLike | None = None,
    rolls_left: int | None = None,
) -> Fraction:
    """Return the best chance of scoring above 0 in a box of an empty card, within this turn.

    It counts from these `dice`, or without them from the start of a turn. `rolls_left` is all
    that can be left, unless you give it. A box with `opens_after` counts as open.

    >>> from dicekit import FiveDice
    >>> chance(FiveDice(), "large straight", "23455", rolls_left=1)
    Fraction(1, 3)
    """
    require_standard_play(rules, ScorecardRules, "odds.chance")
    scoring = scoring_table(rules)
    box = scoring.number(category)
    usual = scoring.rolls - (dice is not None)
    left = usual if rolls_left is None else rolls_left
    left = whole_number(left, "rolls_left", 0, usual + most_saved_rolls(scoring), "bad_argument")
    if dice is not None:
        return _from_roll(scoring, box, tuple(sorted(scoring.read(dice))), left)
    return _before_rolling(scoring, box, left) if left else Fraction(0)


def _from_roll(scoring: ScoringTable, box: int, roll: Faces, left: int) -> Fraction:
    if _scores(scoring, box, roll, first_roll=left == scoring.rolls - 1):
        return Fraction(1)
    return (
        _planner(scoring, box, max(left, scoring.rolls - 1)).reroll_value(roll, left)
        if left
        else Fraction(0)
    )


@functools.lru_cache(maxsize=256)
def _before_rolling(scoring: ScoringTable, box: int, left: int) -> Fraction:
    hands = hold_graph(scoring)
    chances = (_from_roll(scoring, box, roll, left - 1) for roll in hands.rolls)
    return Fraction(sum(map(operator.mul, chances, hands.weights)), sum(hands.weights))


@functools.lru_cache(maxsize=64)
def _planner(scoring: ScoringTable, box: int, rolls: int) -> TurnPlanner:
    hands = hold_graph(scoring)
    return TurnPlanner(hands, [_scores(scoring, box, roll, False) for roll in hands.rolls], rolls)


def _scores(scoring: ScoringTable, box: int, roll: Faces, first_roll: bool) -> bool:
    scores = scoring.scores(roll, first_roll, scoring.blank)
    return scores.points[box] > 0 and not scores.barred >> box & 1
