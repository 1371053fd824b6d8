"""What dice set aside in Farkle are worth: their best split into a table's combinations."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from dicekit.core.dice import Dice, DiceLike, Faces
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import printable_name, whole_number

__all__ = [
    "DICE",
    "FACES",
    "Combination",
    "Scoring",
    "dice_after",
    "is_hot",
    "read_throw",
    "usual_combinations",
]

DICE = 6
FACES = range(1, 7)
_MAX_POINTS = 10**10  # room for the largest option, multiplied for six alike


def read_throw(given: DiceLike) -> Dice:
    """Read up to six dice that a user gave."""
    dice = Dice(given)
    if len(dice) > DICE:
        raise InvalidInput(
            f"Farkle has {DICE} dice, but got {len(dice)}: {dice}.", "wrong_dice_count"
        )
    return dice


def is_hot(thrown: int, kept: int) -> bool:
    """Say whether setting `kept` of `thrown` dice aside makes hot dice."""
    return kept == thrown


def dice_after(thrown: int, kept: int) -> int:
    """Return how many dice the next throw has, once `kept` of `thrown` are set aside."""
    return DICE if is_hot(thrown, kept) else thrown - kept


def _name(name: str) -> str:
    return printable_name(name, "a combination's name", "bad_rules")


def _faces(dice: DiceLike) -> Faces:
    faces = tuple(sorted(read_throw(dice)))
    if not faces:
        raise InvalidInput("a combination needs at least one die.", "bad_rules")
    return faces


def _points(points: int) -> int:
    return whole_number(points, "a combination's points", 0, _MAX_POINTS, "bad_rules")


@attrs.frozen
class Combination:
    """Faces that score together in Farkle. With 0 `points` it is turned off.

    >>> Combination("two sixes", "66", 50).faces
    (6, 6)
    """

    name: str = attrs.field(converter=_name)
    faces: Faces = attrs.field(converter=_faces)
    points: int = attrs.field(converter=_points)


@functools.lru_cache(maxsize=64)
def usual_combinations(*options: Any) -> tuple[Combination, ...]:
    """Return the combinations that score, given the options that `_combinations` names."""
    return tuple(each for each in _combinations(*options) if each.points)


def _combinations(
    three_ones: int,
    kinds: str,
    straight: int,
    low_straight: int,
    high_straight: int,
    three_pairs: int,
    four_and_pair: int,
    two_triples: int,
) -> Iterator[Combination]:
    yield Combination("single", [1], 100)
    yield Combination("single", [5], 50)
    for face in FACES:
        triple = three_ones if face == 1 else 100 * face
        yield Combination("three alike", [face] * 3, triple)
        four, five, six = {
            "multiply": (2 * triple, 3 * triple, 4 * triple),
            "double": (2 * triple, 4 * triple, 8 * triple),
            "flat": (1000, 2000, 3000),
            "none": (0, 0, 0),
        }[kinds]
        yield Combination("four alike", [face] * 4, four)
        yield Combination("five alike", [face] * 5, five)
        yield Combination("six alike", [face] * 6, six)
    yield Combination("straight", FACES, straight)
    yield Combination("low straight", FACES[:-1], low_straight)
    yield Combination("high straight", FACES[1:], high_straight)
    for faces in itertools.combinations(FACES, 3):
        yield Combination("three pairs", faces * 2, three_pairs)
    for many, few in itertools.permutations(FACES, 2):
        yield Combination("four and a pair", [many] * 4 + [few] * 2, four_and_pair)
    for pair in itertools.combinations(FACES, 2):
        yield Combination("two triples", pair * 3, two_triples)


class Scoring:
    """One table of combinations, with its answers cached. Faces here are always sorted."""

    def __init__(self, combinations: Iterable[Combination], no_score: int) -> None:
        self.table: dict[Faces, int] = {}
        for each in combinations:
            if each.points > self.table.get(each.faces, 0):
                self.table[each.faces] = each.points
        self.no_score = no_score
        self.fingerprint = repr((sorted(self.table.items()), no_score))
        self._split = functools.cache(self._best_split)
        self.keeps = functools.cache(self._keeps)

    def worth(self, faces: Faces) -> int:
        """Return the points for setting exactly these aside, or 0 if one does not score."""
        return self.keeps(faces).get(faces, 0)

    def best(self, faces: Faces) -> int:
        """Return the most points to be had from a throw; 0 is a farkle."""
        return max(self.keeps(faces).values(), default=0)

    def _keeps(self, faces: Faces) -> dict[Faces, int]:
        """Return each part of a throw that may be set aside, with its points."""
        keeps = {part: points for part in _parts(faces) if (points := self._split(part))}
        if not keeps and self.no_score and len(faces) == DICE:
            return {faces: self.no_score}
        return keeps

    def _best_split(self, faces: Faces) -> int:
        best = self.table.get(faces, 0)
        for part in _parts(faces)[:-1]:
            if part in self.table:
                rest = self._split(tuple((Counter(faces) - Counter(part)).elements()))
                best = max(best, self.table[part] + rest if rest else 0)
        return best


@functools.cache
def _parts(faces: Faces) -> tuple[Faces, ...]:
    """Return the different ways to take some of these dice, from one to all."""
    sizes = range(1, len(faces) + 1)
    return tuple(dict.fromkeys(part for n in sizes for part in itertools.combinations(faces, n)))
