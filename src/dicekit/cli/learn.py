"""Learn a game by self-play, keep the result beside its rules, and measure it against the bots."""

import argparse
import contextlib
import itertools
import shutil
import time

from dicekit.bots import following
from dicekit.bots.best import LEARNER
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
    parser.add_argument("--games", type=int, help="how many games to learn from")
    parser.add_argument("--seconds", type=seconds, help="how long to learn (default: 180)")
    parser.add_argument("--seed", help="with --games, the same seed gives the same result")
    parser.add_argument("--fresh", action="store_true", help="do not go on from the file there")


def run(arguments: argparse.Namespace) -> None:
    """Learn, save, and measure the result against the game's own bots and the ladder."""
    from dicekit.solver import learn

    lineup = game_of(arguments)
    rules, players = lineup.rules, arguments.players
    players = traits_of(lineup.rules).usual_players if players is None else players
    path = lineup.learnt_files.path(players)
    require_writable(path)
    table = pluralize(players, "player", "players")
    say(f"Learning {rules.title} for {table}. Ctrl-C stops early, and keeps what is learnt.")
    begun, earlier = time.monotonic(), None if arguments.fresh else lineup.learnt(players)
    if earlier:
        say(f"Going on from {earlier.games:,} games. With --fresh it begins again.")
    limits = {"games": arguments.games, "seconds": arguments.seconds, "seed": arguments.seed}
    solution = learn(rules, players, **limits, start=earlier)
    if path.exists() and not earlier:
        names = (path.with_name(f"{path.name}.old{n}") for n in itertools.count(1))
        kept = shutil.copy(path, next(name for name in names if not name.exists()))
        say(f"The file that was there is kept as {kept}")
    solution.save(path)
    say(f"Learnt from {solution.games:,} games, and saved as {path}")
    say("Measuring the Learner against the other bots. Ctrl-C skips this.")
    rivals = {bot.name: bot for bot in (*reversed(lineup.opponents), *lineup.bots.values())}
    rivals.pop(LEARNER, None)
    allowed = min(max((time.monotonic() - begun) / 3, _LEAST_TRIAL), _MOST_TRIAL)
    with contextlib.suppress(KeyboardInterrupt):
        for sentence in verdicts(rules, players, following(solution), [*rivals.values()], allowed):
            say(sentence)
