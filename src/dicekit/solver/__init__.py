"""Perfect play for any rules, and learnt play for large ones. This needs the `solver` extra."""

from dicekit.support.errors import requires_extra

with requires_extra("dicekit.solver", "numpy", "platformdirs", "tqdm"):
    from dicekit.solver import cache as _cache  # noqa: F401 (so that a missing package shows now)
    from dicekit.solver.distribution import Distribution
    from dicekit.solver.learning.learnt import LearntSolution, learn, load
    from dicekit.solver.solution import Advice, DuelSolution, Solution
    from dicekit.solver.solving import solve, solve_duel, solve_target

__all__ = [
    "Advice",
    "Distribution",
    "DuelSolution",
    "LearntSolution",
    "Solution",
    "learn",
    "load",
    "solve",
    "solve_duel",
    "solve_target",
]
