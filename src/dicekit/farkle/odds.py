"""The exact odds of one throw in Farkle, for users, bots and solvers alike."""

import functools
from collections import Counter
from fractions import Fraction

from dicekit.core.chances import reduced_weights
from dicekit.core.dice import Faces
from dicekit.farkle.hands import Hand
from dicekit.farkle.rules import Farkle, full_hand, scoring_of
from dicekit.farkle.scoring import WILD, Scoring
from dicekit.rules.traits import require_standard_play
from dicekit.support.inputs import whole_number
from dicekit.support.limits import MAX_PLAYERS

__all__ = ["farkle", "throw_odds"]


def farkle(rules: Farkle, dice_count: int, *, seat: int = 0) -> Fraction:
    """Return the chance that a throw of this many dice, a seat's first, scores nothing.

    >>> farkle(Farkle(), 2)
    Fraction(4, 9)
    """
    require_standard_play(rules, Farkle, "odds.farkle")
    count = whole_number(dice_count, "dice_count", 1, rules.dice_count, "bad_argument")
    dice = full_hand(rules, whole_number(seat, "seat", 0, MAX_PLAYERS - 1, "bad_argument")).dice
    return throw_odds(scoring_of(rules), Hand(dice[:count]))[0]


@functools.lru_cache(maxsize=4096)
def throw_odds(scoring: Scoring, hand: Hand) -> tuple[Fraction, Fraction]:
    """Return a throw's chance of a farkle, and the mean of the most points that it offers."""
    throws: Counter[Faces] = Counter({(): 1})
    for die in hand.dice:  # one at a time, since only the symbols count, and not who shows them
        before, throws = throws, Counter()
        for face, weight in enumerate(reduced_weights(die), 1):
            symbol = WILD if face in die.wild else face
            for symbols, so_far in before.items():
                throws[tuple(sorted((*symbols, symbol)))] += so_far * weight
    best = [(scoring.best(symbols, hand.open_set), weight) for symbols, weight in throws.items()]
    farkles = sum(weight for points, weight in best if not points)
    points = sum(weight * points for points, weight in best)
    return Fraction(farkles, throws.total()), Fraction(points, throws.total())
