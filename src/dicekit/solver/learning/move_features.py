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
_MATCHES, _LACKING = 5, 14  # features for how many dice of a claim the mover has, and has not
_FIRST_PLACES = 12  # in the list of legal moves, each of which is a feature


class MoveFeatures:
    """Writes moves by the `details` that a learnt file keeps.

    Attributes:
        count: How many features a move has.
    """

    def __init__(self, details: dict[str, Any]) -> None:
        self._writer, self._names = writer_for(details["shape"]), details["names"]
        indexes, self._lows, self._highs = np.reshape(details["tests"], (-1, 3)).T
        self._indexes, self._claim = indexes.astype(np.intp), details["claim"]
        self._own = len(indexes) + len(self._names)  # the features that the move alone decides
        self.count = self._own + _FIRST_PLACES + (_MATCHES + _LACKING) * bool(self._claim)
        self._row = functools.lru_cache(maxsize=1 << 15)(self._write)

    def __call__(
        self, states: Sequence[State], moves: Sequence[Sequence[Move]], inputs: Singles
    ) -> Singles:
        """Return the features by (move, feature), of the legal moves of some positions."""
        pairs, counts = zip(states, moves, strict=True), list(map(len, moves))
        joined = b"".join([self._row(move, state.dice) for state, legal in pairs for move in legal])
        rows = np.frombuffer(joined, np.uint8).reshape(sum(counts), -1)
        features = np.zeros((len(rows), self.count), np.float32)
        features[:, : self._own] = rows[:, 2:]
        places = np.concatenate(list(map(np.arange, counts)))
        features[places < _FIRST_PLACES, self._own + places[places < _FIRST_PLACES]] = 1
        if self._claim:
            at, first = np.flatnonzero(rows[:, 0]), self._own + _FIRST_PLACES
            cups = inputs[:, self._claim["cup"]].repeat(counts, axis=0)
            matches = cups[at, rows[at, 0] - 1].astype(np.intp)
            features[at, first + matches.clip(0, _MATCHES - 1)] = 1
            features[at, first + _MATCHES + (rows[at, 1] - matches).clip(0, _LACKING - 1)] = 1
        return features

    def _write(self, move: Move, dice: Dice | None) -> bytes:
        """Return a claim's place among the faces, from 1, and its count; then the own features."""
        numbers, claim = np.array(_numbers(self._writer, with_held_dice(move, dice))), b"\0\0"
        if self._claim and (face := numbers[self._claim["face"]]) in self._claim["faces"]:
            count = int(numbers[self._claim["count"]].clip(0, 255))
            claim = bytes([1 + self._claim["faces"].index(face), count])
        passed = (self._lows <= numbers[self._indexes]) & (numbers[self._indexes] <= self._highs)
        return claim + bytes(passed.tobytes()) + bytes(map(str(move).__eq__, self._names))


def _numbers(writer: Writer, value: object) -> list[float]:
    numbers: list[Any] = []
    write_safely(writer, value, numbers, ())
    return as_numbers(numbers)


def move_details_for(sample: Sample, plan: list[Any]) -> dict[str, Any]:
    """Return the moves' shape, tests of its numbers as (index, low, high), and a few texts."""
    pairs = dict.fromkeys((m, s.dice) for s, legal in zip(*sample, strict=True) for m in legal)
    values = list(dict.fromkeys(with_held_dice(*pair) for pair in pairs))
    shape, tests = shape_of(values, ()), []
    writer = writer_for(shape)
    columns = np.array([_numbers(writer, each) for each in values]).T
    for index, column in enumerate(columns):
        knots = np.unique(column).tolist()
        if len(knots) > _FEW_VALUES:
            steps = np.unique(np.quantile(column, np.arange(1, _QUANTILES) / _QUANTILES)).tolist()
            tests += [[index, step, 1e30] for step in steps]
        else:
            tests += [[index, knot, knot] for knot in knots if knot and len(knots) > 1]
    names = sorted({str(move) for move, _ in values})
    return {
        "claim": _claim(columns, plan),
        "shape": shape,
        "tests": tests[:_MOST_TESTS],
        "names": names * (len(names) <= _MOST_NAMED),
    }


def _claim(columns: Any, plan: list[Any]) -> dict[str, Any] | None:
    """Find the numbers by which a move names a face and a count, and the mover's dice."""
    for _, counts, faces, _ in (each for each in plan if each[0] == "faces"):
        varied = [at for at, column in enumerate(columns) if len(set(column)) > 2]
        named = [at for at in varied if max(faces) in set(columns[at]) <= {0, *faces}]
        if named:
            count = next((at for at in varied if at != named[-1]), named[-1])
            return {"cup": counts[0], "faces": faces, "face": named[-1], "count": count}
    return None
