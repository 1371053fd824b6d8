"""A rule set's options: checked, JSON-valued attrs fields."""

import enum
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import attrs

from dicekit.core.die import Die
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import as_int, whole_number
from dicekit.support.limits import MAX_OPTION, MAX_TEXT
from dicekit.support.wording import quoted, suggestion

__all__ = [
    "CHOICES",
    "as_saved",
    "check_savable",
    "defaults_of",
    "from_plain_options",
    "help_of",
    "option",
    "read_options",
]

_T = TypeVar("_T")

_YES_OR_NO = dict.fromkeys(["true", "yes", "on", "1"], True)
_YES_OR_NO |= dict.fromkeys(["false", "no", "off", "0"], False)
_OLD = "dicekit.in_old_saves"
_HELP = "dicekit.help"
CHOICES = "dicekit.choices"  # their key in a field's metadata


def option(
    default: _T,
    *,
    at_least: int = 0,
    at_most: int = MAX_OPTION,
    choices: Iterable[str] = (),
    in_old_saves: _T | None = None,
    help: str = "",
) -> _T:
    """Declare an option of a rule set, and refuse wrong values for it with `InvalidInput`.

    A value must be of the default's kind: a bool, a whole number from `at_least` to `at_most`,
    a text, which must be one of the `choices` if there are any, a `Die`, or a tuple. A saved game
    from before an option was added opens with its default, or with `in_old_saves` if you give that.
    `help` is a sentence on what the option does, for forms, `dicekit check` and errors.

    >>> from dicekit import FiveDice
    >>> @attrs.frozen(kw_only=True)
    ... class Long(FiveDice):
    ...     name = "long"
    ...     rolls: int = option(4, at_least=1, at_most=9)
    >>> Long(rolls=0)
    Traceback (most recent call last):
    dicekit.support.errors.InvalidInput: rolls must be a whole number from 1 to 9, not 0.
    """
    allowed = tuple(choices)

    def check(_rules: object, field: "attrs.Attribute[Any]", value: object) -> None:
        try:
            check_value(field, value)
        except InvalidInput as error:
            about = f" ({field.alias}: {help})" if help else ""
            raise InvalidInput(error.message + about, error.code) from None

    def check_value(field: "attrs.Attribute[Any]", value: object) -> None:
        if type(default) is int:
            whole_number(value, field.alias or field.name, at_least, at_most, "bad_option")
        elif allowed and not (isinstance(value, str) and value in allowed):
            raise InvalidInput(
                f"{field.alias} cannot be {quoted(value)}. {suggestion(value, allowed)}",
                "bad_option",
            )
        elif not isinstance(value, type(default)):
            kind = "True or False" if isinstance(default, bool) else f"like {default!r}"
            raise InvalidInput(f"{field.alias} must be {kind}, not {quoted(value)}.", "bad_option")

    return attrs.field(
        default=default,
        converter=_as_tuples if isinstance(default, tuple) else _plain,
        validator=check,
        kw_only=True,
        metadata={CHOICES: allowed, _OLD: in_old_saves, _HELP: str(help)},
    )


def _plain(value: Any) -> Any:
    number = as_int(value)
    return value if number is None else number


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def check_savable(name: str, value: object) -> None:
    """Refuse an option's value that cannot be hashed, or would not come back from JSON."""
    if isinstance(value, tuple):
        for item in value:
            check_savable(name, item)
    elif isinstance(value, int | float):
        if not abs(value) <= MAX_OPTION:
            raise InvalidInput(
                f"{name} is {quoted(value)}, past the limit of {MAX_OPTION:,}.", "bad_option"
            )
    elif not (value is None or isinstance(value, str | Die)):
        raise InvalidInput(
            f"{name} is {quoted(value)}, but an option must be a number, a text, a bool, a Die, "
            "None or a tuple of those, so that a saved game can hold it.",
            "bad_option",
        )


def defaults_of(kind: Any) -> dict[str, Any]:
    """Return each option of a class of rules, with its default."""
    return {field.alias: field.default for field in attrs.fields(kind) if field.init}


def help_of(kind: Any) -> dict[str, str]:
    """Return each option of a class of rules, with its help, which may be empty."""
    return {f.alias: f.metadata.get(_HELP, "") for f in attrs.fields(kind) if f.init}


def as_saved(kind: Any, options: Mapping[str, object]) -> dict[str, object]:
    """Return a saved game's options, with the `in_old_saves` of those that it lacks."""
    old = {field.alias: field.metadata.get(_OLD) for field in attrs.fields(kind)}
    return {name: value for name, value in old.items() if value is not None} | dict(options)


def from_plain_options(kind: type[_T], options: Mapping[str, object]) -> _T:
    """Make rules from options as JSON has them."""
    defaults = defaults_of(kind)
    for name in options.keys() - defaults.keys():
        raise InvalidInput(
            f"{kind.__name__} has no option {quoted(name)}. {suggestion(name, defaults)}",
            "bad_option",
        )
    return kind(**{name: _option(value, defaults[name]) for name, value in options.items()})


def _option(saved: object, default: object) -> object:
    """Undo what JSON does to an option's value."""
    if isinstance(saved, list | tuple):
        return tuple(_option(item, None) for item in saved)
    if isinstance(saved, dict):
        return Die(**saved)
    if isinstance(default, enum.Enum):
        return type(default)(saved)
    return float(saved) if type(saved) is int and type(default) is float else saved


def read_options(kind: type, given: Mapping[str, object]) -> dict[str, object]:
    """Read options as people type them: `min-bank` for `min_bank`, `yes`, `5,000` or JSON."""
    defaults, options = defaults_of(kind), {}
    for typed, value in given.items():
        name = re.sub("[- ]", "_", typed.strip())
        options[name] = _typed(value, defaults.get(name)) if isinstance(value, str) else value
    return options


def _typed(text: str, default: object) -> object:
    """Return what a text means for an option; or else the text, which the option then refuses."""
    text = text.strip()
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        return _YES_OR_NO.get(text.lower(), text)
    if re.fullmatch(r"\d{1,3}([,_ ]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    try:
        return json.loads(text) if len(text) <= MAX_TEXT else text
    except (ValueError, RecursionError):
        return text
