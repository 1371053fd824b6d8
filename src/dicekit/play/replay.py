"""Between a game and its saved form: which rules a file means, and playing its moves again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicekit.core.dice import Dice
from dicekit.core.ruleset import RuleSet
from dicekit.core.scorecard import sheet_of
from dicekit.core.views import plain_data
from dicekit.games.built_in import BUILT_IN
from dicekit.play.history import Step
from dicekit.play.save_format import SavedGame, SavedMove
from dicekit.support.errors import BadSave, DicekitError, InvalidInput
from dicekit.support.wording import join_words, quoted

if TYPE_CHECKING:
    from dicekit.play.game import Game

__all__ = ["replay", "require_own_name", "rules_of", "saved_move"]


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
    sheet_of(given)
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


def replay(game: Game[Any], moves: tuple[SavedMove, ...]) -> None:
    """Play saved moves in a new game, with every check that they passed the first time."""
    for number, move in enumerate(moves, 1):
        try:
            _play(game, move)
        except DicekitError as error:
            what = "a departure" if move.text is None else quoted(move.text)
            raise BadSave(f"move {number} ({what}): {error}", "bad_replay") from error


def _play(game: Game[Any], saved: SavedMove) -> None:
    if saved.text is None:
        game.leave(saved.player)
        return
    faces = Dice(saved.faces, game.rules.sides)
    game.play(game.parse_move(saved.text), faces if saved.real else None, player=saved.player)
    if game._last_step().thrown != faces:
        raise BadSave(
            f"the faces {quoted(list(faces))} are not those that the seed gives. "
            'Real dice are marked "real": true.'
        )
