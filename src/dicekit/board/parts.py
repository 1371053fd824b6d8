"""The parts of a board."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import attrs

from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items
from dicekit.support.limits import MAX_CELLS, MAX_DICE
from dicekit.support.wording import quoted, suggestion

__all__ = ["COLOURS", "Cell", "Choices", "DiceRow", "Grid", "Layout", "Note", "Part", "ShownDie"]

COLOURS = (
    *("red", "orange", "yellow", "green", "blue", "purple", "pink"),
    *("brown", "black", "white", "grey", "gray", "gold", "silver"),
)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _colour(name: str | None) -> str | None:
    if name is not None and str(name).lower() not in COLOURS:
        hint = suggestion(name, COLOURS)
        raise InvalidInput(f"a cell cannot have the colour {quoted(name)}. {hint}", "bad_rules")
    return name and name.lower()


def _items(given: object, what: str, most: int = MAX_CELLS) -> tuple[Any, ...]:
    items = ordered_items(given, most)
    if items is None or len(items) > most:
        raise InvalidInput(
            f"{what} must be a list, of {most:,} at most, not {quoted(given)}.", "bad_rules"
        )
    return items


@attrs.frozen
class Cell:
    """One cell of a `Grid`.

    >>> Cell(7, mark="crossed", colour="red").text
    '7'

    Attributes:
        text: What it shows: any value, as text.
        move: What a click on it plays. It counts only while it is legal, so you need not check.
        mark: `"crossed"`, `"faded"`, `"strong"`, or any short text to show beside it.
        colour: A common colour's name, such as `"red"`. Text has no colours, so name it too.
    """

    text: str = attrs.field(converter=_text)
    move: Move | None = attrs.field(default=None, kw_only=True)
    mark: str | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(_text)
    )
    colour: str | None = attrs.field(default=None, kw_only=True, converter=_colour)


def _cells(row: Iterable[object]) -> tuple[Cell, ...]:
    return tuple(each if isinstance(each, Cell) else Cell(each) for each in _items(row, "a row"))


def _rows(rows: Iterable[Iterable[object]]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(map(_cells, _items(rows, "a grid's rows")))


@attrs.frozen
class Grid:
    """A table. A row is a list of `Cell` or of plain values, and the `header` names the columns."""

    title: str = attrs.field(converter=_text)
    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_rows)
    header: tuple[Cell, ...] = attrs.field(default=(), converter=_cells)


@attrs.frozen
class Note:
    """A line or a paragraph of text."""

    text: str = attrs.field(converter=_text)


class ShownDie(NamedTuple):
    """One die, as a screen draws it."""

    label: str  # "?" if it is hidden
    name: str  # of its kind, if that has one
    colour: str | None

    def __str__(self) -> str:
        return f"{self.name}:{self.label}" if self.name else self.label


def _dice(dice: Iterable[object] | None) -> Dice | tuple[Any, ...]:
    if dice is None:
        return ()
    return dice if isinstance(dice, Dice) else _items(dice, "a row's dice", MAX_DICE)


@attrs.frozen
class DiceRow:
    """Some dice: `Dice`, None for none, or a list of faces in which 0 or None is a hidden die.

    The row that has `state.dice` is the one in which a player selects dice to hold. `worth` gives
    the points to show while a hold is selected, and `captions` the text of a kind of move's button
    then, such as `{"bank": {hold: "Bank 350"}}`. That button stays even while it is not legal.
    """

    dice: Dice | tuple[Any, ...] = attrs.field(converter=_dice)
    title: str = attrs.field(default="", converter=_text)
    worth: Mapping[Hold, int] = attrs.field(factory=dict, kw_only=True, hash=False)
    captions: Mapping[str, Mapping[Hold, str]] = attrs.field(factory=dict, kw_only=True, hash=False)

    @property
    def shown(self) -> tuple[ShownDie, ...]:
        """Each die's `label`, its kind's `name`, and the `colour` that either of them names."""
        if not isinstance(self.dice, Dice):
            return tuple(_shown(str(face or "?"), "") for face in self.dice)
        return tuple(map(_shown, self.dice.labels, [die.name for die in self.dice.kinds]))


def _shown(label: str, name: str) -> ShownDie:
    words = f"{name} {label}".lower().replace("_", " ").split()
    return ShownDie(label, name, next((word for word in words if word in COLOURS), None))


Part: TypeAlias = DiceRow | Grid | Note


@attrs.frozen
class Choices:
    """The legal moves of one kind that no cell offers.

    Attributes:
        kind: The word that they start with, such as `"bid"`.
        moves: Each move, with its text for people.
        by_hold: If the moves differ only in the dice that they hold, the move for each selection.
    """

    kind: str
    moves: Mapping[Move, str] = attrs.field(hash=False)
    by_hold: Mapping[Hold, Move] = attrs.field(factory=dict, hash=False)


class Layout(NamedTuple):
    """All that a renderer draws."""

    status: str
    parts: tuple[Part, ...]
    in_cells: Mapping[Move, str]  # the legal moves that cells offer, with their texts
    choices: tuple[Choices, ...]
    selectable: DiceRow | None
    has_tray: bool = False  # the board starts with dice, whose room is kept while there are none

    @property
    def holdable(self) -> set[int]:
        """The places of the dice that some legal move holds, and of those that are like them."""
        dice = self.selectable.shown if self.selectable else ()
        held = {dice[place] for group in self.choices for hold in group.by_hold for place in hold}
        return {place for place, die in enumerate(dice) if die in held}
