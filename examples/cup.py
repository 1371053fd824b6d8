"""Pearl Divers, a game whose dice have symbols, and are drawn from a cup."""

import sys
from collections import Counter
from collections.abc import Hashable

import attrs

from dicekit import (
    Bank,
    Banked,
    Dice,
    Die,
    Draw,
    Event,
    Move,
    Roll,
    Rolled,
    RuleSet,
    State,
    per_turn,
)
from dicekit.board import Board, Cell, DiceRow, Grid

REEF = Die(name="reef", labels=["pearl", "sand", "shark"], weights=[3, 2, 1])
DEEP = Die(name="deep", labels=["pearl", "shark"])
CUP = (REEF,) * 4 + (DEEP,) * 2


@attrs.frozen
class Dived(Event):
    player: str
    pearls: int
    sharks: int
    cup: tuple[str, ...]

    def __str__(self) -> str:
        if self.sharks >= 2:
            return f"The sharks chase {self.player} home with nothing."
        cup = " ".join(self.cup) or "nothing"
        return f"Pearls: {self.pearls}. Sharks: {self.sharks}. In the cup: {cup}."

    @property
    def headline(self) -> str | None:
        return "Sharks!" if self.sharks >= 2 else None


@attrs.frozen
class DiveState(State):
    cup: tuple[Die, ...] = per_turn(CUP)
    pearls: int = per_turn(0)
    sharks: int = per_turn(0)


class PearlDivers(RuleSet[DiveState]):
    """Bring home the most pearls from your one dive.

    The cup has four reef dice and two deep dice. A reef die has three pearls, two sands and a
    shark. A deep die is half pearls and half sharks.

    Roll to draw two dice and throw them. They are not put back, so those that came out tell what is
    left. Then roll again, or bank your pearls. Your second shark chases you home with nothing.
    """

    name = "pearl_divers"
    order_matters = False

    def start(self, players: tuple[str, ...]) -> DiveState:
        return DiveState.new(self, players)

    def moves(self, state: DiveState) -> list[Move]:
        return [*[Roll()] * bool(state.cup), *[Bank()] * bool(state.throw)]

    def throws(self, state: DiveState, move: Move) -> range:
        return range(2 if isinstance(move, Roll) else 0)

    def dice_for(self, state: DiveState, move: Move) -> list[Draw]:
        return [Draw(state.cup, 2)]

    def apply(self, state: DiveState, move: Move, thrown: Dice) -> tuple[DiveState, list[Event]]:
        player = state.player
        if isinstance(move, Bank):
            banked = state.with_card(state.card.add("pearls", state.pearls))
            return self.end_turn(banked), [Banked(player, state.pearls)]
        cup = tuple((Counter(state.cup) - Counter(thrown.kinds)).elements())
        pearls = state.pearls + thrown.labels.count("pearl")
        sharks = state.sharks + thrown.labels.count("shark")
        state = state.replace(dice=thrown, cup=cup, pearls=pearls, sharks=sharks)
        dived = Dived(player, pearls, sharks, tuple(die.name for die in cup))
        return self.end_turn(state) if sharks >= 2 else state, [Rolled(player, thrown), dived]

    def end_turn(self, state: DiveState) -> DiveState:
        passed = state.pass_turn()
        return state.finish() if passed.turn else passed

    def search_key(self, state: DiveState) -> Hashable:
        return state.seat, state.cup, state.pearls, state.sharks, *state.totals.values()

    def board_for(self, state: DiveState, player: str | None) -> Board:
        dive = [
            ["pearls", *[Cell("●", colour="silver")] * state.pearls],
            ["sharks", *[Cell("▲", colour="red")] * state.sharks],
        ]
        cup = [Cell(die.name, colour="blue" if die == DEEP else "green") for die in state.cup]
        cards = zip(state.players, state.cards, strict=True)
        home = Grid("Pearls brought home", [[name, card.total] for name, card in cards])
        if state.over:
            return Board(home)
        return Board(
            DiceRow(state.dice),
            Grid(f"{state.player}'s dive", [row if row[1:] else [*row, "-"] for row in dive]),
            Grid("In the cup", [cup or ["nothing"]]),
            home,
        )


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
