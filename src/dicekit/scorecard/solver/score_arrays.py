"""Every `RollScores` of a scorecard game as arrays, asked of the very code that play uses."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dicekit.core.boxes import CardSummary
from dicekit.scorecard.holds import HoldGraph
from dicekit.scorecard.scoring import RollScores, ScoringTable
from dicekit.solver.arrays import Ints, Longs, require_within_limits

__all__ = ["ScoreArrays", "SpecialRoll"]

_STEPS_PER_ROW = 200_000  # in Python, a row costs as much as this many array steps
_BYTES_PER_POINTS = 100


class SpecialRoll(NamedTuple):
    """A roll whose scores depend on the card, through a joker, an extra bonus or an `after`."""

    roll: int
    watched: int  # the bits that matter, of the card bits
    patterns: Longs  # what those bits can be, in rising order
    start: int  # the row of the first pattern

    def pattern(self, card_bits: Longs) -> Ints:
        """Return which of the patterns each card has."""
        return self.patterns.searchsorted(card_bits & self.watched)


class ScoreArrays:
    """The scores of all rolls, for a turn's first roll or for the others.

    There is a row for each roll, and then one for each pattern of each special roll.
    *Card bits* are a card's filled boxes, with its scored boxes in the bits above them.

    `barred` says, by row and box, whether a joker rule closes the box.
    """

    def __init__(self, scoring: ScoringTable, graph: HoldGraph, first_roll: bool) -> None:
        rows = [scoring.row(roll) for roll in graph.rolls]
        scores: list[RollScores] = [row.first_roll if first_roll else row.usual for row in rows]
        self.rolls, boxes = len(rows), len(scoring.names)
        special = (number for number, row in enumerate(rows) if row.is_special)
        watched = {number: scoring.watched(graph.rolls[number]) for number in special}
        count = sum(2 ** (f & ~s).bit_count() * 3 ** s.bit_count() for f, s in watched.values())
        require_within_limits(
            scoring.title,
            count * boxes * _BYTES_PER_POINTS,
            count * _STEPS_PER_ROW,
            "Let its jokers name fewer boxes, or apply to fewer rolls.",
        )
        self.specials: list[SpecialRoll] = []
        for number, (filled, scored) in watched.items():
            cards = [(f | s, s) for s in _subsets(scored) for f in _subsets((filled | scored) & ~s)]
            patterns = np.array([f | s << boxes for f, s in cards], np.int64)
            bits = filled | scored | scored << boxes
            self.specials.append(SpecialRoll(number, bits, patterns, len(scores)))
            roll = graph.rolls[number]
            scores += [scoring.scores(roll, first_roll, CardSummary(*card)) for card in cards]
        self._scoring, self._scores = scoring, scores
        self.barred = np.array([o.barred for o in scores])[:, None] >> np.arange(boxes) & 1 == 1

    def outcomes(self) -> list[list[tuple[int, int, int]]]:
        """Return the box, its points and the extra bonuses, by row and box."""
        extra = self._scoring.extra_points
        return [
            [(box, points, extra(box, row)) for box, points in enumerate(row.points)]
            for row in self._scores
        ]

    def row_indexes(self, rolls: Ints, card_bits: Longs) -> Ints:
        """Return the row that each roll has on its card."""
        numbers = rolls.copy()
        for special in self.specials:
            here = rolls == special.roll
            numbers[here] = special.start + special.pattern(card_bits[here])
        return numbers


def _subsets(mask: int) -> Iterator[int]:
    """Go through the subsets of a mask, in rising order."""
    subset = 0
    yield subset
    while subset := (subset - mask) & mask:
        yield subset
