"""The parts of a board, which check what the rules give them."""

import itertools
import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import attrs

from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move
from dicekit.core.pile import card_name
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items
from dicekit.support.limits import MAX_CELLS, MAX_DICE, MAX_PILE
from dicekit.support.wording import quoted, suggestion

__all__ = [
    "SEAT_COLOURS",
    "Cell",
    "Choices",
    "DiceRow",
    "Grid",
    "Layout",
    "Map",
    "Note",
    "Part",
    "Piece",
    "PileRow",
    "ShownDie",
    "Space",
]

_COLOURS = (
    *("red", "orange", "yellow", "green", "blue", "purple", "pink"),
    *("brown", "black", "white", "grey", "gray", "gold", "silver"),
)
_SHAPES = ("box", "circle", "triangle")
_TRACK_WIDTH, _TRACK_PITCH = 8, 1.25  # eight spaces in a row are wide enough to tap on a phone
SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "brown")
"""The colour of each seat, on every part and every screen. A ninth seat has the first again."""
_MOST_SPREAD, _MOST_FACE_DOWN = 7, 4  # cards in a row, beyond which equal ones are stacked


def _as_string(value: object) -> str:
    """Return any value as text, and None as no text."""
    return "" if value is None else str(value)


def _as_colour(name: str | None) -> str | None:
    """Return one of the `_COLOURS`, or None."""
    if name is not None and str(name).lower() not in _COLOURS:
        hint = suggestion(name, _COLOURS)
        raise InvalidInput(f"a board cannot have the colour {quoted(name)}. {hint}", "bad_rules")
    return name and name.lower()


def _as_items(given: object, what: str, most: int = MAX_CELLS) -> tuple[Any, ...]:
    """Return the items of a list."""
    items = ordered_items(given, most)
    if items is None or len(items) > most:
        raise InvalidInput(
            f"{what} must be a list, of {most:,} at most, not {quoted(given)}.", "bad_rules"
        )
    return items


def _as_moves(given: Mapping[Any, Move] | None) -> Mapping[Any, Move]:
    """Return a mapping from destinations or cards to moves."""
    if not isinstance(given, Mapping | None):
        raise InvalidInput(f"moves= must be a dict of moves, not {quoted(given)}.", "bad_rules")
    return dict(given or {})


@attrs.frozen
class Space:
    """A place on a `Map`. Pieces stack along one that is longer than it is wide.

    Like pieces stack from the nearer edge of the map, and unlike ones upwards, in their order.

    `x` and `y` are its top left corner, in a grid whose squares each hold one piece. Pieces, links
    and the log use its `name`, and its `text` is written on it. A tap plays its `move`, while that
    is legal. A `"triangle"` points to the middle row of the map.
    """

    name: Hashable
    x: float
    y: float
    width: float = attrs.field(default=1, kw_only=True)
    height: float = attrs.field(default=1, kw_only=True)
    text: str = attrs.field(default="", kw_only=True, converter=_as_string)
    colour: str | None = attrs.field(default=None, kw_only=True, converter=_as_colour)
    move: Move | None = attrs.field(default=None, kw_only=True)
    shape: Literal["box", "circle", "triangle"] = attrs.field(default="box", kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.shape not in _SHAPES:
            hint = suggestion(self.shape, _SHAPES)
            raise InvalidInput(f"{quoted(self.shape)} is not a shape. {hint}", "bad_rules")
        sides = self.x, self.y, self.width, self.height
        is_placed = all(isinstance(n, numbers.Real) and abs(float(n)) <= MAX_CELLS for n in sides)
        if not is_placed or min(self.width, self.height) < 0.01:
            needs = f"a place and a size that are numbers up to {MAX_CELLS:,}, and a size above 0"
            raise InvalidInput(f"the space {quoted(self.name)} needs {needs}.", "bad_rules")


@attrs.frozen
class Piece:
    """A piece `at` a space of a `Map`. It has its `player`'s letter, and by default their colour.

    `moves` gives the move that takes it to each destination. Only the legal ones count.
    """

    at: Hashable
    player: str | None = attrs.field(default=None, kw_only=True)
    colour: str | None = attrs.field(default=None, kw_only=True, converter=_as_colour)
    text: str = attrs.field(default="", kw_only=True, converter=_as_string)
    moves: Mapping[Any, Move] = attrs.field(
        default=None, kw_only=True, converter=_as_moves, hash=False
    )

    @property
    def name(self) -> str:
        """What it is called in a sentence, such as `"Ann's piece"`."""
        owner = f"{self.player}'s" if self.player else f"the {self.colour or ''}".strip()
        return f"{owner} {self.text or 'piece'}"


def _on_track(number: int, name: Hashable) -> Space:
    row, x = divmod(number, _TRACK_WIDTH)
    return Space(name, _TRACK_WIDTH - 1 - x if row % 2 else x, row * _TRACK_PITCH, text=name)


@attrs.frozen(init=False)
class Map:
    """A track or a game board. A plain list of names is laid out as a winding track.

    A later space is drawn over an earlier one. `links` are pairs of names to join with a line.

    >>> Map("Race", ["start", 1, 2, "end"], [Piece(2, player="Ann")]).spaces[3].x
    3
    """

    title: str
    spaces: tuple[Space, ...]
    pieces: tuple[Piece, ...]
    links: tuple[tuple[Any, ...], ...]

    def __init__(
        self,
        title: str,
        spaces: Iterable[Hashable],
        pieces: Iterable[Piece] = (),
        *,
        links: Iterable[tuple[Hashable, Hashable]] = (),
    ) -> None:
        given = _as_items(spaces, "a map's spaces")
        pairs = [_as_items(link, "a link", 2) for link in _as_items(links, "a map's links")]
        if not any(isinstance(each, Space) for each in given):
            pairs += itertools.pairwise(given)
        placed = [x if isinstance(x, Space) else _on_track(n, x) for n, x in enumerate(given)]
        own = _as_items(pieces, "a map's pieces")
        self.__attrs_init__(_as_string(title), tuple(placed), own, tuple(pairs))
        if fault := self._fault():
            raise InvalidInput(f"the map {quoted(self.title)} {fault}", "bad_rules")

    def _fault(self) -> str | None:
        names = Counter(space.name for space in self.spaces)
        if not names:
            return "needs at least one space."
        if repeated := [name for name, count in names.items() if count > 1]:
            return f"has two spaces called {quoted(repeated[0])}. Give each its own name."
        if not all(isinstance(piece, Piece) for piece in self.pieces):
            return "takes a list of Piece, such as [Piece(7, player='Ann')]."
        if any(len(link) != 2 for link in self.links):
            return "takes links that are pairs of names."
        for name in [*(piece.at for piece in self.pieces), *itertools.chain(*self.links)]:
            if name not in names:
                return f"has no space {quoted(name)}. {suggestion(str(name), map(str, names))}"
        return None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of its spaces, and those of its pieces that end on the map."""
        names = {space.name for space in self.spaces}
        own = [move for piece in self.pieces for to, move in piece.moves.items() if to in names]
        return tuple(dict.fromkeys([*own, *(space.move for space in self.spaces if space.move)]))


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

    text: str = attrs.field(converter=_as_string)
    move: Move | None = attrs.field(default=None, kw_only=True)
    mark: str | None = attrs.field(
        default=None, kw_only=True, converter=attrs.converters.optional(_as_string)
    )
    colour: str | None = attrs.field(default=None, kw_only=True, converter=_as_colour)


def _cells(row: Iterable[object]) -> tuple[Cell, ...]:
    return tuple(each if isinstance(each, Cell) else Cell(each) for each in _as_items(row, "a row"))


def _rows(rows: Iterable[Iterable[object]]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(map(_cells, _as_items(rows, "a grid's rows")))


@attrs.frozen
class Grid:
    """A table. A row is a list of `Cell` or of plain values, and the `header` names the columns."""

    title: str = attrs.field(converter=_as_string)
    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_rows)
    header: tuple[Cell, ...] = attrs.field(default=(), converter=_cells)


@attrs.frozen
class Note:
    """A line or a paragraph of text."""

    text: str = attrs.field(converter=_as_string)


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
    return dice if isinstance(dice, Dice) else _as_items(dice, "a row's dice", MAX_DICE)


@attrs.frozen
class DiceRow:
    """Some dice: `Dice`, None for none, or a list of faces in which 0 or None is a hidden die.

    The row that has `state.dice` is the one in which a player selects dice to hold. `worth` gives
    the points to show while a hold is selected, and `captions` the text of a kind of move's button
    then, such as `{"bank": {hold: "Bank 350"}}`. That button stays even while it is not legal.
    """

    dice: Dice | tuple[Any, ...] = attrs.field(converter=_dice)
    title: str = attrs.field(default="", converter=_as_string)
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
    return next((word for word in text.lower().replace("_", " ").split() if word in _COLOURS), None)


class ShownCard(NamedTuple):
    """One card, or a stack of equal ones, as a screen draws it."""

    label: str  # "?" if it is face down
    copies: int
    colour: str | None
    move: Move | None

    def __str__(self) -> str:
        return self.label + f" ×{self.copies}" * (self.copies > 1)


def _cards(cards: Iterable[object]) -> tuple[Any, ...]:
    return _as_items(cards, "a row's cards", MAX_PILE)


@attrs.frozen
class PileRow:
    """Some cards or tiles: a `Pile` or a list, in which None is a card face down.

    `moves` gives the move that a tap on each card plays. It counts only while it is legal.

    >>> from dicekit.board import Board
    >>> print(Board(PileRow("Hand", ["red 5", None])))
    Hand: [red 5] [?]
    """

    title: str = attrs.field(converter=_as_string)
    cards: tuple[Any, ...] = attrs.field(converter=_cards)
    moves: Mapping[Any, Move] = attrs.field(
        default=None, kw_only=True, converter=_as_moves, hash=False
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


class Layout:
    """All that a renderer draws of a `Board`, which describes the first six attributes."""

    parts: tuple[Part, ...] = ()
    status = ""
    result = ""
    moves: tuple[Move, ...] = ()
    choices: tuple[Choices, ...] = ()
    selectable: DiceRow | None = None

    def __init__(self, parts: Iterable[Part], has_tray: bool) -> None:
        self.parts = tuple(parts)
        self.has_tray = has_tray  # it starts with dice, whose room is kept while there are none
        self.players: tuple[str, ...] = ()  # by seat, which gives each their colour
        self.in_cells: Mapping[Move, str] = {}  # the legal moves that parts offer, with their texts
        self.holdable: set[int] = set()  # the places of dice like those that a legal move holds
