"""What one player has written down."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from dicekit.core.boxes import BonusStatus, ByBox, CardSummary, Entry, boxes_of
from dicekit.core.definition.overriding import overrides
from dicekit.core.dice import Dice, DiceLike
from dicekit.support.caching import cached_on_instance
from dicekit.support.errors import IllegalMove, InvalidInput, NoSuchKey
from dicekit.support.fast_attrs import fast_constructor
from dicekit.support.inputs import items_of, printable_name, whole_number
from dicekit.support.limits import MAX_SAVE_BYTES
from dicekit.support.text_tables import columns, html_table, width_of
from dicekit.support.wording import join_words, quoted

if TYPE_CHECKING:
    from dicekit.rules.ruleset import RuleSet
    from dicekit.scorecard.pad import Pad

__all__ = ["Scorecard", "card_key", "require_open", "summary_of", "with_entry"]

_MAX_ENTRY = 2**53  # what any JSON reader holds exactly


# Entries, newest first. Cards share their earlier entries, so that a long game's move costs no
# more than a short one's.
_Log: TypeAlias = "tuple[Entry, _Log] | None"


@attrs.frozen(init=False, repr=False, eq=False)
class Scorecard(Mapping[str, int | None]):
    """One player's card, in any game. It is immutable: each change returns a new card.

    It needs no `Game`, so it also serves as a score pad for real dice. It reads like a mapping
    from each box to its points, or None while it is open; but even an empty card is true.

    >>> from dicekit import FiveDice
    >>> card = Scorecard(FiveDice()).score("full house", "33366").enter("sixes", 18)
    >>> card["full_house"], card["chance"], card.total
    (25, None, 43)
    """

    rules: RuleSet[Any]
    _summary: CardSummary
    _log: _Log
    total: int
    """All the card's points, bonuses included, or what the rules' `total_of` makes of them."""

    def __init__(self, rules: RuleSet[Any], entries: Iterable[Entry] = ()) -> None:
        boxes = boxes_of(rules)
        card = _card(rules, boxes.blank if boxes else CardSummary(), None)
        given = items_of(entries, MAX_SAVE_BYTES)
        for entry in (entries,) if given is None else given:
            card = card._copy_in(entry)
        self.__attrs_init__(rules, card._summary, card._log, card.total)

    @property
    def entries(self) -> tuple[Entry, ...]:
        """What was written, in that order."""
        return tuple(self._newest_first())[::-1]

    @property
    def open(self) -> tuple[str, ...]:
        """The boxes still to be filled, in the card's order."""
        return tuple(name for box, name in enumerate(self) if not self._summary.filled >> box & 1)

    @property
    def bonus(self) -> int:
        """All the bonuses earned, together."""
        return self._summary.bonus

    @property
    def bonuses(self) -> tuple[BonusStatus, ...]:
        """The progress towards each `Bonus` of the rules.

        >>> from dicekit import FiveDice
        >>> (upper,) = Scorecard(FiveDice()).enter("sixes", 24).bonuses
        >>> upper.has, upper.needs, upper.earned
        (24, 63, False)
        """
        boxes = boxes_of(self.rules)
        return boxes.statuses(self._summary, [self[name] for name in self]) if boxes else ()

    def __getitem__(self, category: str) -> int | None:
        """Return a box's points, or None while it is open."""
        boxes, box = self._find(category)
        return _points_by_box(self).get(boxes.names[box])

    def __iter__(self) -> Iterator[str]:
        """Go through the names of all the boxes."""
        boxes = boxes_of(self.rules)
        return iter(boxes.names if boxes else ())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, category: object) -> bool:
        boxes = boxes_of(self.rules)
        return boxes is not None and boxes.spellings.find(category) is not None

    def __bool__(self) -> bool:
        return True

    def label(self, category: str) -> str:
        """Return what people are shown for a box.

        >>> from dicekit import FiveDice
        >>> Scorecard(FiveDice()).label("full_house")
        'full house'
        """
        boxes, box = self._find(category)
        return boxes.labels[box]

    def grade(self, category: str) -> str | None:
        """Return the grade of a box's points ("C" to "S" in GDice's school), or None."""
        boxes, box = self._find(category)
        return boxes.grade(box, self[category])

    def preview(self, dice: DiceLike, first_roll: bool = False) -> dict[str, int]:
        """Return each box that these dice may fill, with its points there, bonuses aside."""
        boxes = boxes_of(self.rules)
        return boxes.preview(self._summary, dice, first_roll) if boxes else ByBox()

    def score(self, category: str, dice: DiceLike, first_roll: bool = False) -> Scorecard:
        """Fill a box with these dice."""
        boxes, box = self._find(category)
        return self._filled(box, *boxes.score(self._summary, box, dice, first_roll))

    def strike(self, category: str) -> Scorecard:
        """Fill a box with its `strike`, which is usually 0."""
        boxes, box = self._find(category)
        return self.enter(category, boxes.strikes[box])

    def enter(
        self,
        category: str,
        points: int | None = None,
        *,
        grade: str | None = None,
        extra: bool | str = False,
    ) -> Scorecard:
        """Fill an open box without dice, by its points or by its grade.

        Points that no roll could give there are refused. With `extra=True` the roll also
        earned the `ExtraBonus`; where it could have earned several, give the name of one.

        >>> from dicekit import GDice
        >>> Scorecard(GDice()).enter("fours", grade="B")["fours"]
        12
        """
        boxes, box = self._find(category)
        return self._filled(box, *boxes.enter(self._summary, box, points, grade, extra))

    def erase(self, category: str) -> Scorecard:
        """Reopen a box. The others keep their points, and every bonus is worked out again.

        An extra bonus that needs this box stops counting, until the box holds points again.
        """
        boxes, box = self._find(category)
        name = boxes.names[box]
        return Scorecard(self.rules, [entry for entry in self.entries if entry.label != name])

    def add(self, label: str, points: int, dice: DiceLike | None = None) -> Scorecard:
        """Write one more line on the card of a game without boxes, such as a turn of Farkle.

        >>> from dicekit import Farkle
        >>> Scorecard(Farkle()).add("bank", 350).add("bank", 500).total
        850
        """
        if boxes_of(self.rules) is not None:
            raise InvalidInput(
                f"a card of {self.rules.title} has only its boxes. Use score, enter or strike.",
                "unknown_box",
            )
        can_be_cached = type(label) is str and type(points) is int
        entry = _line(label, points) if can_be_cached else _line.__wrapped__(label, points)
        if dice is not None:
            entry = _entry(entry.label, entry.points, Dice(dice, self.rules.sides), ())
        summary = _just_total(self._summary.total + entry.points)
        return _card(self.rules, summary, (entry, self._log))

    def _find(self, category: str) -> tuple[Pad, int]:
        boxes = boxes_of(self.rules)
        if boxes is None:
            raise NoSuchKey(
                f"{self.rules.title} has no box {quoted(category)}. It has no boxes.", "unknown_box"
            )
        return boxes, boxes.number(category)

    def _filled(self, box: int, entry: Entry, summary: CardSummary) -> Scorecard:
        require_open(self, box)
        return with_entry(self, entry, summary)

    def _copy_in(self, entry: object) -> Scorecard:
        if not isinstance(entry, Entry):
            raise InvalidInput(f"a card is made of Entry, not of {quoted(entry)}.", "bad_points")
        if not boxes_of(self.rules):
            return self.add(entry.label, entry.points, entry.dice)
        boxes, box = self._find(entry.label)
        return self._filled(box, *boxes.copy(self._summary, box, entry))

    def _newest_first(self) -> Iterator[Entry]:
        log = self._log
        while log is not None:
            entry, log = log
            yield entry

    def _lines(self) -> list[tuple[str, str, str]]:
        """Return each line's label, points and note."""
        if not boxes_of(self.rules):
            lines = [(e.label, str(e.points), str(e.dice or "")) for e in self.entries]
            return [*lines, ("total", str(self.total), "")]
        lines = []
        for box in self:
            points = "-" if self[box] is None else str(self[box])
            lines.append((self.label(box), points, self.grade(box) or ""))
        extra = self.bonus
        for bonus in self.bonuses:
            points = str(bonus.points) if bonus.earned else "0" if bonus.forfeited else "-"
            label = f"{bonus.name.replace('_', ' ')} bonus"
            lines.append((label, points, f"{bonus.has} of {bonus.needs}"))
            extra -= bonus.points if bonus.earned else 0
        if extra:
            lines.append(("extra bonus", str(extra), ""))
        return [*lines, ("total", str(self.total), "")]

    def __str__(self) -> str:
        *rows, total = columns(self._lines(), left=(0, 2))
        return "\n".join([self.rules.title, *rows, "-" * width_of(total), total])

    def _repr_html_(self) -> str:
        return html_table(self._lines(), title=self.rules.title)

    def __repr__(self) -> str:
        entries = f", {list(self.entries)}" if self._log else ""
        return f"Scorecard({self.rules!r}{entries})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scorecard):
            return NotImplemented
        alike = self.rules == other.rules and self._summary == other._summary
        return alike and (self._log is other._log or self.entries == other.entries)

    def __hash__(self) -> int:
        return hash((self._summary, self._log and self._log[0]))

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, because pickle and deepcopy would recurse once for each link of the log.
        return Scorecard, (self.rules, self.entries)


summary_of: Callable[[Scorecard], CardSummary] = operator.attrgetter("_summary")
"""Return a card's running totals."""


def require_open(card: Scorecard, box: int) -> None:
    """Refuse a box, given by its index, that is already filled."""
    if card._summary.filled >> box & 1:
        name = list(card)[box]
        still_open = join_words(map(card.label, card.open), "and")
        way_out = f"Still open: {still_open}." if still_open else "So are all."
        raise IllegalMove(
            f"{card.label(name)} is already filled, with {card[name]}. {way_out}", "box_filled"
        )


def with_entry(card: Scorecard, entry: Entry, summary: CardSummary) -> Scorecard:
    """Return a card with one more entry, which the caller has checked and added up."""
    return _card(card.rules, summary, (entry, card._log))


@functools.lru_cache(maxsize=1024)
def _line(label: str, points: int) -> Entry:
    points = whole_number(points, "an entry's points", -_MAX_ENTRY, _MAX_ENTRY, "bad_points")
    return _entry(printable_name(label, "an entry's label", "bad_points"), points, None, ())


@functools.lru_cache(maxsize=1024)
def _just_total(total: int) -> CardSummary:
    return CardSummary(total=total)


_last_read: list[tuple[_Log, dict[str, int]]] = [(None, {})]


def _points_by_box(card: Scorecard) -> dict[str, int]:
    """Return a card's points. The last card's are kept, as its boxes are read one after another."""
    log, points = _last_read[0]
    if log is not card._log:
        points = {entry.label: entry.points for entry in card._newest_first()}
        _last_read[0] = card._log, points
    return points


def card_key(card: Scorecard) -> Hashable:
    """Return what a card adds to its summary, as far as its total to come may depend on that."""
    if not _counts_its_own_way(card.rules):
        return None
    entries = [(entry.label, entry.points) for entry in card.entries]
    return tuple(sorted(entries) if boxes_of(card.rules) else entries)


def _card(rules: RuleSet[Any], summary: CardSummary, log: _Log) -> Scorecard:
    card = _new_card(rules, summary, log, summary.total)
    if not _counts_its_own_way(rules):
        return card
    what = f"what {type(rules).__name__}.total_of returns"
    total = whole_number(rules.total_of(card), what, -_MAX_ENTRY, _MAX_ENTRY, "bad_rules")
    return _new_card(rules, summary, log, total)


@cached_on_instance
def _counts_its_own_way(rules: object) -> bool:
    return overrides(rules, "total_of")


_new_card = fast_constructor(Scorecard)
_entry = fast_constructor(Entry)
