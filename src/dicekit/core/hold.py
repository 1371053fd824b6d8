"""Which dice stay on the table."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence

import attrs

from dicekit.core.dice import Dice, DiceLike, dice_of, picked, special_kinds
from dicekit.core.notation.faces import no_such_faces
from dicekit.core.notation.kinds import leftmost_places, read_places
from dicekit.support.errors import InvalidInput, warn
from dicekit.support.inputs import items_of, whole_number
from dicekit.support.limits import MAX_DICE, MAX_SIDES
from dicekit.support.wording import join_words, quoted

__all__ = ["Hold", "as_hold", "every_hold", "leftmost", "leftmost_twin", "missing_die"]


def _place(position: object) -> int:
    return whole_number(position, "a die's place", 0, MAX_DICE - 1, "bad_hold")


def _places(positions: Iterable[int]) -> tuple[int, ...]:
    given = items_of(positions, MAX_DICE)
    if given is None or isinstance(positions, Dice):
        raise InvalidInput(
            f"a hold takes places counted from 0, such as [0, 3], not {quoted(positions)}. "
            "To hold dice by their faces, use Hold.of(dice, faces).",
            "bad_hold",
        )
    if len(given) > MAX_DICE:
        raise InvalidInput(f"a hold can name {MAX_DICE} dice at most.", "bad_hold")
    places = {_place(position) for position in given}
    if len(places) < len(given):
        warn(
            f"{list(given)} names a place more than once, and holds just {sorted(places)}. "
            "To hold dice by their faces, use Hold.of(dice, faces)."
        )
    return tuple(sorted(places))


@attrs.frozen(repr=False)
class Hold(Collection[int]):
    """A set of places on the table, counted from 0.

    >>> Hold([3, 0]).toggle(4)
    Hold([0, 3, 4])
    """

    positions: tuple[int, ...] = attrs.field(default=(), converter=_places)

    @classmethod
    def of(cls, dice: DiceLike, faces: DiceLike) -> Hold:
        """Hold the leftmost dice that show these faces.

        >>> Hold.of("51556", "55")
        Hold([0, 2])
        """
        table = _any_dice(dice)
        if isinstance(faces, str) and faces.strip():
            holds = [cls(places) for places in read_places(faces, table)]
            meanings = {str(hold.pick(table)): hold for hold in reversed(holds)}
            if len(meanings) > 1:
                listing = join_words(map(repr, reversed(meanings)))
                raise InvalidInput(f"{quoted(faces)} can mean {listing}. Give one.", "ambiguous")
            return holds[0]
        wanted = Dice(faces, table.sides)
        for face in wanted.counts - table.counts:
            raise no_such_faces(wanted.faces, face, table)
        return leftmost(table.faces, wanted.faces)

    def toggle(self, position: int) -> Hold:
        """Return this hold with one place added, or taken out if it was held."""
        return Hold(set(self.positions) ^ {_place(position)})

    def pick(self, dice: DiceLike) -> Dice:
        """Return the held dice, left to right.

        >>> Hold([0, 4]).pick("52346")
        Dice([5, 6])
        """
        table = _any_dice(dice)
        if self.positions:
            table[self.positions[-1]]  # which explains a place that is not there
        return picked(table, self.positions)

    def merge(self, dice: Dice | None, thrown: Dice) -> Dice:
        """Return the table after a throw: the held dice in their places, and `thrown` between.

        >>> Hold([0, 3]).merge(Dice("6126"), Dice("45"))
        Dice([6, 4, 5, 6])
        """
        held = self.pick(dice or Dice(()))
        both = dice_of(held.faces + thrown.faces, held.kinds + thrown.kinds, thrown.sides)
        order = list(range(len(held), len(both)))
        for index, place in enumerate(self.positions):
            order.insert(place, index)
        return picked(both, order)

    def __contains__(self, position: object) -> bool:
        return position in self.positions

    def __iter__(self) -> Iterator[int]:
        return iter(self.positions)

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"Hold({list(self.positions)})" if self.positions else "Hold()"


def _any_dice(dice: DiceLike) -> Dice:
    """Read dice whose sides nobody has said; in text, each digit is a die."""
    if isinstance(dice, Dice):
        return dice
    faces = Dice(dice, 9 if isinstance(dice, str) else MAX_SIDES).faces
    return Dice(faces, max((6, *faces)))


def leftmost(faces: Sequence[object], wanted: Sequence[object]) -> Hold:
    """Return the hold of the leftmost dice that show what is wanted, which must be there."""
    return _shared_hold(leftmost_places(faces, wanted))


def leftmost_twin(dice: Dice, hold: Hold) -> Hold:
    """Return the leftmost hold of dice with these faces and kinds."""
    kinds = special_kinds(dice)
    shown = dice.faces if kinds is None else tuple(zip(dice.faces, kinds, strict=True))
    return leftmost(shown, [shown[place] for place in hold.positions])


_shared_hold = functools.lru_cache(maxsize=1024)(Hold)


def as_hold(hold: Iterable[int]) -> Hold:
    """Return a hold, or a collection of places, as a `Hold`."""
    if type(hold) is Hold:
        return hold
    # Rules make the same few holds for every list of moves.
    is_plain = type(hold) in (tuple, list) and set(map(type, hold)) <= {int}
    return _shared_hold(tuple(hold)) if is_plain and len({*hold}) == len([*hold]) else Hold(hold)


@functools.cache
def every_hold(dice_count: int) -> tuple[Hold, ...]:
    """Return all holds of `dice_count` dice, from none to all."""
    return tuple(
        Hold(places)
        for size in range(dice_count + 1)
        for places in itertools.combinations(range(dice_count), size)
    )


def missing_die(hold: Hold, dice_count: int) -> InvalidInput:
    """Explain a hold that reaches past the dice."""
    return InvalidInput(
        f"there is no die at place {hold.positions[-1]}: the places here are 0 to "
        f"{dice_count - 1}. To hold dice by their faces, use Hold.of(dice, faces).",
        "no_such_die",
    )
