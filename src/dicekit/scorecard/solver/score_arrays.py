"""Every offer that dice can make in a scorecard game, asked of the very code that play uses."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dicekit.core.dice import Faces
from dicekit.scorecard.holds import HoldGraph
from dicekit.scorecard.scoring import RollScores, ScoringTable
from dicekit.solver.arrays import Ints, require_room

__all__ = ["ScoreArrays", "SpecialRoll", "fingerprint"]

_STEPS_PER_OFFER = 200_000  # in Python, an offer costs as much as so many array steps
_BYTES_PER_POINTS = 100


class SpecialRoll(NamedTuple):
    """A roll whose offer depends on the card, through a joker, an extra bonus or an `after`."""

    roll: int
    watched: int  # the bits that matter, of a card's marks
    patterns: Ints  # what those bits can be, in rising order
    start: int  # the number of the first pattern's offer

    def pattern(self, marks: Ints) -> Ints:
        """Return which of the patterns each card has."""
        return self.patterns.searchsorted(marks & self.watched)


class ScoreArrays:
    """The offers of all rolls, numbered, for a turn's first roll or for the others.

    A card's *marks* are its filled boxes, with its scored boxes in the bits above them.

    Attributes:
        points: By offer and box. The first offers are those of the rolls, jokers aside.
        barred: By offer and box, whether a joker rule closes the box.
        extra: By offer, the extra bonuses together.
    """

    def __init__(self, sheet: ScoringTable, hands: HoldGraph, first_roll: bool) -> None:
        rows = [sheet.row(roll) for roll in hands.rolls]
        offers: list[RollScores] = [row.first_roll if first_roll else row.usual for row in rows]
        boxes = len(sheet.names)
        watched = {
            number: sheet.watched(roll)
            for number, (roll, row) in enumerate(zip(hands.rolls, rows, strict=True))
            if row.is_special
        }
        count = sum(2 ** (f & ~s).bit_count() * 3 ** s.bit_count() for f, s in watched.values())
        require_room(
            sheet.title,
            count * boxes * _BYTES_PER_POINTS,
            count * _STEPS_PER_OFFER,
            "Let its jokers name fewer boxes, or apply to fewer rolls.",
        )
        self.specials: list[SpecialRoll] = []
        for number, (filled, scored) in watched.items():
            cards = [
                (f, s) for s in _subsets(scored) for f in _subsets(filled | scored) if f & s == s
            ]
            patterns = np.array([f | s << boxes for f, s in cards])
            bits = filled | scored | scored << boxes
            self.specials.append(SpecialRoll(number, bits, patterns, len(offers)))
            offers += [sheet.offer(hands.rolls[number], first_roll, *card) for card in cards]
        self.points = np.array([offer.points for offer in offers])
        self.barred = np.array([o.barred for o in offers])[:, None] >> np.arange(boxes) & 1 == 1
        self.extra = np.array([sum(extra.points for extra in offer.extras) for offer in offers])

    def numbers(self, rolls: Ints, marks: Ints) -> Ints:
        """Return the offer that each roll makes on its card."""
        numbers = rolls.copy()
        for special in self.specials:
            here = rolls == special.roll
            numbers[here] = special.start + special.pattern(marks[here])
        return numbers


def _subsets(mask: int) -> Iterator[int]:
    """Go through the subsets of a mask, in rising order."""
    subset = 0
    yield subset
    while subset := (subset - mask) & mask:
        yield subset


def fingerprint(sheet: ScoringTable) -> object:
    """Return all that decides how a game is played best, and no name, as plain data."""

    def special(roll: Faces) -> object:
        row = sheet.row(roll)
        jokers = [
            (
                [sheet.mask(boxes) for boxes in (joker.filled, joker.scored, *joker.forces)],
                [(sheet.numbers[box], sheet.read(dice).faces) for box, dice in joker.counts_as],
            )
            for joker in row.jokers
        ]
        extras = [(sheet.numbers[extra.after], extra.points) for extra in row.extras]
        return jokers, extras, row.waits

    rolls = [
        (sheet.row(roll).usual.points, sheet.row(roll).first_roll.points, special(roll))
        for roll in sheet.every_roll()
    ]
    bonuses = [
        (sheet.mask(b.boxes), b.at_least, b.points, bool(b.every_box)) for b in sheet.bonuses
    ]
    return "scorecard", sheet.dice_count, sheet.sides, sheet.rolls, bonuses, rolls
