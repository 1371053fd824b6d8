"""The bots that play any rules. The solver is an extra, so it is imported where it is used."""

import random
from typing import Any

from dicekit.bots.bot import Opponent, any_move
from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State
from dicekit.support.errors import InvalidInput, MissingExtra

__all__ = ["OPTIMAL", "RANDOM", "can_solve"]


def can_solve(rules: RuleSet[Any]) -> bool:
    """Say, without solving, whether the solver is installed and would take these rules on."""
    try:
        from dicekit.solver.solving import require_solvable

        require_solvable(rules)
    except (MissingExtra, InvalidInput):
        return False
    return True


def _most_points(state: State, _rng: random.Random | None) -> Move:
    """Follow `solve`."""
    from dicekit.solver import solve
    from dicekit.solver.sharing import shared

    return shared(solve, state.rules).advise(state)[0].move


RANDOM = Opponent("Random", "Plays any legal move, all with the same chance.", any_move)
OPTIMAL = Opponent("Master", "Always plays the move worth most points.", _most_points)
