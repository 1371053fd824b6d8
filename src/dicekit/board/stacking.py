"""Where the pieces of a map stand, for its picture and its text alike."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicekit.board.parts import SEAT_COLOURS, Map, Piece, Space

__all__ = ["Spot", "Stacking", "Token"]

_LABEL = 0.6  # the height of a text, in a space that is larger than one piece

Spot = tuple[float, float, float]
"""The x and y of a square's centre, and its size."""


class Token(NamedTuple):
    """What is drawn for a piece, or for a `number` of like ones that do not fit."""

    spot: Spot
    number: int
    label: str


class Stacking:
    """The bounds of a map, its players' letters and colours, and the places within each space."""

    def __init__(self, part: Map, players: Sequence[str]) -> None:
        self._pieces, spaces = part.pieces, part.spaces
        self.left, self.top = min(s.x for s in spaces), min(s.y for s in spaces)
        self.width = max(s.x + s.width for s in spaces) - self.left
        self.height = max(s.y + s.height for s in spaces) - self.top
        self._own_colours = {piece.colour for piece in part.pieces if piece.colour}
        owners = [piece.player for piece in part.pieces if piece.player]
        names = list(dict.fromkeys([*players, *owners]))
        letters = [name[:1].upper() for name in names]
        if len(set(letters)) < len(names):
            letters = [chr(ord("A") + seat % 26) * (1 + seat // 26) for seat in range(len(names))]
        self.letters = {name: x for name, x in zip(names, letters, strict=True) if name in owners}
        self.colours = {name: SEAT_COLOURS[n % len(SEAT_COLOURS)] for n, name in enumerate(names)}

    def label_of(self, piece: Piece) -> str:
        """Return what is written on a piece, so that colour alone never tells it from others."""
        if label := self.letters.get(piece.player or "", "") + piece.text:
            return label
        colour, others = piece.colour or "o", self._own_colours - {piece.colour}
        is_ambiguous = any(other[0] == colour[0] for other in others)
        return colour[0] + colour[-1] * is_ambiguous

    def colour_of(self, piece: Piece) -> str:
        """Return a piece's own colour, or else its player's."""
        return piece.colour or self.colours.get(piece.player or "", "white")

    def is_upwards(self, space: Space) -> bool:
        """Say whether a space is tall and in the lower half, so that it fills from its foot."""
        return space.height > space.width and 2 * (space.y - self.top) + space.height > self.height

    def areas(self, space: Space) -> tuple[Spot, float, float]:
        """Return the place of a space's text, and the top and the height that pieces may use."""
        room = _LABEL if space.text and space.height >= 1 + _LABEL else 0
        offset, is_upwards = (room or space.height) / 2, self.is_upwards(space)
        y = space.y + (space.height - offset if is_upwards else offset)
        spot = space.x + space.width / 2, y, min(space.width, space.height, 1)
        return spot, space.y + room * (not is_upwards), space.height - room

    def spots(self, space: Space, count: int | None = None) -> list[Spot]:
        """Return the places for `count` pieces, by default for all that fit at their full size."""
        _, top, height = self.areas(space)
        (short, long), is_wide = sorted((space.width, height)), space.width > height
        size = min(short, 1)
        count = min(int(short / size) * int(long / size), 100) if count is None else count
        if 2 * short <= long and short < 2 and count * size <= long:  # a stack
            steps = [(n + 0.5) * size for n in range(count)]
            places = [
                (short / 2, long - step if self.is_upwards(space) else step) for step in steps
            ]
        else:
            lines = max(round(math.sqrt(count * short / long) + 0.2), 1)
            each = math.ceil(count / lines) or 1
            size, grid = min(short / lines, long / each, 1), (divmod(n, each) for n in range(count))
            places = [((a + 0.5) * short / lines, (b + 0.5) * long / each) for a, b in grid]
        return [(space.x + place[is_wide], top + place[not is_wide], size) for place in places]

    def stacks(self, space: Space) -> Iterator[tuple[list[Piece], list[Token]]]:
        """Yield each kind of piece on a space. Its last token stands for all that do not fit."""
        kinds: dict[object, list[Piece]] = {}
        for piece in (piece for piece in self._pieces if piece.at == space.name):
            kinds.setdefault((piece.player, piece.colour, piece.text), []).append(piece)
        counts = [len(alike) for alike in kinds.values()]
        while sum(counts) > len(counts) and sum(counts) > len(self.spots(space)):
            counts[counts.index(max(counts))] -= 1
        places = self.spots(space, sum(counts))
        if len(kinds) > 1 and space.height > space.width:  # unlike pieces ride on each other
            places.sort(key=lambda spot: (spot[0], -spot[1]))
        spots = iter(places)
        for alike, count in zip(kinds.values(), counts, strict=True):
            label, rest = self.label_of(alike[0]), len(alike) - count + 1
            tokens = [Token(next(spots), 1, label) for _ in range(count - 1)]
            label += f"×{len(alike)}" * (rest > 1)
            yield alike, [*tokens, Token(next(spots), rest, label)]
