"""The *hand* in Farkle: which dice are thrown next, and which set may grow."""

import functools
from typing import NamedTuple

from dicekit.core.dice import Dice
from dicekit.core.die import Die
from dicekit.core.hold import Hold, every_hold
from dicekit.core.moves import Bank, Roll
from dicekit.farkle.scoring import OpenSet, Scoring, symbols_of

__all__ = ["Hand", "Keep", "hand_after", "is_hot", "keeps_of"]


class Hand(NamedTuple):
    """What a player is about to throw."""

    dice: tuple[Die, ...]
    open_set: OpenSet = None


def is_hot(thrown: int, kept: int) -> bool:
    """Say whether setting `kept` of `thrown` dice aside makes hot dice."""
    return kept == thrown


def hand_after(thrown: tuple[Die, ...], hold: Hold, open_set: OpenSet, full: Hand) -> Hand:
    """Return the hand once some dice are set aside, and leave `open_set`. Hot dice start afresh."""
    if is_hot(len(thrown), len(hold.positions)):
        return full
    left = [die for place, die in enumerate(thrown) if place not in hold.positions]
    return Hand(tuple(left), open_set)


class Keep(NamedTuple):
    """Some dice that may be set aside: the two moves that do it, and their points."""

    roll: Roll
    bank: Bank
    points: int


@functools.lru_cache(maxsize=1 << 14)
def keeps_of(scoring: Scoring, throw: Dice, open_set: OpenSet) -> tuple[Keep, ...]:
    """Return all that may be set aside from a throw, the fewest dice first."""
    worth = scoring.keeps(symbols_of(throw), open_set)
    scored = ((hold, worth.get(symbols_of(throw, hold))) for hold in every_hold(len(throw)))
    return tuple(Keep(Roll(hold), Bank(hold), points) for hold, points in scored if points)
