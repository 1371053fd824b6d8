"""Ludo, a race round a cross for two to four: python examples/ludo.py Ann Scout"""

import itertools
import sys
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import attrs

from dicekit import Dice, Event, Move, Roll, Rolled, RuleSet, State, option, per_player
from dicekit.board import SEAT_COLOURS, Board, DiceRow, Map, Piece, Space

# A piece's place is the number of steps that it has made from its yard.
YARD, START, LAST_SQUARE, HOME = 0, 1, 51, 57
SQUARES, SIX = 52, 6
CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}  # of the seats, clockwise from the top left


@attrs.frozen
class Advance(Move):
    """Move the piece that stands on a space, which is named as on the board."""

    start: str

    def __str__(self) -> str:
        return f"move {self.start}"


@attrs.frozen
class Race(State):
    places: tuple[tuple[int, ...], ...] = per_player(())

    def space(self, seat: int, place: int) -> str:
        """Return the name of a player's place. Only the numbered squares are shared."""
        colour = SEAT_COLOURS[seat]
        if START <= place <= LAST_SQUARE:
            return str((13 * CORNERS[len(self.players)][seat] + place - 1) % SQUARES + 1)
        return f"{colour} {({YARD: 'yard', HOME: 'home'}).get(place, place - LAST_SQUARE)}"

    def options(self) -> dict[Move, tuple[int, int]]:
        """Return each move that the die allows, with the place that it leaves and reaches."""
        if self.dice is None:
            return {}
        pips, options = self.dice.total, dict[Move, tuple[int, int]]()
        blocks = {
            self.space(seat, place)
            for seat, own in enumerate(self.places)
            for place in own
            if seat != self.seat and own.count(place) > 1
        }
        for place in self.places[self.seat]:
            end = place + pips if place != YARD else START * (pips == SIX)
            path = [self.space(self.seat, step) for step in range(place + 1, end + 1)]
            if path and end <= HOME and blocks.isdisjoint(path):
                options[Advance(self.space(self.seat, place))] = place, end
        return options


@attrs.frozen(kw_only=True)
class Ludo(RuleSet[Race]):
    """Race your four pieces once round the board, clockwise, and up your own lane to home.

    You need a 6 to bring a piece out of your yard. Otherwise move one piece by the die, if any can
    move. A 6 gives you another throw, but a third 6 in a row ends your turn at once.

    Land on another player's piece to send it back to its yard. Two pieces of one player on a square
    are a block, which the others can neither land on nor pass.

    A piece needs the exact number to get home. The first to bring all their pieces home wins.
    """

    name = "ludo"
    min_players, max_players = 2, 4
    pieces: int = option(4, at_least=1, at_most=4, help="How many pieces each player has.")

    def start(self, players: tuple[str, ...]) -> Race:
        return Race.new(self, players, places=((YARD,) * self.pieces,) * len(players))

    def moves(self, state: Race) -> list[Move]:
        return list(state.options()) or [Roll()]

    def throws(self, state: Race, move: Move) -> range:
        return range(1 if isinstance(move, Roll) else 0)

    def apply(self, state: Race, move: Move, thrown: Dice) -> tuple[Race, list[Event]]:
        if isinstance(move, Roll):
            state, rolled = state.replace(dice=thrown), Rolled(state.player, thrown)
            if thrown.total == SIX and state.throw == 2:
                return state.pass_turn(), [rolled]
            return state if state.options() else self.go_on(state), [rolled]
        start, end = state.options()[move]
        target, own = state.space(state.seat, end), list(state.places[state.seat])
        own[own.index(start)] = end
        after_capture = tuple(
            tuple(sorted(YARD if state.space(seat, place) == target else place for place in places))
            for seat, places in enumerate(state.places)
        )
        state = state.replace(places=after_capture).replace_own(places=tuple(sorted(own)))
        return state.finish([state.player]) if min(own) == HOME else self.go_on(state), []

    def go_on(self, state: Race) -> Race:
        return state.replace(dice=None) if state.dice and SIX in state.dice else state.pass_turn()

    def leave(self, state: Race, player: str) -> tuple[Race, Sequence[Event]]:
        """Take the player's pieces back to their yard, or their blocks would stay for ever."""
        return super().leave(state.replace_for(player, places=(YARD,) * self.pieces), player)

    def search_key(self, state: Race) -> Hashable:
        return state.seat, state.places, state.dice, state.throw

    def board_for(self, state: Race, player: str | None) -> Board:
        moves = {
            state.space(state.seat, start): {state.space(state.seat, end): move}
            for move, (start, end) in state.options().items()
        }
        pieces = [
            Piece(at, player=name, moves=moves.get(at) if seat == state.seat else None)
            for seat, name in enumerate(state.players)
            for at in (state.space(seat, place) for place in state.places[seat])
        ]
        return Board(DiceRow(state.dice), Map("", SPACES[len(state.players)], pieces))


def quarter(corner: int, colour: str) -> Iterator[Space]:
    """Yield the spaces of the top left quarter, turned to a corner of the 15 × 15 board."""

    def space(name: object, x: float, y: float, size: float = 1, **look: Any) -> Space:
        for _ in range(corner):
            x, y = 15 - size - y, x
        return Space(str(name), x, y, width=size, height=size, **look)

    yield space(f"{colour} corner", 0, 0, 6, colour=colour)
    yield space(f"{colour} yard", 1, 1, 4, shape="circle")
    track = [*((x, 6) for x in range(1, 6)), *((6, y) for y in range(5, -1, -1)), (7, 0), (8, 0)]
    for step, (x, y) in enumerate(track):
        number = 13 * corner + step + 1
        yield space(number, x, y, text=number, colour=None if step else colour)
    yield from (space(f"{colour} {step}", step, 7, colour=colour) for step in range(1, 6))
    yield space(f"{colour} home", 6, 7, colour=colour, text="★")


def spaces_for(corners: tuple[int, ...]) -> list[Space]:
    free = [corner for corner in range(4) if corner not in corners]
    quarters = map(quarter, [*corners, *free], SEAT_COLOURS)
    return [Space("centre", 6, 6, width=3, height=3, colour="black"), *itertools.chain(*quarters)]


SPACES = {players: spaces_for(corners) for players, corners in CORNERS.items()}

if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
