"""What a page is sent of a sitting. The server and an exported page send the same."""

from collections.abc import Sequence
from typing import Any

from dicekit.board.board import Board, layout_of
from dicekit.board.html import as_html
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for, traits_of

__all__ = ["markup", "moments_of", "screen_for"]


def markup(board: Board) -> str:
    """Return a board's HTML without its style, which a page has already."""
    return as_html(layout_of(board))


def screen_for(
    game: Game[Any], viewer: str | None, steps: Sequence[Step[Any]], board: Board
) -> dict[str, Any]:
    """Return a viewer's board, the last step's throw and big moments, and any result."""
    thrown, traits = [], traits_of(game.rules)
    if steps and (last := steps[-1]).move is not None and last.thrown:
        is_seen = last.player == viewer or not traits.has_secrets
        thrown = list(game.rules.throws(last.before, last.move)) if is_seen else []
    return {
        "board": markup(board),
        "status": board.status,
        "players": game.players,
        "left": [name for name in game.players if name in game.state.left],
        "steps": len(steps),
        "thrown": thrown,
        "moments": moments_of(game, viewer),
        "result": _result(game) if game.over else None,
    }


def moments_of(game: Game[Any], viewer: str | None) -> list[tuple[str, str]]:
    """Return the headline and the sentence of each big moment that the last step shows a viewer."""
    events = [event for step in game.history[-1:] for event in step.events]
    told = referee_for(game.rules).events_seen_by(events, viewer)
    return [(event.headline, str(event)) for event in told if event.headline]


def _result(game: Game[Any]) -> list[dict[str, Any]]:
    traits = traits_of(game.rules)
    totals: dict[str, Any] = game.totals if traits.has_points else {}
    if traits.goal.has_own_payoffs:  # which are then the result
        totals = {
            n: round(x, 6) for n, x in zip(game.players, traits.payoffs(game.state), strict=True)
        }
    ranks = sorted(game.standings.items(), key=lambda each: each[1])
    return [{"name": name, "rank": rank, "total": totals.get(name)} for name, rank in ranks]
