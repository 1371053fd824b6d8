"""The bots that play any rules. The solver is an extra, so it is imported where it is used."""

from __future__ import annotations

import contextlib
import numbers
import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from dicekit.bots.bot import Bot, Opponent, any_move
from dicekit.core.goal import goal_of
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.mcts import Budget, Evaluate, best_move
from dicekit.support.errors import InvalidInput, MissingExtra
from dicekit.support.inputs import ordered_items
from dicekit.support.players import read_players
from dicekit.support.wording import quoted

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = [
    "OPTIMAL",
    "RANDOM",
    "Follow",
    "Search",
    "exact_move",
    "general_ladder",
    "has_solver",
    "small_solution",
]

_SHORT_ENDING = 1000  # positions, which are solved anew for each move
_SMALL_GAME = 50_000  # positions, which take a few seconds to solve or to give up on


def has_solver() -> bool:
    """Say whether the `solver` extra is installed."""
    try:
        import dicekit.solver  # noqa: F401
    except MissingExtra:
        return False
    return True


@attrs.frozen
class Search:
    """The policy of Monte Carlo tree search."""

    budget: Budget
    playout_bot: Bot | None = None
    judge: Solution[Any] | Evaluate | None = None

    def __call__(self, state: State, rng: random.Random | None) -> Move:
        """Return the best move found."""
        policy = self.playout_bot.choose if self.playout_bot else None
        evaluate = self._evaluate if self.judge else None
        return best_move(state, rng or random.Random(), self.budget, policy, evaluate)

    def _evaluate(self, state: State) -> Sequence[float]:
        seats = range(len(state.players))
        if callable(self.judge):
            given = self.judge(state)
            values = ordered_items(given, len(seats)) or ()
            if len(values) != len(seats) or not all(isinstance(x, numbers.Real) for x in values):
                wanted = "evaluate= must give a number for each seat"
                raise InvalidInput(f"{wanted}, not {quoted(given)}.", "bad_argument")
            return values
        from dicekit.solver.solution import sign_of, value_for

        assert self.judge is not None
        return [sign_of(self.judge) * value_for(self.judge, state, seat) for seat in seats]


@attrs.frozen
class Follow:
    """The policy of a solution."""

    solution: Solution[Any]

    def __call__(self, state: State, _rng: random.Random | None) -> Move:
        """Return the first advice."""
        return self.solution.advise(state)[0].move


def exact_move(state: State) -> Move | None:
    """Return the general solver's move, if the game or its rest is small."""
    solution = small_solution(state)
    return solution.advise(state)[0].move if solution else None


def small_solution(state: State) -> Solution[Any] | None:
    """Return a solution that is for the goal and has solved this position, if that is quick.

    Which it is must not depend on what a solver has learnt before, or a seed would not repeat.
    """
    from dicekit.solver.general import general_solver
    from dicekit.solver.sharing import shared

    rules, players, goal = state.rules, len(state.players), goal_of(state.rules)
    # Three or more who play to win are solved only for their points.
    is_for_points = players > 2 and not (goal.teams or goal.has_own_payoffs)
    if is_for_points or traits_of(rules).has_secrets:
        return None
    solver = general_solver(state)
    with contextlib.suppress(InvalidInput):
        whole = shared(_solve_small_game, rules, kind=solver, players=players)
        whole.advise(state)
        return whole
    with contextlib.suppress(InvalidInput):
        ending = solver(rules, _SHORT_ENDING, False)
        ending.advise(state)
        return ending
    return None


def _solve_small_game(
    rules: Any, kind: Callable[..., Solution[Any]], players: int
) -> Solution[Any]:
    solution = kind(rules, _SMALL_GAME, None)
    solution.advise(rules.start(read_players(players)))
    return solution


def _optimal(state: State, _rng: random.Random | None) -> Move:
    from dicekit.solver.sharing import usual_solution

    return usual_solution(state).advise(state)[0].move


def _exact_or_search(state: State, rng: random.Random | None) -> Move:
    """Play exactly where that is quick, and else search for about a second."""
    return exact_move(state) or Search(Budget(1000, moves=100_000))(state, rng)


RANDOM = Opponent("Random", "Plays any legal move, all with the same chance.", any_move)
OPTIMAL = Opponent("Master", "Always plays the move worth most points.", _optimal)
_SEARCHERS = (
    Opponent("Scout", "Tries a few games out before each move.", Search(Budget(10))),
    Opponent("Strategist", "Tries hundreds of games out before each move.", Search(Budget(200))),
)
_MASTER = Opponent(
    "Master", "Plays a small game perfectly, and searches long in a large one.", _exact_or_search
)


def general_ladder(rules: RuleSet[Any]) -> tuple[Opponent, ...]:
    """Return the opponents of a game that has no family, weakest first."""
    if not traits_of(rules).can_imagine:
        return (RANDOM,)
    return (RANDOM, *_SEARCHERS, *([_MASTER] if has_solver() else []))
