"""Who plays a report's games when no bot is given. No clock decides it, so a seed repeats it."""

from __future__ import annotations

import contextlib
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from dicekit.bots import Bot, following, ladder
from dicekit.bots.best import best_play
from dicekit.bots.general import RANDOM, has_solver
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.match import play_game
from dicekit.support.errors import InvalidInput

__all__ = ["ExactFigures", "exact_play", "quick_bot", "quick_searcher"]

_LEARNING_GAMES = 2000  # which cost less than the report's own
_SEARCH_MOVES = 3_000_000  # that a search may try out for one row
_PLAYOUTS = {"Strategist": 200, "Scout": 10}


class ExactFigures(NamedTuple):
    """What each seat gets when all play perfectly."""

    wins: Sequence[float]
    results: Sequence[float]


def exact_play(rules: RuleSet[Any], players: int) -> tuple[Bot | None, ExactFigures | None]:
    """Return the perfect player of a small game, and its figures unless only games can tell."""
    best = best_play(rules, players)
    if best.refusal and best.refusal.code == "bad_rules":
        raise best.refusal
    if (solution := best.solution) is None:
        return None, None
    from dicekit.solver.general import GeneralSolution
    from dicekit.solver.solution import PerTurnSolution, openings_of, value_for

    if isinstance(solution, PerTurnSolution):
        return None, None
    wins, results = [0.0] * players, [0.0] * players
    try:
        # A solver takes answers in one order, and at a table they come in any.
        if isinstance(solution, GeneralSolution) and solution.depends_on_answer_order(players):
            return best.bot, None
        for state, chance in openings_of(solution, players):
            for seat, share in enumerate(solution.win_chances(state).values()):
                wins[seat] += chance * share
                is_share = solution.units == "chance"
                results[seat] += chance * (share if is_share else value_for(solution, state, seat))
    except InvalidInput as refusal:
        if refusal.code == "bad_rules":
            raise
        return best.bot if isinstance(solution, GeneralSolution) else None, None
    return best.bot, ExactFigures(wins, results)


def quick_bot(rules: RuleSet[Any], players: int, seed: str, progress: bool | None) -> Bot | None:
    """Return a strong bot that plays thousands of games in minutes, and does not search."""
    traits = traits_of(rules)
    if rungs := traits.family.ladder():
        # Under house rules the top rung solves each ending anew.
        return rungs[-2] if not traits.follows_tables and has_solver() else rungs[-1]
    if has_solver():
        from dicekit.solver import learn

        with contextlib.suppress(InvalidInput):
            learnt = learn(rules, players, games=_LEARNING_GAMES, seed=seed, progress=progress)
            return attrs.evolve(following(learnt), name="Brief Learner")
    return None


def quick_searcher(variants: Sequence[RuleSet[Any]], players: int, games: int) -> Bot:
    """Return the strongest search that is quick enough for all these rules, or else Random."""
    length = max(
        statistics.fmean(play_game(rules, [RANDOM] * players, n).revision for n in range(10))
        for rules in variants
    )
    for bot in reversed(ladder(variants[0])):
        if bot.name in _PLAYOUTS and _PLAYOUTS[bot.name] * games * length**2 <= _SEARCH_MOVES:
            return bot
    return RANDOM
