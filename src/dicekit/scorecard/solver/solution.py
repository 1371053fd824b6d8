"""The most points in a scorecard game, by dynamic programming (backward induction).

A state between turns is the set of filled boxes and the card's bonus state. Each turn fills a box,
so the states are solved from the full card back to the empty one, all with the same number of
filled boxes together. Within a turn, expectimax runs back from the last roll to the first.

`model.py` solves a turn for a block of states, with `box_choice.py` and `hold_values.py`.
`score_arrays.py` and `bonus_states.py` turn the rules into arrays for them.
"""

import functools
from collections.abc import Callable

import numpy as np

from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.scorecard import Scorecard, summary_of
from dicekit.scorecard.holds import most_saved_rolls
from dicekit.scorecard.parts import is_earned
from dicekit.scorecard.rules import ScorecardRules, roll_scores, scoring_table
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.solver.model import ScorecardModel, require_sample_small_enough
from dicekit.scorecard.state import ScorecardState
from dicekit.solver.arrays import Floats
from dicekit.solver.cache import cached_table
from dicekit.solver.solution import Advice, Solution, ranked
from dicekit.support.caching import cached_property
from dicekit.support.progress import progress_bar

__all__ = ["ScorecardSolution"]

_UNUSABLE = -1e12  # finite, so that means of it are still numbers


class ScorecardSolution(Solution[ScorecardState]):
    """The value of every state between turns, from which a turn is worked out when asked.

    `table` is indexed by the rolls carried over, and by
    `filled * bonus_states.count + bonus_state`.
    """

    _rules: ScorecardRules

    def __init__(self, rules: ScorecardRules, cache: bool, progress: bool | None) -> None:
        super().__init__(rules)
        require_sample_small_enough(self._scoring)
        self._fingerprint = self._scoring.names, self._scoring.fingerprint
        key = "scorecard", self._scoring.fingerprint
        table = cached_table(key, lambda: self._solve(progress), cache)
        self.table = table.reshape(1 + most_saved_rolls(self._scoring), -1)

    def _plays_alike(self, rules: ScorecardRules) -> bool:
        tables = scoring_table(rules), self._scoring  # ours is made anew after pickling
        return all((each.names, each.fingerprint) == self._fingerprint for each in tables)

    @cached_property
    def _scoring(self) -> ScoringTable:
        return scoring_table(self._rules)

    @cached_property
    def _turn(self) -> Callable[[int, int, int], tuple[Floats, list[Floats]]]:
        return functools.lru_cache(maxsize=256)(self._work_out_turn)

    @property
    def expected(self) -> float:
        """The mean final total under best play."""
        return float(self.table[0, 0])

    @cached_property
    def model(self) -> ScorecardModel:
        """The game as arrays."""
        return ScorecardModel(self._scoring)

    def _solve(self, progress: bool | None) -> Floats:
        model, scoring = self.model, self._scoring
        width, count = model.bonus_states.count, model.count_positions()
        table = np.zeros((1 + most_saved_rolls(scoring), (scoring.every_box + 1) * width))
        table[:, -width:] = model.bonus_states.bonuses()
        with progress_bar(progress, f"Solving {scoring.title}") as advance:
            for filled, bonus_state in model.positions():
                turns = int(filled[0]).bit_count()
                layers, later = (1 + most_saved_rolls(scoring, n) for n in (turns, turns + 1))
                # Of positions that differ only in progress towards a lost bonus, one is solved.
                canonical = filled * width + model.bonus_states.canonical(filled, bonus_state)
                _, solved, twin = np.unique(canonical, return_index=True, return_inverse=True)
                values = []
                for outcomes, bits in model.blocks(
                    table[:later], filled[solved], bonus_state[solved]
                ):
                    values.append(model.turn_values(outcomes, bits, layers))
                    advance(len(bits) / len(solved) * len(filled) / count)
                table[:layers, filled * width + bonus_state] = np.hstack(values)[:, twin]
        return table

    def _work_out_turn(
        self, filled: int, bonus_state: int, usable: int
    ) -> tuple[Floats, list[Floats]]:
        """Return the values by (layer, outcome), and of each hold by the rolls left less one."""
        model, scoring = self.model, self._scoring
        table = self.table[: 1 + most_saved_rolls(scoring, filled.bit_count() + 1)]
        outcomes, card_bits = next(model.blocks(table, *np.array([[filled], [bonus_state]])))
        for layer in outcomes:
            layer[usable >> model.outcome_box & 1 == 0] = _UNUSABLE
        holds = model.hold_values(outcomes, card_bits, max(scoring.rolls, len(table)) - 1)
        return np.array(outcomes)[:, :, 0], [np.concatenate(means)[:, 0] for means in holds]

    def _locate(self, card: Scorecard) -> tuple[int, int, int]:
        """Return a card's filled boxes, its bonus state, and the points that `table` leaves out."""
        summary, scoring = summary_of(card), self._scoring
        bonuses = zip(scoring.bonuses, scoring.bonus_boxes, summary.progress, strict=True)
        # The values count the bonuses of the finished card, so those earned so far come off.
        earned = sum(
            bonus.points
            for bonus, boxes, had in bonuses
            if is_earned(bonus, had, all_filled=not boxes & ~summary.filled)
        )
        return summary.filled, self.model.bonus_states.of(summary), card.total - earned

    def _value_for(self, state: ScorecardState, seat: int) -> float:
        if seat == state.seat and state.dice is not None:
            return self._advise(state)[0].expected
        filled, bonus_state, base = self._locate(state.cards[seat])
        saved = state.saved_rolls[seat] if state.saved_rolls else 0
        return float(base + self.table[saved, filled * self.model.bonus_states.count + bonus_state])

    def _advise(self, state: ScorecardState) -> list[Advice]:
        return self.advise_within(state, self._scoring.every_box)

    def advise_within(self, state: ScorecardState, usable: int) -> list[Advice]:
        """Advise a player who can fill only the boxes of a bitmask in this turn."""
        if state.dice is None:
            return [Advice(Roll(), self._value_for(state, state.seat))]
        model, scoring, summary = self.model, self._scoring, summary_of(state.card)
        filled, bonus_state, base = self._locate(state.card)
        layers, holds = self._turn(filled, bonus_state, usable)
        outcomes = layers[state.rolls_left if scoring.carry_rolls else 0]
        scores = roll_scores(state)
        boxes = scoring.allowed(summary, scores)
        values: list[tuple[Move, float]] = [
            (
                Score(scoring.names[b]),
                outcomes[model.outcome_index[b, scores.points[b]]]
                + sum(e.points for e in scoring.extras_in(b, scores)),
            )
            for b in boxes
        ]
        values += [(Strike(scoring.names[b]), outcomes[model.strikes[b]]) for b in boxes]
        if state.rolls_left:
            means = holds[state.rolls_left - 1]
            for hand in model.holds.hands.holds(tuple(sorted(state.dice))):
                values.append(
                    (Roll(leftmost(state.dice.faces, hand)), means[model.holds.row(hand)])
                )
        return ranked(values, base)
