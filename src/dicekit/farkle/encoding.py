"""Farkle as the actions and observations of a learning environment."""

from dicekit.core.hold import every_hold
from dicekit.core.moves import Bank, Roll
from dicekit.envs.encoding import Features, Layout
from dicekit.farkle.events import Piggyback
from dicekit.farkle.rules import PENALTY_RUN, Farkle, full_hand
from dicekit.farkle.scoring import DICE, FACES
from dicekit.farkle.state import FarkleState

__all__ = ["layout"]


def layout(rules: Farkle) -> Layout:
    """Return an action for each hold to roll with, and for each to bank."""
    holds = every_hold(rules.dice_count)
    moves = (*map(Roll, holds), *map(Bank, holds[1:]), *[Piggyback()] * rules.piggyback)
    return Layout(moves, rules.dice_count, _features)


def _features(state: FarkleState, seats: list[int]) -> Features:
    shares: list[float] = [state.final_round]
    for seat in seats:
        run = min(state.farkles[seat] / (PENALTY_RUN - 1), 1)
        shares += [run, state.broken_in[seat], seat == state.final_seat]
    points = [state.turn_points, *(state.cards[seat].total for seat in seats)]
    rules = state.rules
    kinds = list(dict.fromkeys(die for s in range(len(seats)) for die in full_hand(rules, s).dice))
    if len(kinds) > 1:
        lying = state.dice.kinds if state.dice else state.offered_dice
        for die in [*lying, *[None] * rules.dice_count][: rules.dice_count]:
            shares += [die == kind for kind in kinds]
    if rules.add_on:
        face, count = state.open_set or (0, 0)
        shares += [*(face == each for each in FACES), count / DICE]
    if rules.piggyback:
        shares.append(len(state.offered_dice) / DICE)
        points.append(state.offered_points)
    return shares, [each / 1000 for each in points]
