"""Crossings, a roll-and-write game in which everyone may use every throw."""

import sys
from collections.abc import Iterator

import attrs

from dicekit import Dice, Die, Event, Hold, Move, Roll, Rolled, RuleSet, State, per_player, per_turn
from dicekit.board import Board, Cell, DiceRow, Grid, Note

RISING, FALLING = range(2, 13), range(12, 1, -1)
ROWS = {"red": RISING, "yellow": RISING, "green": FALLING, "blue": FALLING}
WHITE, COLOURED = Die(name="white"), {colour: Die(name=colour) for colour in ROWS}
CROSSES_TO_LOCK, LOCKS_TO_END, MISSES_TO_END, MISS = 5, 2, 4, -5


@attrs.frozen
class Cross(Move):
    colour: str
    number: int

    @property
    def locks(self) -> bool:
        return self.number == ROWS[self.colour][-1]


@attrs.frozen
class Pass(Move):
    """Cross nothing."""


@attrs.frozen
class Crossed(Event):
    player: str
    colour: str
    number: int
    locks: bool

    def __str__(self) -> str:
        lock = " and locks the row" if self.locks else ""
        return f"{self.player} crosses {self.colour} {self.number}{lock}."


@attrs.frozen
class Missed(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} crosses nothing and loses {-MISS}."


@attrs.frozen
class CrossingsState(State):
    crosses: tuple[tuple[Cross, ...], ...] = per_player(())
    misses: tuple[int, ...] = per_player(0)
    open_rows: tuple[str, ...] = tuple(ROWS)
    thrower_crossed: bool = per_turn(False)

    def row(self, colour: str) -> list[int]:
        """Return the numbers that the mover has crossed in a row, from the left."""
        return [cross.number for cross in self.crosses[self.seat] if cross.colour == colour]

    def allows(self, cross: Cross) -> bool:
        crossed, place = self.row(cross.colour), ROWS[cross.colour].index
        if cross.locks and len(crossed) < CROSSES_TO_LOCK:
            return False
        return not crossed or place(cross.number) > place(crossed[-1])


class Crossings(RuleSet[CrossingsState]):
    """Cross off as many numbers as you can in four coloured rows, always from left to right.

    Red and yellow run from 2 to 12, green and blue from 12 to 2. A number that you skip is gone.

    On your turn, throw all the dice. First everyone may cross the sum of the two white dice in any
    one row. Then you alone may add a white die to a coloured die, and cross that sum in the row of
    its colour. If you cross nothing on your own turn, that is a miss, and costs 5 points.

    You need five crosses in a row to take its last number. That locks the row for everyone, takes
    its die out of the game, and counts as one more cross. Several players can lock a row with the
    same white dice.

    The game ends as soon as two rows are locked or someone has four misses. A row's first cross
    scores 1, its second 2, and so on. The highest total wins.
    """

    name = "crossings"
    max_players = 5

    def start(self, players: tuple[str, ...]) -> CrossingsState:
        return CrossingsState.new(self, players)

    def moves(self, state: CrossingsState) -> list[Move]:
        if state.dice is None:
            return [Roll()]
        whites, coloured = state.dice.faces[:2], state.dice.faces[2:]
        if state.waiting:
            offers = [Cross(colour, sum(whites)) for colour in state.open_rows]
        else:
            offers = [
                Cross(colour, white + face)
                for colour, face in zip(state.open_rows, coloured, strict=True)
                for white in sorted(set(whites))
            ]
        return [*filter(state.allows, offers), Pass()]

    def throws(self, state: CrossingsState, move: Move) -> range:
        return range(2 + len(state.open_rows) if isinstance(move, Roll) else 0)

    def dice_for(self, state: CrossingsState, move: Move) -> list[Die]:
        return [WHITE, WHITE, *(COLOURED[colour] for colour in state.open_rows)]

    def apply(
        self, state: CrossingsState, move: Move, thrown: Dice
    ) -> tuple[CrossingsState, list[Event]]:
        if isinstance(move, Roll):
            return state.replace(dice=thrown).ask(), [Rolled(state.player, thrown)]
        events: list[Event] = []
        if isinstance(move, Cross):
            state = self.cross(state, move)
            events.append(Crossed(state.player, move.colour, move.number, move.locks))
        if state.waiting:
            return self.end_answer(state), events
        if not state.thrower_crossed:
            state = state.replace_own(misses=state.misses[state.seat] + 1)
            state = state.with_card(state.card.add("miss", MISS))
            events.append(Missed(state.player))
        state = self.lock_rows(state)
        if state.over or MISSES_TO_END in state.misses:
            return state.finish(), events
        return self.end_turn(state), events

    def cross(self, state: CrossingsState, cross: Cross) -> CrossingsState:
        points = len(state.row(cross.colour)) + 1
        card = state.card.add(f"{cross.colour} {cross.number}", points)
        if cross.locks:
            card = card.add(f"{cross.colour} lock", points + 1)
        if state.player == state.asker:
            state = state.replace(thrower_crossed=True)
        crosses = (*state.crosses[state.seat], cross)
        return state.with_card(card).replace_own(crosses=crosses)

    def end_answer(self, state: CrossingsState) -> CrossingsState:
        """All use the white dice at the same moment, so rows lock only after the last answer."""
        state = state.answered()
        return state if state.waiting else self.lock_rows(state)

    def lock_rows(self, state: CrossingsState) -> CrossingsState:
        locked = {cross.colour for own in state.crosses for cross in own if cross.locks}
        if state.dice and locked.intersection(state.open_rows):
            kinds = state.dice.kinds
            staying = [place for place, die in enumerate(kinds) if die.name not in locked]
            state = state.replace(
                open_rows=tuple(colour for colour in ROWS if colour not in locked),
                dice=Hold(staying).pick(state.dice),
            )
        return state.finish() if len(locked) >= LOCKS_TO_END else state

    def board_for(self, state: CrossingsState, player: str | None) -> Board:
        def sheet(name: str) -> Grid:
            seat = state.players.index(name)
            title = f"{name}: total {state.totals[name]}, {state.misses[seat]} of 4 misses"
            return Grid(title, [[colour, *row(seat, colour)] for colour in ROWS])

        def row(seat: int, colour: str) -> Iterator[Cell]:
            crosses = [Cross(colour, number) for number in ROWS[colour]]
            for place, cross in enumerate(crosses):
                is_skipped = any(later in state.crosses[seat] for later in crosses[place:])
                mark = "faded" if is_skipped or colour not in state.open_rows else None
                mark = "crossed" if cross in state.crosses[seat] else mark
                move = cross if state.players[seat] == player else None
                yield Cell(cross.number, move=move, mark=mark, colour=colour)

        step = f"{state.asker} may add a white die to a coloured one."
        if state.dice and state.waiting:
            step = f"Everyone may cross the white {sum(state.dice.faces[:2])}."
        sheets = map(sheet, sorted(state.players, key=lambda name: name != player))
        return Board(
            DiceRow(state.dice), Note(step) if state.dice and not state.over else None, *sheets
        )


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
