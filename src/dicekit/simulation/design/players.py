"""Who plays a report's games when no bot is given. It hangs on no clock, so a seed repeats it."""

from __future__ import annotations

import contextlib
import random
import statistics
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from dicekit.bots import Bot, Opponent, following, ladder
from dicekit.bots.general import RANDOM, has_solver
from dicekit.core.goal import goal_of
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.match import play_game
from dicekit.support.errors import InvalidInput
from dicekit.support.players import read_players

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = ["PERFECT", "ExactFigures", "exact_figures", "quick_bot"]

_SMALL_GAME = 100_000  # positions, which take some ten seconds to solve or to give up on
_LEARNING_GAMES = 2000  # which cost less than the report's own
_SEARCH_MOVES = 3_000_000  # that a search may try out for one row
_PLAYOUTS = {"Strategist": 200, "Scout": 10}


class ExactFigures(NamedTuple):
    """What each seat gets when all are `PERFECT`."""

    wins: Sequence[float]
    results: Sequence[float]


def exact_figures(rules: RuleSet[Any], players: int) -> ExactFigures | None:
    """Solve a game for its goal, if it is small."""
    if not has_solver() or traits_of(rules).has_secrets:
        return None
    from dicekit.solver.solution import value_for

    start = rules.start(read_players(players))
    try:
        solution = _solution(start)
        if solution is None:
            return None
        wins = list(solution.win_chances(start).values())
    except InvalidInput as refusal:
        if refusal.code not in ("too_large", "never_ends", "unsupported"):
            raise
        return None
    if traits_of(rules).is_for_the_win(players):
        return ExactFigures(wins, wins)
    return ExactFigures(wins, [value_for(solution, start, seat) for seat in range(players)])


def _solution(state: State) -> Solution[Any] | None:
    from dicekit.solver.sharing import shared

    return shared(_solve, state.rules, players=len(state.players))


def _solve(rules: RuleSet[Any], players: int) -> Solution[Any] | None:
    from dicekit.solver.general import GeneralWins, general_solver
    from dicekit.solver.solution import PerTurnSolution

    goal, family, start = (
        goal_of(rules),
        traits_of(rules).family,
        rules.start(read_players(players)),
    )
    if family.ladder():
        if players == 2 and family.has_quick_duel():
            return family.solve_duel(True, None)
        alone = family.solve(True, None) if players == 1 else None
        return None if isinstance(alone, PerTurnSolution) else alone
    is_crowd = traits_of(rules).is_for_the_win(players) and goal.side_count(players) != 2
    kind = GeneralWins if is_crowd else general_solver(start)
    solution = kind(rules, _SMALL_GAME, None)
    solution.advise(start)  # from here in every worker, so that all break ties alike
    return solution


def _perfect_move(state: State, _rng: random.Random | None) -> Move:
    solution = _solution(state)
    assert solution is not None
    return solution.advise(state)[0].move


PERFECT = Opponent("Master", "Plays a game that `exact_figures` has solved.", _perfect_move)


def quick_bot(
    rules: RuleSet[Any], players: int, games: int, seed: str, progress: bool | None
) -> Bot:
    """Return the strongest bot that plays so many games in minutes."""
    if rungs := traits_of(rules).family.ladder():
        # Under house rules the top rung solves each ending anew.
        return rungs[-2] if not traits_of(rules).follows_tables and has_solver() else rungs[-1]
    if has_solver() and not traits_of(rules).has_secrets:
        from dicekit.solver import learn

        with contextlib.suppress(InvalidInput):
            learnt = learn(rules, players, games=_LEARNING_GAMES, seed=seed, progress=progress)
            return attrs.evolve(following(learnt), name="Brief Learner")
    length = statistics.fmean(play_game(rules, [RANDOM] * players, n).revision for n in range(10))
    for bot in reversed(ladder(rules)):
        if bot.name in _PLAYOUTS and _PLAYOUTS[bot.name] * games * length**2 <= _SEARCH_MOVES:
            return bot
    return RANDOM
