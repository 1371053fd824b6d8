"""The most points a turn in Farkle.

This is an average-reward Markov decision process, in which `turn.py` solves each turn.
A farkle costs more than the turn: it brings the penalty nearer. Each length of the run of farkles
has its own cost, and those are found together with the long-run mean, by Newton's method.
"""

import functools
from collections.abc import Callable

import numpy as np

from dicekit.core.moves import Bank, Move
from dicekit.farkle.choices import choices
from dicekit.farkle.rules import PENALTY_RUN, Farkle, least_bank_for
from dicekit.farkle.scoring import DICE
from dicekit.farkle.solver.turn import TurnModel, fingerprint
from dicekit.farkle.state import FarkleState
from dicekit.solver.arrays import Floats
from dicekit.solver.cache import cached_table
from dicekit.solver.solution import Advice, PerTurnSolution, ranked
from dicekit.support.caching import cached_property
from dicekit.support.progress import Advance, progress_bar

__all__ = ["CUT_OFF_CHANCE", "PointsSolution"]

# A turn is cut off at points that no policy reaches with a higher probability than this.
CUT_OFF_CHANCE = 1e-12


class PointsSolution(PerTurnSolution[FarkleState]):
    """The value of rolling on, in an array of three axes.

    They are the turn's points in units, the dice to throw less one, and the run of farkles: first
    for a player who has broken in, then again for one who has not.
    """

    _rules: Farkle

    def __init__(self, rules: Farkle, cache: bool, progress: bool | None) -> None:
        super().__init__(rules)
        key = "farkle", fingerprint(rules), rules.triple_farkle
        table = cached_table(key, lambda: self._solve(progress), cache)
        self._lost = table[:PENALTY_RUN]
        self._rolls = table[PENALTY_RUN:].reshape(-1, DICE, 2 * PENALTY_RUN)
        self._fingerprint = fingerprint(rules)

    def _plays_alike(self, rules: Farkle) -> bool:
        return fingerprint(rules) == fingerprint(self._rules) == self._fingerprint

    @cached_property
    def _rolls_from(self) -> Callable[[int], Floats]:
        return functools.lru_cache(maxsize=4)(self._sweep_from)

    @property
    def expected(self) -> float:
        """The most points a turn in the long run, once broken in."""
        return float(self._rolls[0, -1, 0])

    @cached_property
    def _turn(self) -> TurnModel:
        return TurnModel(self._rules)

    def _solve(self, progress: bool | None) -> Floats:
        with progress_bar(progress, f"Solving {self._rules.title}") as advance:
            self._turn.span(CUT_OFF_CHANCE)
            advance(0.2)
            self._lost = self._farkle_values(advance)
            return np.concatenate([self._lost, self._sweep_from(0).ravel()])

    def _farkle_values(self, advance: Advance) -> Floats:
        """Return the value of a farkle for each run before it, a bank being worth its points.

        With T(v) the turn's mean when a farkle is worth v, the long-run mean is T(lost[0]), and
        lost[n] = T(lost[n + 1]) - T(lost[0]): how much worse the next turn then is.
        """
        penalty = self._rules.triple_farkle
        lost = np.array([0.0] * (PENALTY_RUN - 1) + [-penalty])
        nudge = 1e-6 * max(penalty, self._turn.unit)
        least = least_bank_for(self._rules, broken_in=True)
        while penalty:
            rolls = self._sweep(0, np.concatenate([lost, lost + nudge]), least)
            means, nudged = rolls[0, -1].reshape(2, -1)
            slopes = (nudged - means) / nudge
            system = np.eye(PENALTY_RUN - 1) - np.diag(slopes[1:-1], 1)
            system[:, 0] += slopes[0]
            step = np.linalg.solve(system, means[1:] - means[0] - lost[:-1])
            lost[:-1] += step
            advance(0.15)
            if np.abs(step).max() <= 1e-12 * max(penalty, abs(means[0])):
                break
        return lost

    def _sweep(self, start: int, lost: Floats, least: int | Floats, spans: int = 1) -> Floats:
        throws = self._turn
        rows = spans * throws.span(CUT_OFF_CHANCE) + throws.longest
        points = (np.arange(rows, dtype=float)[:, None] + start) * throws.unit
        return throws.sweep(np.where(points >= least, points, -np.inf), lost)

    def _sweep_from(self, start: int) -> Floats:
        """Return a span of values from `start` on, each with at least a span to the cut-off."""
        rules = self._rules
        least = np.repeat([least_bank_for(rules, each) for each in (True, False)], PENALTY_RUN)
        rolls = self._sweep(start, np.tile(self._lost, 2), least.astype(float), spans=2)
        return rolls[: len(rolls) // 2]

    def _run(self, state: FarkleState) -> int:
        return min(state.farkles[state.seat], PENALTY_RUN - 1)

    def value_of_lost_turn(self, state: FarkleState) -> float:
        """Return what a farkle is worth now, counting what it costs in later turns."""
        return float(self._lost[self._run(state)])

    def is_endgame(self, before: FarkleState, after: FarkleState) -> bool:
        """Say whether a move was in the final round, or reached the target."""
        return after.final_round or after.over

    def _advise(self, state: FarkleState) -> list[Advice]:
        column = self._run(state) + PENALTY_RUN * (not state.broken_in[state.seat])
        values: list[tuple[Move, float]] = []
        for move, points, dice in choices(state):
            if isinstance(move, Bank):
                values.append((move, float(points)))
                continue
            part, row = divmod(points // self._turn.unit, len(self._rolls))
            rolls = self._rolls_from(part * len(self._rolls)) if part else self._rolls
            values.append((move, rolls[row, dice - 1, column]))
        return ranked(values)
