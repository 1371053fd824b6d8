"""Dice as they lie on the table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import TypeAlias, overload

import attrs

from dicekit.support.errors import InvalidInput, NoSuchIndex
from dicekit.support.fast_attrs import fast_constructor
from dicekit.support.inputs import as_int, items_of, typed_text, whole_number
from dicekit.support.limits import MAX_DICE, MAX_SIDES
from dicekit.support.wording import pluralize, quoted

__all__ = ["Dice", "DiceLike", "Faces", "exact_dice", "plain_dice_text", "trusted_dice"]

DiceLike: TypeAlias = str | Iterable[int]
"""What may stand for dice: a `Dice`, any sequence of ints, or text such as `"4 4 4 2 6"`."""

Faces: TypeAlias = tuple[int, ...]

_PICTURES = {glyph: f" {face} " for face, glyph in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_GLYPHS = str.maketrans(
    {**_PICTURES, "\u20e3": " ", "🔟": " 10 ", "—": "-"}
)  # U+20E3 makes a keycap
_AND = re.compile(r"(?<=\S) ?(?:\band\b|[&+])(?= ?\S)")
# A dash parts two numbers when it touches both or neither: "1 -2" holds a negative number.
_SEPARATOR = re.compile(r" ?[,;·•・、] ?|(?<=\d)[-–](?=\d)| [-–] | ")


@attrs.frozen(init=False, repr=False)
class Dice(Sequence[int]):
    """An immutable sequence of faces, in table order.

    >>> dice = Dice([4, 4, 4, 2, 6])
    >>> dice.total, dice.count(4), dice[-1]
    (20, 3, 6)
    >>> print(dice)
    4 4 4 2 6
    """

    faces: tuple[int, ...]
    sides: int

    def __init__(self, faces: DiceLike, sides: int = 6) -> None:
        sides = whole_number(sides, "the number of sides", 1, MAX_SIDES, "bad_dice")
        given = _typed_faces(faces, sides) if isinstance(faces, str) else items_of(faces, MAX_DICE)
        if given is None or isinstance(faces, Set | Mapping):
            raise InvalidInput(
                f"{quoted(faces)} is not dice. Give the faces as a list, such as [4, 2, 6], "
                "or as text, such as '4 2 6'.",
                "bad_dice",
            )
        if len(given) > MAX_DICE:
            raise InvalidInput(f"there can be {MAX_DICE} dice at most.", "bad_dice")
        self.__attrs_init__(tuple([_face(face, sides) for face in given]), sides)

    @classmethod
    def parse(cls, text: str, sides: int = 6) -> Dice:
        """Read dice as people type them. Above nine sides, digits that touch are one number.

        >>> Dice.parse("44426") == Dice.parse("4, 4, 4, 2, 6") == Dice.parse("⚃⚃⚃⚁⚅")
        True
        >>> Dice.parse("12 3", sides=12)
        Dice([12, 3], sides=12)
        """
        return cls(text, sides)

    @property
    def total(self) -> int:
        """All the faces added up."""
        return sum(self.faces)

    @property
    def counts(self) -> Counter[int]:
        """How many dice show each face; 0 for a face that none shows."""
        return Counter(self.faces)

    def count(self, value: int) -> int:
        """Return how many dice show this face."""
        return self.faces.count(value)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Dice: ...
    def __getitem__(self, index: int | slice) -> int | Dice:
        try:
            if type(index) is not slice:
                return self.faces[index]
            return trusted_dice(self.faces[index], self.sides)
        except IndexError:
            raise NoSuchIndex(
                f"there is no die at place {quoted(index)} among {pluralize(len(self))}. "
                "Places count from 0.",
                "no_such_die",
            ) from None

    def __len__(self) -> int:
        return len(self.faces)

    def __iter__(self) -> Iterator[int]:
        return iter(self.faces)

    def __reversed__(self) -> Iterator[int]:
        return reversed(self.faces)

    def __str__(self) -> str:
        return " ".join(map(str, self.faces))

    def __repr__(self) -> str:
        sides = "" if self.sides == 6 else f", sides={self.sides}"
        return f"Dice({list(self.faces)}{sides})"


trusted_dice: Callable[[Faces, int], Dice] = fast_constructor(Dice)
"""Wrap faces that the library made or has checked, without checking them again."""


def exact_dice(given: DiceLike, count: int, sides: int, taker: str) -> Dice:
    """Read dice of which `taker` ("Five Dice takes") needs exactly `count`."""
    dice = Dice(given, sides)
    if len(dice) != count:
        faces = f": {dice}" if dice else ""
        raise InvalidInput(
            f"{taker} {pluralize(count)}, but got {len(dice)}{faces}.", "wrong_dice_count"
        )
    return dice


def _face(value: object, sides: int) -> int:
    face = value if type(value) is int else as_int(value)
    if face is None or not 1 <= face <= sides:
        raise InvalidInput(
            f"a die cannot show {quoted(value)}. Its faces are the whole numbers 1 to {sides}.",
            "bad_dice",
        )
    return face


def plain_dice_text(text: str) -> str:
    """Return typed dice with digits for pictures, and without brackets, "and" or a full stop."""
    plain = typed_text(text, "typed dice", "bad_dice").translate(_GLYPHS).rstrip(" .!")
    plain = " ".join(_AND.sub(" ", plain).split())
    if plain[:1] + plain[-1:] in ("[]", "()"):
        plain = plain[1:-1].strip()
    return plain.removesuffix(",").strip()


def _typed_faces(text: str, sides: int) -> Faces:
    plain = plain_dice_text(text)
    numbers = _SEPARATOR.split(plain) if plain else []
    if not all(number.isdecimal() for number in numbers):
        raise InvalidInput(
            f"cannot read {quoted(text)} as dice. Type the faces as numbers, such as '4 2 6'.",
            "bad_dice",
        )
    return tuple(map(int, numbers if sides > 9 else "".join(numbers)))
