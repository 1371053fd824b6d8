"""Scoring patterns, so that a box reads like its line in the rule book.

A *test* (`has_...`, `is_...`) says whether dice fit; a *score* says what they are worth.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from dicekit.core.dice import Dice
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import whole_number
from dicekit.support.limits import MAX_OPTION, MAX_SCORECARD_DICE, MAX_SIDES
from dicekit.support.wording import quoted

__all__ = [
    "DiceScore",
    "DiceTest",
    "doubled",
    "fixed",
    "has_alike",
    "has_faces",
    "has_straight",
    "is_full_house",
    "is_pattern",
    "require_function",
    "sum_of_alike",
    "sum_of_all",
    "sum_of_face",
]

DiceTest: TypeAlias = Callable[[Dice], bool]
"""A function that says whether dice fit, such as `has_alike(3)`."""

DiceScore: TypeAlias = Callable[[Dice], int]
"""A function that gives the points for dice, such as `sum_of_face(4)`."""

_Factory = TypeVar("_Factory", bound=Callable[..., Any])


@attrs.frozen(repr=False)
class _Pattern:
    """A function made of this file's patterns alone, and so fully described by its call."""

    call: str
    function: Callable[[Dice], Any] = attrs.field(eq=False)

    def __call__(self, dice: Dice) -> Any:
        return self.function(dice)

    def __repr__(self) -> str:
        return self.call


def is_pattern(function: object) -> bool:
    """Say whether a function has no code of a user's in it, so that its answers never change."""
    return isinstance(function, _Pattern) or function is is_full_house


def _pattern(factory: _Factory) -> _Factory:
    def written(value: object) -> str:
        return value.__name__ if value is is_full_house else repr(value)

    @functools.wraps(factory)
    def make(*values: Any, **keywords: Any) -> Any:
        function = factory(*values, **keywords)
        if not all(type(v) is int or is_pattern(v) for v in (*values, *keywords.values())):
            return function
        arguments = [*map(written, values), *(f"{k}={written(v)}" for k, v in keywords.items())]
        return _Pattern(f"{factory.__name__}({', '.join(arguments)})", function)

    return cast(_Factory, make)


@_pattern
def has_alike(size: int, *more: int) -> DiceTest:
    """Test for at least `size` dice alike; each further size is a group of another face.

    >>> has_alike(3)(Dice("22225")), has_alike(2, 2)(Dice("22225"))
    (True, False)
    """
    sizes = [_count(each) for each in (size, *more)]
    return lambda dice: bool(_sums_of_alike(dice, sizes))


@_pattern
def has_straight(length: int) -> DiceTest:
    """Test for `length` faces in a row, whatever the other dice show.

    >>> has_straight(4)(Dice("12334")), has_straight(5)(Dice("13456"))
    (True, False)
    """
    steps = range(_count(length))
    return lambda dice: any(all(low + n in dice.values for n in steps) for low in dice.values)


@_pattern
def has_faces(*faces: int) -> DiceTest:
    """Test that all these faces show, each as often as it is named.

    >>> has_faces(1, 2, 3, 4, 5)(Dice("54321"))
    True
    """
    wanted = Dice(faces, MAX_SIDES).counts
    return lambda dice: wanted <= Counter(dice.values)


def is_full_house(dice: Dice) -> bool:
    """Say whether there are three of one face and two of another.

    >>> is_full_house(Dice("22255")), is_full_house(Dice("22222"))
    (True, False)
    """
    return _THREE_AND_TWO(dice)


@_pattern
def fixed(points: int, *, when: DiceTest) -> DiceScore:
    """Score `points` when the dice pass the test, and 0 when not.

    >>> fixed(25, when=is_full_house)(Dice("22255"))
    25
    """
    points = whole_number(points, "points", -MAX_OPTION, MAX_OPTION, "bad_rules")
    require_function(when, "when=")
    return lambda dice: points if _passes(when, dice) else 0


@_pattern
def sum_of_all(*, when: DiceTest | None = None) -> DiceScore:
    """Score all the dice added up, if they pass the test or there is none.

    >>> sum_of_all(when=has_alike(3))(Dice("22225"))
    13
    """
    if when is None:
        return lambda dice: dice.total
    require_function(when, "when=")
    return lambda dice: dice.total if _passes(when, dice) else 0


@_pattern
def sum_of_face(face: int, *, at_least: int = 1) -> DiceScore:
    """Score the dice that show `face`, if `at_least` that many do.

    >>> sum_of_face(4)(Dice("44426"))
    12
    """
    face = whole_number(face, "a face", 1, MAX_SIDES, "bad_rules")
    at_least = _count(at_least)
    return lambda dice: face * count if (count := dice.values.count(face)) >= at_least else 0


@_pattern
def sum_of_alike(size: int, *more: int) -> DiceScore:
    """Score just the dice of the best groups of these sizes, each of a different face.

    >>> sum_of_alike(2)(Dice("33661")), sum_of_alike(2, 2)(Dice("33661"))
    (12, 18)
    """
    sizes = [_count(each) for each in (size, *more)]

    return lambda dice: max(_sums_of_alike(dice, sizes), default=0)


def _sums_of_alike(dice: Dice, sizes: list[int]) -> list[int]:
    counts = Counter(dice.values)
    return [
        sum(value * size for value, size in zip(values, sizes, strict=True))
        for values in itertools.permutations(counts, len(sizes))
        if all(counts[value] >= size for value, size in zip(values, sizes, strict=True))
    ]


@_pattern
def doubled(score: DiceScore) -> DiceScore:
    """Score twice what `score` gives: for a category's `first_roll`.

    >>> doubled(sum_of_all())(Dice("12346"))
    32
    """
    require_function(score, "a score")
    return lambda dice: 2 * score(dice)


def require_function(function: object, what: str) -> None:
    """Refuse something that stands where a function of the dice belongs."""
    if not callable(function):
        raise InvalidInput(
            f"{what} must be a function of the dice, such as `lambda dice: ...`, "
            f"not {quoted(function)}.",
            "bad_rules",
        )


def _passes(test: DiceTest, dice: Dice) -> bool:
    answer = test(dice)
    if callable(answer):  # it would count as true for all dice
        raise TypeError("its test gave a function, not True or False; call it, as in has_alike(3)")
    return answer


def _count(size: int) -> int:
    return whole_number(size, "a number of dice", 1, MAX_SCORECARD_DICE, "bad_rules")


_THREE_AND_TWO = has_alike(3, 2)
