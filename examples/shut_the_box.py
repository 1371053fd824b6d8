"""Shut the Box, a game with a move of its own, typed as "shut 3 5"."""

import argparse
import functools
import itertools
import sys
from collections.abc import Hashable

import attrs

from dicekit import Dice, Event, Move, Roll, Rolled, RuleSet, State, per_turn
from dicekit.board import Board, Cell, DiceRow, Grid, Note

TILES = tuple(range(1, 10))


@attrs.frozen
class Shut(Move):
    tiles: tuple[int, ...]


@attrs.frozen
class TilesShut(Event):
    player: str
    tiles: tuple[int, ...]
    up: tuple[int, ...]

    def __str__(self) -> str:
        shut, up = (" ".join(map(str, tiles)) for tiles in (self.tiles, self.up))
        if not self.up:
            return f"{self.player} shuts the box!"
        return f"{self.player} shuts {shut}, and has {up} still up."


@attrs.frozen
class BoxState(State):
    up: tuple[int, ...] = per_turn(TILES)


@functools.cache
def ways_to_shut(up: tuple[int, ...], total: int) -> tuple[Move, ...]:
    choices = (tiles for count in range(1, 5) for tiles in itertools.combinations(up, count))
    return tuple(Shut(tiles) for tiles in choices if sum(tiles) == total)


class ShutTheBox(RuleSet[BoxState]):
    """Shut as many of the tiles 1 to 9 as you can.

    Throw two dice, and shut any tiles that add up to their sum: for an 8, "shut 8" or "shut 3 5".
    Then throw again, until no tiles fit or the box is shut.

    Everyone has one turn, with all the tiles up. The tiles that you shut are your points, and the
    highest total wins.
    """

    name = "shut_the_box"
    order_matters = False

    def start(self, players: tuple[str, ...]) -> BoxState:
        return BoxState.new(self, players)

    def moves(self, state: BoxState) -> tuple[Move, ...]:
        return (Roll(),) if state.dice is None else ways_to_shut(state.up, state.dice.total)

    def throws(self, state: BoxState, move: Move) -> range:
        return range(2 if isinstance(move, Roll) else 0)

    def apply(self, state: BoxState, move: Move, thrown: Dice) -> tuple[BoxState, list[Event]]:
        event: Event
        if isinstance(move, Shut):
            up = tuple(tile for tile in state.up if tile not in move.tiles)
            state, event = state.replace(up=up, dice=None), TilesShut(state.player, move.tiles, up)
            goes_on = bool(up)
        else:
            state, event = state.replace(dice=thrown), Rolled(state.player, thrown)
            goes_on = bool(ways_to_shut(state.up, thrown.total))
        if goes_on:
            return state, [event]
        card = state.card.add("shut", sum(TILES) - sum(state.up))
        return self.end_turn(state.with_card(card)), [event]

    def end_turn(self, state: BoxState) -> BoxState:
        passed = state.pass_turn()
        return state.finish() if passed.turn == 1 else passed

    def search_key(self, state: BoxState) -> Hashable:
        totals = tuple([card.total for card in state.cards])
        return state.seat, totals, state.up, state.dice and state.dice.total

    def parse_move(self, text: str, state: BoxState | None = None) -> Move:
        """Read the tiles in any order."""
        match text.lower().replace(",", " ").split():
            case ["shut", *tiles] if all(map(str.isdecimal, tiles)):
                text = " ".join(["shut", *sorted(tiles)])
        return super().parse_move(text, state)

    def board_for(self, state: BoxState, player: str | None) -> Board:
        tiles = [Cell(n, colour="brown", mark=None if n in state.up else "crossed") for n in TILES]
        cards = zip(state.players, state.cards, strict=True)
        rows = [[name, card.total if card.entries else "-"] for name, card in cards]
        return Board(
            DiceRow(state.dice),
            Note(f"Tiles must add up to {state.dice.total}.") if state.dice else None,
            None if state.over else Grid(f"{state.player}'s box", [tiles]),
            Grid("Points shut", rows),
        )


if __name__ == "__main__":
    from dicekit.cli import main

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["Player 1"], help="the players and bots")
    parser.add_argument("--seed", help="the same seed gives the same dice")
    own = parser.parse_args()
    sys.exit(main(["play", __file__, *own.names, *[f"--seed={own.seed}"] * (own.seed is not None)]))
