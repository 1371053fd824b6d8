"""The bots that play any rules. The solver is an extra, so it is imported where it is used."""

from __future__ import annotations

import contextlib
import math
import random
from typing import TYPE_CHECKING, Any

import attrs

from dicekit.bots.bot import Bot, Opponent, any_move
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.search.mcts import best_move
from dicekit.support.errors import InvalidInput, MissingExtra

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = ["OPTIMAL", "RANDOM", "Follow", "Search", "exact_move", "general_ladder", "has_solver"]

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

    playouts: float
    seconds: float = math.inf
    playout_bot: Bot | None = None

    def __call__(self, state: State, rng: random.Random | None) -> Move:
        """Return the best move found."""
        policy = self.playout_bot.choose if self.playout_bot else None
        return best_move(state, rng or random.Random(), self.playouts, self.seconds, policy)


@attrs.frozen
class Follow:
    """The policy of a solution."""

    solution: Solution[Any]

    def __call__(self, state: State, _rng: random.Random | None) -> Move:
        """Return the first advice."""
        return self.solution.advise(state)[0].move


def exact_move(state: State) -> Move | None:
    """Return the general solver's move, if the whole game is small and has one or two players.

    The whole game, so that the answer does not depend on what the solver has learnt before.
    """
    from dicekit.solver.sharing import shared

    if len(state.players) <= 2:
        with contextlib.suppress(InvalidInput):
            solution = shared(_solve_small_game, state.rules, players=len(state.players))
            return solution.advise(state)[0].move
    return None


def _solve_small_game(rules: Any, players: int) -> Solution[Any]:
    from dicekit.solver.general import GeneralDuel, GeneralSolution

    solution = (GeneralSolution, GeneralDuel)[players - 1](rules, _SMALL_GAME, None)
    _ = solution.expected
    return solution


def _optimal(state: State, _rng: random.Random | None) -> Move:
    from dicekit.solver.sharing import usual_solution

    return usual_solution(state).advise(state)[0].move


def _exact_or_search(state: State, rng: random.Random | None) -> Move:
    return exact_move(state) or Search(1000)(state, rng)


RANDOM = Opponent("Random", "Plays any legal move, all with the same chance.", any_move)
OPTIMAL = Opponent("Master", "Always plays the move worth most points.", _optimal)
_SEARCHERS = (
    Opponent("Scout", "Tries a few games out before each move.", Search(10)),
    Opponent("Strategist", "Tries hundreds of games out before each move.", Search(200)),
)
_MASTER = Opponent(
    "Master", "Plays a small game perfectly, and searches long in a large one.", _exact_or_search
)


def general_ladder() -> tuple[Opponent, ...]:
    """Return the opponents of a game that has no family, weakest first."""
    return (RANDOM, *_SEARCHERS, *([_MASTER] if has_solver() else []))
