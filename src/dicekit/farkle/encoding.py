"""Farkle as the actions and observations of a learning environment."""

from dicekit.core.hold import every_hold
from dicekit.core.moves import Bank, Roll
from dicekit.envs.encoding import Features, Layout
from dicekit.farkle.rules import PENALTY_RUN
from dicekit.farkle.scoring import DICE
from dicekit.farkle.state import FarkleState

__all__ = ["layout"]


def layout() -> Layout:
    """Return an action for each hold to roll with, and for each to bank."""
    holds = every_hold(DICE)
    return Layout((*map(Roll, holds), *map(Bank, holds[1:])), DICE, _features)


def _features(state: FarkleState, seats: list[int]) -> Features:
    shares: list[float] = [state.final_round]
    for seat in seats:
        run = min(state.farkles[seat] / (PENALTY_RUN - 1), 1)
        shares += [run, state.broken_in[seat], seat == state.final_seat]
    points = [state.turn_points, *(state.cards[seat].total for seat in seats)]
    return shares, [each / 1000 for each in points]
