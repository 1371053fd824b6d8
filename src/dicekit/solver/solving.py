"""Choosing the solver for a rule set."""

from typing import Any

from dicekit.core.ruleset import RuleSet
from dicekit.core.state import StateT
from dicekit.family import family_of
from dicekit.solver.solution import DuelSolution, Solution
from dicekit.support.errors import InvalidInput

__all__ = ["require_solvable", "solve", "solve_duel"]


def solve(
    rules: RuleSet[StateT], cache: bool = True, progress: bool | None = None
) -> Solution[StateT]:
    """Work out best play for a scorecard game or a Farkle table.

    Rules that are too large, or cannot be modelled exactly, are refused with `InvalidInput`.

    Args:
        rules: The game.
        cache: Keep the table in the user's cache folder, or in `DICEKIT_CACHE`, and reuse it.
        progress: Show a progress bar; by default only on a terminal.

    >>> from dicekit import Farkle
    >>> round(solve(Farkle.preset("basic")).expected, 2)
    446.57
    """
    solution = family_of(rules).solve(cache, progress)
    if solution is None:
        raise _no_solver(rules)
    return solution


def solve_duel(
    rules: RuleSet[StateT], cache: bool = True, progress: bool | None = None
) -> DuelSolution[StateT]:
    """Work out how two players best play to win, not for points. A tie counts a half.

    The rules must be a Farkle with `triple_farkle=0`. `cache` and `progress` are as for `solve`.

    >>> from dicekit import Farkle
    >>> round(solve_duel(Farkle.preset("basic", target=2000)).first_player_wins, 2)
    0.58
    """
    solution = family_of(rules).solve_duel(cache, progress)
    if solution is None:
        raise InvalidInput(f"solve_duel needs a Farkle, and {rules.title} is none.", "unsupported")
    return solution


def require_solvable(rules: RuleSet[Any]) -> None:
    """Refuse what `solve` would, as far as that shows without solving anything."""
    if not family_of(rules).can_solve():
        raise _no_solver(rules)


def _no_solver(rules: RuleSet[Any]) -> InvalidInput:
    return InvalidInput(
        f"solve knows games made from ScorecardRules or Farkle, and {rules.title} is neither.",
        "unsupported",
    )
