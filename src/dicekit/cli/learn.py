"""Learn a game by self-play, keep the result beside its rules, and measure it against the bots."""

import argparse
import contextlib
import time

from dicekit.bots import following
from dicekit.bots.best import LEARNER
from dicekit.bots.learnt_files import LearntFiles
from dicekit.cli.arguments import add_game, game_of, seconds
from dicekit.cli.prompt import say
from dicekit.rules.referee import traits_of
from dicekit.simulation.trial import verdicts
from dicekit.support.files import require_writable
from dicekit.support.wording import pluralize

__all__ = ["add_arguments", "run"]

_LEAST_TRIAL, _MOST_TRIAL = 5, 60  # seconds against the other bots


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_game(parser)
    parser.add_argument("--players", type=int, help="how many play; two, if the rules allow it")
    parser.add_argument("--games", type=int, help="learn from so many games")
    parser.add_argument("--seconds", type=seconds, help="learn for so long (default: 180)")
    parser.add_argument("--seed", help="with --games, the same seed gives the same result")


def run(arguments: argparse.Namespace) -> None:
    """Learn, save, and measure the result against the ladder."""
    from dicekit.solver import learn

    lineup = game_of(arguments)
    rules, players = lineup.rules, arguments.players
    players = traits_of(lineup.rules).usual_players if players is None else players
    path = LearntFiles(rules, lineup.file).path(players)
    require_writable(path)
    table = pluralize(players, "player", "players")
    say(f"Learning {rules.title} for {table}. Ctrl-C stops early, and keeps what is learnt.")
    start = time.monotonic()
    solution = learn(
        rules, players, games=arguments.games, seconds=arguments.seconds, seed=arguments.seed
    )
    if (before := lineup.learnt(players)) and before.games > solution.games:
        say(f"{path} is kept, as it was learnt from more games. Delete it to learn afresh.")
        return
    solution.save(path)
    say(f"Learnt from {solution.games:,} games, and saved as {path}")
    say("Measuring the Learner against the other bots. Ctrl-C skips this.")
    rivals = [bot for bot in lineup.bots.values() if bot.name != LEARNER]
    allowed = min(max((time.monotonic() - start) / 3, _LEAST_TRIAL), _MOST_TRIAL)
    with contextlib.suppress(KeyboardInterrupt):
        for sentence in verdicts(rules, players, following(solution), rivals, allowed):
            say(sentence)
