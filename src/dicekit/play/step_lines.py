"""A table's steps as lines of JSON, so that a move adds a line and replays no earlier move."""

import copy
import json
from typing import Any

from dicekit.core.pile import card_name
from dicekit.play.game import Game
from dicekit.support.errors import BadSave

__all__ = ["line_for", "play_text", "replayed"]


def line_for(game: Game[Any], player: str, move: str | None) -> str:
    """Return the line of a game's last move, or with None departure, with its results and cards."""
    results = [list(game.totals.values()), game.over, game.winners]
    return json.dumps([player, move, *results, *map(card_name, game.history[-1].dealt)]) + "\n"


def play_text(game: Game[Any], text: str, player: str, revision: int) -> str:
    """Play a move as typed, and return its own text, which needs no `parse_move` to be read."""
    move = next((move for move in game.moves(player) if str(move) == text), text)
    game.play(move, player=player, expect=revision)
    return str(game.history[-1].move) if move is text else text


def replayed(game: Game[Any], lines: str) -> Game[Any]:
    """Return a copy of a game after these steps, each of which must have its stored results."""
    game = copy.copy(game)
    for line in lines.splitlines(keepends=True):
        player, move, *_ = json.loads(line)
        if move is None:
            game.leave(player)
        else:
            play_text(game, move, player, game.revision)
        if line_for(game, player, move) != line:
            raise BadSave(f"step {game.revision} has other results now.", "bad_replay")
    return game
