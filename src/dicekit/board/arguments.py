"""Reading what the rules give to the parts of a board."""

from collections.abc import Mapping
from typing import Any

from dicekit.core.moves import Move
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items
from dicekit.support.limits import MAX_CELLS
from dicekit.support.wording import quoted, suggestion

__all__ = ["COLOURS", "as_colour", "as_items", "as_moves", "as_string"]

COLOURS = (
    *("red", "orange", "yellow", "green", "blue", "purple", "pink"),
    *("brown", "black", "white", "grey", "gray", "gold", "silver"),
)


def as_string(value: object) -> str:
    """Return any value as text, and None as no text."""
    return "" if value is None else str(value)


def as_colour(name: str | None) -> str | None:
    """Return one of the `COLOURS`, or None."""
    if name is not None and str(name).lower() not in COLOURS:
        hint = suggestion(name, COLOURS)
        raise InvalidInput(f"a board cannot have the colour {quoted(name)}. {hint}", "bad_rules")
    return name and name.lower()


def as_items(given: object, what: str, most: int = MAX_CELLS) -> tuple[Any, ...]:
    """Return the items of a list."""
    items = ordered_items(given, most)
    if items is None or len(items) > most:
        raise InvalidInput(
            f"{what} must be a list, of {most:,} at most, not {quoted(given)}.", "bad_rules"
        )
    return items


def as_moves(given: Mapping[Any, Move] | None) -> Mapping[Any, Move]:
    """Return a mapping from destinations or cards to moves."""
    if not isinstance(given, Mapping | None):
        raise InvalidInput(f"moves= must be a dict of moves, not {quoted(given)}.", "bad_rules")
    return dict(given or {})
