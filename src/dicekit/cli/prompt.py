"""A sitting at a prompt, line by line."""

import os
import sys
import time
from collections.abc import Callable
from typing import TypeVar

from dicekit.board.text import wrapped
from dicekit.cli.arguments import file_named
from dicekit.cli.saving import default_file, save
from dicekit.core.moves import Roll
from dicekit.play.log import sentences
from dicekit.play.view import seen_as_mover
from dicekit.rules.referee import referee_for
from dicekit.support.errors import DicekitError
from dicekit.table import Sitting, how_to_play

__all__ = ["ask", "play_at_prompt", "say"]

_T = TypeVar("_T")
_COACH_SECONDS = 0.05
_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"
_HELP = """\
Type a move. Enter alone rolls, or plays the only move. Or type:
  moves      list every move
  rules      how this game is played
  hint       ask for advice
  undo       take your last move back
  save FILE  save the game
  quit       stop"""


def say(text: object) -> None:
    """Print a text so that it fits, and so that no name in it can steer the terminal."""
    print(wrapped(str(text)))


def ask(prompt: str, read: Callable[[str], _T]) -> _T:
    """Ask until `read` accepts the answer."""
    while True:
        try:
            return read(input(prompt).strip())
        except (DicekitError, OSError) as error:
            say(f"  {error}")


def play_at_prompt(sitting: Sitting, pace: float = 0.6) -> None:
    """Play in the terminal until the game or the input ends. A bot's move takes `pace` seconds."""
    try:
        _Prompt(sitting, pace).play()
    except (EOFError, KeyboardInterrupt):
        print("\nBye.")


class _Prompt:
    def __init__(self, sitting: Sitting, pace: float) -> None:
        self._sitting, self._game = sitting, sitting.game
        self._pace = pace if sys.stdout.isatty() else 0
        self._told = max(len(self._game.history) - 3, 0)  # steps
        self._save_error = ""

    def play(self) -> None:
        sitting, game = self._sitting, self._game
        say(f"{game.rules.title}: {', '.join(game.players)}. Type help for help.")
        say(sitting.lineup.listing)
        if tip := sitting.lineup.tip(len(game.players)):
            say(tip)
        if sitting.people and not game.over:
            sitting.lineup.warm_up(len(game.players))
        for sentence in () if game.history else sitting.log(sitting.viewer):
            say(sentence)
        while not game.over:
            self._tell()
            if sitting.bot_to_move:
                time.sleep(self._pace)
                self._attempt(sitting.play_bot)
            elif sitting.handover:
                self._hand_over()
            else:
                self._take_a_move()
        self._tell()
        self._show()

    def _show(self) -> None:
        print(f"\n{self._sitting.board()}")
        is_worth_waiting = self._game.over and self._sitting.people  # for their review
        seconds = None if is_worth_waiting else _COACH_SECONDS
        if verdict := self._sitting.coach(self._sitting.viewer, seconds):
            say(verdict)

    def _tell(self) -> None:
        for step in self._game.history[self._told :]:
            for sentence in sentences(step, self._sitting.viewer):
                say(sentence)
            told = referee_for(self._game.rules).events_seen_by(step.events, self._sitting.viewer)
            if headlines := [event.headline for event in told if event.headline]:
                say(f"*** {' '.join(headlines)} ***")
                time.sleep(2 * self._pace if self._sitting.bot_to_move else 0)
        error, self._save_error, self._told = self._save_error, "", len(self._game.history)
        if error and self._game.over:
            say(f"Not saved: {error}.")
            ask("Save it as: ", self._save_as)
        elif error:
            say(f"Not saved: {error}. To keep this game, type: save FILE")

    def _hand_over(self) -> None:
        if input(f"\nPass the screen to {self._sitting.handover}, who presses Enter. ") == "quit":
            raise EOFError
        self._sitting.arrive()

    def _take_a_move(self) -> None:
        sitting, revision = self._sitting, self._game.revision
        person, is_private = sitting.viewer, sitting.is_private
        self._show()
        while self._game.revision == revision:
            ask(f"{person}> ", lambda text: self._attempt(lambda: self._obey(text)))
        self._told = min(self._told, len(self._game.history))
        if is_private and sitting.viewer != person and sys.stdout.isatty():
            _clear_screen()

    def _attempt(self, action: Callable[[], object]) -> None:
        """Run an action. If its move stands but could not be saved, play goes on and says so."""
        revision = self._game.revision
        try:
            action()
        except (DicekitError, OSError) as error:
            if self._game.revision == revision:
                raise
            self._save_error = str(error).rstrip(".")

    def _obey(self, text: str) -> None:
        sitting, game = self._sitting, self._game
        moves, seen = game.moves(sitting.viewer), seen_as_mover(game.state, sitting.viewer)
        assert seen is not None
        texts = dict.fromkeys(game.rules.describe(move, seen) for move in moves)
        spellings = [each.lower() for each in (*texts, *map(str, moves))]
        is_move = text.lower() in spellings  # which goes before a command of its name
        match ["a move"] if is_move else text.lower().split():
            case ["quit" | "exit"]:
                raise EOFError
            case ["help" | "?"]:
                print(_HELP)
            case ["rules"]:
                print(how_to_play(game.rules))
            case ["moves"]:
                say(", ".join(texts))
            case ["hint"]:
                say(sitting.hint().text)
            case ["undo"]:
                sitting.undo()
                say("Taken back.")
            case ["save", *_] if not any(each.startswith("save") for each in spellings):
                self._save_as(text[len("save") :].strip())
            case [] if len(moves) == 1 or (seen.dice is None and Roll() in moves):
                sitting.play(moves[0] if len(moves) == 1 else Roll())
            case []:
                say("Type a move, or help.")
            case _:
                sitting.play(text)

    def _save_as(self, name: str) -> None:
        path = file_named(name) if name else default_file(self._game)
        save(self._game, path)
        say(f"Saved as {str(path)!r}.")


def _clear_screen() -> None:
    if sys.platform == "win32":  # whose classic console ignores escape sequences
        os.system("cls")
    else:
        print(_CLEAR_SCREEN, end="")
