"""All that scorecard games hand to the general tools. Each part is imported when first needed."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from dicekit.board.parts import Part
from dicekit.core.dice import Dice
from dicekit.core.hold import every_hold
from dicekit.core.moves import Roll, Score, Strike
from dicekit.core.scorecard import summary_of
from dicekit.rules.family import Family, PlayBatch
from dicekit.scorecard.board import scoring_parts
from dicekit.scorecard.rules import ScorecardRules, scoring_table
from dicekit.scorecard.state import ScorecardState

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent, Policy
    from dicekit.envs.encoding import Features, Layout
    from dicekit.solver.learning.method import Method
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = ["ExactScorecardFamily", "ScorecardFamily"]

_ROLLS_CHECKED = 5000  # up to here every roll is scored, not just those that come up
_QUICK_DUEL_BOXES = 4


class ScorecardFamily(Family[ScorecardRules]):
    """The quicker tools for one scorecard game. `Family` describes each method."""

    def rolls_depend_on_hold_alone(self) -> bool:
        return self.traits.overridden <= {"start", "moves", "check", "end_turn", "total_of"}

    def to_win(self) -> Policy | None:
        from dicekit.scorecard.bots import strongest

        return strongest(self.rules) if self.traits.has_usual_goal else None

    def ladder(self) -> tuple[Opponent, ...] | None:
        from dicekit.scorecard.bots import ladder

        return ladder(self.rules) if self.traits.has_usual_goal else None

    def learning_method(self, details: dict[str, Any] | None) -> Method | None:
        from dicekit.scorecard.solver.learning import CardLearning

        traits, goal = self.traits, self.traits.goal
        has_other_goal = goal.teams or goal.has_own_payoffs
        if traits.overridden - {"total_of"} or has_other_goal or traits.has_own_features:
            return None
        return CardLearning(self.rules, details)

    def layout(self) -> Layout:
        """Return an action for each hold, each box to score and each box to strike."""
        from dicekit.envs.encoding import Layout

        names, count = scoring_table(self.rules).names, self.rules.dice_count
        rolls = map(Roll, every_hold(count)[:-1])
        return Layout((*rolls, *map(Score, names), *map(Strike, names)), count, _features)

    def scoring_parts(self) -> Iterable[Part]:
        return scoring_parts(scoring_table(self.rules))

    def check_scores(self, dice: Dice | None) -> None:
        table = scoring_table(self.rules)
        if dice is None and table.roll_count > _ROLLS_CHECKED:
            return
        for roll in table.every_roll() if dice is None else [tuple(sorted(dice))]:
            if not table.scores_again_alike(roll):
                raise AssertionError(f"the dice {list(roll)} do not score the same every time.")


class ExactScorecardFamily(ScorecardFamily):
    """The solvers, for a game that its scoring table describes in full."""

    def require_solvable(self) -> None:
        from dicekit.scorecard.solver.model import shared_model

        shared_model(scoring_table(self.rules))  # which refuses a game that is too large

    def solve(self, cache: bool, progress: bool | None) -> Solution[Any] | None:
        from dicekit.scorecard.solver.solution import ScorecardSolution

        return ScorecardSolution(self.rules, cache, progress)

    def solve_duel(self, cache: bool, progress: bool | None) -> DuelSolution[Any] | None:
        from dicekit.scorecard.solver.target_and_duel import ScorecardDuel

        return ScorecardDuel(self.rules, progress)

    def has_quick_duel(self) -> bool:
        return len(scoring_table(self.rules).names) <= _QUICK_DUEL_BOXES

    def solve_target(self, total: int, cache: bool, progress: bool | None) -> Solution[Any] | None:
        from dicekit.scorecard.solver.target_and_duel import ScorecardTarget

        return ScorecardTarget(self.rules, total, progress)

    def batch_player(self, max_moves: int) -> PlayBatch | None:
        from dicekit.scorecard.solver.batch_player import batch_totals, can_play_batches

        if can_play_batches(scoring_table(self.rules), max_moves):
            return functools.partial(batch_totals, self.rules)
        return None


def _features(state: ScorecardState, seats: list[int]) -> Features:
    scoring = scoring_table(state.rules)
    shares = [min(state.throw / scoring.rolls, 1), state.throw == 1]
    for seat in seats:
        summary = summary_of(state.cards[seat])
        for boxes in summary.filled, summary.scored:
            shares += [boxes >> box & 1 for box in range(len(scoring.names))]
        for bonus, had in zip(scoring.bonuses, summary.progress, strict=True):
            shares += [max(had or 0, 0) / bonus.at_least, had is None]
    points = [state.cards[seat].total / 100 for seat in seats]
    if scoring.carry_rolls:
        saved = state.saved_rolls or (0,) * len(seats)
        points += [state.rolls_left / 10, *(saved[seat] / 10 for seat in seats)]
    return shares, points
