"""Choosing the solver for a rule set."""

from typing import Any, cast

from dicekit.core.ruleset import RuleSet, StateT
from dicekit.core.scorecard import sheet_of
from dicekit.core.standard_play import require_standard_play
from dicekit.farkle.rules import Farkle
from dicekit.farkle.solver.points import PointsSolution
from dicekit.scorecard.rules import ScorecardRules
from dicekit.scorecard.solver.model import ScorecardModel
from dicekit.scorecard.solver.solution import ScorecardSolution
from dicekit.solver.solution import Solution
from dicekit.support.errors import InvalidInput

__all__ = ["require_solvable", "solve"]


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
    if isinstance(rules, ScorecardRules):
        return cast(Solution[StateT], ScorecardSolution(rules, cache, progress))
    return cast(Solution[StateT], PointsSolution(_as_farkle(rules), cache, progress))


def require_solvable(rules: RuleSet[Any]) -> None:
    """Refuse what `solve` would, as far as that shows without solving anything."""
    if isinstance(rules, ScorecardRules):
        ScorecardModel(require_standard_play(rules, ScorecardRules, "solve"))
    else:
        require_standard_play(_as_farkle(rules), Farkle, "solve")


def _as_farkle(rules: RuleSet[Any]) -> Farkle:
    title = sheet_of(rules).title
    if not isinstance(rules, Farkle):
        raise InvalidInput(
            f"solve knows games made from ScorecardRules or Farkle, and {title} is neither.",
            "unsupported",
        )
    return rules
