"""Harvest, a cooperative game: everyone wins, or the crow does."""

import sys
from collections.abc import Hashable

import attrs

from dicekit import Dice, Die, Event, Move, Roll, Rolled, RuleSet, State, option
from dicekit.board import Board, Cell, DiceRow, Grid

CROPS = "beans", "carrots", "corn", "peas"
COLOURS = "brown", "orange", "yellow", "green"
DIE = Die(labels=[*CROPS, "barrow", "crow"])


@attrs.frozen
class Gather(Move):
    crop: str


@attrs.frozen
class Gathered(Event):
    player: str
    crop: str
    remaining: int

    def __str__(self) -> str:
        return f"{self.player} gathers {self.crop}: {self.remaining} to go."


@attrs.frozen
class Hopped(Event):
    hops_away: int

    def __str__(self) -> str:
        return f"The crow hops nearer: {self.hops_away} to go."


@attrs.frozen
class HarvestState(State):
    growing: tuple[int, ...]  # of each of the crops
    hops_away: int

    @property
    def ripe(self) -> list[str]:
        return [crop for crop, count in zip(CROPS, self.growing, strict=True) if count]


@attrs.frozen(kw_only=True)
class Harvest(RuleSet[HarvestState]):
    """Work together to bring in the whole harvest before the crow reaches the garden.

    There are four crops, with four plants of each. Take turns to throw the die. If it shows a crop,
    gather one plant of it, if any is left. If it shows the barrow, gather any plant you like. If it
    shows the crow, the crow hops nearer.

    You all win when the last plant is in, and you all lose on the crow's sixth hop.
    """

    name = "harvest"
    team_count = 1
    max_players = 4
    plants: int = option(4, at_least=1, at_most=10, help="How many plants each crop has.")
    hops: int = option(6, at_least=1, at_most=12, help="How far the crow is from the garden.")

    def start(self, players: tuple[str, ...]) -> HarvestState:
        growing = (self.plants,) * len(CROPS)
        return HarvestState.new(self, players, growing=growing, hops_away=self.hops)

    def moves(self, state: HarvestState) -> list[Move]:
        return [Roll()] if state.dice is None else [Gather(crop) for crop in state.ripe]

    def throws(self, state: HarvestState, move: Move) -> range:
        return range(1 if isinstance(move, Roll) else 0)

    def dice_for(self, state: HarvestState, move: Move) -> list[Die]:
        return [DIE]

    def apply(
        self, state: HarvestState, move: Move, thrown: Dice
    ) -> tuple[HarvestState, list[Event]]:
        if isinstance(move, Gather):
            return self.gather(state, move.crop)
        (face,), rolled = thrown.labels, Rolled(state.player, thrown)
        if face == "barrow":
            return state.replace(dice=thrown), [rolled]
        state, events = self.hop(state) if face == "crow" else self.gather(state, face)
        return state, [rolled, *events]

    def gather(self, state: HarvestState, crop: str) -> tuple[HarvestState, list[Event]]:
        if crop not in state.ripe:
            return state.pass_turn(), []
        growing, bed = list(state.growing), CROPS.index(crop)
        growing[bed] -= 1
        state = state.replace(growing=tuple(growing))
        gathered = Gathered(state.player, crop, growing[bed])
        return state.pass_turn() if state.ripe else state.finish(state.playing), [gathered]

    def hop(self, state: HarvestState) -> tuple[HarvestState, list[Event]]:
        state = state.replace(hops_away=state.hops_away - 1)
        return state.pass_turn() if state.hops_away else state.finish([]), [Hopped(state.hops_away)]

    def search_key(self, state: HarvestState) -> Hashable:
        """The crops are all alike, so it does not matter which has how many plants."""
        return state.seat, state.dice is None, state.hops_away, *sorted(state.growing)

    def board_for(self, state: HarvestState, player: str | None) -> Board:
        beds = [
            [
                Cell(crop, move=Gather(crop)),
                *[Cell("♣", colour=colour)] * count,
                *[Cell("♣", mark="faded")] * (self.plants - count),
            ]
            for crop, colour, count in zip(CROPS, COLOURS, state.growing, strict=True)
        ]
        path = [Cell("·")] * self.hops + [Cell("garden", colour="green")]
        path[self.hops - state.hops_away] = Cell("crow", colour="black")
        crow = Grid(f"Hops to go: {state.hops_away}", [path])
        return Board(DiceRow(state.dice), Grid("Still growing", beds), crow)


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
