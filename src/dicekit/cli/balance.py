"""Report whether a game is fair, how long it lasts and whether choices matter."""

import argparse
import contextlib
import functools
import importlib
import re
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from dicekit.bots import Bot
from dicekit.bots.best import LEARNER, learner
from dicekit.cli.arguments import add_game, file_named, game_of, pairs_of, require_page
from dicekit.cli.prompt import say
from dicekit.core.definition.options import read_options
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.design.sweep import GAMES, sweep
from dicekit.support.errors import InvalidInput
from dicekit.support.files import write_atomically
from dicekit.support.inputs import whole_number
from dicekit.support.wording import quoted, suggestion
from dicekit.table import Lineup, load_game

__all__ = ["add_arguments", "run"]

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[]*\])")
_MOST_WORKERS = 61  # which is all that Windows allows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_game(parser)
    add = parser.add_argument
    add("--players", type=int, help="how many play; two, if the rules allow it")
    add("--games", type=int, default=GAMES, help="for each row (default: %(default)s)")
    add("--vary", action="append", default=[], metavar="NAME=A,B", help="a row for each value")
    add("--bot", help="who plays every seat; by default the best that is quick enough")
    add("--seed", help="the same seed gives the same report")
    add("--workers", type=int, default=1, help="how many processes play")
    add("-o", "--output", metavar="FILE", type=file_named, help="also write a page with plots")


def run(arguments: argparse.Namespace) -> None:
    """Print the report, and write its page."""
    lineup = game_of(arguments)
    players = arguments.players
    players = traits_of(lineup.rules).usual_players if players is None else players
    workers = whole_number(arguments.workers, "--workers", 1, _MOST_WORKERS, "bad_argument")
    vary = _values(lineup.rules, arguments.vary)
    if arguments.output:  # a usage error must show before the wait
        require_page(arguments.output)
        importlib.import_module("dicekit.simulation.design.plots")

    @functools.cache
    def lineup_for(rules: RuleSet[Any]) -> Lineup:
        return lineup if rules == lineup.rules else Lineup(rules, lineup.opponents, lineup.file)

    def bot_for(rules: RuleSet[Any]) -> Bot | None:
        return _named(lineup_for(rules), players, arguments.bot) if arguments.bot else None

    def stand_in_for(rules: RuleSet[Any]) -> Bot | None:
        if learnt := lineup_for(rules).learnt(players):
            return learner(learnt)
        return lineup.opponents[-1] if traits_of(rules).has_secrets and lineup.opponents else None

    # A worker that is spawned, not forked, must load the rules' file itself.
    pool = functools.partial(ProcessPoolExecutor, initializer=load_game, initargs=(arguments.game,))
    with pool(workers) if workers > 1 else contextlib.nullcontext() as executor:
        series = arguments.games, arguments.seed, executor
        report = sweep(lineup.rules, players, vary, bot_for, stand_in_for, *series, None)
    print(report)
    if arguments.output:
        write_atomically(arguments.output, report.html().encode())
        say(f"Wrote {arguments.output}.")


def _values(rules: RuleSet[Any], given: list[str]) -> dict[str, list[object]]:
    vary: dict[str, list[object]] = {}
    for each in given:
        ((name, texts),) = pairs_of([each]).items()
        for text in list(filter(str.strip, _COMMA_OUTSIDE_BRACKETS.split(texts))) or [""]:
            ((option, value),) = read_options(type(rules), {name: text}).items()
            vary.setdefault(option, []).append(value)
    return vary


def _named(lineup: Lineup, players: int, name: str) -> Bot:
    named, learnt = lineup.bot_for(name), lineup.learnt(players)
    if named and named.name != LEARNER:
        return named
    if named and learnt:
        return learner(learnt)
    hint = suggestion(name, lineup.names_of_bots(players))
    raise InvalidInput(f"{lineup.rules!r} has no bot {quoted(name)}. {hint}", "bad_players")
