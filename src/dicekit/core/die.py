"""Kinds of dice, and drawing them from a cup."""

import functools
import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import attrs

from dicekit.support.errors import InvalidInput, warn
from dicekit.support.inputs import (
    as_int,
    items_of,
    ordered_items,
    printable_name,
    typed_text,
    whole_number,
)
from dicekit.support.limits import MAX_CUP, MAX_DICE, MAX_OPTION, MAX_SIDES, MAX_WEIGHT
from dicekit.support.wording import quoted

__all__ = ["Die", "Draw", "fair_die", "given_values", "kind_name", "read_dice"]


@attrs.frozen(init=False, repr=False)
class Die:
    """A kind of die. Its faces are always the numbers 1 to `sides`.

    >>> Die(weights=[10, 1, 1, 1, 1, 1], name="weighted").chance(1)
    Fraction(2, 3)
    >>> Die(labels=["gold", "gold", "skull"]).sides
    3

    For a die that shows other numbers, give them as `values`. Its labels, `Dice.values` and
    `Dice.total` then go by those, and so do real dice and the scoring patterns.

    >>> Die(values=[0, 0, 1, 2]).labels
    ('0', '0', '1', '2')

    Attributes:
        sides: How many faces it has. Given `weights` or `labels`, as many as those.
        weights: How often each face comes, in whole numbers of 65,536 at most together.
        labels: What each face shows: by default its number, or `*` if it is wild.
        wild: The faces that are wild. What that means is up to the rules.
        name: What players call it, to tell it from other dice.
    """

    sides: int
    weights: tuple[int, ...]
    labels: tuple[str, ...]
    wild: tuple[int, ...]
    name: str
    _values: tuple[int, ...]  # empty if they are the faces
    _hash: int = attrs.field(init=False, eq=False)  # dice are keys of many caches

    def __init__(
        self,
        sides: int = 6,
        *,
        weights: Iterable[int] | None = None,
        labels: Iterable[str] | None = None,
        wild: int | Iterable[int] = (),
        name: str = "",
        values: Iterable[int] | None = None,
    ) -> None:
        given_or_none = None if isinstance(values, tuple) and not values else values  # by evolve
        own_values = tuple(
            whole_number(each, "a face's value", -MAX_OPTION, MAX_OPTION, "bad_dice")
            for each in _by_face(given_or_none, "values")
        )
        labels = map(str, own_values) if own_values and labels is None else labels
        sides = whole_number(sides, "a die's sides", 1, MAX_SIDES, "bad_dice")
        given_weights, given_labels = _by_face(weights, "weights"), _by_face(labels, "labels")
        counts = {len(each) for each in (given_weights, given_labels, own_values) if each}
        counts |= {sides} if sides != 6 or not counts else set()
        if len(counts) > 1:
            raise InvalidInput(
                "a die needs as many weights, labels and values as it has sides, but got "
                f"{min(counts)} of one and {max(counts)} of another.",
                "bad_dice",
            )
        (sides,) = counts
        own_weights = tuple(
            whole_number(each, "a face's weight", 0, MAX_WEIGHT, "bad_dice")
            for each in given_weights or [1] * sides
        )
        whole_number(sum(own_weights), "the sum of a die's weights", 1, MAX_WEIGHT, "bad_dice")
        wilds = items_of(wild, MAX_SIDES) if as_int(wild) is None else None
        own_wild = {
            whole_number(face, "a wild face", 1, sides, "bad_dice")
            for face in ([wild] if wilds is None else wilds)
        }
        own_labels = tuple(printable_name(each, "a label", "bad_dice") for each in given_labels)
        _require_typed_apart(own_labels)
        if not own_values and any(
            re.fullmatch(r"[-+]?\d+", x) and int(x) != face for face, x in enumerate(own_labels, 1)
        ):
            warn(
                f"the labels {quoted(own_labels)} look like numbers, but total and lists of ints "
                f"go by the faces, 1 to {sides}. Give what each face counts as values=[...]."
            )
        self.__attrs_init__(
            sides,
            own_weights,
            own_labels or _plain_labels(sides, own_wild),
            tuple(sorted(own_wild)),
            "" if name == "" else printable_name(name, "a die's name", "bad_dice"),
            own_values,
        )
        object.__setattr__(self, "_hash", hash((self.weights, self.wild, *map(ord, self.name))))

    def __hash__(self) -> int:
        return self._hash

    @property
    def values(self) -> tuple[int, ...]:
        """What each face counts as: by default its own number."""
        return self._values or tuple(range(1, self.sides + 1))

    def chance(self, face: int) -> Fraction:
        """Return the chance that a throw shows this face."""
        face = whole_number(face, "a face", 1, self.sides, "bad_dice")
        return Fraction(self.weights[face - 1], sum(self.weights))

    def __repr__(self) -> str:
        fields: dict[str, Any] = {
            "weights": set(self.weights) != {1} and list(self.weights),
            "labels": self.labels != _plain_labels(self.sides, self.wild) and list(self.labels),
            "wild": list(self.wild),
            "name": self.name,
            "values": list(self._values),
        }
        is_implied = self.sides == 6 or fields["weights"] or fields["labels"]
        sides = [] if is_implied else [str(self.sides)]
        return f"Die({', '.join([*sides, *(f'{k}={v!r}' for k, v in fields.items() if v)])})"


def _plain_labels(sides: int, wild: Iterable[int]) -> tuple[str, ...]:
    return tuple("*" if face in wild else str(face) for face in range(1, sides + 1))


def _require_typed_apart(labels: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for label in labels:
        twin = seen.setdefault(typed_text(label, "a label", "bad_dice"), label)
        if twin != label:
            raise InvalidInput(
                f"the labels {quoted(twin)} and {quoted(label)} are the same when typed. Spell "
                "them alike, or tell them apart by more than case.",
                "bad_dice",
            )


def _by_face(given: object, what: str) -> tuple[object, ...]:
    items = ordered_items(given, MAX_SIDES)
    if given is not None and not (items and len(items) <= MAX_SIDES):
        raise InvalidInput(
            f"{what} must be a list with one for each face, {MAX_SIDES:,} at most, not "
            f"{quoted(given)}.",
            "bad_dice",
        )
    return items or ()


@functools.cache
def fair_die(sides: int) -> Die:
    """Return the plain die with this number of sides."""
    return Die(sides)


given_values: Callable[[Die], tuple[int, ...]] = operator.attrgetter("_values")
"""Return the `values` that a die was made with, if any."""


def kind_name(die: Die) -> str:
    """Return what players call a kind of die: its name, `d6` for a plain one, or nothing."""
    return die.name or (f"d{die.sides}" if die == fair_die(die.sides) else "")


def read_dice(given: object, what: str, most: int, code: str) -> tuple[Die, ...]:
    """Return a list of `Die` that a user gave, as a tuple."""
    dice = ordered_items(given, most)
    if dice is None or len(dice) > most or not all(isinstance(die, Die) for die in dice):
        raise InvalidInput(
            f"{what} must be a list of Die, {most:,} at most, not {quoted(given)}.", code
        )
    return dice


@attrs.frozen(init=False)
class Draw:
    """`count` dice, or none, taken blind from `dice` and not put back. `dice_for` may list it.

    >>> Draw([Die(name="green")] * 3 + [Die(name="red")], 2).count
    2
    """

    dice: tuple[Die, ...]
    count: int

    def __init__(self, dice: Iterable[Die], count: int) -> None:
        cup = read_dice(dice, "the dice to draw from", MAX_CUP, "bad_dice")
        what = f"the count of dice drawn from {len(cup)}"
        self.__attrs_init__(cup, whole_number(count, what, 0, min(len(cup), MAX_DICE), "bad_dice"))
