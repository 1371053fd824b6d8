"""Backgammon, without the doubling cube: python examples/backgammon.py Ann Scout"""

import functools
import sys
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import attrs

from dicekit import Dice, Event, Move, Roll, Rolled, RuleSet, Said, State, per_player, per_turn
from dicekit.board import SEAT_COLOURS, Board, DiceRow, Map, Note, Piece, Space

OFF, BAR, HOME, CHECKERS = 0, 25, 6, 15
# How many checkers a player has at each distance from being borne off.
Side = tuple[int, ...]
OPENING: Side = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(distance, 0) for distance in range(BAR + 1))
WINS = {1: "a single game", 2: "a gammon", 3: "a backgammon"}


@attrs.frozen
class MoveChecker(Move):
    """Move one checker by one die. Both players use the numbers that the board shows."""

    start: str
    end: str

    def __str__(self) -> str:
        return f"move {self.start} {self.end}"


@attrs.frozen
class Table(State):
    sides: tuple[Side, ...] = per_player(OPENING)
    to_play: tuple[int, ...] = per_turn(())  # the numbers of this throw that are still unused
    has_begun: bool = False


class Play(NamedTuple):
    """One checker's move, and what it leaves."""

    start: int
    end: int
    own: Side
    other: Side
    to_play: tuple[int, ...]


def moved(side: Side, start: int, end: int) -> Side:
    return tuple(count - (at == start) + (at == end) for at, count in enumerate(side))


def single_plays(own: Side, other: Side, to_play: tuple[int, ...]) -> Iterator[Play]:
    starts = [BAR] if own[BAR] else [at for at in range(BAR - 1, OFF, -1) if own[at]]
    for die in sorted(set(to_play)):
        rest = to_play[1:] if die == to_play[0] else to_play[:1]
        for start in starts:
            end = max(start - die, OFF)
            if end == OFF and starts[0] <= HOME and (start == die or start == starts[0]):
                yield Play(start, OFF, moved(own, start, OFF), other, rest)
            elif end != OFF and other[BAR - end] < 2:
                hit = moved(other, BAR - end, BAR) if other[BAR - end] else other
                yield Play(start, end, moved(own, start, end), hit, rest)


@functools.lru_cache(maxsize=4096)
def legal_plays(own: Side, other: Side, to_play: tuple[int, ...]) -> list[Play]:
    """List the plays that use both numbers if any can, or else the higher one if that can."""
    plays = list(single_plays(own, other, to_play))
    if len(set(to_play)) < 2:  # the order of a double's moves never costs one of them
        return plays
    both = [p for p in plays if p.own[OFF] == CHECKERS or any(single_plays(*p[2:]))]
    return both or [play for play in plays if play.to_play == (min(to_play),)] or plays


def name_of(seat: int, distance: int) -> str:
    """Return what the board calls a place. Its numbers are the first player's distances."""
    return {OFF: "off", BAR: "bar"}.get(distance, str(BAR - distance if seat else distance))


class Backgammon(RuleSet[Table]):
    """Bring your fifteen checkers round to your home board, and be the first to bear them all off.

    The first player moves from 24 down to 1, and the second from 1 up to 24. To begin, one die is
    thrown for each. Whoever has the higher one plays both numbers, and a tie is thrown again.

    Move one checker by each die, or by a double four times. You must use both numbers if you can.
    If you can use either but not both, use the higher. You cannot land on two or more of the other
    player's checkers. A single one is hit: it goes to the bar, and must enter before others move.

    With all your checkers on your last six points, you may bear them off. A number that is higher
    than you need bears off the farthest.

    A win is worth 1. It is a gammon, worth 2, if the loser has borne nothing off. It is a
    backgammon, worth 3, if they also have a checker on the bar or in your home board.
    """

    name = "backgammon"
    min_players = max_players = 2

    def start(self, players: tuple[str, ...]) -> Table:
        return Table.new(self, players)

    def plays(self, state: Table) -> dict[Move, Play]:
        seat = state.seat
        plays = legal_plays(state.sides[seat], state.sides[1 - seat], state.to_play)
        return {MoveChecker(name_of(seat, p.start), name_of(seat, p.end)): p for p in plays}

    def moves(self, state: Table) -> list[Move]:
        return list(self.plays(state)) if state.to_play else [Roll()]

    def throws(self, state: Table, move: Move) -> range:
        return range(2 if isinstance(move, Roll) else 0)

    def apply(self, state: Table, move: Move, thrown: Dice) -> tuple[Table, list[Event]]:
        if isinstance(move, Roll):
            return self.roll(state, thrown) if state.has_begun else self.begin(state, thrown)
        play = self.plays(state)[move]
        sides = (play.other, play.own) if state.seat else (play.own, play.other)
        hit = " and hits" * (play.other != state.sides[1 - state.seat])
        state = state.replace(sides=sides, to_play=play.to_play)
        if play.own[OFF] == CHECKERS:
            win = WINS[stake(play.other)]
            headline = None if play.other[OFF] else f"{win[2:].capitalize()}!"
            told = Said(f"{state.player} bears off the last checker: {win}.", headline=headline)
            return state.finish([state.player]), [told]
        if play.to_play and not self.plays(state):
            start, end = (name_of(state.seat, distance) for distance in (play.start, play.end))
            told = Said(f"{state.player} moves from {start} to {end}{hit}, and can move no more.")
            return state.pass_turn(), [told]
        return state if play.to_play else state.pass_turn(), []  # the log tells it from the board

    def begin(self, state: Table, thrown: Dice) -> tuple[Table, list[Event]]:
        each = f"{state.players[0]} has {thrown[0]} and {state.players[1]} has {thrown[1]}"
        if thrown[0] == thrown[1]:
            return state, [Rolled(state.player, thrown), Said(f"{each}: throw again.")]
        events = [Rolled(state.player, thrown)]
        state = state.pass_turn() if thrown[1] > thrown[0] else state
        state = state.replace(dice=thrown, to_play=tuple(sorted(thrown)), has_begun=True)
        return state, [*events, Said(f"{each}, so {state.player} begins.")]

    def roll(self, state: Table, thrown: Dice) -> tuple[Table, list[Event]]:
        to_play = tuple(sorted(thrown)) * (2 if thrown[0] == thrown[1] else 1)
        state, rolled = state.replace(dice=thrown, to_play=to_play), Rolled(state.player, thrown)
        return state if self.plays(state) else state.pass_turn(), [rolled]

    def payoffs(self, state: Table) -> list[int]:
        winner = int(state.players[1] in state.winners)
        won = 1 if state.left else stake(state.sides[1 - winner])
        return [won if seat == winner else -won for seat in (0, 1)]

    def search_key(self, state: Table) -> Hashable:
        return state.seat, state.sides, state.to_play, state.has_begun

    def board_for(self, state: Table, player: str | None) -> Board:
        def space_of(seat: int, distance: int) -> str:
            return TRAYS[seat] if distance == OFF else name_of(seat, distance)

        pieces, plays = [], self.plays(state).items()
        for seat, (name, side) in enumerate(zip(state.players, state.sides, strict=True)):
            for distance, count in enumerate(side):
                moves = {
                    space_of(seat, play.end): move
                    for move, play in plays
                    if seat == state.seat and play.start == distance
                }
                pieces += [Piece(space_of(seat, distance), player=name, moves=moves)] * count
        pips = [sum(at * count for at, count in enumerate(side)) for side in state.sides]
        return Board(
            DiceRow(state.dice, f"To play: {' '.join(map(str, state.to_play))}"),
            Map("", SPACES, pieces),
            Note(f"Pips to go: {state.players[0]} {pips[0]}, {state.players[1]} {pips[1]}."),
        )


def stake(loser: Side) -> int:
    return 1 if loser[OFF] else 3 if any(loser[BAR - HOME :]) else 2


def point(number: int) -> Space:
    column = 12 - number if number <= 12 else number - 13
    x, y = column + (column >= 6), 6 * (number <= 12)
    colour = "brown" if number % 2 else "silver"
    return Space(str(number), x, y, height=6, text=number, colour=colour, shape="triangle")


TRAYS = [f"{colour} tray" for colour in SEAT_COLOURS[:2]]
SPACES = [
    *map(point, range(1, BAR)),
    Space("hinge", 6, 0, height=12, colour="brown"),
    Space("bar", 6, 4, height=4, colour="brown"),
    *(Space(tray, 13.2, y, height=6, text="off") for tray, y in zip(TRAYS, (6, 0), strict=True)),
]

if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
