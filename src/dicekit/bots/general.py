"""The bots that play any rules. The solver is an extra, so it is imported where it is used."""

from __future__ import annotations

import numbers
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs

from dicekit.bots.bot import Bot, Opponent, any_move
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.search.mcts import Budget, Evaluate, best_move
from dicekit.support.errors import InvalidInput, MissingExtra
from dicekit.support.inputs import ordered_items
from dicekit.support.wording import quoted

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = ["OPTIMAL", "RANDOM", "SEARCHERS", "Follow", "Search", "has_solver"]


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

    def __call__(self, state: State, rng: random.Random | None) -> Move:
        """Return a move of its `strategy`."""
        moves, chances = zip(*self.solution.strategy(state).items(), strict=True)
        chosen: Sequence[Move] = (rng or random).choices(moves, chances) if moves[1:] else moves
        return chosen[0]


def _optimal(state: State, rng: random.Random | None) -> Move:
    from dicekit.solver.sharing import usual_solution

    return Follow(usual_solution(state))(state, rng)


RANDOM = Opponent("Random", "Plays any legal move, all with the same chance.", any_move)
OPTIMAL = Opponent("Master", "Always plays the move worth most points.", _optimal)
SEARCHERS = (
    Opponent("Scout", "Looks a little way ahead.", Search(Budget(10, work=25_000))),
    Opponent(
        "Strategist", "Tries hundreds of lines before each move.", Search(Budget(200, work=80_000))
    ),
)
