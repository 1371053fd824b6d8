"""All that Farkle hands to the general tools. Each part is imported when first needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from dicekit.board.parts import Part
from dicekit.core.hold import every_hold
from dicekit.core.moves import Bank, Roll
from dicekit.farkle.board import scoring_parts
from dicekit.farkle.events import Piggyback
from dicekit.farkle.rules import PENALTY_RUN, Farkle, full_hand
from dicekit.farkle.scoring import DICE, FACES
from dicekit.farkle.state import FarkleState
from dicekit.rules.family import Family
from dicekit.support.errors import InvalidInput

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent
    from dicekit.envs.encoding import Features, Layout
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
        """Return an action for each hold to roll with, and for each to bank."""
        from dicekit.envs.encoding import Layout

        holds = every_hold(self.rules.dice_count)
        moves = (*map(Roll, holds), *map(Bank, holds[1:]), *[Piggyback()] * self.rules.piggyback)
        return Layout(moves, self.rules.dice_count, _features)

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


def _features(state: FarkleState, seats: list[int]) -> Features:
    shares: list[float] = [state.final_round]
    for seat in seats:
        run = min(state.farkles[seat] / (PENALTY_RUN - 1), 1)
        shares += [run, state.broken_in[seat], seat == state.final_seat]
    points = [state.turn_points, *(state.cards[seat].total for seat in seats)]
    rules = state.rules
    kinds = list(dict.fromkeys(die for s in range(len(seats)) for die in full_hand(rules, s).dice))
    if len(kinds) > 1:
        lying = state.dice.kinds if state.dice else state.offered_dice
        for die in [*lying, *[None] * rules.dice_count][: rules.dice_count]:
            shares += [die == kind for kind in kinds]
    if rules.add_on:
        face, count = state.open_set or (0, 0)
        shares += [*(face == each for each in FACES), count / DICE]
    if rules.piggyback:
        shares.append(len(state.offered_dice) / DICE)
        points.append(state.offered_points)
    return shares, [each / 1000 for each in points]
