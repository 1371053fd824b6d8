"""Who plays best in a position: an exact solution, or else a learnt one, or else a search.

Ladders, hints, the coach, `balance` and `dicekit check` all ask `best_play`. Its budgets are counts
of positions and moves, and its answer does not depend on what was solved before, so a seed repeats.
"""

from __future__ import annotations

import contextlib
import random
from typing import TYPE_CHECKING, Any, NamedTuple

from dicekit.bots.bot import Opponent
from dicekit.bots.general import RANDOM, Follow, Search, has_solver
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.mcts import Budget
from dicekit.support.errors import InvalidInput

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = ["LEARNER", "MASTER", "BestPlay", "best_play", "has_master", "learner"]

LEARNER = "Learner"

# Each budget is a count of positions, and one of moves that are listed or applied.
_SMALL_GAME, _SMALL_GAME_WORK = 50_000, 400_000  # a few seconds to solve, or to give up on
_SHORT_ENDING, _SHORT_ENDING_WORK = 1000, 12_000  # solved anew for each move
_LONG_SEARCH = Search(Budget(1000, work=150_000))


class BestPlay(NamedTuple):
    """The strongest play that is to be had.

    Attributes:
        bot: Who plays it.
        solution: What that bot follows, exact or learnt. None if it searches, or is a family's.
        refusal: Why the whole game is not solved exactly, if a solver has said.
    """

    bot: Opponent
    solution: Solution[Any] | None = None
    refusal: InvalidInput | None = None

    @property
    def exact(self) -> bool:
        """Whether it is perfect play."""
        return self.solution is not None and self.solution.exact


def best_play(
    rules: RuleSet[Any],
    players: int,
    learnt: Solution[Any] | None = None,
    state: State | None = None,
) -> BestPlay:
    """Return who plays best for the game's goal: in the whole game, or from a `state` on."""
    traits, refusal = traits_of(rules), None
    if has_solver():
        from dicekit.solver.sharing import shared

        try:
            if whole := shared(_solve_whole_game, rules, players=players)[0]:
                if state:
                    whole.advise(state)
                return BestPlay(MASTER, whole)
            learnt = None  # a family's bots solve what matters most, and beat it
        except InvalidInput as error:
            refusal = error
        solves_endings = not (traits.has_secrets or _has_family_solver(rules))
        if state and solves_endings and (ending := _solve_ending(state)):
            return BestPlay(MASTER, ending, refusal)
    if learnt:
        return BestPlay(learner(learnt), learnt, refusal)
    rungs = traits.family.ladder()
    if not (rungs or traits.can_imagine):
        return BestPlay(RANDOM, None, refusal)
    policy = traits.family.to_win() or (rungs[-1].choose if rungs else _LONG_SEARCH)
    champion = Opponent("Champion", "Watches the score, and plays only to win.", policy)
    return BestPlay(champion, None, refusal)


def learner(learnt: Solution[Any]) -> Opponent:
    """Return the bot that follows what has been learnt."""
    return Opponent(LEARNER, "Has learnt this game by playing against itself.", Follow(learnt))


def has_master(rules: RuleSet[Any]) -> bool:
    """Say whether `MASTER` can play: by a search, or by the equilibrium of a small game."""
    return has_solver() and (
        traits_of(rules).can_imagine or best_play(rules, traits_of(rules).usual_players).exact
    )


def _has_family_solver(rules: RuleSet[Any]) -> bool:
    traits = traits_of(rules)
    return traits.follows_tables and traits.family.ladder() is not None


def _solve_whole_game(rules: RuleSet[Any], players: int) -> tuple[Solution[Any] | None]:
    """Return the solution, or None where a family solves for points alone. The tuple is cached."""
    from dicekit.solver.general import general_solver
    from dicekit.solver.sharing import shared, usual_solution
    from dicekit.solver.solution import openings_of
    from dicekit.solver.solving import solve

    family = traits_of(rules).family
    if traits_of(rules).has_secrets:
        equilibrium = usual_solution(referee_for(rules).opening(players, random.Random(0)), 0)
        openings_of(equilibrium, players)
        return (equilibrium,)
    if not _has_family_solver(rules):
        solution = general_solver(rules, players)(rules, _SMALL_GAME, None, _SMALL_GAME_WORK)
        openings_of(solution, players)  # from here in every process, so that all break ties alike
        return (solution,)
    family.require_solvable()
    if players == 2 and family.has_quick_duel():
        with contextlib.suppress(InvalidInput):
            return (family.solve_duel(True, None),)
    return (shared(solve, rules) if players == 1 else None,)


def _solve_ending(state: State) -> Solution[Any] | None:
    from dicekit.solver.general import general_solver

    solver = general_solver(state.rules, len(state.players))
    ending = solver(state.rules, _SHORT_ENDING, False, _SHORT_ENDING_WORK)
    with contextlib.suppress(InvalidInput):
        ending.advise(state)
        return ending
    return None


def _play_best(state: State, rng: random.Random | None) -> Move:
    best = best_play(state.rules, len(state.players), state=state)
    return (Follow(best.solution) if best.solution else best.bot.choose)(state, rng)


MASTER = Opponent(
    "Master", "Plays a small game perfectly, and searches long in a large one.", _play_best
)
