"""The exact chance of scoring in a box."""

import functools
import operator
from fractions import Fraction

from dicekit.core.dice import DiceLike, Faces
from dicekit.rules.traits import require_standard_play
from dicekit.scorecard.holds import TurnPlanner, hold_graph, most_saved_rolls
from dicekit.scorecard.rules import ScorecardRules, scoring_table
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.inputs import whole_number
from dicekit.support.limits import MAX_OPTION

__all__ = ["chance"]

_Goal = tuple[int, int]  # a box, and the least points in it


def chance(
    rules: ScorecardRules,
    category: str,
    dice: DiceLike | None = None,
    rolls_left: int | None = None,
    *,
    at_least: int = 1,
) -> Fraction:
    """Return the best chance of `at_least` these points in a box, within this turn.

    It counts from these `dice`, or without them from the start of a turn. `rolls_left` is all
    that can be left, unless you give it. The card is empty, and a box with `opens_after` open.

    >>> from dicekit import FiveDice
    >>> chance(FiveDice(), "large straight", "23455", rolls_left=1)
    Fraction(1, 3)
    """
    require_standard_play(rules, ScorecardRules, "odds.chance")
    scoring = scoring_table(rules)
    box = scoring.number(category)
    goal = box, whole_number(at_least, "at_least", -MAX_OPTION, MAX_OPTION, "bad_argument")
    usual = scoring.rolls - (dice is not None)
    left = usual if rolls_left is None else rolls_left
    left = whole_number(left, "rolls_left", 0, usual + most_saved_rolls(scoring), "bad_argument")
    if dice is not None:
        return _from_roll(scoring, goal, tuple(sorted(scoring.read(dice))), left)
    return _before_rolling(scoring, goal, left) if left else Fraction(0)


def _from_roll(scoring: ScoringTable, goal: _Goal, roll: Faces, left: int) -> Fraction:
    if _scores(scoring, goal, roll, first_roll=left == scoring.rolls - 1):
        return Fraction(1)
    if not left:
        return Fraction(0)
    return _planner(scoring, goal, max(left, scoring.rolls - 1)).reroll_value(roll, left)


@functools.lru_cache(maxsize=256)
def _before_rolling(scoring: ScoringTable, goal: _Goal, left: int) -> Fraction:
    graph = hold_graph(scoring)
    chances = (_from_roll(scoring, goal, roll, left - 1) for roll in graph.rolls)
    return Fraction(sum(map(operator.mul, chances, graph.weights)), sum(graph.weights))


@functools.lru_cache(maxsize=64)
def _planner(scoring: ScoringTable, goal: _Goal, rolls: int) -> TurnPlanner:
    graph = hold_graph(scoring)
    return TurnPlanner(graph, [_scores(scoring, goal, roll, False) for roll in graph.rolls], rolls)


def _scores(scoring: ScoringTable, goal: _Goal, roll: Faces, first_roll: bool) -> bool:
    box, at_least = goal
    scores = scoring.scores(roll, first_roll, scoring.blank)
    best = max(scores.points[box], scoring.strikes[box])
    return best >= at_least and not scores.barred >> box & 1
