"""Pig, a RuleSet from nothing: roll to add to the turn, bank to keep it, and a 1 loses it all."""

import argparse
import sys
from collections.abc import Hashable

import attrs

from dicekit import (
    Bank,
    Banked,
    Dice,
    Event,
    Move,
    Roll,
    Rolled,
    RuleSet,
    State,
    option,
    per_turn,
)
from dicekit.board import Board, Cell, DiceRow, Grid, Note

ROLL, BANK = Roll(), Bank()  # made once, as a solver asks for the moves millions of times


@attrs.frozen
class PiggedOut(Event):
    player: str
    lost: int

    def __str__(self) -> str:
        return f"{self.player} pigs out" + (f" and loses {self.lost}." if self.lost else ".")

    @property
    def headline(self) -> str | None:
        return "Pig out!" if self.lost else None


@attrs.frozen
class PigState(State):
    turn_points: int = per_turn(0)


@attrs.frozen(kw_only=True)
class Pig(RuleSet[PigState]):
    """Be the first to bank the target, which is usually 100 points.

    Roll one die as often as you dare, and add up what it shows. Bank to add that to your total, and
    end your turn. But if you roll a 1, your turn ends and its points are lost.
    """

    name = "pig"
    target: int = option(100, at_least=1, help="The total that wins.")

    def start(self, players: tuple[str, ...]) -> PigState:
        return PigState.new(self, players)

    def moves(self, state: PigState) -> list[Move]:
        if state.card.total + state.turn_points >= self.target:
            return [BANK]  # this gives the totals a bound, which the solver needs
        return [ROLL, BANK] if state.turn_points else [ROLL]

    def throws(self, state: PigState, move: Move) -> tuple[int, ...]:
        return (0,) if isinstance(move, Roll) else ()

    def apply(self, state: PigState, move: Move, thrown: Dice) -> tuple[PigState, list[Event]]:
        player, points = state.player, state.turn_points
        if isinstance(move, Bank):
            state = state.with_card(state.card.add("bank", points))
            won = state.card.total >= self.target
            return state.finish() if won else state.pass_turn(), [Banked(player, points)]
        face = thrown.faces[0]
        if face == 1:
            return state.pass_turn(), [Rolled(player, thrown), PiggedOut(player, points)]
        return state.replace(dice=thrown, turn_points=points + face), [Rolled(player, thrown)]

    def search_key(self, state: PigState) -> Hashable:
        """All that decides the future: not the last die, nor how the totals came about."""
        return state.seat, state.turn_points, *[card.total for card in state.cards]

    def board_for(self, state: PigState, player: str | None) -> Board:
        def track(name: str, total: int) -> str:
            at_stake = state.turn_points if name == state.player and not state.over else 0
            safe, hoped = (min(10 * n // self.target, 10) for n in (total, total + at_stake))
            return ("●" * safe).ljust(hoped, "○").ljust(10, "·")

        rows = [[name, Cell(n, mark="strong"), track(name, n)] for name, n in state.totals.items()]
        turn = None if state.over else Note(f"This turn so far: {state.turn_points}.")
        return Board(DiceRow(state.dice), turn, Grid(f"To {self.target}", rows))


if __name__ == "__main__":
    from dicekit.cli import main

    parser = argparse.ArgumentParser(description=__doc__, epilog="The rest is for `dicekit play`.")
    parser.add_argument("--target", type=int, help="the total that wins (100)")
    own, rest = parser.parse_known_args()
    target = [] if own.target is None else [f"--set=target={own.target}"]
    sys.exit(main(["play", __file__, *rest, *target]))
