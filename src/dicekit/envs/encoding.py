"""Moves as numbers, and positions as vectors."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.features.sampling import sampled_moves
from dicekit.rules.referee import referee_for, traits_of
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import items_of, require_instance
from dicekit.support.wording import quoted

__all__ = ["Encoding", "Features", "Layout", "Observation", "Observe"]

Observation: TypeAlias = dict[str, NDArray[Any]]
"""What an agent sees: a vector under `"observation"`, and the `"action_mask"`."""

Features: TypeAlias = tuple[list[float], list[float]]
"""A position as numbers: shares, from 0 to 1, and then points, which have no bound of their own."""

Observe: TypeAlias = Callable[[Any, int], Iterable[float]]
"""Takes a state and a seat, and returns the numbers that the seat's agent sees."""

_MOST_POINTS = 1000  # once scaled
_MOST_ACTIONS = 1_000_000
_MOST_OBSERVED = 1e9  # of a user's own numbers


class Layout(NamedTuple):
    """What a family says about its environments."""

    moves: tuple[Move, ...]  # every move there can be
    dice_count: int
    features: Callable[[Any, list[int]], Features]  # of a state, with the seats in this order


class Encoding:
    """The actions and observations of one game."""

    def __init__(
        self,
        layout: Layout | None,
        start: State,
        moves: Iterable[Move] | None,
        observe: Observe | None,
    ) -> None:
        rules = start.rules
        has_own = traits_of(rules).has_own_features
        if observe is None and (layout is None or has_own):
            observe = rules.features_for
        if layout is None and moves is None:
            moves = sampled_moves(rules, len(start.players))
        require_instance(observe, Callable | None, "observe= must be a function")
        self.moves = layout.moves if layout and moves is None else _read_moves(moves)
        self._layout, self._observe = layout, observe
        start = referee_for(start.rules).seen_by(start, start.players[0])
        self._actions = {move: action for action, move in enumerate(self.moves)}
        if observe is None:
            sizes = [len(part) for part in self._parts(start, 0)]
            self._low = np.repeat(np.array([0, -_MOST_POINTS], np.float32), sizes)
            self._high = np.repeat(np.array([1, _MOST_POINTS], np.float32), sizes)
        else:
            self._high = np.full(len(self._vector(start, 0)), _MOST_OBSERVED, np.float32)
            self._low = -self._high

    def action_space(self) -> spaces.Discrete[Any]:
        """Return a new space of the actions."""
        return spaces.Discrete(len(self.moves))

    def observation_space(self) -> spaces.Space[Any]:
        """Return a new space of the observations."""
        vector, mask = spaces.Box(self._low, self._high), spaces.MultiBinary(len(self.moves))
        return spaces.Dict({"observation": vector, "action_mask": mask})

    def observe(self, state: State, seat: int) -> Observation:
        """Return a position as one seat sees it."""
        state = referee_for(state.rules).seen_by(state, state.players[seat])
        vector, mask = self._vector(state, seat), np.zeros(len(self.moves), np.int8)
        if len(vector) != len(self._high):
            raise InvalidInput(
                f"features_for or observe= gave {len(self._high)} numbers at the start, and now "
                f"{len(vector)}. It must always give as many.",
                "bad_argument",
            )
        if seat == state.seat and not state.over:
            mask[[self._action(move) for move in referee_for(state.rules).playable(state)]] = 1
        return {"observation": vector.clip(self._low, self._high), "action_mask": mask}

    def _action(self, move: Move) -> int:
        if move not in self._actions:
            raise InvalidInput(
                f"{move!r} is legal, but no action: random play missed it, or moves= did. "
                "Pass every move there can be as moves=.",
                "bad_argument",
            )
        return self._actions[move]

    def _vector(self, state: State, seat: int) -> NDArray[np.float32]:
        if self._observe is None:
            shares, points = self._parts(state, seat)
            return np.array(shares + points, np.float32)
        numbers = self._observe(state, seat)
        with contextlib.suppress(TypeError, ValueError):
            vector = np.array(list(numbers), np.float32).ravel()
            if len(vector) and not np.isnan(vector).any():
                return vector
        raise InvalidInput(
            f"observe= must return a list of numbers, not {quoted(numbers)}.", "bad_argument"
        )

    def _parts(self, state: State, seat: int) -> Features:
        assert self._layout is not None
        seats = [(seat + step) % len(state.players) for step in range(len(state.players))]
        shares, points = self._layout.features(state, seats)
        dice = _one_hot_dice(state, self._layout.dice_count)
        return [*dice, *(each == state.seat for each in seats), *shares], points


def _one_hot_dice(state: State, count: int) -> Iterator[float]:
    faces = [*(state.dice or ()), *[0] * count][:count]
    return (face == side for face in faces for side in range(1, state.rules.sides + 1))


def _read_moves(given: object) -> tuple[Move, ...]:
    moves = items_of(given, _MOST_ACTIONS) or ()
    proper = tuple(dict.fromkeys(move for move in moves if isinstance(move, Move)))
    if not 0 < len(proper) == len(moves) <= _MOST_ACTIONS:
        raise InvalidInput(
            f"moves= must list different moves, {_MOST_ACTIONS:,} at most, such as "
            f"[Roll(), Bank()], not {quoted(given)}.",
            "bad_argument",
        )
    return proper
