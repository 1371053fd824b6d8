"""All that Farkle hands to the general tools. Each part is imported when first needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from dicekit.board.parts import Part
from dicekit.farkle.board import scoring_parts
from dicekit.farkle.rules import Farkle
from dicekit.rules.family import Family
from dicekit.support.errors import InvalidInput

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent
    from dicekit.envs.encoding import Layout
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = ["ExactFarkleFamily", "FarkleFamily"]


class FarkleFamily(Family[Farkle]):
    """The quicker tools for one Farkle table. `Family` describes each method."""

    def rolls_depend_on_hold_alone(self) -> bool:
        return self.traits.overridden <= {"start", "moves", "check"}

    def ladder(self) -> tuple[Opponent, ...] | None:
        from dicekit.farkle.bots import ladder

        return ladder(self.rules) if self.traits.has_usual_goal else None

    def layout(self) -> Layout:
        from dicekit.farkle.encoding import layout

        return layout(self.rules)

    def scoring_parts(self) -> Iterable[Part]:
        return scoring_parts(self.rules)


class ExactFarkleFamily(FarkleFamily):
    """The solvers, for a table that its options describe in full."""

    def require_solvable(self) -> None:
        if self.rules.piggyback:
            raise InvalidInput(
                "the solvers cannot count piggyback, by which each turn depends on the one before. "
                "Turn it off with piggyback=False, or ask the top bot of the ladder.",
                "unsupported",
            )

    def solve(self, cache: bool, progress: bool | None) -> Solution[Any] | None:
        from dicekit.farkle.solver.points import PointsSolution

        self.require_solvable()
        return PointsSolution(self.rules, cache, progress)

    def solve_duel(self, cache: bool, progress: bool | None) -> DuelSolution[Any] | None:
        from dicekit.farkle.solver.duel import FarkleDuel

        self.require_solvable()
        return FarkleDuel(self.rules, cache, progress)

    def has_quick_duel(self) -> bool:
        return True

    def solve_target(self, total: int, cache: bool, progress: bool | None) -> Solution[Any] | None:
        from dicekit.farkle.solver.per_turn import FarkleTarget

        self.require_solvable()
        return FarkleTarget(self.rules, total)
