"""What a page is sent of a sitting. The server and an exported page send the same."""

from typing import Any

from dicekit.board.board import Board, layout_of
from dicekit.board.html import as_html
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.table import Sitting

__all__ = ["markup", "option_fields", "screen_for"]


def markup(board: Board) -> str:
    """Return a board's HTML without its style, which a page has already."""
    return as_html(layout_of(board))


def screen_for(
    sitting: Sitting, viewer: str | None, start: int = 0, board: Board | None = None
) -> dict[str, Any]:
    """Return a viewer's `board`, drawn here unless given, and the log from so many steps on."""
    game, thrown = sitting.game, []
    steps = game.history
    if steps and (last := steps[-1]).move is not None and last.thrown:
        is_seen = last.player == viewer or not traits_of(game.rules).has_secrets
        thrown = list(game.rules.throws(last.before, last.move)) if is_seen else []
    return {
        "board": markup(board or game.board(viewer)),
        "thrown": thrown,
        "log": sitting.log(viewer, start),
        "steps": len(steps),
    }


def option_fields(rules: RuleSet[Any]) -> list[dict[str, Any]]:
    """Describe the options that a form can set: switches, numbers and texts."""
    return [
        {"name": name, "value": value, "choices": rules.option_choices.get(name, ())}
        for name, value in rules.options.items()
        if type(value) in (bool, int, float, str)
    ]
