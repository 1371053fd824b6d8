"""Turning any value into a fixed count of numbers, by the *shape* that its samples had.

A shape is plain data, since a learnt file holds it: `["record", [["number"], ["choice", ["a"]]]]`.
What each shape writes is part of that format, so give a change a new name.
"""

import functools
import itertools
import numbers
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from dicekit.core.dice import Dice, special_kinds
from dicekit.core.hold import Hold
from dicekit.core.pile import Pile
from dicekit.support.fast_attrs import fast_astuple

__all__ = ["Shape", "Writer", "is_always_sorted", "shape_of", "writer_for"]

Shape: TypeAlias = list[Any]

_MOST_TEXTS = 64  # the commonest, of one value
_MOST_PLACES = 12
_DEEPEST = 5
_FEW_KINDS, _MOST_RANKS = 8, 3
_NUMBERS = (["number"], ["optional", ["number"]])  # a card face down is None
_COLLECTIONS = (tuple, frozenset, Hold, Pile)


class Writer(NamedTuple):
    """`write(value, numbers, names)` adds `size` numbers. `names` are the players, own name first.

    It may fail on a value of another shape, or add things that are no numbers.
    """

    size: int
    write: Callable[[Any, list[Any], tuple[str, ...]], None]


def shape_of(
    values: Sequence[Any], players: tuple[str, ...], brief: bool = False, depth: int = 0
) -> Shape:
    """Return the shape that fits all the samples of one value. A `brief` one is for learning."""

    def inner(items: Sequence[Any]) -> Shape:
        return shape_of(items, players, brief, depth + 1)

    def all_are(kind: Any) -> bool:
        return all(isinstance(value, kind) for value in values)

    if any(value is None for value in values):
        return ["optional", inner([value for value in values if value is not None])]
    if all_are(numbers.Real):
        return ["number"]
    if all_are(str) and set(values) <= set(players):
        return ["player", len(players)]
    shown = [value for value in values if isinstance(value, Dice)]
    if all_are(Dice) or (brief and shown and all_are(Dice | tuple)):
        labels = _commonest([label for dice in shown for label in _labels(dice)])
        return [
            "dice" if all_are(Dice) else "cup",
            labels,
            min(max(map(len, values)), _MOST_PLACES),
        ]
    if depth < _DEEPEST and all_are(tuple) and len(set(map(len, values))) == 1 and values[0]:
        if brief and len(values[0]) > 2 and len({type(x) for value in values for x in value}) == 1:
            return ["record", [inner(_some_items(values))] * len(values[0])]  # like places
        return ["record", list(map(inner, zip(*values, strict=True)))]
    if depth < _DEEPEST and all_are(_COLLECTIONS):
        return _collection_shape(values, inner, brief)
    if depth < _DEEPEST and all(attrs.has(type(value)) for value in values):
        by_kind: dict[str, list[tuple[Any, ...]]] = {}
        for value in values:
            by_kind.setdefault(type(value).__name__, []).append(_fields(value))
        records = {
            k: ["record", list(map(inner, zip(*v, strict=True)))] for k, v in by_kind.items()
        }
        return ["kinds", list(map(list, records.items()))]
    return ["choice", _commonest(values)]


def _some_items(values: Sequence[Any]) -> list[Any]:
    return list(itertools.chain(*values[:: 1 + sum(map(len, values)) // 20_000]))


def is_always_sorted(values: Sequence[Any]) -> bool:
    """Say whether some tuples are all sorted one way, so that their order means nothing."""
    try:
        return any(
            all(list(v) == sorted(v, reverse=down) for v in values) for down in (False, True)
        )
    except TypeError:
        return False


def _collection_shape(
    values: Sequence[Any], inner: Callable[[Sequence[Any]], Shape], brief: bool
) -> Shape:
    items = _some_items(values)
    item, last = inner(items), 2 * all(isinstance(value, tuple) for value in values)
    if brief and last and is_always_sorted(values):
        last = 0
    is_set = all(isinstance(value, frozenset) or len(set(value)) == len(value) for value in values)
    is_ranked = item in _NUMBERS and not last and len(set(items)) > _FEW_KINDS
    if brief and is_ranked and (not is_set or len(set(items)) > _MOST_TEXTS // 2):
        return ["ranks", min(max(map(len, values)), _MOST_RANKS)]
    record = item[1][0][1] if item[0] == "kinds" and len(item[1]) == 1 else item
    if record[0] == "record" and len(fields := record[1]) > 1:
        if item[0] == "record" and fields[1:] == [["number"]]:
            keys = [key for key, _ in items]
            if len(set(keys)) <= _MOST_TEXTS and all(len(dict(v)) == len(v) for v in values):
                return ["mapping", _commonest(keys)]
        # Such as crosses with a colour and a number: the first text, or else field, groups them.
        by = next((at for at, field in enumerate(fields) if field[0] == "choice"), 0)
        keys = [_fields(each)[by] for each in items]
        others = fields[:by] + fields[by + 1 :]
        if len(set(keys)) <= _MOST_PLACES and all(field == ["number"] for field in others):
            return ["groups", by, _commonest(keys), len(others)]
    is_counted = item[0] not in ("choice", "player") and len(set(items)) <= _MOST_TEXTS
    return ["bag", item, ["choice", _commonest(items) * is_counted], last]


def _fields(record: Any) -> tuple[Any, ...]:
    return record if isinstance(record, tuple) else fast_astuple(record)


def _commonest(values: Sequence[object]) -> list[str]:
    return sorted(text for text, _ in Counter(map(str, values)).most_common(_MOST_TEXTS))


def _labels(dice: Dice) -> Sequence[str]:
    if kinds := special_kinds(dice):
        return [f"{die.name} {label}" for die, label in zip(kinds, dice.labels, strict=True)]
    return dice.labels


def writer_for(shape: Shape) -> Writer:
    """Return what writes values of a shape."""
    name, *details = shape
    return _WRITERS[name](*details)


def _number() -> Writer:
    return Writer(1, lambda value, out, _names: out.append(value))


def _optional(shape: Shape) -> Writer:
    size, inner = writer_for(shape)
    absent = [0] * (size + 1)

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        if value is None:
            out += absent
        else:
            out.append(1)
            inner(value, out, names)

    return Writer(size + 1, write)


def _player(count: int) -> Writer:
    return Writer(count, lambda value, out, names: out.extend([value == name for name in names]))


def _choice(texts: list[str]) -> Writer:
    rows = {text: [text == other for other in texts] for text in texts}
    unknown = [False] * len(texts)
    return Writer(len(texts), lambda value, out, _names: out.extend(rows.get(str(value), unknown)))


def _dice(labels: list[str], places: int) -> Writer:
    padding = (0,) * places

    def write(dice: Dice, out: list[Any], _names: tuple[str, ...]) -> None:
        out += map(_labels(dice).count, labels)
        out += (len(dice.faces), dice.total, *(dice.faces + padding)[:places])

    return Writer(len(labels) + 2 + places, write)


def _cup(labels: list[str], places: int) -> Writer:
    """Write dice, or the zeros that stand for hidden ones."""
    size, shown = _dice(labels, places)

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        if isinstance(value, Dice):
            shown(value, out, names)
        else:
            out += (*[0] * len(labels), len(value), *[0] * (1 + places))

    return _remembering(Writer(size, write))


def _record(shapes: list[Shape]) -> Writer:
    if all(shape == ["number"] for shape in shapes):
        return Writer(len(shapes), lambda value, out, _names: out.extend(value))
    writers = list(map(writer_for, shapes))

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        for writer, item in zip(writers, value, strict=True):
            writer.write(item, out, names)

    return Writer(sum(writer.size for writer in writers), write)


def _bag(item: Shape, counted: Shape, last: int) -> Writer:
    """Write the length, the sum of the items, how often each comes, and the last few."""
    one, tally, maybe = writer_for(item), writer_for(counted), _optional(item)

    @functools.lru_cache(maxsize=1024)
    def parts_of(each: object, names: tuple[str, ...]) -> list[tuple[int, Any]]:
        own: list[Any] = []
        one.write(each, own, names)
        tally.write(each, own, names)
        return [(index, number) for index, number in enumerate(own) if number]

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        sums = [0] * (one.size + tally.size)
        for each in value:
            for index, number in parts_of(each, names):
                sums[index] += number
        out += (len(value), *sums)
        for back in range(1, last + 1):
            maybe.write(value[-back] if back <= len(value) else None, out, names)

    return _remembering(Writer(1 + one.size + tally.size + last * maybe.size, write))


def _ranks(count: int) -> Writer:
    """Write some numbers' count and sum, the lowest, and the highest few."""

    def write(value: Any, out: list[Any], _names: tuple[str, ...]) -> None:
        ranked = sorted([each for each in value if each is not None], reverse=True)
        out += (len(value), sum(ranked), min(ranked, default=0), *(ranked + [0] * count)[:count])

    return _remembering(Writer(3 + count, write))


def _recent(item: Shape, count: int) -> Writer:
    """Write just the length of a collection, and its last few items."""
    maybe = _optional(item)

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        out.append(len(value))
        for back in range(1, count + 1):
            maybe.write(value[-back] if back <= len(value) else None, out, names)

    return Writer(1 + count * maybe.size, write)


def _groups(by: int, keys: list[str], width: int) -> Writer:
    """Write records by one field: each group's size, and its other fields' least, most and sum."""
    absent = [0] * (1 + 3 * width)

    @functools.lru_cache(maxsize=1024)
    def split(record: object) -> tuple[str, tuple[Any, ...]]:
        fields = _fields(record)
        return str(fields[by]), fields[:by] + fields[by + 1 :]

    def write(value: Any, out: list[Any], _names: tuple[str, ...]) -> None:
        groups: dict[str, list[tuple[Any, ...]]] = {}
        for key, others in map(split, value):
            groups.setdefault(key, []).append(others)
        for key in keys:
            if group := groups.get(key):
                out.append(len(group))
                for column in zip(*group, strict=True):
                    out += (min(column), max(column), sum(column))
            else:
                out += absent

    return _remembering(Writer(len(keys) * len(absent), write))


def _mapping(keys: list[str]) -> Writer:
    """Write pairs of a key and a number: how many there are, and each key's number."""

    def write(value: Any, out: list[Any], _names: tuple[str, ...]) -> None:
        by_key = {str(key): number for key, number in value}
        out += (len(value), *[by_key.get(key, 0) for key in keys])

    return _remembering(Writer(1 + len(keys), write))


def _remembering(writer: Writer) -> Writer:
    """Keep a slow writer's last results, as most of a state stays the same from move to move."""

    @functools.lru_cache(maxsize=1024)
    def numbers_of(value: object, names: tuple[str, ...]) -> list[Any]:
        own: list[Any] = []
        writer.write(value, own, names)
        return own

    return Writer(writer.size, lambda value, out, names: out.extend(numbers_of(value, names)))


def _kinds(records: list[list[Any]]) -> Writer:
    writers = [(name, _optional(shape)) for name, shape in records]

    def write(value: Any, out: list[Any], names: tuple[str, ...]) -> None:
        for name, writer in writers:
            is_it = type(value).__name__ == name
            writer.write(_fields(value) if is_it else None, out, names)

    return Writer(sum(writer.size for _, writer in writers), write)


_WRITERS: dict[str, Callable[..., Writer]] = {
    "number": _number,
    "optional": _optional,
    "player": _player,
    "choice": _choice,
    "dice": _dice,
    "cup": _cup,
    "record": _record,
    "bag": _bag,
    "ranks": _ranks,
    "recent": _recent,
    "groups": _groups,
    "mapping": _mapping,
    "kinds": _kinds,
}
