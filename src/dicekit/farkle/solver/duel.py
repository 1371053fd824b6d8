"""The chance to win at Farkle for two players.

This is a two-player zero-sum stochastic game, solved by backward induction.
The table holds the mover's chance at the start of a turn, for each pair of totals. A bank raises
the sum of the totals, so the pairs are solved from the largest sum down. A farkle only swaps the
roles, which ties each pair to its mirror image: the two are solved together, by the secant method.
"""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dicekit.core.moves import Bank
from dicekit.farkle.choices import choices
from dicekit.farkle.rules import Farkle, least_bank_for
from dicekit.farkle.solver.points import CUT_OFF_CHANCE
from dicekit.farkle.solver.turn import TurnModel, fingerprint
from dicekit.farkle.state import FarkleState
from dicekit.search.transitions import ending_of
from dicekit.solver.arrays import Floats, Ints, require_within_limits
from dicekit.solver.cache import cached_table
from dicekit.solver.solution import Advice, DuelSolution, ranked
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import progress_bar

__all__ = ["FarkleDuel"]

_ERROR = 1e-8  # allowed in one turn's chance, for the cut-off and for the iteration
_MAX_ROUNDS = 100


class FarkleDuel(DuelSolution[FarkleState]):
    """The mover's chance at the start of a turn, by their own total and the other's, in units."""

    _rules: Farkle

    def __init__(self, rules: Farkle, cache: bool, progress: bool | None) -> None:
        if rules.triple_farkle:
            raise InvalidInput(
                "solve_duel cannot count the triple-farkle penalty, which multiplies its states. "
                "Turn it off with triple_farkle=0.",
                "unsupported",
            )
        super().__init__(rules)
        key = "duel", fingerprint(rules), rules.target, rules.final_round
        table = cached_table(key, lambda: self._solve(progress), cache)
        self._wins = table.reshape(math.isqrt(len(table)), -1)
        self._fingerprint = fingerprint(rules)

    def _plays_alike(self, rules: Farkle) -> bool:
        return fingerprint(rules) == fingerprint(self._rules) == self._fingerprint

    @cached_property
    def _rolls(self) -> Callable[["_Stakes", int, int], tuple[Floats, Floats]]:
        return functools.lru_cache(maxsize=512)(self._sweep_turn)

    @property
    def expected(self) -> float:
        """The chance of the player who begins, when both play best."""
        return float(self._wins[0, 0])

    def _value_for(self, state: FarkleState, seat: int) -> float:
        if state.over:
            return ending_of(state).share(seat)
        chance = self._advise(state)[0].expected
        return chance if seat == state.seat else 1 - chance

    def _advise(self, state: FarkleState) -> list[Advice]:
        return self.advise_against(state, state.cards[1 - state.seat].total)

    @cached_property
    def _turn(self) -> TurnModel:
        return TurnModel(self._rules, every_keep=self._rules.final_round)

    @cached_property
    def _margin(self) -> int:
        """How far past the target a turn is followed."""
        if self._rules.must_roll_again:
            return self._turn.span(_ERROR)
        # To matter, the cut-off must be reached, and then the lead must be caught up as well.
        return self._turn.span(_ERROR**0.5) if self._rules.final_round else 0

    @cached_property
    def _last_turn(self) -> Floats:
        """The chance in one turn to bank at least so many units, and to beat so large a lead."""
        throws = self._turn
        far = throws.span(CUT_OFF_CHANCE)
        ahead = np.arange(far + self._margin + throws.longest + 1) - far
        banks = np.stack([ahead >= 0, _result(ahead)], axis=1)
        return throws.sweep(banks, np.zeros(2))[far::-1, -1].T

    def _least(self, totals: Ints) -> Ints:
        """Return the least bank in units. Without the penalty, only a 0 has yet to break in."""
        rules, units = self._rules, self._turn.units
        first, later = (units(least_bank_for(rules, broken_in)) for broken_in in (False, True))
        return np.maximum(np.where(totals == 0, first, later), 1)

    def _banked(self, totals: Ints, theirs: Ints) -> Floats:
        """Return the mover's chance after a bank that makes these totals."""
        target = len(self._wins)
        going_on = 1 - self._wins[theirs, np.minimum(totals, target - 1)]
        if not self._rules.final_round:
            return np.where(totals < target, going_on, 1.0)
        reach, beat = self._last_turn
        lead, least = totals - theirs, self._least(theirs)
        caught = np.where(
            lead < least, reach.take(least, mode="clip"), beat.take(lead, mode="clip")
        )
        return np.where(totals < target, going_on, 1 - caught)

    def _solve(self, progress: bool | None) -> Floats:
        throws, title = self._turn, f"the duel at {self._rules.title}"
        size = throws.units(self._rules.target)
        rows = size + int(self._least(np.array(0))) + self._margin + throws.longest
        require_within_limits(
            title,
            size * (16 * size + 200 * rows),
            4 * size * rows * (size * throws.work + 100_000),
            "Lower the target, or make the scores multiples of a larger number.",
        )
        if self._least(np.array(0)) > throws.span(_ERROR):
            raise _least_bank_too_high()
        self._wins = np.zeros((size, size))
        slopes = np.full(size, 0.3)  # how much the mover's chance hangs on a farkle's, by total
        with progress_bar(progress, f"Solving {title}") as advance:
            for both in reversed(range(2 * size - 1)):
                mine = np.arange(max(0, both - size + 1), min(size, both + 1))
                self._wins[mine, both - mine], slopes[mine] = self._solve_pairs(mine, slopes[mine])
                advance(len(mine) / size**2)
        return self._wins

    def _solve_pairs(self, mine: Ints, slopes: Floats) -> tuple[Floats, Floats]:
        """Solve all pairs of one sum. Read backwards, each array here is the opponent's."""
        theirs, least = mine[::-1], self._least(mine)
        top = max(len(self._wins), int((mine + least).max())) + self._margin + self._turn.longest
        totals = np.arange(top)[:, None]
        banks = np.where(totals >= mine + least, self._banked(totals, theirs), -np.inf)
        wins = self._guess(mine, theirs)
        lost, turn = np.full(len(mine), np.nan), np.zeros(len(mine))
        busy = np.ones(len(mine), bool)
        for number in range(_MAX_ROUNDS):
            low = mine[busy][0]
            new_lost = 1 - wins[::-1][busy]
            rolls = self._turn.sweep(banks[low:, busy], new_lost)
            new_turn = rolls[mine[busy] - low, -1, np.arange(len(new_lost))]
            moved = new_lost - lost[busy]
            secants = slopes[busy]
            np.divide(new_turn - turn[busy], moved, out=secants, where=np.abs(moved) > 1e-11)
            lost[busy], turn[busy], slopes[busy] = new_lost, new_turn, secants.clip(0, 1 - 1e-9)
            # Each turn's value, as a straight line in the other's: wins = alone - slope * theirs.
            alone = turn + slopes * (1 - lost)
            step = ((alone - slopes * alone[::-1]) / (1 - slopes * slopes[::-1])).clip(0, 1) - wins
            wins += step if number < 10 else step / 2  # halved, should it go round in circles
            busy = np.maximum(np.abs(step), np.abs(step[::-1])) > _ERROR
            if not busy.any():
                return wins, slopes
        raise _least_bank_too_high()

    def _guess(self, mine: Ints, theirs: Ints) -> Floats:
        """Carry the slope of the solved neighbours on, for a close first guess."""
        wins, last = self._wins, len(self._wins) - 1
        up, right = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
        inner = wins[up, theirs] + wins[mine, right] - wins[up, right]
        return np.where((mine < last) & (theirs < last), inner, wins[up, right]).clip(0, 1)

    def advise_against(self, state: FarkleState, rival: int) -> list[Advice]:
        """Advise against a rival's total. One that is off the table counts as the nearest on it."""
        rules, unit, target = self._rules, self._turn.unit, len(self._wins)
        least = max(self._turn.units(rules.least_bank(state)), 1)
        if state.final_round:
            behind = rival - state.card.total
            stakes = _Stakes(least, None, behind / unit)
            decided = max(behind // unit + 1, least)
        else:
            mine, theirs = (min(max(t // unit, 0), target - 1) for t in (state.card.total, rival))
            stakes = _Stakes(least, mine, theirs)
            decided = max(target - mine, least)
        moves = choices(state)
        gained = np.array([points // unit for _, points, _ in moves])
        far = self._turn.span(CUT_OFF_CHANCE)
        # The usual turn is swept once, from its start. One that runs on is swept from where it is.
        start, end = 0, decided
        if not gained.max() < decided <= target + far:
            start, end = (
                int(gained.min()),
                int(max(gained.max() + 1, min(decided, gained.max() + far))),
            )
        banks, rolls = self._rolls(stakes, start, end)
        return ranked(
            (move, banks[row] if isinstance(move, Bank) else rolls[row, dice - 1])
            for (move, _, dice), row in zip(moves, gained - start, strict=True)
        )

    def _sweep_turn(self, stakes: "_Stakes", start: int, end: int) -> tuple[Floats, Floats]:
        """Return the value of banking, and of rolling on, from `start` units in the turn."""
        gained = np.arange(start, end + self._margin + self._turn.longest)
        if stakes.mine is None:
            banks, lost = _result(gained - stakes.theirs), 0.0
        else:
            banks = self._banked(stakes.mine + gained, np.array(stakes.theirs))
            lost = 1 - self._wins[int(stakes.theirs), stakes.mine]
        banks = np.where(gained >= stakes.least, banks, -np.inf)
        return banks, self._turn.sweep(banks[:, None], np.array([lost]))[:, :, 0]


class _Stakes(NamedTuple):
    """What one turn is played for, in units. In a last turn `mine` is None, `theirs` the lead."""

    least: int
    mine: int | None
    theirs: float


def _least_bank_too_high() -> InvalidInput:
    return InvalidInput(
        "this duel cannot be solved precisely, because almost no turn reaches the least bank. "
        "Lower break_in or min_bank.",
        "unsupported",
    )


def _result(lead: ArrayLike) -> Floats:
    """Return 1 for a win, a half for a tie and 0 for a loss."""
    return np.asarray((np.sign(lead) + 1) / 2, float)
