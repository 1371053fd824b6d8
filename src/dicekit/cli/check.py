"""Test a game's rules, and say which tools it gets."""

import argparse
import sys
from collections.abc import Iterator

from dicekit.bots.best import best_play
from dicekit.cli.arguments import add_game, game_of
from dicekit.cli.prompt import say
from dicekit.core.definition.options import help_of
from dicekit.rules.referee import traits_of
from dicekit.support.errors import DicekitError, MissingExtra
from dicekit.support.wording import pluralize
from dicekit.table import Lineup
from dicekit.table.loading import fault_in
from dicekit.testing import check_rules

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_game(parser)
    parser.add_argument("--games", type=int, default=20, help="how many random games are played")


def run(arguments: argparse.Namespace) -> int:
    """Return 1 if the rules break their contract."""
    lineup = game_of(arguments)
    try:
        check_rules(lineup.rules, arguments.games)
    except AssertionError as error:
        print(f"{lineup.rules.title} has a fault: {error}", file=sys.stderr)
        if lineup.file and isinstance(cause := error.__cause__, Exception):
            is_own = not isinstance(cause, AssertionError | DicekitError)
            print(fault_in(cause, lineup.file) * is_own, file=sys.stderr)
        return 1
    say(f"{lineup.rules.title}: no fault in {arguments.games} random games.")
    for line in _tools(lineup):
        say(line)
    return 0


def _tools(lineup: Lineup) -> Iterator[str]:
    rules = lineup.rules
    is_plain = not traits_of(rules).has_own_board
    yield "Board: the default one. Write board_for for your own." if is_plain else "Board: its own."
    for name, about in help_of(type(rules)).items():
        yield f"Option {name}={rules.options[name]!r}: {about or 'explain it with help=.'}"
    yield lineup.listing
    try:
        import dicekit.solver  # noqa: F401
    except MissingExtra as missing:
        yield f"Solver and coach: {missing}"
    else:
        yield from _solver(lineup)


def _solver(lineup: Lineup) -> Iterator[str]:
    traits = traits_of(lineup.rules)
    players = traits.usual_players
    yield f"Trying to solve it for {pluralize(players, 'player', 'players')}..."
    best = best_play(lineup.rules, players)
    if (refusal := best.refusal) is None:
        yield "Solver and coach: exact" + ("." if best.exact else ", for points.")
        return
    if refusal.code == "bad_rules":
        raise refusal
    is_large = refusal.code == "too_large"
    yield f"Solver and coach: {'too large to solve in seconds.' if is_large else refusal}"
    yield from filter(None, [lineup.tip(players)])
    is_duel = traits.goal.side_count(players) == 2
    if is_large and (is_duel or not traits.has_secrets):
        solver = "solve_duel" if is_duel else "solve"
        first = "" if traits.has_key or traits.has_secrets else "write a search_key. Then "
        yield f"If it may be small, {first}dicekit.solver.{solver} goes further."
