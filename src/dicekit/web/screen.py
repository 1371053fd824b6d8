"""What a page is sent of a sitting. The server and an exported page send the same."""

from collections.abc import Sequence
from typing import Any

from dicekit.board.board import Board, layout_of
from dicekit.board.html import as_html
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet

__all__ = ["markup", "option_fields", "screen_for", "seat_counts"]

_MOST_SEATS = 8


def markup(board: Board) -> str:
    """Return a board's HTML without its style, which a page has already."""
    return as_html(layout_of(board))


def screen_for(
    game: Game[Any], viewer: str | None, steps: Sequence[Step[Any]], board: Board
) -> dict[str, Any]:
    """Return a viewer's board, and which of its dice the last of the game's steps threw."""
    thrown = []
    if steps and (last := steps[-1]).move is not None and last.thrown:
        is_seen = last.player == viewer or not traits_of(game.rules).has_secrets
        thrown = list(game.rules.throws(last.before, last.move)) if is_seen else []
    return {"board": markup(board), "thrown": thrown, "steps": len(steps)}


def seat_counts(rules: RuleSet[Any]) -> range:
    """Return the numbers of seats that a form offers."""
    fewest = traits_of(rules).fewest_players
    return range(fewest, min(rules.max_players, max(fewest, _MOST_SEATS)) + 1)


def option_fields(rules: RuleSet[Any]) -> list[dict[str, Any]]:
    """Describe the options that a form can set: switches, numbers and texts."""
    return [
        {"name": name, "value": value, "choices": rules.option_choices.get(name, ())}
        for name, value in rules.options.items()
        if type(value) in (bool, int, float, str)
    ]
