"""Perfect play, for any scorecard game and any Farkle table. This needs the `solver` extra."""

from dicekit.core.extras import needing

with needing("dicekit.solver", "numpy", "platformdirs", "tqdm"):
    from dicekit.solver.advice import Advice, Solution
    from dicekit.solver.duel import DuelSolution, solve_duel
    from dicekit.solver.solving import solve

__all__ = ["Advice", "DuelSolution", "Solution", "solve", "solve_duel"]
