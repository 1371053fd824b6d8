"""One player's side of a Farkle duel: their turn, their last turn, and how far a turn must go."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from dicekit.farkle.rules import Farkle, least_bank_for
from dicekit.farkle.solver.turn import CUT_OFF_CHANCE, TurnModel
from dicekit.solver.arrays import Floats, Ints
from dicekit.support.caching import cached_property

__all__ = ["ERROR", "Side", "result_of"]

_BAND = 32  # totals

ERROR = 1e-8
"""What the cut-off may change in one turn's chance."""


def result_of(lead: ArrayLike) -> Floats:
    """Return 1 for a win, a half for a tie and 0 for a loss."""
    return np.asarray((np.sign(lead) + 1) / 2, float)


class Side:
    """A seat's dice in a duel. All points are in units. `other` is set once both sides exist."""

    other: "Side"

    def __init__(self, rules: Farkle, seat: int) -> None:
        self._rules = rules
        self.turn = TurnModel(rules, seat, every_keep=rules.final_round)
        # Past the target, and in a last turn, more points never hurt: far fewer keeps count.
        self.simple_turn = TurnModel(rules, seat) if rules.final_round else self.turn
        self.target = self.turn.units(rules.target)
        self._leasts = [max(self.turn.units(least_bank_for(rules, b)), 1) for b in (False, True)]

    def least(self, totals: ArrayLike) -> Ints:
        """Return the least bank by total. Without the penalty, only a 0 has yet to break in."""
        return np.where(np.equal(totals, 0), self._leasts[0], self._leasts[1])

    @cached_property
    def margin(self) -> int:
        """How far past the target a turn is followed at most."""
        if self._rules.must_roll_again:
            return self.simple_turn.span(ERROR)
        # To matter, the cut-off must be reached, and then the lead must be caught up as well.
        spans = (side.simple_turn.span(ERROR**0.5) for side in (self, self.other))
        return max(spans) if self._rules.final_round else 0

    @cached_property
    def last_turn(self) -> Floats:
        """The chance in one turn to bank at least each count of units, and to beat each lead."""
        turn = self.simple_turn
        far = turn.span(CUT_OFF_CHANCE)
        beyond = self.margin if self._rules.must_roll_again else 0
        ahead = np.arange(far + beyond + turn.longest + 1) - far
        banks = np.stack([ahead >= 0, result_of(ahead)], axis=1)
        return turn.sweep(banks, np.zeros(2))[far::-1, -1].T

    def banked(self, totals: Ints, theirs: Ints, their_wins: Floats) -> Floats:
        """Return the chance after a bank that makes these totals, given the other's table."""
        going_on = 1 - their_wins[theirs, np.minimum(totals, self.target - 1)]
        if not self._rules.final_round:
            return np.where(totals < self.target, going_on, 1.0)
        reach, beat = self.other.last_turn
        lead, least = totals - theirs, self.least(theirs)
        caught = beat.take(lead, mode="clip")
        caught = np.where(lead < least, reach.take(least, mode="clip"), caught)
        return np.where(totals < self.target, going_on, 1 - caught)

    def last_total(self, theirs: Ints, lost: Floats) -> int:
        """Return a total past the target from which all these turns bank, or as good as.

        `lost` is each turn's chance after a farkle.
        """
        if self._rules.must_roll_again or not self._rules.final_round:
            return self.target + self.margin
        leads = np.maximum(self._safe_farkles.searchsorted(lost), self.least(0))
        return int(np.clip((theirs + leads).max(), self.target, self.target + self.margin))

    @cached_property
    def _safe_farkles(self) -> Floats:
        """By lead, the most that a farkle may leave for a bank to be best, there and above.

        Past the target a bank's value depends on the lead alone. Where it beats one more throw at
        every higher lead too, it beats any number of throws.
        """
        turn, beat = self.simple_turn, self.other.last_turn[1]
        leads = int((beat > ERROR).sum())
        banks = 1 - beat.take(np.arange(leads + turn.longest + 1), mode="clip")
        ahead = np.repeat(banks[:, None], len(turn.risk), axis=1)
        gaps = np.array([banks[n] - turn.one_throw(ahead[n:]) for n in range(leads)])
        most = (gaps.reshape(leads, len(turn.risk)) / np.maximum(turn.risk, 1e-300)).min(axis=1)
        return np.minimum.accumulate(most[::-1])[::-1]

    def turn_starts(self, banks: Floats, lost: Floats, mine: Ints) -> Floats:
        """Return the chance at the start of some turns, whose totals `mine` rise.

        `banks` is by (total from the first of those on, turn). The totals are swept in bands, from
        the highest, and each band leaves out the turns that start above it.
        """
        longest, starts = self.turn.longest, mine - mine[0]
        top = len(banks) - longest
        past_target = min(self.target - int(mine[0]), top)
        edges = sorted({top, past_target, *range(0, past_target - _BAND // 2, _BAND), 0})
        values, rolls = np.empty(len(mine)), np.empty((0, len(self.turn.risk), len(mine)))
        for low, high in reversed(list(itertools.pairwise(edges))):
            turn = self.simple_turn if low >= past_target else self.turn
            some = int(starts.searchsorted(high))
            beyond = rolls[:longest, :, :some]
            band = turn.sweep(banks[low : high + longest, :some], lost[:some], beyond)
            rolls = np.concatenate([band, beyond])
            own = np.arange(starts.searchsorted(low), some)
            values[own] = band[starts[own] - low, -1, own]
        return values
