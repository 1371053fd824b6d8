"""The chance to win at Farkle for two players.

This is a two-player zero-sum stochastic game, solved by backward induction.
The table holds the mover's chance at the start of a turn, for each pair of totals. A bank raises
the sum of the totals, so the pairs are solved from the largest sum down. A farkle only swaps the
roles, which ties each pair to its mirror image: the two are solved together, by the secant method.
"""

import math
from typing import NamedTuple

import numpy as np

from dicekit.core.goal import ending_of
from dicekit.farkle.choices import choices
from dicekit.farkle.rules import Farkle
from dicekit.farkle.solver.duel_side import ERROR, Side, result_of
from dicekit.farkle.solver.spread import SweptTurn
from dicekit.farkle.solver.turn import CUT_OFF_CHANCE, fingerprint, seat_hand
from dicekit.farkle.state import FarkleState
from dicekit.solver.arrays import Floats, Ints, require_within_limits
from dicekit.solver.cache import cached_method, cached_table
from dicekit.solver.distribution import Distribution
from dicekit.solver.solution import Advice, DuelSolution
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import progress_bar

__all__ = ["FarkleDuel"]

_MAX_ROUNDS = 100
_SMOOTH = 1e-3  # a guess that misses by more is at an edge, which says nothing of the next
_LEAST_SLOPE_ERROR = 1e-3  # of a slope, however little it has changed


class _Stakes(NamedTuple):
    """What one turn is played for, in units. In a last turn `mine` is None, `theirs` the lead."""

    side: int
    least: int
    mine: int | None
    theirs: float
    lost: float  # the chance after a farkle


class FarkleDuel(DuelSolution[FarkleState]):
    """The mover's chance at the start of a turn, by (side, their own total, the other's).

    Totals are in units. There is one side if both seats have like dice, and else one for each.
    """

    _rules: Farkle

    def __init__(self, rules: Farkle, cache: bool, progress: bool | None) -> None:
        if rules.triple_farkle:
            raise InvalidInput(
                "solve_duel cannot count the triple-farkle penalty, which multiplies its states. "
                "Turn it off with triple_farkle=0.",
                "unsupported",
            )
        super().__init__(rules)
        self._side_count = sides = len({seat_hand(rules, 0), seat_hand(rules, 1)})
        turns = fingerprint(rules, 0), fingerprint(rules, 1)
        key = "duel", turns, rules.target, rules.final_round
        table = cached_table(key, lambda: self._solve(progress), cache)
        self._wins = table.reshape(sides, math.isqrt(len(table) // sides), -1)

    @property
    def expected(self) -> float:
        """The chance of the player who begins, when both play best."""
        return float(self._wins[0, 0, 0])

    @cached_property
    def _sides(self) -> list[Side]:
        sides = [Side(self._rules, seat) for seat in range(self._side_count)]
        for side, other in zip(sides, sides[::-1], strict=True):
            side.other = other
        return sides

    def _solve(self, progress: bool | None) -> Floats:
        sides, title = self._sides, f"the duel at {self._rules.title}"
        if all(min(side.turn.risk) > 1 - ERROR for side in sides):
            raise InvalidInput(
                f"nobody's dice can score in {self._rules!r}, so the game never ends. Give a seat "
                "other dice.",
                "never_ends",
            )
        size = sides[0].target
        for side in sides:
            rows = size + int(side.least(0)) + side.margin + side.turn.longest
            require_within_limits(
                title,
                size * (32 * size + 32 * rows * len(side.turn.risk) + 16 * side.turn.work),
                size * rows * (size * side.turn.work + 200_000),
                "Lower the target, or make the scores multiples of a larger number.",
            )
            if side.least(0) > side.simple_turn.span(ERROR):
                raise _least_bank_too_high()
        self._wins = np.zeros((len(sides), size, size))
        # How much the mover's chance depends on that after a farkle, by side and total.
        slopes = np.full((len(sides), size), 0.3)
        misses = np.zeros_like(slopes)  # of the last guess, which the next will miss by too
        with progress_bar(progress, f"Solving {title}") as advance:
            for both in reversed(range(2 * size - 1)):
                mine = np.arange(max(0, both - size + 1), min(size, both + 1))
                guess = self._guess(mine, mine[::-1])
                better = (guess + misses[:, mine]).clip(0, 1)
                wins, slopes[:, mine] = self._solve_pairs(mine, better, slopes[:, mine])
                self._wins[:, mine, both - mine] = wins
                misses[:, mine] = (wins - guess) * (np.abs(wins - guess) < _SMOOTH)
                advance(len(mine) / size**2)
        return self._wins

    def _solve_pairs(self, mine: Ints, wins: Floats, slopes: Floats) -> tuple[Floats, Floats]:
        """Solve all pairs of one sum, by (side, pair). Flipped, each array is the opponent's."""
        theirs = mine[::-1]
        lost, turn = np.full(wins.shape, np.nan), np.zeros(wins.shape)
        busy = np.ones(wins.shape, bool)
        for number in range(_MAX_ROUNDS):
            new_lost, new_turn = np.where(busy, 1 - np.flip(wins), lost), turn.copy()
            for side, own in enumerate(busy):
                if own.any():
                    stakes = mine[own], theirs[own], new_lost[side, own]
                    new_turn[side, own] = self._turns(side, *stakes)
            moved, old_slopes = new_lost - lost, slopes.copy()
            np.divide(new_turn - turn, moved, out=slopes, where=np.abs(moved) > 1e-11)
            lost, turn, slopes = new_lost, new_turn, slopes.clip(0, 1 - 1e-9)
            # Each turn's value, as a straight line in the other's: wins = alone - slope * theirs.
            alone = turn + slopes * (1 - lost)
            crossing = (alone - slopes * np.flip(alone)) / (1 - slopes * np.flip(slopes))
            step = crossing.clip(0, 1) - wins
            wins += step if number < 10 else step / 2  # halved, should it go round in circles
            # What a step leaves is its size times the slope's error, which is less than its change.
            slope_error = np.abs(slopes - old_slopes).clip(_LEAST_SLOPE_ERROR) if number else 1
            left = np.abs(step) * slope_error
            busy = np.maximum(left, np.flip(left)) > ERROR
            if not busy.any():
                return wins, slopes
        raise _least_bank_too_high()

    def _turns(self, index: int, mine: Ints, theirs: Ints, lost: Floats) -> Floats:
        """Return the chance at the start of each of some turns, given that after a farkle."""
        side, low = self._sides[index], int(mine[0])
        least = side.least(mine)
        beyond = max(int((mine + least).max()) - side.target, 0)
        totals = np.arange(low, side.last_total(theirs, lost) + beyond + side.turn.longest)[:, None]
        banked = side.banked(totals, theirs, self._wins[-1 - index])
        return side.turn_starts(np.where(totals >= mine + least, banked, -np.inf), lost, mine)

    def _guess(self, mine: Ints, theirs: Ints) -> Floats:
        """Carry the slope of the solved neighbours on, for a close first guess."""
        wins, last = self._wins, self._wins.shape[1] - 1
        up, right = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
        inner = wins[:, up, theirs] + wins[:, mine, right] - wins[:, up, right]
        return np.where((mine < last) & (theirs < last), inner, wins[:, up, right]).clip(0, 1)

    def _value_for(self, state: FarkleState, seat: int) -> float:
        if state.over:
            return ending_of(state).share(seat)
        chance = self._advise(state)[0].expected
        return chance if seat == state.seat else 1 - chance

    def _advise(self, state: FarkleState) -> list[Advice]:
        return self.advise_against(state, state.seat, state.cards[1 - state.seat].total)

    def advise_against(self, state: FarkleState, seat: int, rival: int) -> list[Advice]:
        """Advise a mover who has the dice of `seat`, against a rival's total.

        The position may be from other rules: a penalty at stake in this turn is weighed. A total
        off the table counts as the nearest on it.
        """
        return self._swept_turn(state, seat, rival).advice(state)

    def _distribution(self, state: FarkleState) -> Distribution:
        if state.over:
            return Distribution({0: 1})
        swept = self._swept_turn(state, state.seat, state.cards[1 - state.seat].total)
        return swept.end(state).distribution(0)

    def _swept_turn(self, state: FarkleState, seat: int, rival: int) -> SweptTurn:
        stakes, decided = self._stakes(state, seat, rival)
        turn, moves = self._sides[stakes.side].turn, choices(state)
        gained = [points // turn.unit for _, points, _ in moves]
        far = self._sides[stakes.side].simple_turn.span(CUT_OFF_CHANCE)
        # The usual turn is swept once, from its start. One that runs on is swept from where it is.
        if max(gained) < decided <= self._wins.shape[1] + far:
            return self._swept(stakes, 0, decided)
        end = max(max(gained) + 1, min(decided, max(gained) + far))
        return self._swept(stakes, min(gained), end)

    def _stakes(self, state: FarkleState, seat: int, rival: int) -> tuple[_Stakes, int]:
        """Return what the turn is played for, and the gain from which a bank ends the game."""
        side, total = min(seat, len(self._sides) - 1), state.card.total
        turn, target = self._sides[side].turn, self._wins.shape[1]
        least = max(turn.units(state.rules.least_bank(state)), 1)
        if state.final_round:
            behind = rival - total
            decided = max(behind // turn.unit + 1, least)
            return _Stakes(side, least, None, behind / turn.unit, 0), decided
        mine, theirs = (min(max(each // turn.unit, 0), target - 1) for each in (total, rival))
        # Below 0 the table ends, so what a penalty takes beyond that is given to the rival.
        after = mine - round(state.rules.penalty(state) / turn.unit)
        ahead = min(theirs - min(after, 0), target - 1)
        lost = 1 - float(self._wins[-1 - side, ahead, max(after, 0)])
        return _Stakes(side, least, mine, theirs, lost), max(target - mine, least)

    @cached_method(512)
    def _swept(self, stakes: _Stakes, start: int, end: int) -> SweptTurn:
        """Return the values of a turn from `start` units on."""
        side = self._sides[stakes.side]
        if stakes.mine is None:
            beyond = side.margin if side.turn.must_roll_again else 0
            gained = np.arange(start, end + beyond + side.turn.longest)
            banks = result_of(gained - stakes.theirs)
        else:
            theirs = np.array([stakes.theirs], np.intp)
            beyond = side.last_total(theirs, np.array([stakes.lost])) - side.target
            gained = np.arange(start, end + beyond + side.turn.longest)
            banks = side.banked(stakes.mine + gained, theirs, self._wins[-1 - stakes.side])
        banks = np.where(gained >= stakes.least, banks, -np.inf)
        return SweptTurn.of(side.turn, start, banks, stakes.lost, tie=0)


def _least_bank_too_high() -> InvalidInput:
    return InvalidInput(
        "this duel cannot be solved precisely, because almost no turn reaches the least bank. "
        "Lower break_in or min_bank.",
        "unsupported",
    )
