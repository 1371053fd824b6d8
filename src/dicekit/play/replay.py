"""Between a game and its saved form: which rules a file means, and playing its moves again."""

import enum
from collections.abc import Callable
from typing import Any

import attrs

from dicekit.core.referee import require_rules
from dicekit.core.ruleset import RuleSet
from dicekit.core.views import plain_data
from dicekit.play.history import Step
from dicekit.play.save_format import SavedGame, SavedMove
from dicekit.support.errors import BadSave, DicekitError, InvalidInput
from dicekit.support.wording import join_words, quoted

__all__ = ["BUILT_IN", "replay", "require_own_name", "rules_of", "saved_move"]

BUILT_IN: dict[str, type[RuleSet[Any]]] = {}
"""The only games that a saved file may name by itself. `built_in.py` fills this in."""


def saved_move(step: Step[Any]) -> SavedMove:
    """Return what is saved of one step."""
    text = None if step.move is None else str(step.move)
    return SavedMove(step.player, text, step.thrown.faces, step.real)


def require_own_name(rules: RuleSet[Any]) -> None:
    """Refuse to save rules that would be opened as others."""
    if BUILT_IN.get(rules.name, type(rules)) is not type(rules):
        raise InvalidInput(
            f"{type(rules).__name__} has the name {rules.name!r} of a game that comes with "
            "dicekit, and would be opened as that game. Give it another.",
            "bad_rules",
        )


def rules_of(saved: SavedGame, given: RuleSet[Any] | type[RuleSet[Any]] | None) -> RuleSet[Any]:
    """Return the rules that a saved game was played under: those given, or a built-in game."""
    if given is None and saved.name not in BUILT_IN:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, which is none of {join_words(BUILT_IN, "and")}. '
            "If they are your own, pass them in with rules=.",
            "unknown_rules",
        )
    if given is None:
        return _with_saved_options(BUILT_IN[saved.name], saved, "bad_save")
    if not (isinstance(given, type) and issubclass(given, RuleSet)):
        require_rules(given)
    if (name := getattr(given, "name", None)) != saved.name:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, but those passed in are {name!r}.', "other_rules"
        )
    if isinstance(given, type):
        return _with_saved_options(given, saved, "other_rules")
    _require_same_keys(saved, given.options, "other_rules")
    for key, value in given.options.items():
        if saved.options[key] != plain_data(value):
            raise BadSave(
                f'"options" has {key}={quoted(saved.options[key])}, but the rules passed in have '
                f"{quoted(value)}. Pass the rules that the game was played under.",
                "other_rules",
            )
    return given


def _with_saved_options(kind: type[RuleSet[Any]], saved: SavedGame, code: str) -> RuleSet[Any]:
    defaults = {field.alias: field.default for field in attrs.fields(kind) if field.init}
    _require_same_keys(saved, defaults, code)
    try:
        rules = kind(**{key: _option(value, defaults[key]) for key, value in saved.options.items()})
        require_rules(rules)
    except (TypeError, ValueError) as error:  # ours, or from the class's own validators
        if isinstance(error, InvalidInput) and error.code == "bad_rules":
            raise
        raise BadSave(f'"options": {error}') from None
    return rules


def _option(saved: object, default: object) -> object:
    """Undo what JSON does to an option's value."""
    if isinstance(saved, list):
        return tuple(_option(item, None) for item in saved)
    if isinstance(default, enum.Enum):
        return type(default)(saved)
    return float(saved) if type(saved) is int and type(default) is float else saved


def _require_same_keys(saved: SavedGame, options: dict[str, Any], code: str) -> None:
    for key in saved.options:
        if key not in options:
            raise BadSave(f'"options" has {quoted(key)}, which {saved.name} does not know.', code)
    for key in options:
        if key not in saved.options:
            raise BadSave(f'"options" lacks {key!r}. A saved game spells out every one.', code)


def replay(moves: tuple[SavedMove, ...], play: Callable[[SavedMove], None]) -> None:
    """Play each saved move with `play`, and turn a refusal into a `BadSave` that names it."""
    for number, move in enumerate(moves, 1):
        try:
            play(move)
        except DicekitError as error:
            what = "a departure" if move.text is None else quoted(move.text)
            raise BadSave(f"move {number} ({what}): {error}", "bad_replay") from error
