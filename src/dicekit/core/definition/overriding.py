"""How far rules can be trusted to play by their tables: what they override, and have edited."""

import functools
from collections.abc import Callable, Hashable
from typing import TypeVar

from dicekit.support.caching import cached_on_instance

__all__ = [
    "defines",
    "fingerprint_of",
    "make_fingerprint",
    "overrides",
    "overrides_play",
    "standard_play",
]

_Class = TypeVar("_Class", bound=type)

_METHODS_OF_PLAY = (
    "start",
    "moves",
    "check",
    "throws",
    "dice_for",
    "apply",
    "after_deal",
    "end_turn",
    "total_of",
    "seen_by",
    "event_seen_by",
)
_STANDARD_METHODS: dict[type, dict[str, object]] = {}


def standard_play(*more_methods: str) -> Callable[[_Class], _Class]:
    """Mark a class of dicekit's own, whose way of playing the referee and its family can trust."""

    def mark(kind: _Class) -> _Class:
        private = [name for name in vars(kind) if name.startswith("_") and "__" not in name]
        methods = {
            name: getattr(kind, name) for name in (*_METHODS_OF_PLAY, *more_methods, *private)
        }
        _STANDARD_METHODS[kind] = {name: each for name, each in methods.items() if callable(each)}
        return kind

    return mark


def overrides_play(rules: object) -> list[str]:
    """Return the methods of play that these rules have written for themselves.

    With none, the family's tables say all there is to know, and its quicker tools are exact.
    """
    kind, standard = type(rules), _STANDARD_METHODS[_standard_base(rules)]
    return [name for name, method in standard.items() if getattr(kind, name) is not method]


def overrides(rules: object, hook: str) -> bool:
    """Say whether the rules have a hook other than that of their family, or of `RuleSet`."""
    return getattr(type(rules), hook) is not getattr(_standard_base(rules), hook)


def defines(rules: object, hook: str) -> bool:
    """Say whether the rules, or their family, replace a hook's default. A table is no hook."""
    default = getattr(next(iter(_STANDARD_METHODS)), hook)  # RuleSet is marked first
    return callable(own := getattr(type(rules), hook)) and own is not default


def _standard_base(rules: object) -> type:
    return next(base for base in type(rules).__mro__ if base in _STANDARD_METHODS)


@functools.singledispatch
def make_fingerprint(rules: object) -> Hashable | None:
    """Sum up a rule set's tables. A kind of rules that has any registers itself here."""
    return None


fingerprint_of = cached_on_instance(make_fingerprint)
"""Return a value that tells equal rules apart, if their class was edited in between."""
