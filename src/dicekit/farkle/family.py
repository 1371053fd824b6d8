"""All that Farkle hands to the general tools. Each part is imported when first needed."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from dicekit.core.declaration import overrides_play
from dicekit.family import Family
from dicekit.farkle.rules import Farkle, scoring_of

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent
    from dicekit.envs.encoding import Layout
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = ["FarkleFamily"]


class FarkleFamily(Family[Farkle]):
    """The quicker tools for one Farkle table. `Family` describes each method."""

    def tables(self) -> Hashable:
        return scoring_of(self.rules).fingerprint

    def owns_search_key(self) -> bool:
        return type(self.rules).search_key is Farkle.search_key

    def rolls_depend_on_hold_alone(self) -> bool:
        return set(overrides_play(self.rules)) <= {"start", "moves", "check"}

    def solve(self, cache: bool, progress: bool | None) -> Solution[Any] | None:
        from dicekit.farkle.solver.points import PointsSolution

        return None if overrides_play(self.rules) else PointsSolution(self.rules, cache, progress)

    def solve_duel(self, cache: bool, progress: bool | None) -> DuelSolution[Any] | None:
        from dicekit.farkle.solver.duel import FarkleDuel

        return None if overrides_play(self.rules) else FarkleDuel(self.rules, cache, progress)

    def ladder(self) -> tuple[Opponent, ...]:
        from dicekit.farkle.bots import ladder

        return ladder(self.rules)

    def layout(self) -> Layout:
        from dicekit.farkle.encoding import layout

        return layout()
