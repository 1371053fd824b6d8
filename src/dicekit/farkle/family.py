"""All that Farkle hands to the general tools. Each part is imported when first needed."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from dicekit.core.declaration import overrides_play, require_standard_play
from dicekit.family import Family
from dicekit.farkle.rules import Farkle, scoring_of

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent
    from dicekit.envs.encoding import Layout
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = ["FarkleFamily"]


class FarkleFamily(Family[Farkle]):
    """The quicker tools for one Farkle table. `Family` describes each method."""

    def fingerprint(self) -> Hashable | None:
        return None if overrides_play(self.rules) else scoring_of(self.rules).fingerprint

    def can_solve(self) -> bool:
        require_standard_play(self.rules, Farkle, "solve")
        return True

    def solve(self, cache: bool, progress: bool | None) -> Solution[Any]:
        from dicekit.farkle.solver.points import PointsSolution

        require_standard_play(self.rules, Farkle, "solve")
        return PointsSolution(self.rules, cache, progress)

    def solve_duel(self, cache: bool, progress: bool | None) -> DuelSolution[Any]:
        from dicekit.farkle.solver.duel import FarkleDuel

        require_standard_play(self.rules, Farkle, "solve_duel")
        return FarkleDuel(self.rules, cache, progress)

    def ladder(self) -> tuple[Opponent, ...]:
        from dicekit.farkle.bots import ladder

        return ladder(self.rules)

    def layout(self) -> Layout:
        from dicekit.farkle.encoding import layout

        require_standard_play(self.rules, Farkle, "an environment")
        return layout()
