"""The fields of a state as people are shown them, on the default board and in the log."""

import contextlib
import enum
import functools
from collections.abc import Iterator
from typing import Any

import attrs

from dicekit.core.dice import Dice
from dicekit.core.fields import is_per_player
from dicekit.core.state import State
from dicekit.rules.referee import traits_of
from dicekit.support.players import read_players

__all__ = ["HIDDEN", "record_of", "shown_fields", "words_for"]

HIDDEN = "?"


def shown_fields(
    seen: State, viewer: str | None, base: type[State] = State
) -> Iterator[tuple[str, dict[str | None, Any]]]:
    """Yield each field that a position adds to `base`, by owner (None if it is shared).

    The position is as the viewer sees it, and its blanks become `HIDDEN`.
    """
    for field in attrs.fields(type(seen)):
        if field.name in attrs.fields_dict(base) or field.name.startswith("_"):
            continue
        value = getattr(seen, field.name)
        is_by_seat = _has_entry_per_seat(seen, field.name) and (
            is_per_player(field) or _starts_by_seat(seen.rules, field.name)
        )
        # A 0 is a blank if `seen_by` would also turn another number in its place into 0.
        with contextlib.suppress(Exception):  # which the rules need not be able to read
            if traits_of(seen.rules).has_secrets:
                probe = seen.replace(**{field.name: _filled(value)})
                value = _masked(value, getattr(seen.rules.seen_by(probe, viewer), field.name))
        owners: tuple[str | None, ...] = seen.players if is_by_seat else (None,)
        yield field.name, dict(zip(owners, value if is_by_seat else [value], strict=True))


def _filled(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_filled, value))
    return 2 if value in (0, -1, None, "") else value


def _masked(value: object, probed: object) -> object:
    if type(value) is tuple and type(probed) is tuple:
        return tuple(_masked(*pair) for pair in zip(value, probed, strict=True))
    return HIDDEN if _filled(value) != value == probed else value


def _has_entry_per_seat(state: State, name: str) -> bool:
    return type(value := getattr(state, name, None)) is tuple and len(value) == len(state.players)


@functools.lru_cache(maxsize=1024)
def _starts_by_seat(rules: Any, name: str) -> bool:
    """Say whether a plain tuple starts with an entry for each seat, at any size of table."""
    answers = []
    for count in range(traits_of(rules).fewest_players, rules.max_players + 1)[:4]:
        with contextlib.suppress(Exception):  # `start` may refuse some numbers
            answers.append(_has_entry_per_seat(rules.start(read_players(count)), name))
    return bool(answers) and all(answers)


def record_of(value: Any) -> dict[str, object]:
    """Return the fields of an attrs class that has no words of its own, or else nothing."""
    kind: Any = type(value)
    if kind.__str__ is not object.__str__ or not attrs.has(kind):
        return {}
    return {k.replace("_", " "): v for k, v in attrs.asdict(value, recurse=False).items()}


def words_for(value: object) -> str:
    """Return a field's value for people."""
    match value:
        case None | ():
            return "-"
        case bool():
            return "yes" if value else "no"
        case enum.Enum():
            return value.name.lower().replace("_", " ")
        case frozenset():
            texts = sorted(map(words_for, value), key=lambda text: (len(text), text))
            return " ".join(texts) or "-"
        case tuple():
            is_nested = any(isinstance(each, tuple | frozenset | Dice) for each in value)
            texts = list(map(words_for, value))
            return (" | " if is_nested else ", " if " " in "".join(texts) else " ").join(texts)
    fields = ", ".join(f"{name} {words_for(each)}" for name, each in record_of(value).items())
    return fields or str(value) or "-"
