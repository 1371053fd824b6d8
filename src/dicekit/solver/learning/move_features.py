"""A move as features that are 0 or 1, so that what is learnt of one move carries over to others."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from dicekit.core.dice import Dice
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.features.default import as_numbers, write_safely
from dicekit.rules.features.sampling import Sample
from dicekit.rules.features.shapes import Writer, shape_of, writer_for
from dicekit.solver.learning.inputs import with_held_dice
from dicekit.solver.learning.network import Singles

__all__ = ["MoveFeatures", "move_details_for"]

_FEW_VALUES, _QUANTILES = 24, 8  # a number with few values gets a feature for each
_MOST_NAMED, _MOST_TESTS = 64, 200
_FIRST_PLACES = 12  # in the list of legal moves, each of which is a feature


class MoveFeatures:
    """Writes moves by the `details` that a learnt file keeps.

    Attributes:
        count: How many features a move has.
    """

    def __init__(self, details: dict[str, Any]) -> None:
        self._writer, self._names = writer_for(details["shape"]), details["names"]
        indexes, self._lows, self._highs = np.reshape(details["tests"], (-1, 3)).T
        self._indexes = indexes.astype(np.intp)
        self.count = len(indexes) + len(self._names) + _FIRST_PLACES
        self._row = functools.lru_cache(maxsize=1 << 15)(self._write)

    def __call__(self, states: Sequence[State], moves: Sequence[Sequence[Move]]) -> Singles:
        """Return the features by (move, feature), of the legal moves of some positions."""
        pairs = zip(states, moves, strict=True)
        rows = [self._row(move, state.dice) for state, legal in pairs for move in legal]
        features = np.frombuffer(b"".join(rows), np.bool_).reshape(len(rows), -1).astype(np.float32)
        places = np.concatenate([np.arange(len(legal)) for legal in moves])
        features[places < _FIRST_PLACES, places[places < _FIRST_PLACES]] = 1
        return features

    def _write(self, move: Move, dice: Dice | None) -> bytes:
        numbers = np.array(_numbers(self._writer, with_held_dice(move, dice)))[self._indexes]
        passed = (self._lows <= numbers) & (numbers <= self._highs)
        named = bytes(map(str(move).__eq__, self._names))
        return bytes(_FIRST_PLACES) + bytes(passed.tobytes()) + named


def _numbers(writer: Writer, value: object) -> list[float]:
    numbers: list[Any] = []
    write_safely(writer, value, numbers, ())
    return as_numbers(numbers)


def move_details_for(sample: Sample) -> dict[str, Any]:
    """Return the moves' shape, tests of its numbers as (index, low, high), and a few texts."""
    pairs = dict.fromkeys((m, s.dice) for s, legal in zip(*sample, strict=True) for m in legal)
    values = list(dict.fromkeys(with_held_dice(*pair) for pair in pairs))
    shape, tests = shape_of(values, ()), []
    writer = writer_for(shape)
    for index, column in enumerate(np.array([_numbers(writer, each) for each in values]).T):
        knots = np.unique(column).tolist()
        if len(knots) > _FEW_VALUES:
            steps = np.unique(np.quantile(column, np.arange(1, _QUANTILES) / _QUANTILES)).tolist()
            tests += [[index, step, 1e30] for step in steps]
        else:
            tests += [[index, knot, knot] for knot in knots if knot and len(knots) > 1]
    names = sorted({str(move) for move, _ in values})
    return {
        "shape": shape,
        "tests": tests[:_MOST_TESTS],
        "names": names * (len(names) <= _MOST_NAMED),
    }
