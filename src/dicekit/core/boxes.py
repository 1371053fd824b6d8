"""What a card is made of, and how it finds the boxes of its game."""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import attrs

from dicekit.core.definition.declaration import check_declaration
from dicekit.core.dice import Dice
from dicekit.core.notation.box_names import BoxNames
from dicekit.support.caching import cached_on_instance
from dicekit.support.errors import NoSuchKey
from dicekit.support.wording import quoted, suggestion

if TYPE_CHECKING:
    from dicekit.scorecard.pad import Pad

__all__ = ["BonusStatus", "ByBox", "CardSummary", "Entry", "Progress", "boxes_of", "make_boxes"]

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


@functools.singledispatch
def make_boxes(rules: object) -> "Pad | None":
    """Build a rule set's boxes. A kind of rules that has any registers itself here."""
    return None


@cached_on_instance
def boxes_of(rules: object) -> "Pad | None":
    """Return a rule set's boxes, if it has any. The first call checks its whole definition."""
    check_declaration(rules)
    return make_boxes(rules)
