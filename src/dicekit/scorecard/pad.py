"""What a `Scorecard` does with a scoring table: filling boxes by dice, by points or by grade."""

from collections.abc import Sequence

from dicekit.core.boxes import BonusStatus, ByBox, CardSummary, Entry
from dicekit.core.dice import Dice, DiceLike
from dicekit.scorecard.parts import ExtraBonus, is_earned
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import as_int, items_of
from dicekit.support.wording import join_words, quoted, suggestion

__all__ = ["Pad"]


class Pad(ScoringTable):
    """A scoring table, as `Scorecard` uses it.

    The methods that fill a box return its entry, and the card's summary after.
    """

    def preview(self, card: CardSummary, dice: DiceLike, first_roll: bool) -> ByBox:
        """Return each box that these dice may fill, with its points there."""
        scores = self.scores(self.read(dice).faces, first_roll, card)
        allowed = self.allowed(card, scores)
        return ByBox({self.names[box]: scores.points[box] for box in allowed}, self.spellings)

    def score(
        self, card: CardSummary, box: int, dice: DiceLike, first_roll: bool
    ) -> tuple[Entry, CardSummary]:
        """Fill a box with dice."""
        dice = self.read(dice)
        scores = self.scores(dice.faces, first_roll, card)
        self.require_opened(card, box)
        self.require_unforced(card, box, scores)
        return self._fill(card, box, scores.points[box], dice, self.extras_in(box, scores))

    def enter(
        self, card: CardSummary, box: int, points: int | None, grade: str | None, extra: bool | str
    ) -> tuple[Entry, CardSummary]:
        """Fill a box by its points or by its grade."""
        if (points is None) == (grade is None):
            raise InvalidInput(
                "give a box either its points or its grade: enter(box, 12) or "
                "enter(box, grade='B').",
                "bad_points",
            )
        points = self._possible(box, points if grade is None else self._graded(box, grade))
        self.require_opened(card, box)
        extras = (self._claimed(card, box, points, extra),) if extra else ()
        return self._fill(card, box, points, None, extras)

    def copy(self, card: CardSummary, box: int, entry: Entry) -> tuple[Entry, CardSummary]:
        """Fill a box with an entry of another card, which keeps its points."""
        named = items_of(entry.extras, len(self.extras))
        if named is None or not all(name in list(self.extras_by_name) for name in named):
            raise InvalidInput(
                f"{quoted(entry.extras)} is no list of {self.title}'s extra bonuses.",
                "bad_points",
            )
        extras = tuple(extra for extra in self.extras if extra.name in named)
        if entry.dice is None:
            return self._fill(card, box, self._possible(box, entry.points), None, extras)
        dice = self.read(entry.dice)
        both = [self.scores(dice.faces, first_roll, card) for first_roll in (False, True)]
        made = [scores.points[box] for scores in both if scores.points[box] == entry.points]
        points = made[0] if made else self._possible(box, entry.points)
        return self._fill(card, box, points, dice, extras or self.extras_in(box, both[0]))

    def grade(self, box: int, points: int | None) -> str | None:
        """Return the grade of these points in a box, if they have one."""
        grades = self.categories[box].grades
        return next((grade for grade, graded in grades if graded == points), None)

    def statuses(self, card: CardSummary, points: Sequence[int | None]) -> tuple[BonusStatus, ...]:
        """Return the progress towards each bonus, given the points in each box."""
        statuses = []
        for bonus, progress in zip(self.bonuses, card.progress, strict=True):
            own = [points[self.number(box)] for box in bonus.boxes]
            all_filled = None not in own
            earned = is_earned(bonus, progress, all_filled)
            forfeited = progress is None or (all_filled and not earned)
            has = sum(filter(None, own))
            statuses.append(
                BonusStatus(bonus.name, bonus.points, has, bonus.at_least, earned, forfeited)
            )
        return tuple(statuses)

    def _fill(
        self,
        card: CardSummary,
        box: int,
        points: int,
        dice: Dice | None,
        extras: tuple[ExtraBonus, ...],
    ) -> tuple[Entry, CardSummary]:
        # As unpaid, so that a bonus whose box has been erased waits for it.
        names = tuple(extra.name for extra in extras)
        summary, _ = self.write(card._replace(unpaid=card.unpaid + names), box, points, ())
        return Entry(self.names[box], points, dice, extras=names), summary

    def _claimed(self, card: CardSummary, box: int, points: int, claim: object) -> ExtraBonus:
        """Return the extra bonus that `extra=` means, if a roll could earn it with this entry."""
        named = [extra for extra in self.extras if claim is True or claim == extra.name]
        if not named:
            hint = suggestion(claim, self.extras_by_name)
            raise _no_extra(f"{self.title} has no extra bonus {quoted(claim)}. {hint}")
        unlocked = [extra for extra in named if self.is_unlocked(extra, card.scored)]
        if not unlocked:
            after = self.labels[self.number(named[0].after)]
            raise _no_extra(f"the extra bonus is earned only once {after} holds points.")
        earned = {
            extra.name
            for roll in self.possible_rolls()
            for first_roll in (False, True)[self.rolls == 1 :]
            if (scores := self.scores(roll, first_roll, card)).points[box] == points
            and not scores.barred >> box & 1
            for extra in self.extras_in(box, scores)
        }
        possible = [extra for extra in unlocked if extra.name in earned]
        if not possible:
            label = self.labels[box]
            raise _no_extra(f"no roll that earns the extra bonus makes {points} in {label} now.")
        if len(possible) > 1:
            names = join_words(f"extra={extra.name!r}" for extra in possible)
            raise InvalidInput(f"several extra bonuses fit. Say which: {names}.", "ambiguous")
        return possible[0]

    def _possible(self, box: int, given: object) -> int:
        points, strike = as_int(given), self.strikes[box]
        if points is not None and (points == strike or points in self.possible_points(box)):
            return points
        every = sorted(self.possible_points(box))
        hint = join_words(every) if len(every) <= 12 else f"some of {every[0]} to {every[-1]}"
        raise InvalidInput(
            f"no roll makes {quoted(given)} in {self.labels[box]}. It can hold {hint}.",
            "bad_points",
        )

    def _graded(self, box: int, given: object) -> int:
        grades = dict(self.categories[box].grades)
        for grade, points in grades.items():
            if isinstance(given, str) and given.strip().casefold() == grade.casefold():
                return points
        hint = suggestion(None, grades) if grades else "Enter its points."
        raise InvalidInput(f"{self.labels[box]} has no grade {quoted(given)}. {hint}", "bad_points")


def _no_extra(reason: str) -> InvalidInput:
    return InvalidInput(reason, "bad_points")
