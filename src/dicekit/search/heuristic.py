"""A rough value of a position, for a search that cannot afford to play games to their end.

It is fitted once to some random games. It weighs each number of a position by how well that told
the winners from the losers, late in those games.
"""

import functools
import math
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from dicekit.core.state import State
from dicekit.rules.features.default import Features, as_numbers, shapes_of_fields
from dicekit.rules.features.sampling import Sample
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet
from dicekit.support.caching import cached_on_instance

__all__ = ["STEP_WORK", "heuristic_for"]

STEP_WORK = 10  # of applying a move, where listing one counts 1
_GAMES, _WORK, _LONGEST_GAME = 40, 400_000, 2000
_LATE_SHARES = (0.7, 0.8, 0.9, 0.97)  # of a game, at which its positions are looked at
_SIGNIFICANT = 3.0  # standard errors


class _Heuristic:
    def __init__(self, rules: RuleSet[Any], players: int) -> None:
        self._rules, self._traits = rules, referee_for(rules).traits
        sample, games, work = Sample([], []), list[list[State]]([[]]), 0
        for state, moves in referee_for(rules).random_play(
            players, random.Random(0), _LONGEST_GAME
        ):
            sample.states.append(state)
            sample.moves.append(tuple(moves))
            games[-1].append(state)
            work += STEP_WORK + len(moves)
            if state.over or len(games[-1]) == _LONGEST_GAME:
                if len(games) == _GAMES or work > _WORK:
                    break
                games.append([])
        self._is_for_points = players == 1 and not self._traits.is_for_the_win(1)
        self._is_for_points &= not self._traits.goal.has_own_payoffs
        self._to_come = _gains_to_come(games)
        self._features = Features(shapes_of_fields(rules, sample, brief=True))
        ends = [game[-1] if game[-1].over else game[-1].finish() for game in games]
        payoffs = [payoff for end in ends for payoff in self._traits.payoffs(end)]
        self._low, self._high = min(0, *payoffs), max(1, *payoffs)
        rows = [row for game in games for row in self._late_numbers(game)]
        self._weights = _weights(rows, payoffs, len(games))
        scores = [self._score(row) for row in rows]
        self._centre, self._spread = statistics.fmean(scores), statistics.pstdev(scores) or 1

    def _numbers(self, state: State, seat: int) -> list[Any]:
        if self._traits.has_own_features:
            return list(self._rules.features_for(state, seat))
        numbers: list[Any] = []
        self._features.write(state, seat, numbers)
        return numbers

    def _late_numbers(self, game: list[State]) -> list[list[float]]:
        """Return each seat's mean numbers, late in a game."""
        states = [game[int(share * (len(game) - 1))] for share in _LATE_SHARES]
        by_seat = (
            [as_numbers(self._numbers(s, seat)) for s in states]
            for seat in range(len(game[0].players))
        )
        return [list(map(statistics.fmean, zip(*rows, strict=True))) for rows in by_seat]

    def _score(self, numbers: Sequence[Any]) -> float:
        return float(sum(weight * (numbers[at] or 0) for at, weight in self._weights))

    def __call__(self, state: State) -> Sequence[float]:
        if self._is_for_points:
            return [self._traits.goal.sign * (state.card.total + self._to_come.get(state.turn, 0))]
        scores = (self._score(self._numbers(state, seat)) for seat in range(len(state.players)))
        # It stays between the payoffs, so that a game that is won counts for more.
        shares = (math.atan((score - self._centre) / self._spread) / math.pi for score in scores)
        return [self._low + (self._high - self._low) * (0.5 + share) for share in shares]


def _gains_to_come(games: list[list[State]]) -> dict[int, float]:
    """Return, for each turn, the mean points that the first seat gained from then on."""
    gains = defaultdict(list)
    for game in games:
        for turn, state in {state.turn: state for state in reversed(game)}.items():
            gains[turn].append(game[-1].cards[0].total - state.cards[0].total)
    return {turn: statistics.fmean(own) for turn, own in gains.items()}


def _weights(rows: list[list[float]], payoffs: list[float], games: int) -> list[tuple[int, float]]:
    """Return the index and the weight of each number that clearly goes with the payoff."""
    found = [
        (at, statistics.correlation(column, payoffs), statistics.pstdev(column))
        for at, column in enumerate(zip(*rows, strict=True))
        if len(set(column)) > 1 and len(set(payoffs)) > 1
    ]
    best = max((abs(correlation) for _, correlation, _ in found), default=0)
    least = min(_SIGNIFICANT / math.sqrt(games), 0.8 * best)
    return [(at, r**3 / spread) for at, r, spread in found if abs(r) >= least]


@cached_on_instance
def _by_players(rules: RuleSet[Any]) -> Callable[[int], _Heuristic]:
    return functools.cache(functools.partial(_Heuristic, rules))


def heuristic_for(state: State) -> Callable[[State], Sequence[float]]:
    """Return what gives each seat's rough payoff in an unfinished game like this one."""
    return _by_players(state.rules)(len(state.players))
