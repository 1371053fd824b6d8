"""Moves as numbers, and positions as vectors."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dicekit.core.hold import every_hold
from dicekit.core.moves import Bank, Move, Roll, Score, Strike
from dicekit.core.ruleset import RuleSet
from dicekit.core.standard_play import require_standard_play
from dicekit.core.state import State
from dicekit.farkle.rules import PENALTY_RUN, Farkle
from dicekit.farkle.scoring import DICE
from dicekit.farkle.state import FarkleState
from dicekit.scorecard.rules import ScorecardRules

__all__ = ["Encoding", "Observation"]

Observation: TypeAlias = dict[str, NDArray[Any]]
"""What an agent sees: a vector under `"observation"`, and the `"action_mask"`."""

# A position is shares, from 0 to 1, followed by points, which have no bound of their own.
_Features: TypeAlias = tuple[list[float], list[float]]
_MOST_POINTS = 1000  # once scaled


class Encoding:
    """The actions and observations of one game."""

    def __init__(self, rules: RuleSet[Any], players: tuple[str, ...]) -> None:
        self.moves: tuple[Move, ...]
        self._features: Callable[[Any, list[int]], _Features]
        if isinstance(rules, Farkle):
            require_standard_play(rules, Farkle, "an environment")
            holds = every_hold(DICE)
            self.moves = (*map(Roll, holds), *map(Bank, holds[1:]))
            self._places, self._features = DICE, _farkle_features
        else:
            sheet = require_standard_play(rules, ScorecardRules, "an environment")
            rolls = map(Roll, every_hold(sheet.dice_count)[:-1])
            self.moves = (*rolls, *map(Score, sheet.names), *map(Strike, sheet.names))
            self._places, self._features = sheet.dice_count, _card_features
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._sizes = [len(part) for part in self._parts(rules.start(players), 0)]

    def action_space(self) -> spaces.Discrete[Any]:
        """Return a new space of the actions."""
        return spaces.Discrete(len(self.moves))

    def observation_space(self) -> spaces.Space[Any]:
        """Return a new space of the observations."""
        low = np.repeat(np.array([0, -_MOST_POINTS], np.float32), self._sizes)
        high = np.repeat(np.array([1, _MOST_POINTS], np.float32), self._sizes)
        mask = spaces.MultiBinary(len(self.moves))
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def observe(self, state: State, seat: int) -> Observation:
        """Return a position as one seat sees it, with its own card first."""
        shares, points = self._parts(state, seat)
        vector = np.array(shares + points, np.float32).clip(-_MOST_POINTS, _MOST_POINTS)
        mask = np.zeros(len(self.moves), np.int8)
        if seat == state.seat:
            mask[[self._actions[move] for move in state.rules.moves(state)]] = 1
        return {"observation": vector, "action_mask": mask}

    def _parts(self, state: State, seat: int) -> _Features:
        seats = [(seat + step) % len(state.players) for step in range(len(state.players))]
        shares, points = self._features(state, seats)
        return [*self._dice(state), *(each == state.seat for each in seats), *shares], points

    def _dice(self, state: State) -> Iterator[float]:
        faces = [*(state.dice or ()), *[0] * self._places][: self._places]
        return (face == side for face in faces for side in range(1, state.rules.sides + 1))


def _card_features(state: State, seats: list[int]) -> _Features:
    sheet = state.rules._sheet
    shares = [state.throw / sheet.rolls, state.throw == 1]
    for seat in seats:
        tally = state.cards[seat]._tally
        for boxes in tally.filled, tally.scored:
            shares += [boxes >> box & 1 for box in range(len(sheet.names))]
        for bonus, had in zip(sheet.bonuses, tally.progress, strict=True):
            shares += [max(had or 0, 0) / bonus.at_least, had is None]
    return shares, [state.cards[seat].total / 100 for seat in seats]


def _farkle_features(state: FarkleState, seats: list[int]) -> _Features:
    shares: list[float] = [state.final_round]
    for seat in seats:
        run = min(state.farkles[seat] / (PENALTY_RUN - 1), 1)
        shares += [run, state.broken_in[seat], seat == state.final_seat]
    points = [state.turn_points, *(state.cards[seat].total for seat in seats)]
    return shares, [each / 1000 for each in points]
