"""Playing a game under each combination of some options."""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from dicekit.bots import Bot
from dicekit.bots.general import RANDOM
from dicekit.core.definition.options import from_plain_options
from dicekit.play.seeds import read_seed
from dicekit.rules.referee import require_rules, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.design.games import BalanceSeries
from dicekit.simulation.design.players import exact_play, quick_bot, quick_searcher
from dicekit.simulation.design.report import BalanceReport
from dicekit.simulation.design.row import Row
from dicekit.simulation.match import seat_bots
from dicekit.simulation.running import in_batches, require_runnable
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import items_of, require_instance, whole_number
from dicekit.support.limits import MAX_MOVES, MAX_PLAYERS, MAX_ROWS
from dicekit.support.wording import quoted

__all__ = ["GAMES", "balance", "sweep"]

GAMES = 2000  # which give win rates within ±2 percentage points


def balance(
    rules: RuleSet[Any],
    players: int | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    bot: Bot | None = None,
    games: int = GAMES,
    seed: int | str | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> BalanceReport:
    """Find out whether a game is fair, how long it lasts and whether choices matter.

    Args:
        rules: The game.
        players: How many play; two, if the rules allow it.
        vary: Some options, each with its values. Every combination is a row, with the same seeds.
        bot: Who plays every seat. By default a small game is solved, and a large one gets the
            strongest bot that is quick enough.
        games: How many games a row has. As many again are played with random players.
        seed: One seed gives the same report on any executor.
        executor: As for `simulate`.
        progress: Show a progress bar; by default on a terminal.

    >>> from dicekit import Farkle, bots
    >>> steady = bots.ladder(Farkle())[2]
    >>> report = balance(Farkle(), vary={"target": [500, 2000]}, bot=steady, games=20, seed=1)
    >>> short, long = report.rows()
    >>> short["turns"] < long["turns"]
    True
    """
    return sweep(
        rules, players, vary, lambda _: bot, lambda _: None, games, seed, executor, progress
    )


def sweep(
    rules: RuleSet[Any],
    players: int | None,
    vary: Mapping[str, Iterable[Any]] | None,
    bot_for: Callable[[RuleSet[Any]], Bot | None],
    stand_in_for: Callable[[RuleSet[Any]], Bot | None],
    games: int,
    seed: int | str | None,
    executor: Executor | None,
    progress: bool | None,
) -> BalanceReport:
    """Do the work of `balance`, with a bot for each row. All input is checked before any game.

    Rows without a bot that cannot be solved get their stand-ins, but only if every row has one.
    """
    require_rules(rules)
    require_runnable(games, MAX_MOVES, executor)
    players = traits_of(rules).usual_players if players is None else players
    players = whole_number(players, "players", 1, MAX_PLAYERS, "bad_players")
    seed, variants, rows = read_seed(seed), _variants(rules, vary), []
    bots = list(map(bot_for, variants))
    for variant, bot in zip(variants, bots, strict=True):
        seat_bots(variant, [RANDOM if bot is None else bot] * players, None)
    stand_ins = list(map(stand_in_for, variants))
    searcher = functools.cache(lambda: quick_searcher(list(variants), players, games))
    for number, (options, given) in enumerate(zip(variants.values(), bots, strict=True)):
        # Rules of its own, so that what is solved for a row is freed with it.
        variant = from_plain_options(type(rules), rules.options | options)
        bot, exact = (given, None) if given else exact_play(variant, players)
        bot = bot or (stand_ins[number] if all(stand_ins) else None)
        bot = bot or quick_bot(variant, players, seed, progress) or searcher()
        is_last_resort = bot is RANDOM and not given
        row = Row(list(variants)[number], players, options, bot.name, exact, is_last_resort)
        series = BalanceSeries(variant, (bot,) * players, seed, MAX_MOVES, None)
        title = f"Playing {rules.title}" + f", {number + 1} of {len(bots)}" * (len(bots) > 1)
        played = in_batches(series.summaries, games, executor, progress, title)
        with contextlib.closing(played):
            for game in played:
                row.add(game)
        rows.append(row)
    return BalanceReport(seed, tuple(rows))


def _variants(
    rules: RuleSet[Any], vary: Mapping[str, Iterable[Any]] | None
) -> dict[RuleSet[Any], dict[str, Any]]:
    """Return the rules of each row, with the values of the options that are varied."""
    require_instance(vary, Mapping | None, "vary= takes a dict, such as {'target': [50, 100]}")
    values = {name: items_of(given, MAX_ROWS) or () for name, given in (vary or {}).items()}
    for name in (name for name in values if not values[name]):
        raise InvalidInput(f"give a list of values to vary {quoted(name)} over.", "bad_argument")
    if math.prod(map(len, values.values())) > MAX_ROWS:
        raise InvalidInput(
            f"these values make more than the {MAX_ROWS} rows that a report may have. Vary fewer "
            "options at a time, or take larger steps.",
            "too_large",
        )
    variants = (
        from_plain_options(type(rules), rules.options | dict(zip(values, row, strict=True)))
        for row in itertools.product(*values.values())
    )
    return {each: {name: each.options[name] for name in values} for each in variants}
