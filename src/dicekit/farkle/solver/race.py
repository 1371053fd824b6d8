"""Each player's chance in a whole game of Farkle, when nobody's play depends on the totals.

Each player's total then goes its own way, as a Markov chain over (the run of farkles, whether
broken in, the total). The chains are advanced a turn at a time, in the order of play, and at each
turn the chance that it is the first to reach the target is settled.
"""

import functools
import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dicekit.farkle.rules import PENALTY_RUN
from dicekit.farkle.solver.spread import TurnEnd
from dicekit.farkle.solver.turn import seat_hand
from dicekit.farkle.state import FarkleState
from dicekit.solver.arrays import Floats, Longs
from dicekit.solver.cache import cached_method
from dicekit.solver.distribution import win_shares
from dicekit.support.errors import InvalidInput

__all__ = ["race_chances"]

_NEGLIGIBLE = 1e-13  # a chance that the game is still going on
_MAX_TURNS, _MAX_TOTALS = 20_000, 200_000
_MAX_STEPS = 10**11  # of all turns together; a step is one product in a convolution
_TRIAL_SHARE = 0.05  # of the limits, after which the pace so far must promise an end within them
_STEPS_PER_SHARE = 40  # for each total and each pair of players, when a turn is settled


class _Chain(NamedTuple):
    """Where a player may be: by (run, broken in), the chances of the totals from `lowest` on."""

    lowest: int  # in units
    chances: dict[tuple[int, bool], Floats]

    def totals(self, start: float = -math.inf) -> tuple[Longs, Floats]:
        chances = functools.reduce(np.add, self.chances.values())
        totals = self.lowest + np.arange(len(chances), dtype=np.int64)
        return totals[totals >= start], chances[totals >= start]

    def below(self, target: int) -> "_Chain":
        totals, chances = self.totals()
        tails = np.minimum(np.cumsum(chances), np.cumsum(chances[::-1])[::-1])
        kept = np.flatnonzero((totals < target) & (tails > _NEGLIGIBLE**1.5))
        own = slice(kept[0], kept[-1] + 1) if len(kept) else slice(0, 0)
        parts = {key: each[own] if len(kept) else np.zeros(1) for key, each in self.chances.items()}
        return _Chain(self.lowest + own.start, parts)


def race_chances(state: FarkleState, turn_end: Callable[[FarkleState], TurnEnd]) -> list[float]:
    """Return each seat's share of the win, given how a turn ends from any position."""
    rules, seats = state.rules, len(state.players)
    order = [s % seats for s in range(state.seat, state.seat + seats)]
    order = [seat for seat in order if state.players[seat] not in state.left]
    shares = [float(order == [seat]) for seat in range(seats)]
    if len(order) == 1:
        return shares
    race = _Race(state, turn_end)
    now = {seat: race.start(seat) for seat in order}
    ahead = {seat: race.after_turn(seat, now[seat], seat == state.seat) for seat in order}

    def settle(finals: dict[int, tuple[Longs, Floats]]) -> None:
        for seat, share in zip(finals, win_shares(list(finals.values())), strict=True):
            shares[seat] += share

    if (first := state.final_seat) is not None:
        has_turn = {seat: (seat - first) % seats >= (state.seat - first) % seats for seat in order}
        settle({seat: (ahead if has_turn[seat] else now)[seat].totals() for seat in order})
        return shares
    target, last = -(-rules.target // race.unit), ahead if rules.final_round else now
    stuck = (race.chance_to_stay(seat, ahead[seat].below(target)) for seat in order)
    if math.prod(stuck) > _NEGLIGIBLE:
        raise _too_long(state)
    finals, going_on = {seat: last[seat].totals() for seat in order}, dict.fromkeys(order, 1.0)
    for turn, seat in enumerate(itertools.islice(itertools.cycle(order), _MAX_TURNS)):
        reaching = ahead[seat].totals(target)
        if reaching[1].sum() > _NEGLIGIBLE / _MAX_TURNS:
            race.steps += _STEPS_PER_SHARE * len(order) ** 2 * len(reaching[1])
            settle({**finals, seat: reaching})
        now[seat] = ahead[seat].below(target)
        going_on[seat] = now[seat].totals()[1].sum()
        if (chance := math.prod(going_on.values())) < _NEGLIGIBLE:
            return shares
        # A turn's steps grow with the spread of the totals, which grows as the root of `turn`.
        spent = max(turn / _MAX_TURNS, (race.steps / _MAX_STEPS) ** (2 / 3))
        if spent > max(_TRIAL_SHARE, math.log(chance, _NEGLIGIBLE)) and all(
            spent > race.share_of_the_way(each, now[each], target) for each in order
        ):
            break
        ahead[seat] = race.after_turn(seat, now[seat])
        finals[seat] = last[seat].totals()
    raise _too_long(state)


def _too_long(state: FarkleState) -> InvalidInput:
    return InvalidInput(
        f"{state.rules!r} goes on too long to be followed to its end: the limits are "
        f"{_MAX_TURNS:,} turns, {_MAX_TOTALS:,} possible totals for a player, and {_MAX_STEPS:,} "
        "steps. dicekit.simulation.simulate can estimate the chances.",
        "too_large",
    )


class _Race:
    def __init__(self, state: FarkleState, turn_end: Callable[[FarkleState], TurnEnd]) -> None:
        self._state, self._turn_end, self.steps = state, turn_end, 0
        scores = [each.points for each in state.rules.combinations]
        totals = (card.total for card in state.cards)
        extras = state.rules.no_score, state.rules.triple_farkle, state.turn_points
        self.unit = math.gcd(*scores, *totals, *extras) or 1
        self._hands = [seat_hand(state.rules, seat) for seat in range(len(state.players))]

    def start(self, seat: int) -> _Chain:
        state = self._state
        key = min(state.farkles[seat], PENALTY_RUN - 1), state.broken_in[seat]
        return _Chain(state.cards[seat].total // self.unit, {key: np.ones(1)})

    def share_of_the_way(self, seat: int, chain: _Chain, target: int) -> float:
        """Return the mean share of its way to the target that a seat has covered."""
        first, (totals, chances) = self.start(seat).lowest, chain.totals()
        return float(np.average(totals, weights=chances) - first) / max(target - first, 1)

    def chance_to_stay(self, seat: int, chain: _Chain) -> float:
        """Estimate the chance that a seat banks nothing in all the turns that are followed."""
        turns = _MAX_TURNS / len(self._state.playing)
        farkles = {key: self._turn_end(self._opening(seat, *key)).farkle for key in chain.chances}
        return float(sum(each.sum() * farkles[key] ** turns for key, each in chain.chances.items()))

    def after_turn(self, seat: int, chain: _Chain, is_under_way: bool = False) -> _Chain:
        parts = []
        for (run, broken_in), chances in chain.chances.items():
            state = self._state if is_under_way else self._opening(seat, run, broken_in)
            end, penalty = self._turn_end(state), state.rules.penalty(state)
            most = int(end.points.max(initial=0)) // self.unit
            self.steps += len(chances) * most
            if self.steps > _MAX_STEPS or len(chances) + most + penalty // self.unit > _MAX_TOTALS:
                raise _too_long(state)
            banks = np.bincount((end.points // self.unit).astype(np.intp), end.chances, minlength=1)
            run_after = 0 if penalty else min(run + 1, PENALTY_RUN - 1)
            parts.append(((0, True), 0, np.convolve(chances, banks)))
            parts.append(((run_after, broken_in), -penalty // self.unit, chances * end.farkle))
        lowest = min(shift for _, shift, _ in parts)
        width = max(shift + len(each) for _, shift, each in parts) - lowest
        after = {key: np.zeros(width) for key, _, _ in parts}
        for key, shift, each in parts:
            after[key][shift - lowest :][: len(each)] += each
        return _Chain(chain.lowest + lowest, after)

    @cached_method(None)
    def _opening(self, seat: int, run: int, broken_in: bool) -> FarkleState:
        seat, seats = self._hands.index(self._hands[seat]), len(self._hands)  # like dice share
        fresh = self._state.rules.start(self._state.players)  # the same all game, for the cache
        return fresh.replace(seat=seat, farkles=(run,) * seats, broken_in=(broken_in,) * seats)
