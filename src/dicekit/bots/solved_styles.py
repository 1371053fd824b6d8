"""Playing by the solvers. They are an extra, so each function here imports them for itself."""

import contextlib
import functools
import random
from typing import Any

import attrs

from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State
from dicekit.farkle.bots import calculating, sensible, to_beat
from dicekit.farkle.rules import Farkle
from dicekit.farkle.state import FarkleState
from dicekit.support.errors import InvalidInput, MissingExtra

__all__ = ["can_solve", "most_points", "most_wins"]


def can_solve(rules: RuleSet[Any]) -> bool:
    """Say, without solving, whether the solver is installed and would take these rules on."""
    try:
        from dicekit.solver.solving import require_solvable

        require_solvable(rules)
    except (MissingExtra, InvalidInput):
        return False
    return True


def most_points(state: State, _rng: random.Random | None) -> Move:
    """Follow `solve`."""
    from dicekit.solver import solve
    from dicekit.support.once import shared

    return shared(solve, state.rules).advise(state)[0].move


def most_wins(state: FarkleState, rng: random.Random | None) -> Move:
    """Play a duel against the leader; alone, or where that is too large, play for points."""
    from dicekit.solver import solve, solve_duel
    from dicekit.support.once import shared

    rules, rival, advice = state.rules, to_beat(state), None
    if rival is not None:
        with contextlib.suppress(InvalidInput):
            advice = shared(solve_duel, _duel_rules(rules, state.final_round))._advise(state, rival)
    if advice is None:
        try:
            advice = shared(solve, rules).advise(state)
        except InvalidInput:
            return calculating(state, rng)
    # Far behind, every move's chance is 0 to the solver, and a losing bank could come first.
    allowed = {choice.move for choice in sensible(state)}
    return next(each.move for each in advice if each.move in allowed)


@functools.lru_cache(maxsize=64)
def _duel_rules(rules: Farkle, last_turn: bool) -> Farkle:
    # The target no longer matters in a last turn, and the smallest needs next to no table.
    return attrs.evolve(rules, triple_farkle=0, target=1 if last_turn else rules.target)
