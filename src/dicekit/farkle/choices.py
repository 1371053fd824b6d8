"""A Farkle position as solvers and bots weigh it: each different move, with what it leads to."""

from typing import NamedTuple

from dicekit.core.dice import Dice
from dicekit.core.hold import leftmost
from dicekit.core.moves import Bank, Roll
from dicekit.core.referee import referee_for
from dicekit.farkle.rules import Farkle, may_bank, scoring_of
from dicekit.farkle.scoring import DICE, dice_after
from dicekit.farkle.state import FarkleState

__all__ = ["Choice", "choices"]


class Choice(NamedTuple):
    """A legal move."""

    move: Roll | Bank
    points: int  # the turn's, once the held dice are set aside
    dice: int  # how many it throws: none for a bank


def choices(state: FarkleState) -> list[Choice]:
    """Return the legal moves, holds of the same faces once.

    Banks come first, and the most points first, which is how moves of equal value are ranked.
    """
    rules = state.rules
    if referee_for(rules).overridden:
        return _listed_choices(rules, state)
    if state.dice is None:
        return [Choice(Roll(), 0, DICE)]
    faces = state.dice.faces
    keeps = sorted(scoring_of(rules).keeps(tuple(sorted(faces))).items(), key=lambda keep: -keep[1])
    banks, rolls = [], []
    for hand, points in keeps:
        hold, total = leftmost(faces, hand), state.turn_points + points
        if may_bank(state, len(hand), points):
            banks.append(Choice(Bank(hold), total, 0))
        rolls.append(Choice(Roll(hold), total, dice_after(len(faces), len(hand))))
    return banks + rolls


def _listed_choices(rules: Farkle, state: FarkleState) -> list[Choice]:
    """Return the rolls and banks that overridden rules allow, which may be none."""
    found, dice = [], state.dice or Dice(())
    for move in referee_for(rules).playable(state):
        if isinstance(move, Roll | Bank):
            points = state.turn_points + rules.score(move.hold.pick(dice))
            found.append(Choice(move, points, min(len(rules.throws(state, move)), DICE)))
    return sorted(found, key=lambda choice: (choice.dice > 0, -choice.points))
