"""What a card is made of, and what it asks of a game that has boxes."""

import abc
import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from dicekit.core.definition.declaration import check_declaration
from dicekit.core.dice import Dice, DiceLike
from dicekit.core.notation.box_names import BoxNames
from dicekit.support.caching import cached_on_instance
from dicekit.support.errors import NoSuchKey
from dicekit.support.wording import quoted, suggestion

__all__ = [
    "BonusStatus",
    "Boxes",
    "ByBox",
    "CardSummary",
    "Entry",
    "Progress",
    "boxes_of",
    "make_boxes",
]

Progress: TypeAlias = int | None
"""The points gathered towards a bonus, up to what it needs; None once it is forfeited."""


@attrs.frozen(repr=False)
class Entry:
    """One line of a card: a box's name or a turn, its points, and the dice if they are known.

    `extras` names each `ExtraBonus` that the roll earned. It counts while its `after` box holds
    points, and takes no part in comparing entries.
    """

    label: str
    points: int
    dice: Dice | None = None
    extras: tuple[str, ...] = attrs.field(default=(), kw_only=True, eq=False)

    def __repr__(self) -> str:
        extras = f", extras={self.extras!r}" if self.extras else ""
        return f"Entry(label={self.label!r}, points={self.points!r}, dice={self.dice!r}{extras})"


@attrs.frozen
class BonusStatus:
    """The way to one bonus: the card `has` some of the points that it `needs`.

    `forfeited` is true once the bonus's boxes are all filled without earning it, or one of them
    holds a 0 that the bonus does not allow.
    """

    name: str
    points: int
    has: int
    needs: int
    earned: bool
    forfeited: bool


class CardSummary(NamedTuple):
    """A card's running totals, so that no move has to add its entries up again."""

    filled: int = 0  # a bitmask of boxes, in which box n is bit n
    scored: int = 0  # the same, of the boxes that hold more than 0
    progress: tuple[Progress, ...] = ()  # towards each `Bonus`
    bonus: int = 0
    total: int = 0
    unpaid: tuple[str, ...] = ()  # extra bonuses that wait for their erased `after` box


class ByBox(dict[str, int]):
    """Points by box, to be looked up in any spelling. It explains a box that is not in it."""

    def __init__(self, points: Mapping[str, int] = {}, spellings: BoxNames | None = None) -> None:
        super().__init__(points)
        self.spellings = spellings

    def get(self, name: str, default: Any = None, /) -> Any:
        """Return a box's points, or `default` if it cannot be filled now."""
        return super().get(self._own_name(name), default)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._own_name(name))

    def __missing__(self, name: str) -> int:
        if name not in self:
            raise NoSuchKey(
                f"{quoted(name)} is no box that can be filled now. {suggestion(name, self)}",
                "unknown_box",
            )
        return self[self._own_name(name)]

    def _own_name(self, name: object) -> str:
        return (self.spellings and self.spellings.find(name)) or ""


class Boxes(abc.ABC):
    """A game's boxes, as `Scorecard` uses them. `scorecard/pad.py` implements this.

    A box is known by its index. The methods that fill one return its entry, and the summary after.
    """

    names: tuple[str, ...]
    labels: tuple[str, ...]
    strikes: tuple[int, ...]
    spellings: BoxNames
    blank: CardSummary

    @abc.abstractmethod
    def index(self, name: str) -> int:
        """Return the index of the box that a user named."""

    @abc.abstractmethod
    def preview(self, card: CardSummary, dice: DiceLike, first_roll: bool) -> ByBox:
        """Return each box that these dice may fill, with its points there."""

    @abc.abstractmethod
    def score(
        self, card: CardSummary, box: int, dice: DiceLike, first_roll: bool
    ) -> tuple[Entry, CardSummary]:
        """Fill a box with dice."""

    @abc.abstractmethod
    def enter(
        self, card: CardSummary, box: int, points: int | None, grade: str | None, extra: bool | str
    ) -> tuple[Entry, CardSummary]:
        """Fill a box by its points or by its grade."""

    @abc.abstractmethod
    def copy(self, card: CardSummary, box: int, entry: Entry) -> tuple[Entry, CardSummary]:
        """Fill a box with an entry of another card, which keeps its points."""

    @abc.abstractmethod
    def grade(self, box: int, points: int | None) -> str | None:
        """Return the grade of these points in a box, if they have one."""

    @abc.abstractmethod
    def bonuses(self, card: CardSummary, points: Sequence[int | None]) -> tuple[BonusStatus, ...]:
        """Return the progress towards each bonus, given the points in each box."""


@functools.singledispatch
def make_boxes(rules: object) -> Boxes | None:
    """Build a rule set's boxes. A kind of rules that has any registers itself here."""
    return None


@cached_on_instance
def boxes_of(rules: object) -> Boxes | None:
    """Return a rule set's boxes, if it has any. The first call checks its whole definition."""
    check_declaration(rules)
    return make_boxes(rules)
