"""A Farkle position as solvers and bots weigh it: each different move, with what it leads to."""

from collections.abc import Iterator
from typing import NamedTuple

from dicekit.core.dice import special_kinds
from dicekit.core.hold import leftmost
from dicekit.core.moves import Bank, Move, Roll, with_leftmost_hold
from dicekit.farkle.events import Piggyback
from dicekit.farkle.hands import Hand, hand_after
from dicekit.farkle.rules import full_hand, may_bank, scoring_of
from dicekit.farkle.scoring import symbols_of
from dicekit.farkle.state import FarkleState
from dicekit.rules.referee import referee_for

__all__ = ["Choice", "choices"]


class Choice(NamedTuple):
    """A legal move."""

    move: Move
    points: int  # the turn's, once the held dice are set aside
    hand: Hand | None  # what it throws: None for a bank


def choices(state: FarkleState) -> list[Choice]:
    """Return the legal moves, holds of like dice once. Overridden rules may leave none.

    Banks come first, and the most points first, which is how moves of equal value are ranked.
    """
    rules, dice = state.rules, state.dice
    scoring, full = scoring_of(rules), full_hand(rules, state.seat)
    found = []
    for move in _moves(state):
        if isinstance(move, Piggyback):
            found.append(Choice(move, state.offered_points, Hand(state.offered_dice)))
        elif isinstance(move, Roll) and dice is None:
            found.append(Choice(move, state.turn_points, full))
        elif isinstance(move, Roll | Bank) and dice is not None:
            held = symbols_of(dice, move.hold.positions)
            points = state.turn_points + scoring.worth(held, state.open_set)
            hand = None
            if isinstance(move, Roll):
                open_set = scoring.set_after(held, state.open_set)
                hand = hand_after(dice.kinds, move.hold, open_set, full)
            found.append(Choice(move, points, hand))
    return sorted(found, key=lambda choice: (choice.hand is not None, -choice.points))


def _moves(state: FarkleState) -> Iterator[Move]:
    referee, dice = referee_for(state.rules), state.dice
    if referee.traits.overridden:
        yield from referee.playable(state)
    elif dice is None or special_kinds(dice):
        yield from dict.fromkeys(with_leftmost_hold(move, dice) for move in referee.moves(state))
    else:  # the same, without listing every hold first
        keeps = scoring_of(state.rules).keeps(symbols_of(dice), state.open_set)
        for faces, points in keeps.items():
            hold = leftmost(dice.faces, faces)
            yield Roll(hold)
            if may_bank(state, len(faces), points):
                yield Bank(hold)
