"""The parts of a board."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import attrs

from dicekit.board.arguments import COLOURS, as_colour, as_items, as_moves, as_string
from dicekit.board.maps import Map
from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move
from dicekit.core.pile import card_name
from dicekit.support.limits import MAX_DICE, MAX_PILE

__all__ = [
    "SEAT_COLOURS",
    "Cell",
    "Choices",
    "DiceRow",
    "Grid",
    "Layout",
    "Note",
    "Part",
    "PileRow",
    "ShownDie",
]

SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "brown")
"""The colour of each seat, on every part and every screen. A ninth seat has the first again."""
_MOST_SPREAD, _MOST_FACE_DOWN = 7, 4  # cards in a row, beyond which equal ones are stacked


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

    text: str = attrs.field(converter=as_string)
    move: Move | None = attrs.field(default=None, kw_only=True)
    mark: str | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(as_string)
    )
    colour: str | None = attrs.field(default=None, kw_only=True, converter=as_colour)


def _cells(row: Iterable[object]) -> tuple[Cell, ...]:
    return tuple(each if isinstance(each, Cell) else Cell(each) for each in as_items(row, "a row"))


def _rows(rows: Iterable[Iterable[object]]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(map(_cells, as_items(rows, "a grid's rows")))


@attrs.frozen
class Grid:
    """A table. A row is a list of `Cell` or of plain values, and the `header` names the columns."""

    title: str = attrs.field(converter=as_string)
    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_rows)
    header: tuple[Cell, ...] = attrs.field(default=(), converter=_cells)


@attrs.frozen
class Note:
    """A line or a paragraph of text."""

    text: str = attrs.field(converter=as_string)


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
    return dice if isinstance(dice, Dice) else as_items(dice, "a row's dice", MAX_DICE)


@attrs.frozen
class DiceRow:
    """Some dice: `Dice`, None for none, or a list of faces in which 0 or None is a hidden die.

    The row that has `state.dice` is the one in which a player selects dice to hold. `worth` gives
    the points to show while a hold is selected, and `captions` the text of a kind of move's button
    then, such as `{"bank": {hold: "Bank 350"}}`. That button stays even while it is not legal.
    """

    dice: Dice | tuple[Any, ...] = attrs.field(converter=_dice)
    title: str = attrs.field(default="", converter=as_string)
    worth: Mapping[Hold, int] = attrs.field(factory=dict, kw_only=True, hash=False)
    captions: Mapping[str, Mapping[Hold, str]] = attrs.field(factory=dict, kw_only=True, hash=False)

    @property
    def shown(self) -> tuple[ShownDie, ...]:
        """Each die's `label`, its kind's `name`, and the `colour` that either of them names."""
        if not isinstance(self.dice, Dice):
            return tuple(_shown(str(face or "?"), "") for face in self.dice)
        return tuple(map(_shown, self.dice.labels, [die.name for die in self.dice.kinds]))


def _shown(label: str, name: str) -> ShownDie:
    return ShownDie(label, name, _colour_in(f"{name} {label}"))


def _colour_in(text: str) -> str | None:
    return next((word for word in text.lower().replace("_", " ").split() if word in COLOURS), None)


class ShownCard(NamedTuple):
    """One card, or a stack of equal ones, as a screen draws it."""

    label: str  # "?" if it is face down
    copies: int
    colour: str | None
    move: Move | None

    def __str__(self) -> str:
        return self.label + f" ×{self.copies}" * (self.copies > 1)


def _cards(cards: Iterable[object]) -> tuple[Any, ...]:
    return as_items(cards, "a row's cards", MAX_PILE)


@attrs.frozen
class PileRow:
    """Some cards or tiles: a `Pile` or a list, in which None is a card face down.

    `moves` gives the move that a tap on each card plays. It counts only while it is legal.

    >>> from dicekit.board import Board
    >>> print(Board(PileRow("Hand", ["red 5", None])))
    Hand: [red 5] [?]
    """

    title: str = attrs.field(converter=as_string)
    cards: tuple[Any, ...] = attrs.field(converter=_cards)
    moves: Mapping[Any, Move] = attrs.field(
        default=None, kw_only=True, converter=as_moves, hash=False
    )

    @property
    def shown(self) -> tuple[ShownCard, ...]:
        """Each card's `label`, `colour` and `move`. A long row stacks the `copies` of a card."""
        is_long = len(self.cards) > _MOST_SPREAD or self.cards.count(None) > _MOST_FACE_DOWN
        stacks = Counter(self.cards).items() if is_long else [(card, 1) for card in self.cards]
        return tuple(
            ShownCard(card_name(card), copies, _colour_in(card_name(card)), self.moves.get(card))
            for card, copies in stacks
        )


Part: TypeAlias = DiceRow | Grid | Map | Note | PileRow


@attrs.frozen
class Choices:
    """The legal moves of one kind that no cell, piece or card offers.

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
    in_cells: Mapping[Move, str]  # the legal moves that parts offer, with their texts
    choices: tuple[Choices, ...]
    selectable: DiceRow | None
    has_tray: bool = False  # the board starts with dice, whose room is kept while there are none
    players: tuple[str, ...] = ()  # by seat, which gives each their colour
    result: str = ""

    @property
    def holdable(self) -> set[int]:
        """The places of the dice that some legal move holds, and of those that are like them."""
        dice = self.selectable.shown if self.selectable else ()
        held = {dice[place] for group in self.choices for hold in group.by_hold for place in hold}
        return {place for place, die in enumerate(dice) if die in held}
