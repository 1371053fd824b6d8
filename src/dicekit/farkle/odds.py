"""The exact odds of one throw in Farkle, for users, bots and solvers alike."""

import functools
from fractions import Fraction

from dicekit.core.chances import sorted_throws
from dicekit.core.declaration import require_standard_play
from dicekit.farkle.rules import Farkle, scoring_of
from dicekit.farkle.scoring import DICE, FACES, Scoring
from dicekit.support.inputs import whole_number

__all__ = ["farkle", "farkle_chance", "mean_best_keep"]


def farkle(rules: Farkle, dice_count: int) -> Fraction:
    """Return the chance that a throw of so many dice scores nothing.

    >>> farkle(Farkle(), 2)
    Fraction(4, 9)
    """
    require_standard_play(rules, Farkle, "odds.farkle")
    count = whole_number(dice_count, "dice_count", 1, DICE, "bad_argument")
    return farkle_chance(scoring_of(rules), count)


@functools.lru_cache(maxsize=256)
def farkle_chance(scoring: Scoring, count: int) -> Fraction:
    """Return the chance that nothing scores in a throw of so many dice."""
    throws = sorted_throws(count, len(FACES))
    farkles = sum(weight for faces, weight in throws.items() if not scoring.keeps(faces))
    return Fraction(farkles, sum(throws.values()))


@functools.lru_cache(maxsize=256)
def mean_best_keep(scoring: Scoring, count: int) -> Fraction:
    """Return the mean of the most points that a throw of so many dice offers."""
    throws = sorted_throws(count, len(FACES))
    points = sum(weight * scoring.best(faces) for faces, weight in throws.items())
    return Fraction(points, sum(throws.values()))
