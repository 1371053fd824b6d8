"""Between a game and its saved form: which rules a file means, and playing its moves again."""

from collections.abc import Callable
from typing import Any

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


def rules_of(saved: SavedGame, given: RuleSet[Any] | None) -> RuleSet[Any]:
    """Return the rules that a saved game was played under: those given, or a built-in game."""
    if given is None and saved.name not in BUILT_IN:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, which is none of {join_words(BUILT_IN, "and")}. '
            "If they are your own, pass them in with rules=.",
            "unknown_rules",
        )
    if given is None:
        kind = BUILT_IN[saved.name]
        _require_same_keys(saved, kind().options, "bad_save")
        try:
            return kind(**saved.options)
        except InvalidInput as error:
            raise BadSave(f'"options": {error}') from None
    require_rules(given)
    if given.name != saved.name:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, but those passed in are {given.name!r}.',
            "other_rules",
        )
    _require_same_keys(saved, given.options, "other_rules")
    for key, value in given.options.items():
        if saved.options[key] != plain_data(value):
            raise BadSave(
                f'"options" has {key}={quoted(saved.options[key])}, but the rules passed in have '
                f"{quoted(value)}. Pass the rules that the game was played under.",
                "other_rules",
            )
    return given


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
