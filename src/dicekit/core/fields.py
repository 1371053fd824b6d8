"""Declaring the fields of a state: whose they are, how long they last, and who sees them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from dicekit.core.dice import Dice
from dicekit.core.pile import Pile, face_down
from dicekit.support.errors import InvalidInput
from dicekit.support.fast_attrs import fast_replace

if TYPE_CHECKING:
    from dicekit.core.state import StateT

__all__ = ["StateFields", "fields_of", "hidden", "is_per_player", "per_player", "per_turn"]

_T = TypeVar("_T")

_PER_TURN, _PER_PLAYER, _SECRET = "dicekit.per_turn", "dicekit.per_player", "dicekit.secret"
_PROPERTIES = {"rules", "player", "playing", "totals"}


def per_turn(default: _T, *, kw_only: bool = False) -> _T:
    """Declare a field of a state that goes back to `default` whenever the turn passes.

    >>> from dicekit import State
    >>> @attrs.frozen
    ... class PigState(State):
    ...     turn_points: int = per_turn(0)
    """
    return attrs.field(default=default, metadata={_PER_TURN: True}, kw_only=kw_only)


def per_player(default: _T, *, private: bool = False) -> tuple[_T, ...]:
    """Declare a field of a state that is a tuple by seat, which `State.new` fills with `default`.

    If it is `private`, each player sees only their own part.

    >>> from dicekit import Pile, State
    >>> @attrs.frozen
    ... class RaceState(State):
    ...     place: tuple[int, ...] = per_player(0)
    ...     hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    """
    return attrs.field(default=(), metadata={_PER_PLAYER: default, _SECRET: private and "private"})


def hidden(default: _T) -> _T:
    """Declare a field of a state that nobody sees. It may be a `per_player` or `per_turn` one.

    >>> from dicekit import Pile, State
    >>> @attrs.frozen
    ... class CardState(State):
    ...     deck: Pile = hidden(Pile(range(52)))
    ...     own_deck: tuple[Pile, ...] = hidden(per_player(Pile(range(10))))
    """
    declared: Any = default if isinstance(default, _FIELD) else attrs.field(default=default)
    declared.metadata = {**declared.metadata, _SECRET: "hidden"}
    return declared  # type: ignore[no-any-return]


_FIELD = type(attrs.field())


def is_per_player(field: attrs.Attribute[Any]) -> bool:
    """Say whether a field was declared with `per_player`."""
    return _PER_PLAYER in field.metadata


class StateFields:
    """What one class of state declares, and quick copies of it.

    Attributes:
        per_player: The default of each such field.
        secrets: For each secret field, `"hidden"` or `"private"`.
    """

    def __init__(self, kind: Any) -> None:
        subclasses = [each for each in kind.__mro__ if "__attrs_attrs__" in vars(each)]
        base = next(each for each in reversed(subclasses) if hasattr(each, "pass_turn"))  # State
        reserved = {*attrs.fields_dict(base), *_PROPERTIES}
        for field in (f for each in subclasses if each is not base for f in attrs.fields(each)):
            if field.name in reserved and not field.inherited:
                raise InvalidInput(
                    f"{kind.__name__}.{field.name} hides State.{field.name}, which the library "
                    "keeps itself. Give the field another name.",
                    "bad_rules",
                )
        fields = [field for field in attrs.fields(kind) if field.init]
        self.keywords = [field.alias for field in fields]
        self.replace: Callable[..., Any] = fast_replace(kind)
        own = [field for field in fields if _PER_TURN in field.metadata]
        self.factories = {f.alias: f.default for f in own if hasattr(f.default, "takes_self")}
        plain = {field.alias: field.default for field in own if field.alias not in self.factories}
        self.fresh_turn = {"throw": 0, "dice": None, "_asking": None, **plain}
        self.per_player = {f.alias: f.metadata[_PER_PLAYER] for f in fields if is_per_player(f)}
        self.secrets = {f.alias: f.metadata[_SECRET] for f in fields if f.metadata.get(_SECRET)}

    def refilled(self, state: StateT) -> StateT:
        """Return a state with the `per_turn` fields that have a factory made afresh."""
        for name, made in self.factories.items():
            value = made.factory(state) if made.takes_self else made.factory()
            state = self.replace(state, **{name: value})
        return state

    def seen_by(self, state: StateT, player: str | None) -> StateT:
        """Return a state with the secrets blanked that a player, or an onlooker, may not see."""
        changes: dict[str, object] = {}
        for name, secret in self.secrets.items():
            value, owner = getattr(state, name), player if secret == "private" else None
            if name in self.per_player:
                parts = zip(state.players, value, strict=True)
                changes[name] = tuple([x if each == owner else _blank(x) for each, x in parts])
            else:
                changes[name] = _blank(value)
        seen: StateT = self.replace(state, **changes) if changes else state
        return seen


def _blank(value: object) -> object:
    if isinstance(value, Pile):
        return face_down(len(value))
    return (0,) * len(value) if isinstance(value, tuple | Dice) else None


fields_of: Callable[[type], StateFields] = functools.lru_cache(maxsize=256)(StateFields)
"""Return what a class of state declares."""
