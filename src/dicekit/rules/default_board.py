"""The board of a game that draws none: its dice, its totals and every field of its state."""

import enum
from collections.abc import Iterator
from typing import Any

import attrs

from dicekit.board.board import Board
from dicekit.board.parts import Cell, DiceRow, Grid, Note, Part
from dicekit.core.dice import Dice
from dicekit.core.fields import is_per_player
from dicekit.core.goal import goal_of
from dicekit.core.state import State
from dicekit.support.limits import MAX_CELLS

__all__ = ["default_board", "field_parts", "names_of", "words_for"]

_SHORT = 16  # characters, up to which a player's field is a column beside the totals


def default_board(state: State) -> Board:
    """Return all that a state holds, with `per_player` fields by player."""
    notes, columns, grids = field_parts(state, State)
    columns = {"total": [str(card.total) for card in state.cards], **columns}
    rows = zip(names_of(state), *columns.values(), strict=True)
    return Board(DiceRow(state.dice), *notes, Grid("", rows, ["", *columns]), *grids)


def names_of(state: State) -> list[Cell]:
    """Return a cell for each player, which tells their team, or that they have left."""
    goal, cells = goal_of(state.rules), []
    for seat, name in enumerate(state.players):
        team = f"team {goal.side(seat) + 1}" if (goal.teams or 0) > 1 else None
        cells.append(Cell(name, mark="(left)" if name in state.left else team))
    return cells


def field_parts(
    state: State, base: type[State]
) -> tuple[list[Part], dict[str, list[str]], list[Grid]]:
    """Show the fields that a state adds to `base`: as notes, as columns by seat, and as grids."""
    notes: list[Part] = []
    columns, grids = {}, []
    for field in attrs.fields(type(state)):
        if field.name in attrs.fields_dict(base) or field.name.startswith("_"):
            continue
        title, value = field.name.replace("_", " ").capitalize(), getattr(state, field.name)
        if not is_per_player(field) or len(value) != len(state.players):
            is_dice = isinstance(value, Dice)
            notes.append(DiceRow(value, title) if is_dice else Note(f"{title}: {words_for(value)}"))
        elif all(len(words_for(own)) <= _SHORT for own in value):
            columns[title.lower()] = list(map(words_for, value))
        else:
            rows = zip(state.players, value, strict=True)
            cells = [[name, *_cells(own)][:MAX_CELLS] for name, own in rows]
            header = ["", *_record(value[0])] if _record(value[0]) else []
            grids.append(Grid(title, cells, header))
    return notes, columns, grids


def _cells(value: object) -> Iterator[str]:
    return map(
        words_for, _record(value).values() or (value if isinstance(value, tuple) else [value])
    )


def _record(value: Any) -> dict[str, object]:
    """Return the fields of an attrs class that has no words of its own, or else nothing."""
    kind: Any = type(value)
    if kind.__str__ is not object.__str__ or not attrs.has(kind):
        return {}
    return {k.replace("_", " "): v for k, v in attrs.asdict(value, recurse=False).items()}


def words_for(value: object) -> str:
    """Return a field's value for people."""
    match value:
        case None | ():
            return "-"
        case bool():
            return "yes" if value else "no"
        case enum.Enum():
            return value.name.lower().replace("_", " ")
        case frozenset():
            texts = sorted(map(words_for, value), key=lambda text: (len(text), text))
            return " ".join(texts) or "-"
        case tuple():
            is_nested = any(isinstance(each, tuple | frozenset | Dice) for each in value)
            return (" | " if is_nested else " ").join(map(words_for, value))
    fields = ", ".join(f"{name} {words_for(each)}" for name, each in _record(value).items())
    return fields or str(value) or "-"
