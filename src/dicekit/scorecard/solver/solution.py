"""Best play in a scorecard game: solve the fullest cards first, and work back to the empty one."""

import functools

import numpy as np

from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.standard_play import require_standard_play
from dicekit.scorecard.rules import ScorecardRules, ScorecardState
from dicekit.scorecard.solver.model import ScorecardModel, require_small_enough
from dicekit.scorecard.solver.score_arrays import fingerprint
from dicekit.solver.arrays import Floats
from dicekit.solver.cache import cached_table
from dicekit.solver.solution import Advice, Solution, ranked
from dicekit.support.progress import progress_bar

__all__ = ["ScorecardSolution"]


class ScorecardSolution(Solution[ScorecardState]):
    """The value of every position between turns, from which a turn is worked out when asked."""

    def __init__(self, rules: ScorecardRules, cache: bool, progress: bool | None) -> None:
        super().__init__(rules)
        self._sheet = require_standard_play(rules, ScorecardRules, "solve")
        require_small_enough(self._sheet)
        self._table = cached_table(fingerprint(self._sheet), lambda: self._solve(progress), cache)
        self._turn = functools.lru_cache(maxsize=256)(self._work_out_turn)

    @property
    def expected(self) -> float:
        """The mean final total under best play."""
        return float(self._table[0])

    @functools.cached_property
    def _model(self) -> ScorecardModel:
        return ScorecardModel(self._sheet)

    def _solve(self, progress: bool | None) -> Floats:
        model, full = self._model, self._sheet.every_box
        table = np.zeros((full + 1, model.memory.count))
        table[full] = model.memory.bonuses()
        count = model.count_positions()
        with progress_bar(progress, f"Solving {self._sheet.title}") as advance:
            for filled, memory in model.positions():
                # Of positions that differ only in progress towards a lost bonus, one is solved.
                essence = filled * model.memory.count + model.memory.essence(filled, memory)
                _, solved, twin = np.unique(essence, return_index=True, return_inverse=True)
                values = []
                for outcomes, marks in model.blocks(table, filled[solved], memory[solved]):
                    values.append(model.turn_values(outcomes, marks))
                    advance(len(marks) / len(solved) * len(filled) / count)
                table[filled, memory] = np.concatenate(values)[twin]
        return table

    def _work_out_turn(self, filled: int, memory: int) -> tuple[Floats, list[Floats]]:
        """Return the value of each outcome, and of each hold by the rolls left less one."""
        outcomes, marks = next(self._model.blocks(self._table, *np.array([[filled], [memory]])))
        holds = self._model.hold_values(outcomes, marks)
        return outcomes[:, 0], [np.concatenate(means)[:, 0] for means in holds]

    def _advise(self, state: ScorecardState) -> list[Advice]:
        model, card, sheet = self._model, state.card, self._sheet
        tally = card._tally
        memory = model.memory.of(tally)
        # The values count the bonuses of the finished card, so those earned so far come off.
        base = card.total - sum(
            bonus.points
            for bonus, boxes, had in zip(
                sheet.bonuses, sheet.bonus_boxes, tally.progress, strict=True
            )
            if bonus._is_earned(had, all_filled=not boxes & ~tally.filled)
        )
        if state.dice is None:
            return ranked([(Roll(), self._table[tally.filled * model.memory.count + memory])], base)
        outcomes, holds = self._turn(tally.filled, memory)
        offer = card._offer(state.dice, state.first_roll)
        extra = sum(bonus.points for bonus in offer.extras)
        boxes = card._allowed(offer.barred)
        values: list[tuple[Move, float]] = [
            (Score(sheet.names[b]), outcomes[model.outcome[b, offer.points[b]]] + extra)
            for b in boxes
        ]
        values += [(Strike(sheet.names[b]), outcomes[model.strikes[b]]) for b in boxes]
        if state.rolls_left:
            means = holds[state.rolls_left - 1]
            for hand in model.holding.hands.holds(tuple(sorted(state.dice))):
                values.append(
                    (Roll(leftmost(state.dice.faces, hand)), means[model.holding.row(hand)])
                )
        return ranked(values, base)
