"""What Farkle's solutions for a single turn share, and the one that plays for a target."""

import abc
from collections.abc import Sequence

import numpy as np

from dicekit.farkle.choices import choices
from dicekit.farkle.rules import Farkle
from dicekit.farkle.solver.race import race_chances
from dicekit.farkle.solver.spread import SweptTurn, TurnEnd
from dicekit.farkle.solver.turn import CUT_OFF_CHANCE, TurnModel
from dicekit.farkle.state import FarkleState
from dicekit.solver.cache import cached_method
from dicekit.solver.distribution import Distribution
from dicekit.solver.solution import Advice, PerTurnSolution

__all__ = ["FarkleTarget", "TurnSolution"]


class TurnSolution(PerTurnSolution[FarkleState]):
    """Play that looks at the turn alone, and never at the totals."""

    _rules: Farkle

    def is_endgame(self, before: FarkleState, after: FarkleState) -> bool:
        """Say whether a move was in the final round, or reached the target."""
        return after.final_round or after.over

    @abc.abstractmethod
    def _swept(self, state: FarkleState) -> SweptTurn:
        """Return the values of the turn that a position is in, from there to the cut-off."""

    def _openings(self, players: int) -> list[tuple[FarkleState, float]]:
        openings = super()._openings(players)
        return [(start.replace(broken_in=(True,) * players), chance) for start, chance in openings]

    def _advise(self, state: FarkleState) -> list[Advice]:
        return self._swept(state).advice(state)

    def _distribution(self, state: FarkleState) -> Distribution:
        if state.over:
            return Distribution({0: 1})
        return self._swept(state).end(state).distribution(self._rules.penalty(state))

    def _win_chances(self, state: FarkleState) -> Sequence[float]:
        return race_chances(state, self._turn_end)

    @cached_method(512)
    def _turn_end(self, state: FarkleState) -> TurnEnd:
        return self._swept(state).end(state)


class FarkleTarget(TurnSolution):
    """The best chance of banking a given total in this turn."""

    _units = "chance"

    def __init__(self, rules: Farkle, total: int) -> None:
        super().__init__(rules)
        self._total = total

    @property
    def expected(self) -> float:
        """The first seat's chance in a turn, once broken in."""
        return self._opening_value()

    def value_of_lost_turn(self, state: FarkleState) -> float:
        """Return 0, unless even a farkle is enough."""
        return float(-self._rules.penalty(state) >= self._total)

    @cached_method(None)
    def _turn(self, seat: int) -> TurnModel:
        return TurnModel(self._rules, seat)

    def _swept(self, state: FarkleState) -> SweptTurn:
        turn, least = self._turn(state.seat), self._rules.least_bank(state)
        furthest = max(each.points for each in choices(state)) + 1
        rows = turn.units(max(self._total, least, furthest))
        return self._sweep(state.seat, least, self.value_of_lost_turn(state), rows)

    @cached_method(16)
    def _sweep(self, seat: int, least: int, lost: float, rows: int) -> SweptTurn:
        turn = self._turn(seat)
        rows += turn.span(CUT_OFF_CHANCE) if turn.must_roll_again else 0
        turn.require_rows(rows + turn.longest)
        points = np.arange(rows + turn.longest, dtype=np.int64) * turn.unit
        banks = np.where(points >= least, points >= self._total, -np.inf)
        return SweptTurn.of(turn, 0, banks, lost, tie=1e-15)
