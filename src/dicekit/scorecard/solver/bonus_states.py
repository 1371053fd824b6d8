"""What a card must remember, besides which boxes are filled, for the rest of the game."""

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dicekit.scorecard.parts import Bonus, Progress
from dicekit.scorecard.scoring import CardSummary, ScoringTable
from dicekit.solver.arrays import Floats, Ints

__all__ = ["BonusStates"]


class _Digit(NamedTuple):
    """One thing remembered."""

    boxes: int  # those that turn it
    turn: Callable[[Progress, int], Progress]
    readings: dict[Progress, int]  # each with its number; the first is an empty card's


class BonusStates:
    """The progress towards each bonus, and whether each box that a joker watches holds points.

    A memory is one number, in which each of these is a digit. An empty card's is 0.
    """

    def __init__(
        self,
        sheet: ScoringTable,
        points: Sequence[Sequence[int]],
        flagged: int,
        require_room: Callable[[int], None],
    ) -> None:
        self._sheet = sheet
        self._most = list(map(max, points))
        self._flags = sheet.boxes(flagged)
        self._dials = [
            _Digit(boxes, bonus._advance, _readings(bonus, sheet, points, require_room))
            for bonus, boxes in zip(sheet.bonuses, sheet.bonus_boxes, strict=True)
        ]
        self._dials += [_Digit(1 << box, _flag, {0: 0, 1: 1}) for box in self._flags]
        sizes = [len(dial.readings) for dial in self._dials]
        self.count = math.prod(sizes)
        require_room(self.count)
        self._units = [math.prod(sizes[:n]) for n in range(len(sizes))]
        every = np.arange(self.count)
        self._digits = [every // unit % size for unit, size in zip(self._units, sizes, strict=True)]
        self.boxes = functools.reduce(operator.or_, sheet.bonus_boxes, flagged)

    def of(self, tally: CardSummary) -> int:
        """Return a card's memory."""
        values = [*tally.progress, *(tally.scored >> box & 1 for box in self._flags)]
        digits = (dial.readings[value] for dial, value in zip(self._dials, values, strict=True))
        return sum(digit * unit for digit, unit in zip(digits, self._units, strict=True))

    def after(self, box: int, points: int) -> Ints:
        """Return what each memory becomes when this box is filled with these points."""
        after = np.zeros(self.count, np.intp)
        for dial, digits, unit in zip(self._dials, self._digits, self._units, strict=True):
            if dial.boxes >> box & 1:
                # An unlisted reading only follows one that no card with this box open can have.
                turned = [dial.readings.get(dial.turn(now, points), 0) for now in dial.readings]
                after += np.array(turned)[digits] * unit
            else:
                after += digits * unit
        return after

    def essence(self, filled: Ints, memory: Ints) -> Ints:
        """Return the memories, with all progress that can no longer earn its bonus made alike."""
        essence = memory.copy()
        for index, bonus in enumerate(self._sheet.bonuses):
            dial, digits = self._dials[index], self._digits[index][memory]
            has = np.array([-np.inf if reading is None else reading for reading in dial.readings])
            boxes = self._sheet.boxes(dial.boxes)
            to_come = sum(self._most[box] * (~filled >> box & 1) for box in boxes)
            hopeless = has[digits] + to_come < bonus.at_least
            essence += hopeless * (has.argmin() - digits) * self._units[index]
        return essence

    def scored(self) -> Ints:
        """Return, for each memory, the watched boxes that hold points."""
        scored = np.zeros(self.count, np.intp)
        for box, digits in zip(self._flags, self._digits[len(self._sheet.bonuses) :], strict=True):
            scored |= digits << box
        return scored

    def bonuses(self) -> Floats:
        """Return, for each memory, what the bonuses come to if the card ends with it."""
        total = np.zeros(self.count)
        for bonus, dial, digits in zip(
            self._sheet.bonuses, self._dials, self._digits, strict=False
        ):
            earned = [bonus._is_earned(reading, all_filled=True) for reading in dial.readings]
            total += bonus.points * np.array(earned)[digits]
        return total


def _flag(_before: Progress, points: int) -> Progress:
    return int(points > 0)


def _readings(
    bonus: Bonus,
    sheet: ScoringTable,
    points: Sequence[Sequence[int]],
    require_room: Callable[[int], None],
) -> dict[Progress, int]:
    """List each progress that the bonus's boxes can give, filled in any order."""
    own = [points[sheet.numbers[box]] for box in bonus.boxes]
    ceiling = bonus.at_least - sum(map(min, own))  # from here no box below 0 brings a sum back
    sums = {0}
    for choices in own:
        sums = {min(total + each, ceiling) for total in sums for each in choices}
        require_room(len(sums))
    found = dict.fromkeys([0, *(bonus._advance(0, total) for total in sorted(sums))])
    return {progress: number for number, progress in enumerate(found)}
