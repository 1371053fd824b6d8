"""Choosing the solver for a rule set."""

from typing import cast

from dicekit.core.errors import InvalidInput
from dicekit.core.ruleset import RuleSet, StateT
from dicekit.core.scorecard import sheet_of
from dicekit.core.scorecard_rules import ScorecardRules
from dicekit.games.farkle import Farkle
from dicekit.solver.advice import Solution
from dicekit.solver.card_solution import CardSolution
from dicekit.solver.farkle_solution import FarkleSolution

__all__ = ["solve"]


def solve(
    rules: RuleSet[StateT], cache: bool = True, progress: bool | None = None
) -> Solution[StateT]:
    """Work out best play for a scorecard game or a Farkle table.

    Rules that are too large, or cannot be modelled exactly, are refused with `InvalidInput`.

    Args:
        rules: The game.
        cache: Keep the table in the user's cache folder, or in `DICEKIT_CACHE`, and reuse it.
        progress: Show a progress bar; by default only on a terminal.

    >>> round(solve(Farkle.preset("basic")).expected, 2)
    446.57
    """
    title = sheet_of(rules).title
    if isinstance(rules, ScorecardRules):
        return cast(Solution[StateT], CardSolution(rules, cache, progress))
    if isinstance(rules, Farkle):
        return cast(Solution[StateT], FarkleSolution(rules, cache, progress))
    raise InvalidInput(
        f"solve knows games made from ScorecardRules or Farkle, and {title} is neither.",
        "unsupported",
    )
