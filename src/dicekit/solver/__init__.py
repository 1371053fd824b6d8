"""Perfect play, for any rules. This needs the `solver` extra."""

from dicekit.support.extras import requires_extra

with requires_extra("dicekit.solver", "numpy", "platformdirs", "tqdm"):
    from dicekit.solver import cache as _cache  # noqa: F401 (so that a missing package shows now)
    from dicekit.solver.distribution import Distribution
    from dicekit.solver.solution import Advice, DuelSolution, Solution
    from dicekit.solver.solving import solve, solve_duel, solve_target

__all__ = [
    "Advice",
    "Distribution",
    "DuelSolution",
    "Solution",
    "solve",
    "solve_duel",
    "solve_target",
]
