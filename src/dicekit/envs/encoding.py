"""Moves as numbers, and positions as vectors."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dicekit.core.moves import Move
from dicekit.core.state import State

__all__ = ["Encoding", "Features", "Layout", "Observation"]

Observation: TypeAlias = dict[str, NDArray[Any]]
"""What an agent sees: a vector under `"observation"`, and the `"action_mask"`."""

Features: TypeAlias = tuple[list[float], list[float]]
"""A position as numbers: shares, from 0 to 1, and then points, which have no bound of their own."""

_MOST_POINTS = 1000  # once scaled


class Layout(NamedTuple):
    """What a family says about its environments."""

    moves: tuple[Move, ...]  # every move there can be
    dice_count: int
    features: Callable[[Any, list[int]], Features]  # of a state, with the seats in this order


class Encoding:
    """The actions and observations of one game."""

    def __init__(self, layout: Layout, start: State) -> None:
        self.moves, self._places, self._features = layout
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._sizes = [len(part) for part in self._parts(start, 0)]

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

    def _parts(self, state: State, seat: int) -> Features:
        seats = [(seat + step) % len(state.players) for step in range(len(state.players))]
        shares, points = self._features(state, seats)
        return [*self._dice(state), *(each == state.seat for each in seats), *shares], points

    def _dice(self, state: State) -> Iterator[float]:
        faces = [*(state.dice or ()), *[0] * self._places][: self._places]
        return (face == side for face in faces for side in range(1, state.rules.sides + 1))
