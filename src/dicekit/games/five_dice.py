"""Five Dice: thirteen boxes, two bonuses and a choice of joker rules."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from dicekit.core.definition.options import option
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker, upper_boxes
from dicekit.scorecard.patterns import (
    fixed,
    has_alike,
    has_faces,
    has_straight,
    is_full_house,
    sum_of_all,
)
from dicekit.scorecard.rules import ScorecardRules

__all__ = ["FiveDice"]

_UPPER = upper_boxes()
_FIVE_ALIKE = Category(
    "five_of_a_kind",
    fixed(50, when=has_alike(5)),
    aliases=["five alike", "yahtzee", "yatzy", "kniffel"],
)
_LOWER = (
    Category(
        "three_of_a_kind", sum_of_all(when=has_alike(3)), aliases=["three alike", "trips", "3k"]
    ),
    Category(
        "four_of_a_kind", sum_of_all(when=has_alike(4)), aliases=["four alike", "quads", "4k"]
    ),
    Category("full_house", fixed(25, when=is_full_house), aliases=["fh"]),
    Category(
        "small_straight",
        fixed(30, when=has_straight(4)),
        aliases=["sm straight", "short straight", "little straight"],
    ),
    Category(
        "large_straight",
        fixed(40, when=has_straight(5)),
        aliases=["lg straight", "long straight", "big straight"],
    ),
    _FIVE_ALIKE,
    Category("chance", sum_of_all()),
)
_JOKER_COUNTS_AS = {"full_house": "22333", "small_straight": "12345", "large_straight": "12345"}


@attrs.frozen(kw_only=True, repr=False)
class FiveDice(ScorecardRules):
    """The classic game of five dice, three rolls and thirteen boxes.

    Each box is filled once, and the highest total wins. Under a joker rule, a further five of a
    kind may also count as a full house or as a straight.

    >>> FiveDice().score("three of a kind", "22225")
    13
    """

    name = "five_dice"
    categories: ClassVar[Sequence[Category]] = (*_UPPER, *_LOWER)

    joker: str = option(
        "anywhere",
        choices=("anywhere", "free", "forced", "none"),
        help="When a further five of a kind also counts as a full house or a straight. anywhere: "
        "once its box holds 50. free: once its box and its upper box are filled. forced: like "
        "free, but it must go in its upper box, or else in a lower one. none: never.",
    )
    extra_bonus: int = option(
        100, help="The bonus for each further five of a kind, once its box holds 50."
    )

    @property
    def bonuses(self) -> Sequence[Bonus | ExtraBonus]:
        """The upper bonus, and the one for each further five of a kind."""
        upper = Bonus("upper", _UPPER, at_least=63, points=35)
        extra = ExtraBonus("extra", when=has_alike(5), after=_FIVE_ALIKE, points=self.extra_bonus)
        return (upper, extra) if self.extra_bonus else (upper,)

    @property
    def jokers(self) -> Sequence[Joker]:
        """The chosen joker rule."""
        if self.joker == "none":
            return ()
        if self.joker == "anywhere":
            return (Joker(when=has_alike(5), scored=[_FIVE_ALIKE], counts_as=_JOKER_COUNTS_AS),)
        lower = [box for box in self.categories if box.name not in {b.name for b in _UPPER}]
        jokers = []
        for face, own_box in enumerate(_UPPER, 1):
            five = has_faces(*[face] * 5)
            jokers.append(
                Joker(when=five, filled=[_FIVE_ALIKE, own_box], counts_as=_JOKER_COUNTS_AS)
            )
            if self.joker == "forced":
                jokers.append(Joker(when=five, filled=[_FIVE_ALIKE], forces=[[own_box], lower]))
        return tuple(jokers)
