"""The part of a card, besides which boxes are filled, that the rest of the game depends on."""

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dicekit.core.boxes import CardSummary, Progress
from dicekit.core.dice import Faces
from dicekit.scorecard.parts import is_earned, progress_after
from dicekit.scorecard.scoring import ScoringTable
from dicekit.solver.arrays import Floats, Ints, Longs

__all__ = ["BonusStates"]

_Points = Sequence[Sequence[int]]


class _Digit(NamedTuple):
    """One digit of a bonus state."""

    boxes: int  # a bitmask of those that change it
    advance: Callable[[Progress, int], Progress]  # its value after some points in one of them
    indexes: dict[Progress, int]  # the digit for each value; 0 is an empty card's


class BonusStates:
    """Numbers the *bonus states* of a game, from 0 (an empty card) to `count - 1`.

    A bonus state is the progress towards each bonus, and whether each box that a joker, an extra
    bonus or an `after` looks at holds points. Each of these is one digit of a mixed-radix number,
    and bonuses over the same boxes share theirs.

    Args:
        scoring: The game.
        points: For each box, all the points that it can hold.
        rolls: Those whose jokers, extra bonuses and `after`s count.
        check_size: Called with the count so far, to refuse too many in time.
    """

    def __init__(
        self,
        scoring: ScoringTable,
        points: _Points,
        rolls: Sequence[Faces],
        check_size: Callable[[int], None],
    ) -> None:
        self._scoring = scoring
        self._most = [float(max(own)) for own in points]
        watched = (scoring.watched(roll)[1] for roll in rolls if scoring.row(roll).is_special)
        watched_for_points = functools.reduce(operator.or_, watched, 0)
        self._flags = scoring.boxes(watched_for_points)
        self._counted_by = _shared_counters(scoring, points)
        self._counters = sorted(set(self._counted_by))
        self._parts = [_counter(index, scoring, points, check_size) for index in self._counters]
        self._parts += [_Digit(1 << box, _flag, {0: 0, 1: 1}) for box in self._flags]
        sizes = [len(part.indexes) for part in self._parts]
        self.count = math.prod(sizes)
        check_size(self.count)
        self._units = [math.prod(sizes[:n]) for n in range(len(sizes))]
        every = np.arange(self.count)
        self._digits = [every // unit % size for unit, size in zip(self._units, sizes, strict=True)]
        self.scored: Longs = np.zeros(self.count, np.int64)  # the watched boxes that hold points
        for box, digits in zip(self._flags, self._digits[len(self._counters) :], strict=True):
            self.scored |= digits << box
        self.boxes = functools.reduce(operator.or_, scoring.bonus_boxes, watched_for_points)

    def of(self, summary: CardSummary) -> int:
        """Return a card's bonus state."""
        progress = [summary.progress[index] for index in self._counters]
        values = [*progress, *(summary.scored >> box & 1 for box in self._flags)]
        digits = (part.indexes[value] for part, value in zip(self._parts, values, strict=True))
        return sum(digit * unit for digit, unit in zip(digits, self._units, strict=True))

    def after(self, box: int, points: int) -> Ints:
        """Return what each bonus state becomes when this box is filled with these points."""
        after = np.arange(self.count, dtype=np.intp)
        for part, digits, unit in zip(self._parts, self._digits, self._units, strict=True):
            if part.boxes >> box & 1:
                # A result that is not listed only follows an unreachable state, so 0 is safe.
                advanced = [part.indexes.get(part.advance(now, points), 0) for now in part.indexes]
                after += (np.array(advanced)[digits] - digits) * unit
        return after

    def keys(self, positions: Ints) -> Ints:
        """Return numbers that are equal for positions that differ only in hopeless progress.

        A key is no position to play on from: it may stand for a card that cannot be.
        """
        filled, bonus_state = np.divmod(positions, self.count)
        keys = positions.copy()
        for index, counter in enumerate(self._counters):
            tiers = zip(self._scoring.bonuses, self._counted_by, strict=True)
            least = min(bonus.at_least for bonus, counted_by in tiers if counted_by == counter)
            part, digits = self._parts[index], self._digits[index][bonus_state]
            has = np.array([-np.inf if progress is None else progress for progress in part.indexes])
            boxes = self._scoring.boxes(part.boxes)
            to_come = sum(self._most[box] * (~filled >> box & 1) for box in boxes)
            hopeless = has[digits] + to_come < least
            keys += hopeless * (has.argmin() - digits) * self._units[index]
        return keys

    def merge(self, positions: Ints) -> tuple[Ints, Ints]:
        """Return one of the positions for each of their `keys`, and which stands for each."""
        _, first, index = np.unique(self.keys(positions), return_index=True, return_inverse=True)
        return positions[first], index

    def bonuses(self) -> Floats:
        """Return, for each bonus state, what the bonuses come to if the card ends with it."""
        total = np.zeros(self.count)
        for bonus, counter in zip(self._scoring.bonuses, self._counted_by, strict=True):
            index = self._counters.index(counter)
            own = (had and min(had, bonus.at_least) for had in self._parts[index].indexes)
            earned = [is_earned(bonus, progress, all_filled=True) for progress in own]
            total += bonus.points * np.array(earned)[self._digits[index]]
        return total


def _shared_counters(scoring: ScoringTable, points: _Points) -> list[int]:
    """Return, for each bonus, the index of the one whose progress tells its own.

    That is the highest tier over the same boxes, unless points below 0 can take a sum back.
    """
    bonuses = scoring.bonuses

    def group(index: int) -> object:
        boxes = scoring.bonus_boxes[index]
        only_rises = all(min(points[box]) >= 0 for box in scoring.boxes(boxes))
        return (boxes, bool(bonuses[index].every_box)) if only_rises else index

    rising = sorted(range(len(bonuses)), key=lambda index: bonuses[index].at_least)
    highest = {group(index): index for index in rising}
    return [highest[group(index)] for index in range(len(bonuses))]


def _flag(_before: Progress, points: int) -> Progress:
    return int(points > 0)


def _counter(
    index: int, scoring: ScoringTable, points: _Points, check_size: Callable[[int], None]
) -> _Digit:
    """Return a bonus's digit, with each progress that its boxes can give, filled in any order."""
    bonus = scoring.bonuses[index]
    own = [points[scoring.numbers[box]] for box in bonus.boxes]
    ceiling = bonus.at_least - sum(map(min, own))  # from here no box below 0 brings a sum back
    sums = {0}
    for choices in own:
        sums = {min(total + each, ceiling) for total in sums for each in choices}
        check_size(len(sums))
    found = dict.fromkeys([0, *(progress_after(bonus, 0, total) for total in sorted(sums))])
    indexes = {progress: number for number, progress in enumerate(found)}
    return _Digit(scoring.bonus_boxes[index], functools.partial(progress_after, bonus), indexes)
