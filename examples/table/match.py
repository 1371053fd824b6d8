"""A game, who of its players are bots, and where it is saved."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dicekit import Game, IllegalMove, bots


def bot_called(name: str, ladder: Sequence[bots.Opponent]) -> bots.Opponent | None:
    """Return the bot of this name, as in "Master" or "Master 2". So a saved game keeps its bots."""
    return next((bot for bot in ladder if bot.name == name.rstrip(" 0123456789")), None)


class Match:
    def __init__(self, game: Game[Any], path: Path) -> None:
        self.game, self.path = game, path
        ladder = bots.ladder(game.rules)
        self.bots = {name: bot for name in game.players if (bot := bot_called(name, ladder))}

    @property
    def people(self) -> list[str]:
        return [name for name in self.game.players if name not in self.bots]

    @property
    def bot_to_move(self) -> bots.Opponent | None:
        return self.bots.get(self.game.player or "")

    def undo(self) -> None:
        """Take back a person's last move, and the bots' moves since. A refusal changes nothing."""
        if not self.people:
            raise IllegalMove("only a person's move can be taken back.", "nothing_to_undo")
        game = copy.copy(self.game)
        for step in reversed(game.history):
            if step.player not in self.bots:
                break
            game.undo(force=True)
        game.undo()
        self.game = game

    def save(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.game.save(self.path)
