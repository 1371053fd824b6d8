"""What the two general methods share: the values that a network gives for a position.

The network is asked from the seat that is to move. It gives each side's chance to win, and that of
nobody; the points that each seat has yet to gain; and payoffs, where the rules have their own.
Choices go by the one of these that is the goal. The others only help it to learn.
"""

import abc
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.state import State
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.inputs import Inputs
from dicekit.solver.learning.method import Episode, Method
from dicekit.solver.learning.network import Network, Singles
from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_MOVES

__all__ = ["ValueMethod", "first_best"]

_HELP = 0.3  # the weight of an output that is not the goal


class ValueMethod(Method):
    """The base of the general methods. Its values are by absolute seat, with final totals."""

    players: int

    def __init__(self, rules: RuleSet[Any], players: int, details: dict[str, Any]) -> None:
        self._rules, self.players, self.details = rules, players, details
        self._referee, self._inputs = referee_for(rules), Inputs(rules, details)
        self._goal = goal = self._referee.traits.goal
        sides, seats = goal.side_count(players), np.arange(players)
        self.is_for_the_win = self._referee.traits.is_for_the_win(players)
        self.sign = 1 if self.is_for_the_win or goal.has_own_payoffs else goal.sign
        self.classes, self.linear, self._has_ended = sides + 1, self._inputs.linear, False
        self._totals = slice(self.classes, self.classes + players)
        # The output that each seat goes by.
        self._wanted = seats % sides if self.is_for_the_win else self.classes + seats
        self._wanted += players * goal.has_own_payoffs
        count = self.classes + players * (1 + goal.has_own_payoffs)
        weights = np.full(count, _HELP / players)
        weights[: self.classes] = 1 if self.is_for_the_win else _HELP
        weights[self._wanted] = 1
        self.weights = weights.tolist()
        # For each seat to move, where each output by absolute seat is among the network's.
        starts = range(self.classes, count, players)
        self._to_absolute = np.array(
            [
                [*(np.arange(sides) - seat) % sides, sides]
                + [start + (each - seat) % players for start in starts for each in seats]
                for seat in seats
            ]
        )
        self._to_relative = self._to_absolute.argsort(axis=1)

    def numbers_of(self, state: State) -> Sequence[float]:
        return list(map(float, self._inputs([state], [None])[0]))

    def by_seat(self, network: Network, state: State) -> list[float]:
        values = self._final(state) if state.over else self._values(network, state)
        return list(map(float, values[self._wanted]))

    def win_chances(self, network: Network, state: State) -> list[float]:
        values = self._values(network, state)
        return [float(values[self._goal.side(seat)]) for seat in range(self.players)]

    @abc.abstractmethod
    def _values(self, network: Network, state: State) -> Singles:
        """Return the outputs for an unfinished game."""

    def _absolute(self, outputs: Singles, states: Sequence[State]) -> Singles:
        """Convert what the network gave for some positions. A finished game's values are exact."""
        outputs = np.take_along_axis(outputs, self._to_absolute[[s.seat for s in states]], axis=1)
        if self.details.get("always_won"):
            outputs[:, self.classes - 1] = 0
            outputs[:, : self.classes] /= outputs[:, : self.classes].sum(axis=1, keepdims=True)
        outputs[:, self._totals] += [[card.total for card in state.cards] for state in states]
        for number, state in enumerate(states):
            if state.over:
                outputs[number] = self._final(state)
        return outputs

    def _relative(self, values: Singles, states: Sequence[State]) -> Singles:
        """Convert values into what the network should give for some positions."""
        values = values.copy()
        values[:, self._totals] -= [[card.total for card in state.cards] for state in states]
        return np.take_along_axis(values, self._to_relative[[s.seat for s in states]], axis=1)

    def _final(self, state: State) -> Singles:
        ending, chances = self._goal.ending(state), [0.0] * self.classes
        for seat in ending.winners:
            chances[self._goal.side(seat)] = ending.share(seat)
        chances[-1] = not ending.winners
        return np.array([*chances, *ending.totals, *ending.own_payoffs], np.float32)

    def _opening(self, rng: random.Random) -> State:
        openings = (self._referee.opening(self.players, rng) for _ in range(MAX_MOVES))
        if (state := next((each for each in openings if not each.over), None)) is None:
            raise InvalidInput(f"{self._rules.title} is over before any move.", "unsupported")
        return self._with_mover(state, 0, rng)

    def _with_mover(self, state: State, length: int, rng: random.Random) -> State:
        """Let anyone answer first, and give up a game that has had too many steps."""
        self._has_ended |= state.over
        if length >= MAX_MOVES and not state.over:
            if not self._has_ended:
                raise InvalidInput(
                    f"no game of {self._rules.title} came to an end within {MAX_MOVES:,} moves, so "
                    "there is nothing to learn from. Let the rules end it sooner.",
                    "never_ends",
                )
            state = state.finish([])
        seats = seats_to_move(state)
        return as_mover(state, rng.choice(seats)) if len(seats) > 1 else state

    def _episode(self, inputs: Singles, targets: Singles, end: State) -> Episode:
        if not end.over:
            return Episode(inputs, targets, None)
        self.details["always_won"] = self.details.get("always_won", False) and bool(end.winners)
        return Episode(inputs, targets, float(self._final(end)[self._wanted[0]]))


def first_best(values: Any, counts: Any) -> Any:
    """Return the index of the highest value in each of some stretches with these lengths."""
    starts = counts.cumsum() - counts
    is_best = values >= np.maximum.reduceat(values, starts).repeat(counts)
    return np.minimum.reduceat(np.where(is_best, np.arange(len(values)), len(values)), starts)
