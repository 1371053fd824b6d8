"""Summit, a climbing game: pair up four dice, and stop before you fall."""

import sys
from collections.abc import Hashable

import attrs

from dicekit import Dice, Event, Move, Roll, Rolled, RuleSet, State, option, per_player, per_turn
from dicekit.board import SEAT_COLOURS, Board, Cell, DiceRow, Grid, Note

HEIGHTS = {column: 13 - 2 * abs(column - 7) for column in range(2, 13)}
CLIMBERS = 3
Places = tuple[tuple[int, int], ...]  # pairs of a column and a height in it


@attrs.frozen
class Climb(Move):
    columns: tuple[int, ...]


@attrs.frozen
class Stop(Move):
    """Pitch camp where the climbers stand, and end the turn."""


@attrs.frozen
class Climbed(Event):
    player: str
    columns: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.player} climbs on {' and '.join(map(str, self.columns))}."


@attrs.frozen
class Stopped(Event):
    player: str
    summits: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.player} stops{''.join(f' and takes {top}' for top in self.summits)}."


@attrs.frozen
class Fell(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} cannot climb, and falls."

    @property
    def headline(self) -> str:
        return "A fall!"


@attrs.frozen
class SummitState(State):
    """A player's total is the number of columns that they have taken."""

    camps: tuple[Places, ...] = per_player(())
    climbers: Places = per_turn(())
    taken: tuple[int, ...] = ()

    def height(self, column: int) -> int:
        """Return how high the mover is in a column: at a climber, at a camp, or at the foot."""
        return dict(self.camps[self.seat] + self.climbers).get(column, 0)

    def can_climb(self, column: int) -> bool:
        has_climber = len(self.climbers) < CLIMBERS or column in dict(self.climbers)
        return has_climber and column not in self.taken and self.height(column) < HEIGHTS[column]

    def climbed(self, column: int) -> "SummitState":
        return self.replace(climbers=moved(self.climbers, ((column, self.height(column) + 1),)))


def moved(places: Places, to: Places) -> Places:
    return tuple(sorted(dict(places + to).items()))


def climbs(state: SummitState, dice: Dice) -> list[Move]:
    """List the ways to use a throw: both sums of a pairing if they fit, or else either one."""
    ways: set[tuple[int, ...]] = set()
    for partner in dice.faces[1:]:
        low, high = sorted((dice[0] + partner, dice.total - dice[0] - partner))
        if state.can_climb(low) and state.climbed(low).can_climb(high):
            ways.add((low, high))
        else:
            ways.update((column,) for column in (low, high) if state.can_climb(column))
    return [Climb(columns) for columns in sorted(ways)]


@attrs.frozen(kw_only=True)
class Summit(RuleSet[SummitState]):
    """Be the first to reach the top of three of the columns, which are numbered 2 to 12.

    Throw four dice, split them into two pairs, and climb a step in the column of each pair's sum.
    You have three climbers, so one turn can use only three columns. You must use both sums if you
    can; if only one fits, use just that.

    Then throw again, or stop. If you stop, you pitch camp where your climbers stand, and go on from
    there in later turns. If a throw lets you climb nowhere, you fall back to your camps and your
    turn is over. A climber at the top can go no further.

    Stop at the top of a column to take it. After that nobody can climb there.
    """

    name = "summit"
    min_players, max_players = 2, 4
    order_matters = False
    columns_to_win: int = option(3, at_least=1, at_most=3, help="How many columns win the game.")

    def start(self, players: tuple[str, ...]) -> SummitState:
        return SummitState.new(self, players)

    def moves(self, state: SummitState) -> list[Move]:
        if state.dice:
            return climbs(state, state.dice)
        return [Roll(), Stop()] if state.climbers else [Roll()]

    def throws(self, state: SummitState, move: Move) -> range:
        return range(4 if isinstance(move, Roll) else 0)

    def apply(
        self, state: SummitState, move: Move, thrown: Dice
    ) -> tuple[SummitState, list[Event]]:
        player = state.player
        if isinstance(move, Roll):
            if climbs(state, thrown):
                return state.replace(dice=thrown), [Rolled(player, thrown)]
            return state.pass_turn(), [Rolled(player, thrown), Fell(player)]
        if isinstance(move, Climb):
            for column in move.columns:
                state = state.climbed(column)
            return state.replace(dice=None), [Climbed(player, move.columns)]
        summits = tuple(column for column, height in state.climbers if height == HEIGHTS[column])
        for column in summits:
            state = state.with_card(state.card.add(f"column {column}", 1))
        state = state.replace_own(camps=moved(state.camps[state.seat], state.climbers))
        state = state.replace(taken=tuple(sorted(state.taken + summits)))
        won = state.card.total >= self.columns_to_win
        return state.finish([player]) if won else state.pass_turn(), [Stopped(player, summits)]

    def search_key(self, state: SummitState) -> Hashable:
        return state.seat, state.camps, state.climbers, state.dice and tuple(sorted(state.dice))

    def board_for(self, state: SummitState, player: str | None) -> Board:
        def step(column: int, height: int) -> Cell:
            if (column, height) in state.climbers:
                return Cell("▲", colour="black", mark="strong")
            at = column, HEIGHTS[column] if column in state.taken else height  # fill a taken one
            seats = [seat for seat, camps in enumerate(state.camps) if at in camps]
            colour = SEAT_COLOURS[seats[0]] if len(seats) == 1 else "silver"
            return Cell("".join("ABCD"[seat] for seat in seats) or "·", colour=colour)

        mountain = [
            [step(column, height) if height <= top else "" for column, top in HEIGHTS.items()]
            for height in range(HEIGHTS[7], 0, -1)
        ]
        legend = [
            [
                Cell("ABCD"[seat], colour=SEAT_COLOURS[seat]),
                name,
                f"{total} of {self.columns_to_win}",
            ]
            for seat, (name, total) in enumerate(state.totals.items())
        ]
        free = Note(f"Climbers (▲) still free: {CLIMBERS - len(state.climbers)}.")
        return Board(
            DiceRow(state.dice), free, Grid("", [*mountain, list(HEIGHTS)]), Grid("", legend)
        )


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
