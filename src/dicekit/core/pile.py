"""A pile of cards, tiles or dice, and what can be drawn from one."""

from __future__ import annotations

import bisect
import enum
import functools
import itertools
import math
import numbers
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_PILE
from dicekit.support.wording import quoted

__all__ = ["Pile", "card_at", "card_name", "draw_count", "draws", "face_down", "orders", "place_of"]

_Item = TypeVar("_Item", bound=Hashable)


class Pile(Collection[Any]):
    """An immutable multiset of text, numbers, enums, `Die` or frozen attrs instances.

    It has no shuffled order, as a card is chosen when it is dealt. It iterates in sorted order.

    >>> hand = Pile(["red", "blue", "red"])
    >>> hand.remove("red").add("gold"), hand.count("red")
    (Pile(['blue', 'gold', 'red']), 2)
    """

    __slots__ = ("_hash", "_items")
    _items: tuple[Any, ...]
    _hash: int | None

    def __new__(cls, items: Iterable[Any] = ()) -> Pile:
        """Make a pile of some items."""
        are_counts = isinstance(items, Mapping) and int in map(type, items.values())
        if are_counts or not isinstance(items, Iterable):
            raise InvalidInput(
                f"a Pile takes a list of cards, not {quoted(items)}. For several of a kind, write "
                "['gold'] * 3.",
                "bad_rules",
            )
        return _trusted(tuple(sorted(itertools.islice(items, MAX_PILE + 1), key=_sort_key)))

    def add(self, *items: Any) -> Pile:
        """Return this pile with some more items."""
        own = list(self._items)
        for item in items:
            bisect.insort(own, item, key=_sort_key)
            _sort_key(item)  # which an empty pile has not asked, and which refuses a bad item
        return _trusted(tuple(own))

    def remove(self, *items: Any) -> Pile:
        """Return this pile without one copy of each of some items, which must be in it."""
        own = self._items
        if own and own[-1] is None and len(items) <= len(own):  # face down: any card may be there
            return face_down(len(own) - len(items))
        for item in items:
            at = bisect.bisect_left(own, _sort_key(item), key=_sort_key)
            if own[at : at + 1] != (item,):  # the pile may be a secret, so it is not shown
                name = card_name(item) if attrs.has(type(item)) else item
                raise InvalidInput(f"{quoted(name)} is not in the pile.", "no_such_card")
            own = own[:at] + own[at + 1 :]
        return _trusted(own)

    def count(self, item: object) -> int:
        """Return how many copies of an item there are."""
        return self._items.count(item)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pile) and self._items == other._items

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._items)
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Pile, (self._items,)

    def __str__(self) -> str:
        return ", ".join(map(card_name, self._items))

    def __repr__(self) -> str:
        return f"Pile({list(self._items)})" if self._items else "Pile()"


def _trusted(items: tuple[Any, ...]) -> Pile:
    if len(items) > MAX_PILE:
        raise InvalidInput(f"a pile holds {MAX_PILE:,} items at most.", "too_large")
    pile = object.__new__(Pile)
    pile._items, pile._hash = items, None
    return pile


def _sort_key(item: Any) -> Any:
    """Order all items. Seeded deals go by this order, so it may never change."""
    try:
        return _cached_sort_key(item)
    except TypeError:
        raise InvalidInput(
            f"a pile cannot hold {quoted(item)}. Its items are text, numbers, enums, Die, or "
            "tuples and frozen attrs instances of those, which can be hashed.",
            "bad_rules",
        ) from None


@functools.lru_cache(maxsize=1 << 15, typed=True)
def _cached_sort_key(item: Any) -> tuple[Any, ...]:
    kind: Any = type(item)
    if item is None:
        return (0,)
    if isinstance(item, numbers.Real | str) and item == item:
        return 1 + isinstance(item, str), item
    if isinstance(item, enum.Enum):
        return 3, kind.__name__, list(kind.__members__.values()).index(item)
    if isinstance(item, tuple):
        return 4, tuple(map(_cached_sort_key, item))
    if isinstance(item, frozenset):
        return 5, sorted(map(_cached_sort_key, item))
    if not attrs.has(kind) or kind.__eq__ is object.__eq__:
        raise TypeError
    values = (getattr(item, field.name) for field in attrs.fields(kind) if field.eq)
    return 6, kind.__name__, tuple(map(_cached_sort_key, values))


def card_at(pile: Pile, index: int) -> Any:
    """Return the item at an index of a pile's fixed order."""
    return pile._items[index]


def place_of(pile: Pile, item: object) -> int:
    """Return the first index of an item that is in a pile."""
    return pile._items.index(item)


@functools.lru_cache(maxsize=256)
def face_down(count: int) -> Pile:
    """Return a pile as someone sees it who may know only its size."""
    return _trusted((None,) * count)


def card_name(card: Any) -> str:
    """Return what people call a card: its own text, its `name`, or else its fields."""
    kind: Any = type(card)
    if isinstance(card, enum.Enum):
        is_plain = kind.__str__ in (enum.Enum.__str__, int.__repr__)
        return card.name.lower().replace("_", " ") if is_plain else str(card)
    if attrs.has(kind) and kind.__str__ is object.__str__:
        fields = [getattr(card, field.name) for field in attrs.fields(kind) if field.repr]
        name = getattr(card, "name", None)
        if name == "" and hasattr(card, "sides"):
            return f"d{card.sides}"
        return str(name or " ".join(map(card_name, fields)) or kind.__name__.lower())
    if isinstance(card, tuple):
        return " ".join(map(card_name, card))
    return "?" if card is None else str(card)


def draws(items: Iterable[_Item], count: int, ordered: bool) -> list[tuple[tuple[_Item, ...], int]]:
    """List each way to draw `count` of some items, with its weight.

    Unless `ordered`, draws that differ only in their order count as one.

    >>> draws("aab", 2, ordered=False)
    [(('a', 'a'), 2), (('a', 'b'), 4)]
    """
    kinds, copies = map(list, zip(*Counter(items).items(), strict=True)) if count else ([], [])
    later = [*itertools.accumulate(reversed(copies))][::-1]  # how many from each kind on
    ways: list[tuple[tuple[int, ...], int]] = [((), 1)]
    for to_go in range(count, 0, -1):
        ways = [
            ((*drawn, kind), weight * (copies[kind] - taken))
            for drawn, weight in ways
            for kind in range(0 if ordered or not drawn else drawn[-1], len(kinds))
            if (taken := drawn.count(kind)) < copies[kind]
            and (ordered or later[kind] - taken >= to_go)
        ]
    return [
        (tuple([kinds[kind] for kind in drawn]), weight if ordered else weight * orders(drawn))
        for drawn, weight in ways
    ]


def draw_count(kinds: Iterable[tuple[int, int]], count: int, ordered: bool) -> int:
    """Count the outcomes of a draw without listing them, from each kind's copies and faces."""
    ways = [1] + [0] * count  # by how many are drawn
    for copies, faces in kinds:
        ways = [
            sum(
                ways[size - own]
                * (
                    math.comb(size, own) * faces**own
                    if ordered
                    else math.comb(own + faces - 1, own)
                )
                for own in range(min(copies, size) + 1)
            )
            for size in range(count + 1)
        ]
    return ways[count]


def orders(items: Sequence[object]) -> int:
    """Return in how many different orders some items can come."""
    repeats = map(math.factorial, Counter(items).values())
    return math.factorial(len(items)) // math.prod(repeats)
