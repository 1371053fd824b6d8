"""The Python side of an exported page. It runs in a worker, and is asked and answers in JSON."""

import json
import sys
from typing import Any

from dicekit.board.html import as_html
from dicekit.play.game import Game
from dicekit.support.errors import DicekitError, InvalidInput
from dicekit.table import Sitting, how_to_play, load_game
from dicekit.web.screen import screen_for

__all__ = ["OWN_FOLDER", "Page"]

OWN_FOLDER = "own-files"  # last on the path, so that a file called `random.py` hides no module


class Page:
    """One game in a page.

    A second worker has a `Page` too, with NumPy, so that no solve holds the table up. That one is
    handed the saved game with each question.

    Args:
        settings: JSON with the `game`'s name for `load_game`, its `options`, and all its `bots`,
            among them those that only the second worker can play.
    """

    def __init__(self, settings: str) -> None:
        given = json.loads(settings)
        sys.path.append(OWN_FOLDER)
        self._lineup = self._first = load_game(given["game"], given["options"])
        self._bot_names = {name.casefold() for name in given["bots"]}
        self._sitting: Sitting

    def answer(self, question: str) -> str:
        """Call the method that a question names. A refusal comes back as its `error`."""
        name, *arguments = json.loads(question)
        try:
            return json.dumps(getattr(self, name)(*arguments))
        except DicekitError as error:
            return json.dumps({"error": str(error)})

    def start(self, seats: list[dict[str, str]], options: dict[str, Any]) -> dict[str, Any]:
        """Start a game. A seat has a person's `name`, or a `bot`."""
        names: list[str] = []
        for seat in seats:
            if not seat["bot"] and self._is_bot(seat["name"]):
                raise InvalidInput(f"{seat['name']} is a bot's name. Choose another.")
            alike = sum(name.rstrip(" 0123456789") == seat["bot"] for name in names)
            number = f" {alike + 1}" if alike else ""
            names.append(seat["bot"] + number if seat["bot"] else seat["name"])
        return self._sit_at(Game(self._first.with_options(options).rules, names))

    def resume(self, save: str) -> dict[str, Any]:
        """Go on with a saved game."""
        return self._sit_at(Game.from_json(save, type(self._first.rules)))

    def play(self, move: str, player: str, revision: int) -> dict[str, Any]:
        """Play a move, if the game is still as its player saw it."""
        self._sitting.play(move, player, revision)
        return self._screen()

    def arrive(self) -> dict[str, Any]:
        """Show the next person their secrets."""
        self._sitting.arrive()
        return self._screen()

    def undo(self) -> dict[str, Any]:
        """Take the last person's move back."""
        self._sitting.undo()
        return self._screen()

    def bot_move(self, name: str, save: str | None = None) -> dict[str, Any]:
        """Return a bot's move. One that is missing here is stood in for by the strongest."""
        if save:
            self.resume(save)
        return {"move": str(self._sitting.bot_move(name))}

    def hint(self, player: str, save: str | None = None) -> dict[str, Any]:
        """Return a quick hint; or, asked with the saved game, the best."""
        if save:
            self.resume(save)
        hint = self._sitting.hint(player, None if save else 0)
        return {"move": str(hint.move), "text": hint.text}

    def coach(self, save: str) -> dict[str, Any]:
        """Return the chances, or at the end a review."""
        self.resume(save)
        return {"text": self._sitting.coach(self._sitting.viewer)}

    def _is_bot(self, name: str) -> bool:
        plain = " ".join(name.casefold().split())
        return bool({plain, plain.rstrip(" 0123456789")} & self._bot_names)

    def _sit_at(self, game: Game[Any]) -> dict[str, Any]:
        lineup = self._lineup = self._lineup.with_options(game.rules.options)
        *_, strongest = lineup.bots.values()
        seated = {n: lineup.bot_for(n) or strongest for n in game.players if self._is_bot(n)}
        self._sitting = Sitting(game, lineup, bots=seated)
        return {**self._screen(), "rules": as_html(how_to_play(game.rules))}

    def _screen(self) -> dict[str, Any]:
        sitting, bot = self._sitting, self._sitting.bot_to_move
        return {
            **screen_for(sitting.game, sitting.viewer),
            "log": sitting.log(sitting.viewer),
            "save": sitting.game.to_json(),
            "revision": sitting.game.revision,
            "mover": sitting.viewer if sitting.viewer in sitting.game.to_move else None,
            "handover": None if bot else sitting.handover,
            "bot": bot,
            "needs_numpy": bool(bot) and self._lineup.bot_for(str(bot)) is None,
        }
