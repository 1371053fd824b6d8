"""A map: its spaces, and the pieces on them."""

import itertools
import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal

import attrs

from dicekit.board.arguments import as_colour, as_items, as_moves, as_string
from dicekit.core.moves import Move
from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_CELLS
from dicekit.support.wording import quoted, suggestion

__all__ = ["Map", "Piece", "Space"]

_SHAPES = ("box", "circle", "triangle")
_TRACK_WIDTH, _TRACK_PITCH = 8, 1.25  # eight spaces in a row are wide enough to tap on a phone


@attrs.frozen
class Space:
    """A place on a `Map`. Pieces stack along one that is longer than it is wide.

    `x` and `y` are its top left corner, in a grid whose squares each hold one piece. Pieces, links
    and the log use its `name`, and its `text` is written on it. A tap plays its `move`, while that
    is legal. A `"triangle"` points to the middle row of the map.
    """

    name: Hashable
    x: float
    y: float
    width: float = attrs.field(default=1, kw_only=True)
    height: float = attrs.field(default=1, kw_only=True)
    text: str = attrs.field(default="", kw_only=True, converter=as_string)
    colour: str | None = attrs.field(default=None, kw_only=True, converter=as_colour)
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
    colour: str | None = attrs.field(default=None, kw_only=True, converter=as_colour)
    text: str = attrs.field(default="", kw_only=True, converter=as_string)
    moves: Mapping[Any, Move] = attrs.field(
        default=None, kw_only=True, converter=as_moves, hash=False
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
        given = as_items(spaces, "a map's spaces")
        pairs = [as_items(link, "a link", 2) for link in as_items(links, "a map's links")]
        if not any(isinstance(each, Space) for each in given):
            pairs += itertools.pairwise(given)
        placed = [x if isinstance(x, Space) else _on_track(n, x) for n, x in enumerate(given)]
        own = as_items(pieces, "a map's pieces")
        self.__attrs_init__(as_string(title), tuple(placed), own, tuple(pairs))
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
