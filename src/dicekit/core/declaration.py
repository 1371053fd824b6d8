"""How a rule set's class is written: mistakes that Python lets pass, and what it overrides."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import attrs

from dicekit.core.die import Die
from dicekit.core.moves import kind_of
from dicekit.core.options import check_savable
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import printable_name, whole_number
from dicekit.support.limits import MAX_PLAYERS, MAX_SIDES
from dicekit.support.wording import join_words, quoted

__all__ = [
    "check_declaration",
    "overrides_play",
    "remember_as_written",
    "require_standard_play",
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
    "end_turn",
    "seen_by",
    "event_seen_by",
)
_STANDARD_METHODS: dict[type, dict[str, object]] = {}
_AS_WRITTEN = "_as_written"
_FIELD = type(attrs.field())
_MISSPELLINGS = {
    "bonus": "bonuses",
    "joker": "jokers",
    "roll": "rolls",
    "side": "sides",
    "dice": "dice_count",
    "die": "dice",
    "carry_roll": "carry_rolls",
    "order_matter": "order_matters",
}


def remember_as_written(kind: type) -> None:
    """Note a new class's plain values, before attrs drops those that have an option's name."""
    if _AS_WRITTEN not in vars(kind):
        plain = {
            k: v
            for k, v in vars(kind).items()
            if isinstance(v, int | float | str | tuple | list | Die)
        }
        setattr(kind, _AS_WRITTEN, plain)


def check_declaration(rules: Any) -> None:
    """Refuse anything but a rule set, and one whose class does not do what it seems to say."""
    if isinstance(rules, type):
        raise InvalidInput(
            f"give the rules as an instance: {rules.__name__}(), with the brackets.", "bad_rules"
        )
    if not hasattr(type(rules), _AS_WRITTEN):
        raise InvalidInput(
            f"{quoted(rules)} is not a rule set. Give one such as FiveDice() or Farkle().",
            "bad_rules",
        )
    for mistake in _mistakes(rules):
        raise InvalidInput(mistake, "bad_rules")
    printable_name(rules.name, "a rule set's name", "bad_rules")
    whole_number(rules.sides, f"{rules.title}'s sides", 1, MAX_SIDES, "bad_rules")
    for limit in "min_players", "max_players":
        whole_number(getattr(rules, limit), f"{rules.title}'s {limit}", 1, MAX_PLAYERS, "bad_rules")
    for option, value in rules.options.items():
        check_savable(option, value)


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
    kind = type(rules)
    standard = next(_STANDARD_METHODS[base] for base in kind.__mro__ if base in _STANDARD_METHODS)
    return [name for name, method in standard.items() if getattr(kind, name) is not method]


def require_standard_play(rules: Any, base: type, asker: str) -> None:
    """Refuse rules that are played in any other way than `base` is."""
    check_declaration(rules)
    title = rules.title
    if not isinstance(rules, base):
        raise InvalidInput(
            f"{asker} needs a {base.__name__}, and {title} is none. For any rules, use "
            "dicekit.solver.solve.",
            "unsupported",
        )
    if overridden := overrides_play(rules):
        raise InvalidInput(
            f"{asker} cannot model {title} exactly, because it overrides "
            f"{join_words(overridden, 'and')}. dicekit.solver.solve gives exact values under any "
            "rules, and dicekit.simulation.simulate estimates them.",
            "unsupported",
        )


def _mistakes(rules: Any) -> Iterator[str]:
    kind = type(rules)
    name = vars(kind).get("name")
    if not isinstance(name, str) or any(name == vars(b).get("name") for b in kind.__mro__[1:]):
        yield (
            f"{kind.__name__} needs a name of its own, by which its saved games are known. "
            f'Add a line to the class, without an annotation: name = "{kind_of(rules).lower()}"'
        )
    if hasattr(kind, "__dataclass_fields__") or _FIELD in map(type, vars(kind).values()):
        yield (
            f"decorate {kind.__name__} with @attrs.frozen(kw_only=True), so that its options are "
            "compared and saved."
        )
    for owner in kind.__mro__:
        fields = attrs.fields_dict(owner) if attrs.has(owner) else {}
        for key, value in vars(owner).get(_AS_WRITTEN, {}).items():
            if key in fields and value != fields[key].default:
                yield (
                    f"{key} is an option, which `{key} = {quoted(value)}` in {owner.__name__} does "
                    "not change. Pass it as a keyword, or decorate the class with "
                    f"@attrs.frozen(kw_only=True) and write "
                    f"`{key}: {type(value).__name__} = option({quoted(value)})`."
                )
            elif (
                key in _MISSPELLINGS
                and key not in fields
                and _is_left_out(_MISSPELLINGS[key], kind)
            ):
                yield f"nothing reads {owner.__name__}.{key}. Did you mean {_MISSPELLINGS[key]!r}?"


def _is_left_out(name: str, kind: type) -> bool:
    """Say whether a class has an attribute only from the one base that gives its default."""
    return sum(name in vars(owner) for owner in kind.__mro__) == 1
