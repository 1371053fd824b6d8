"""What one player has written down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from dicekit.core.dice import Dice, DiceLike
from dicekit.scorecard.parts import Bonus, ExtraBonus
from dicekit.scorecard.scoring import ByBox, CardSummary, RollScores, ScoringTable
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import as_int, items_of, printable_name, whole_number
from dicekit.support.limits import MAX_SAVE_BYTES
from dicekit.support.text_tables import Line, html_table, text_table
from dicekit.support.wording import join_words, quoted, suggestion

if TYPE_CHECKING:
    from dicekit.core.ruleset import RuleSet

__all__ = ["BonusStatus", "Entry", "Scorecard", "sheet_of"]

_MAX_ENTRY = 2**53  # what any JSON reader holds exactly


@attrs.frozen
class Entry:
    """One line of a card: a box or a turn, its points, and the dice if they are known."""

    label: str
    points: int
    dice: Dice | None = None


@attrs.frozen
class BonusStatus:
    """The way to one bonus: the card `has` so many points of those it `needs`.

    `forfeited` is true once the bonus's boxes are all filled without earning it, or one of them
    holds a 0 that the bonus does not allow.
    """

    name: str
    points: int
    has: int
    needs: int
    earned: bool
    forfeited: bool


# Entries, newest first. Cards share their earlier entries, so that a long game's move costs no
# more than a short one's.
_Log: TypeAlias = "tuple[Entry, _Log] | None"


@attrs.frozen(init=False, repr=False, eq=False)
class Scorecard:
    """One player's card, in any game. It is immutable: each change returns a new card.

    It needs no `Game`, so it also serves as a score pad for real dice.

    >>> from dicekit import FiveDice
    >>> card = Scorecard(FiveDice()).score("full house", "33366").enter("sixes", 18)
    >>> card["full_house"], card["chance"], card.total
    (25, None, 43)
    """

    rules: RuleSet[Any]
    _tally: CardSummary
    _log: _Log

    def __init__(self, rules: RuleSet[Any], entries: Iterable[Entry] = ()) -> None:
        card = _card(rules, sheet_of(rules).blank, None)
        given = items_of(entries, MAX_SAVE_BYTES)
        for entry in (entries,) if given is None else given:
            card = card._copy_in(entry)
        _fill_in(self, rules, card._tally, card._log)

    @property
    def total(self) -> int:
        """All the card's points, bonuses included."""
        return self._tally.total

    @property
    def entries(self) -> tuple[Entry, ...]:
        """What was written, in that order."""
        return tuple(self._newest_first())[::-1]

    @property
    def open(self) -> tuple[str, ...]:
        """The boxes still to be filled, in the card's order."""
        return tuple(self.rules._sheet.names[box] for box in self._allowed())

    @property
    def bonus(self) -> int:
        """All the bonuses earned, together."""
        return self._tally.bonus

    @property
    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The way to each `Bonus` of the rules.

        >>> from dicekit import FiveDice
        >>> (upper,) = Scorecard(FiveDice()).enter("sixes", 24).bonuses
        >>> upper.has, upper.needs, upper.earned
        (24, 63, False)
        """
        return tuple(map(self._status, self.rules._sheet.bonuses, self._tally.progress))

    def __getitem__(self, category: str) -> int | None:
        """Return a box's points, or None while it is open."""
        sheet = self.rules._sheet
        name = sheet.names[sheet.number(category)]
        return next((entry.points for entry in self._newest_first() if entry.label == name), None)

    def __iter__(self) -> Iterator[str]:
        """Go through the names of all the boxes."""
        return iter(self.rules._sheet.names)

    def grade(self, category: str) -> str | None:
        """Return the grade of a box's points ("C" to "S" in GDice's school), or None."""
        sheet = self.rules._sheet
        grades = sheet.categories[sheet.number(category)].grades
        return next((grade for grade, points in grades if points == self[category]), None)

    def preview(self, dice: DiceLike, first_roll: bool = False) -> dict[str, int]:
        """Return each box that these dice may fill, with its points there, bonuses aside."""
        sheet = self.rules._sheet
        if not sheet.names:
            return ByBox()
        offer = self._offer(sheet.read(dice), first_roll)
        return ByBox({sheet.names[box]: offer.points[box] for box in self._allowed(offer.barred)})

    def score(self, category: str, dice: DiceLike, first_roll: bool = False) -> Scorecard:
        """Fill a box with these dice."""
        sheet = self.rules._sheet
        box, dice = sheet.number(category), sheet.read(dice)
        offer = self._offer(dice, first_roll)
        self._require_allowed(box, offer.barred)
        return self._write(box, offer.points[box], dice, offer.extras)[0]

    def strike(self, category: str) -> Scorecard:
        """Fill a box with 0."""
        return self.enter(category, 0)

    def enter(
        self, category: str, points: int | None = None, *, grade: str | None = None
    ) -> Scorecard:
        """Fill an open box without dice, by its points or by its grade.

        Points that no roll could give there are refused. With no dice, no `ExtraBonus` is earned.

        >>> from dicekit import GDice
        >>> Scorecard(GDice()).enter("fours", grade="B")["fours"]
        12
        """
        sheet = self.rules._sheet
        box = sheet.number(category)
        if (points is None) == (grade is None):
            raise InvalidInput(
                "give a box either its points or its grade: enter(box, 12) or "
                "enter(box, grade='B').",
                "bad_points",
            )
        points = _possible(sheet, box, points if grade is None else _graded(sheet, box, grade))
        self._require_allowed(box)
        return self._write(box, points, None, ())[0]

    def erase(self, category: str) -> Scorecard:
        """Reopen a box. The others keep their points, and every bonus is worked out again."""
        sheet = self.rules._sheet
        name = sheet.names[sheet.number(category)]
        return Scorecard(self.rules, [entry for entry in self.entries if entry.label != name])

    def add(self, label: str, points: int, dice: DiceLike | None = None) -> Scorecard:
        """Write one more line on the card of a game without boxes, such as a turn of Farkle.

        >>> from dicekit import Farkle
        >>> Scorecard(Farkle()).add("bank", 350).add("bank", 500).total
        850
        """
        sheet = self.rules._sheet
        if sheet.names:
            raise InvalidInput(
                f"a card of {sheet.title} has only its boxes. Use score, enter or strike.",
                "unknown_box",
            )
        entry = Entry(
            printable_name(label, "an entry's label", "bad_points"),
            whole_number(points, "an entry's points", -_MAX_ENTRY, _MAX_ENTRY, "bad_points"),
            None if dice is None else Dice(dice, sheet.sides),
        )
        tally = self._tally._replace(total=self.total + entry.points)
        return _card(self.rules, tally, (entry, self._log))

    def _offer(self, dice: Dice, first_roll: bool) -> RollScores:
        tally = self._tally
        return self.rules._sheet.offer(dice.faces, first_roll, tally.filled, tally.scored)

    def _allowed(self, barred: int = 0) -> list[int]:
        return self.rules._sheet.boxes(~(self._tally.filled | barred))

    def _require_allowed(self, box: int, barred: int = 0) -> None:
        sheet = self.rules._sheet
        if self._tally.filled >> box & 1:
            name = sheet.names[box]
            way_out = f"Still open: {join_words(self.open, 'and')}." if self.open else "So are all."
            raise IllegalMove(
                f"{name} is already filled, with {self[name]}. {way_out}", "box_filled"
            )
        if barred >> box & 1:
            choices = join_words(sheet.names[each] for each in self._allowed(barred))
            raise IllegalMove(f"the joker rule sends these dice to {choices}.", "joker_forced")

    def _write(
        self, box: int, points: int, dice: Dice | None, extras: tuple[ExtraBonus, ...]
    ) -> tuple[Scorecard, tuple[Bonus | ExtraBonus, ...]]:
        sheet = self.rules._sheet
        tally, earned = sheet.write(self._tally, box, points, extras)
        return _card(self.rules, tally, (Entry(sheet.names[box], points, dice), self._log)), earned

    def _copy_in(self, entry: object) -> Scorecard:
        """Write an entry of another card. It keeps its points, which a joker may have made."""
        if not isinstance(entry, Entry):
            raise InvalidInput(f"a card is made of Entry, not of {quoted(entry)}.", "bad_points")
        sheet = self.rules._sheet
        if not sheet.names:
            return self.add(entry.label, entry.points, entry.dice)
        if entry.dice is None:
            return self.enter(entry.label, entry.points)
        box, dice = sheet.number(entry.label), sheet.read(entry.dice)
        self._require_allowed(box)
        offers = [self._offer(dice, first_roll) for first_roll in (False, True)]
        made = [offer.points[box] for offer in offers if offer.points[box] == entry.points]
        points = made[0] if made else _possible(sheet, box, entry.points)
        return self._write(box, points, dice, offers[0].extras)[0]

    def _newest_first(self) -> Iterator[Entry]:
        log = self._log
        while log is not None:
            entry, log = log
            yield entry

    def _status(self, bonus: Bonus, progress: int | None) -> BonusStatus:
        points = [self[box] for box in bonus.boxes]
        all_filled = None not in points
        earned = bonus._is_earned(progress, all_filled)
        forfeited = progress is None or (all_filled and not earned)
        has = sum(filter(None, points))
        return BonusStatus(bonus.name, bonus.points, has, bonus.at_least, earned, forfeited)

    def _lines(self) -> list[Line]:
        if not self.rules._sheet.names:
            lines = [Line(e.label, str(e.points), str(e.dice or "")) for e in self.entries]
            return [*lines, Line("total", str(self.total))]
        lines = []
        for box in self:
            points = "-" if self[box] is None else str(self[box])
            lines.append(Line(box.replace("_", " "), points, self.grade(box) or ""))
        extra = self.bonus
        for bonus in self.bonuses:
            points = str(bonus.points) if bonus.earned else "0" if bonus.forfeited else "-"
            label = f"{bonus.name.replace('_', ' ')} bonus"
            lines.append(Line(label, points, f"{bonus.has} of {bonus.needs}"))
            extra -= bonus.points if bonus.earned else 0
        if extra:
            lines.append(Line("extra bonus", str(extra)))
        return [*lines, Line("total", str(self.total))]

    def __str__(self) -> str:
        return text_table(self.rules.title, self._lines())

    def _repr_html_(self) -> str:
        return html_table(self.rules.title, self._lines())

    def __repr__(self) -> str:
        entries = f", {list(self.entries)}" if self._log else ""
        return f"Scorecard({self.rules!r}{entries})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scorecard):
            return NotImplemented
        alike = self.rules == other.rules and self._tally == other._tally
        return alike and (self._log is other._log or self.entries == other.entries)

    def __hash__(self) -> int:
        return hash((self._tally, self._log and self._log[0]))

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, because pickle and deepcopy would recurse once for each link of the log.
        return Scorecard, (self.rules, self.entries)


def sheet_of(rules: RuleSet[Any]) -> ScoringTable:
    """Return the sheet of what a user gave as rules. This is their first use, which checks them."""
    if isinstance(rules, type):
        raise InvalidInput(
            f"give the rules as an instance: {rules.__name__}(), with the brackets.", "bad_rules"
        )
    if not hasattr(type(rules), "_sheet"):
        raise InvalidInput(
            f"{quoted(rules)} is not a rule set. Give one such as FiveDice() or Farkle().",
            "bad_rules",
        )
    return rules._sheet


def _card(rules: RuleSet[Any], tally: CardSummary, log: _Log) -> Scorecard:
    return _fill_in(object.__new__(Scorecard), rules, tally, log)


def _fill_in(card: Scorecard, rules: RuleSet[Any], tally: CardSummary, log: _Log) -> Scorecard:
    _set_rules(card, rules)
    _set_tally(card, tally)
    _set_log(card, log)
    return card


_set_rules, _set_tally, _set_log = (
    vars(Scorecard)[slot].__set__ for slot in ("rules", "_tally", "_log")
)


def _possible(sheet: ScoringTable, box: int, given: object) -> int:
    points = as_int(given)
    if points is not None and (points == 0 or points in sheet.possible_points(box)):
        return points
    possible = sorted(sheet.possible_points(box))
    hint = (
        join_words(possible) if len(possible) <= 12 else f"some of {possible[0]} to {possible[-1]}"
    )
    raise InvalidInput(
        f"no roll makes {quoted(given)} in {sheet.names[box]}. It can hold {hint}.", "bad_points"
    )


def _graded(sheet: ScoringTable, box: int, given: object) -> int:
    grades = dict(sheet.categories[box].grades)
    for grade, points in grades.items():
        if isinstance(given, str) and given.strip().casefold() == grade.casefold():
            return points
    hint = suggestion(None, grades) if grades else "Enter its points."
    raise InvalidInput(f"{sheet.names[box]} has no grade {quoted(given)}. {hint}", "bad_points")
