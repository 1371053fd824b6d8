"""Dice as they lie on the table."""

from __future__ import annotations

import itertools
import operator
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeAlias, overload

import attrs

from dicekit.core.die import Die, fair_die, kind_name, read_dice
from dicekit.support.errors import InvalidInput, NoSuchIndex
from dicekit.support.fast_attrs import fast_constructor
from dicekit.support.inputs import as_int, ordered_items, typed_text, whole_number
from dicekit.support.limits import MAX_DICE, MAX_SIDES
from dicekit.support.wording import join_words, pluralize, quoted

__all__ = [
    "Dice",
    "DiceLike",
    "Faces",
    "cannot_show",
    "dice_of",
    "exact_dice",
    "in_any_order",
    "not_dice",
    "picked",
    "plain_dice_text",
    "special_kinds",
    "trusted_dice",
]

DiceLike: TypeAlias = str | Iterable[int]
"""What may stand for dice: a `Dice`, any sequence of ints, or text such as `"4 4 4 2 6"`."""

Faces: TypeAlias = tuple[int, ...]

_PICTURES = {glyph: f" {face} " for face, glyph in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_KEYCAP = "\u20e3"
_GLYPHS = str.maketrans({**_PICTURES, _KEYCAP: " ", "🔟": " 10 ", "—": "-"})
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

    With `kinds`, a `Die` for each place, they need not be plain.

    >>> print(Dice([1, 2], kinds=[Die(wild=1), Die(labels=["gold", "skull"])]))
    * skull
    """

    faces: tuple[int, ...]
    sides: int
    _kinds: tuple[Die, ...] | None = attrs.field(kw_only=True)  # None if all are plain

    def __init__(
        self, faces: DiceLike, sides: int = 6, *, kinds: Iterable[Die] | None = None
    ) -> None:
        own = faces._kinds if isinstance(faces, Dice) else None
        own = own if kinds is None else read_dice(kinds, "kinds", MAX_DICE, "bad_dice")
        sides = max(die.sides for die in own) if own else sides
        sides = whole_number(sides, "the number of sides", 1, MAX_SIDES, "bad_dice")
        faces = _typed_faces(faces, sides) if isinstance(faces, str) else faces
        given = ordered_items(faces, MAX_DICE)
        if given is None:
            raise InvalidInput(
                f"{quoted(faces)} is not dice. Give the faces as a list, such as [4, 2, 6], "
                "or as text, such as '4 2 6'.",
                "bad_dice",
            )
        if len(given) > MAX_DICE:
            raise InvalidInput(f"there can be {MAX_DICE} dice at most.", "bad_dice")
        checked = tuple([_face(face, sides) for face in given])
        if own is not None:
            _require_possible(checked, own)
        self.__attrs_init__(checked, sides, kinds=(own and _unless_plain(own, sides)) or None)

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
        """All the `values` added up."""
        return sum(self.faces if self._kinds is None else self.values)

    @property
    def values(self) -> tuple[int, ...]:
        """What each die counts as: its face, unless its `Die` was given `values`."""
        if self._kinds is None:
            return self.faces
        return tuple([d.values[face - 1] for d, face in zip(self._kinds, self.faces, strict=True)])

    @property
    def counts(self) -> Counter[int]:
        """How many dice show each face; 0 for a face that none shows."""
        return Counter(self.faces)

    @property
    def kinds(self) -> tuple[Die, ...]:
        """The kind of die in each place."""
        return self._kinds or (fair_die(self.sides),) * len(self.faces)

    @property
    def labels(self) -> tuple[str, ...]:
        """What each die shows: its face's label, which by default is the number."""
        if self._kinds is None:
            return tuple(map(str, self.faces))
        return tuple(
            die.labels[face - 1] for die, face in zip(self._kinds, self.faces, strict=True)
        )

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
            return picked(self, range(len(self.faces))[index])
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

    def __str__(self) -> str:
        return " ".join(self.labels)

    def __repr__(self) -> str:
        if self._kinds:
            return f"Dice({list(self.faces)}, kinds={list(self._kinds)})"
        sides = "" if self.sides == 6 else f", sides={self.sides}"
        return f"Dice({list(self.faces)}{sides})"


trusted_dice: Callable[[Faces, int, tuple[Die, ...] | None], Dice] = fast_constructor(Dice)
"""Wrap faces, sides and `special_kinds` that the library made, without checking them again."""

special_kinds: Callable[[Dice], tuple[Die, ...] | None] = operator.attrgetter("_kinds")
"""Return the kinds of some dice, or None if they are all plain and alike."""


def dice_of(faces: Faces, kinds: tuple[Die, ...], sides: int = 6) -> Dice:
    """Wrap faces that fit their kinds. `sides` counts only if there are no dice."""
    sides = max([die.sides for die in kinds], default=sides)
    return trusted_dice(faces, sides, _unless_plain(kinds, sides))


def picked(dice: Dice, places: Sequence[int]) -> Dice:
    """Return the dice in some places, with their kinds."""
    faces = tuple([dice.faces[place] for place in places])
    if dice._kinds is None:
        return trusted_dice(faces, dice.sides, None)
    return dice_of(faces, tuple([dice._kinds[place] for place in places]), dice.sides)


def in_any_order(dice: Dice) -> Hashable:
    """Return a value that is equal for the same dice in another order."""
    if dice._kinds is None:
        return tuple(sorted(dice.faces))
    if len(dice._kinds) == dice._kinds.count(dice._kinds[0]):  # quicker, as dice hash slowly
        return dice._kinds[0], *sorted(dice.faces)
    return frozenset(Counter(zip(dice.faces, dice._kinds, strict=True)).items())


def _unless_plain(kinds: tuple[Die, ...], sides: int) -> tuple[Die, ...] | None:
    plain = fair_die(sides)
    return None if all(die is plain or die == plain for die in kinds) else kinds


def _require_possible(faces: Faces, kinds: tuple[Die, ...]) -> None:
    if len(faces) != len(kinds):
        raise InvalidInput(
            f"there are {pluralize(len(kinds))}, but {pluralize(len(faces), 'face', 'faces')}.",
            "wrong_dice_count",
        )
    for number, (face, die) in enumerate(zip(faces, kinds, strict=True), 1):
        if face > die.sides or not die.weights[face - 1]:
            raise cannot_show(number, die, face)


def cannot_show(number: int, die: Die, given: object) -> InvalidInput:
    """Explain a face that the nth die of a throw does not have."""
    labels = dict.fromkeys(itertools.compress(die.labels, die.weights))
    shows = join_words(labels) if len(labels) <= 12 else f"{len(labels)} other faces"
    name = f" ({kind_name(die)})" if kind_name(die) else ""
    return InvalidInput(
        f"die {number}{name} cannot show {quoted(given)}. It shows {shows}.", "bad_dice"
    )


def exact_dice(given: DiceLike, count: int, sides: int, taker: str) -> Dice:
    """Read dice of which `taker` ("Five Dice takes") needs exactly `count`."""
    dice = Dice(given.faces if isinstance(given, Dice) else given, sides)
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
        raise not_dice(text)
    return tuple(map(int, numbers if sides > 9 else "".join(numbers)))


def not_dice(text: str) -> InvalidInput:
    """Explain a text that cannot be read as dice."""
    hint = "Type the faces as numbers, such as '4 2 6'."
    return InvalidInput(f"cannot read {quoted(text)} as dice. {hint}", "bad_dice")
