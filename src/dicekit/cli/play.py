"""Play a game in the terminal."""

import argparse
from pathlib import Path
from typing import Any

from dicekit.bots.best import LEARNER
from dicekit.cli.arguments import GAME_HELP, add_settings, file_named, game_of, pairs_of, seconds
from dicekit.cli.prompt import ask, play_at_prompt, say
from dicekit.cli.saving import note_content, save
from dicekit.play.game import Game
from dicekit.play.replay import BUILT_IN
from dicekit.support.errors import InvalidInput
from dicekit.table import Lineup, Sitting, load_game

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("game", nargs="?", metavar="GAME", help=GAME_HELP)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a person, or a bot by its name")
    add_settings(parser)
    parser.add_argument("--seed", help="the same seed gives the same dice")
    parser.add_argument("--save", metavar="FILE", type=file_named, help="save here, and resume it")
    parser.add_argument("--pace", type=seconds, default=0.6, help="seconds between bots' moves")


def run(arguments: argparse.Namespace) -> None:
    """Start or resume a game, and play it."""
    path: Path | None = arguments.save
    try:
        game, lineup = _resumed(arguments) if path and path.exists() else _new(arguments)
    except EOFError:
        return
    if not lineup.learnt(len(game.players)):
        for name in game.players:
            if name.casefold().rstrip(" 0123456789") == LEARNER.casefold():
                command = lineup.learnt_files.command(len(game.players))
                raise InvalidInput(f"the Learner has yet to learn this. Run: {command}")
    if path:
        save(game, path)  # so that a file that cannot be written shows before any move
    sitting = Sitting(game, lineup, save=(lambda game: save(game, path)) if path else None)
    play_at_prompt(sitting, arguments.pace)


def _resumed(arguments: argparse.Namespace) -> tuple[Game[Any], Lineup]:
    content = arguments.save.read_bytes()  # first, so that a change while it loads is noticed
    if arguments.game is None:
        game: Game[Any] = Game.load(arguments.save)
        lineup = Lineup(game.rules)
    else:
        lineup = game_of(arguments)
        game = Game.load(arguments.save, lineup.rules if arguments.set else type(lineup.rules))
    note_content(game, arguments.save, content)
    say(f"Resuming {arguments.save}, with its own players and dice.")
    return game, lineup.with_options(game.rules.options)


def _new(arguments: argparse.Namespace) -> tuple[Game[Any], Lineup]:
    if arguments.game:
        lineup = game_of(arguments)
        return Game(lineup.rules, arguments.names or lineup.usual_players(), arguments.seed), lineup
    numbered = {str(number): name for number, name in enumerate(BUILT_IN, 1)}
    menu = ", ".join(f"{n} {BUILT_IN[name]().title}" for n, name in numbered.items())
    options = pairs_of(arguments.set)
    lineup = ask(
        f"Game ({menu}) [1]: ", lambda text: load_game(numbered.get(text or "1", text), options)
    )
    say(lineup.listing)
    usual = ", ".join(lineup.usual_players())
    game = ask(
        f"Players or bots, with commas between [{usual}]: ",
        lambda names: Game(lineup.rules, (names.strip(" ,") or usual).split(","), arguments.seed),
    )
    return game, lineup
