"""The board of a game that draws none: its dice, its totals and every field of its state."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from dicekit.board.board import Board
from dicekit.board.parts import Cell, DiceRow, Grid, Note, Part, PileRow
from dicekit.core.dice import Dice
from dicekit.core.goal import goal_of
from dicekit.core.pile import Pile
from dicekit.core.state import State, eliminated_of
from dicekit.rules.referee import traits_of
from dicekit.rules.shown_fields import HIDDEN, record_of, shown_fields, words_for
from dicekit.support.limits import MAX_CELLS, MAX_DICE

__all__ = ["default_board", "field_parts", "names_of", "words_for"]

_SHORT = 16  # characters, up to which a player's field is a column beside the totals


def default_board(state: State, player: str | None) -> Board:
    """Return all that a state holds, as a player or an onlooker sees it."""
    parts, columns, grids = field_parts(state, State, player)
    if any(state.totals.values()) or traits_of(state.rules).has_points:
        columns = {"total": [str(card.total) for card in state.cards], **columns}
    rows = zip(names_of(state), *columns.values(), strict=True)
    players = Grid("", rows, ["", *columns] * bool(columns))
    return Board(DiceRow(state.dice), *parts, players, *grids)


def names_of(state: State) -> list[Cell]:
    """Return a cell for each player, which tells their team, or that they are out of the game."""
    goal, cells = goal_of(state.rules), []
    gone = dict.fromkeys(state.left, "(left)") | dict.fromkeys(eliminated_of(state), "(out)")
    for seat, name in enumerate(state.players):
        team = f"team {goal.side(seat) + 1}" if (goal.teams or 0) > 1 else None
        cells.append(Cell(name, mark=gone.get(name, team)))
    return cells


def field_parts(
    state: State, base: type[State], viewer: str | None
) -> tuple[list[Part], dict[str, list[str]], list[Grid]]:
    """Show the fields that a state adds to `base`: as parts, columns by seat, and grids."""
    parts: list[Part] = []
    columns, grids = {}, []
    for name, by_owner in shown_fields(state, viewer, base):
        words, values = name.replace("_", " "), list(by_owner.values())
        title, first = words.capitalize(), values[0]
        rows = {f"{owner}'s {words}" if owner else title: x for owner, x in by_owner.items()}
        if all(isinstance(value, Pile) for value in values):
            parts += [PileRow(label, pile) for label, pile in rows.items() if pile or title in rows]
        elif _are_dice(words, values):
            parts += [DiceRow([0] if x == HIDDEN else x, label) for label, x in rows.items()]
        elif None not in by_owner:
            if all(len(words_for(own)) <= _SHORT and not _is_tally(own) for own in values):
                columns[words] = list(map(words_for, values))
            else:
                grids.append(_grid(title, by_owner, _is_tally(first)))
        elif type(first) is tuple and len(first) > 2 and all(type(x) is tuple for x in first):
            grids.append(_grid(title, {"": first}, is_numbered=True))
        elif _is_tally(first) and len(first) > _SHORT and first == tuple(sorted(first)):
            parts.append(
                Note(f"{title}: {', '.join(f'{x}×{n}' for x, n in Counter(first).items())}")
            )
        else:
            parts.append(Note(f"{title}: {words_for(first)}"))
    return parts, columns, grids


def _are_dice(name: str, values: Collection[Any]) -> bool:
    """Say whether some values are `Dice`, or faces in a field that is named after dice."""
    has_dice = any(isinstance(value, Dice) for value in values)
    plain = [x for x in values if not (has_dice and (isinstance(x, Dice | None) or x == HIDDEN))]
    return (has_dice or not {"dice", "cup", "cups"}.isdisjoint(name.split())) and all(
        type(x) is tuple and len(x) <= MAX_DICE and set(x) <= {HIDDEN, *range(1, 21)} for x in plain
    )


def _is_tally(value: object) -> bool:
    """Say whether a value has enough numbers that their places need headings."""
    return isinstance(value, tuple) and len(value) > 4 and all(type(n) is int for n in value)


def _grid(title: str, rows: dict[Any, Any], is_numbered: bool) -> Grid:
    cells = [
        [name, *map(words_for, record_of(x).values() or (x if type(x) is tuple else [x]))]
        for name, x in rows.items()
    ]
    names = range(1, max(map(len, cells))) if is_numbered else record_of(next(iter(rows.values())))
    return Grid(title, [row[:MAX_CELLS] for row in cells], ["", *names][:MAX_CELLS] * bool(names))
