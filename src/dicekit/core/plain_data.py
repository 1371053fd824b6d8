"""States, cards and events as plain data, for JSON."""

import enum
from collections.abc import Container, Mapping
from typing import Any

import attrs

from dicekit.core.boxes import Entry
from dicekit.core.dice import Dice, special_kinds
from dicekit.core.die import Die, given_values, kind_name
from dicekit.core.events import Event, Said
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, kind_of
from dicekit.core.pile import Pile
from dicekit.core.scorecard import Scorecard
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["plain_data", "renamed"]


def plain_data(value: object) -> Any:
    """Return a value as the lists, dicts, text and numbers that JSON has."""
    match value:
        case enum.Enum():
            return plain_data(value.value)
        case None | bool() | int() | float() | str():
            return value
        case Move():
            return str(value)
        case Event():
            own = {} if isinstance(value, Said) else renamed(_fields(value), ("type", "text"))
            return {"type": kind_of(value).lower(), **own, "text": str(value)}
        case Scorecard():
            return {
                "total": value.total,
                "bonus": value.bonus,
                "bonuses": plain_data(value.bonuses),
                "boxes": {box: value[box] for box in value},
                "labels": {box: value.label(box) for box in value},
                "entries": list(map(_entry, value.entries)),
            }
        case Die() if given_values(value):  # only then, so that other dice save as they always have
            return {**_fields(value), "values": list(value.values)}
        case Mapping():
            return {str(key): plain_data(item) for key, item in value.items()}
        case Dice() | Hold() | Pile() | tuple() | list():
            return [plain_data(item) for item in value]
        case frozenset() | set():
            return sorted(map(plain_data, value), key=repr)
    if not attrs.has(type(value)):
        raise InvalidInput(
            f"a view cannot show {quoted(value)}. Keep plain values in states and events.",
            "bad_rules",
        )
    return _fields(value)


def renamed(fields: dict[str, Any], taken: Container[str]) -> dict[str, Any]:
    """Return some fields, with an underscore after each name that is taken."""

    def free(name: str) -> str:
        return free(f"{name}_") if name in taken or name in fields else name

    return {free(name) if name in taken else name: value for name, value in fields.items()}


def _entry(entry: Entry) -> dict[str, Any]:
    """Return what `_fields` would, but quickly, as a long game's every view has all its entries."""
    if entry.dice and special_kinds(entry.dice):
        return _fields(entry)
    dice = None if entry.dice is None else list(entry.dice.faces)
    return {"label": entry.label, "points": entry.points, "dice": dice, "extras": [*entry.extras]}


def _fields(value: Any) -> dict[str, Any]:
    """Return an attrs value's fields. Dice that are not plain bring their labels and kinds."""
    names = [field.name for field in attrs.fields(type(value)) if not field.name.startswith("_")]
    fields = {name: plain_data(getattr(value, name)) for name in names}
    for name in names:
        field = getattr(value, name)
        several = field if isinstance(field, tuple) else (field,)
        if all(isinstance(each, Dice) for each in several) and any(map(special_kinds, several)):
            labels = [list(dice.labels) for dice in several]
            kinds = [list(map(kind_name, dice.kinds)) for dice in several]
            for key, lists in (f"{name}_labels", labels), (f"{name}_kinds", kinds):
                fields.setdefault(key, lists if several is field else lists[0])
    return fields
