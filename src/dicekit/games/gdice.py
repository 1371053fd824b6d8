"""GDice: a school with grades, and combinations that count double on the first roll."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from dicekit.core.definition.options import option
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, upper_boxes
from dicekit.scorecard.patterns import (
    doubled,
    fixed,
    has_faces,
    sum_of_alike,
    sum_of_all,
    sum_of_face,
)
from dicekit.scorecard.rules import ScorecardRules
from dicekit.support.limits import MAX_PLAYERS

__all__ = ["GDice"]

_DICE_FOR_GRADE = {"C": 2, "B": 3, "A": 4, "S": 5}
_SCHOOL = tuple(
    Category(
        box.name,
        sum_of_face(face, at_least=_DICE_FOR_GRADE["C"]),
        grades={grade: face * count for grade, count in _DICE_FOR_GRADE.items()},
        aliases=box.aliases,
    )
    for face, box in enumerate(upper_boxes(), 1)
)
_COMBINATIONS = {
    "pair": sum_of_alike(2),
    "two_pairs": sum_of_alike(2, 2),
    "triangle": sum_of_alike(3),
    "square": sum_of_alike(4),
    "poker": sum_of_alike(5),
    "full_house": sum_of_alike(3, 2),
    "small_straight": fixed(15, when=has_faces(1, 2, 3, 4, 5)),
    "big_straight": fixed(20, when=has_faces(2, 3, 4, 5, 6)),
    "summa": sum_of_all(),
}
_ALIASES = {
    "pair": ["one pair"],
    "two_pairs": ["two pair"],
    "triangle": ["three of a kind", "trips"],
    "square": ["four of a kind", "quads"],
    "poker": ["five of a kind", "yahtzee"],
    "small_straight": ["little straight"],
    "big_straight": ["large straight"],
    "summa": ["sum", "chance"],
}


@attrs.frozen(kw_only=True, repr=False)
class GDice(ScorecardRules):
    """Fifteen boxes: six of school, which lead to graduation, and nine combinations.

    In school, two to five dice of a face earn the grades C, B, A and S. A combination counts double
    on a turn's first roll. Each box is filled once, and the highest total wins.

    >>> GDice().score("pair", "33661"), GDice().score("pair", "33661", first_roll=True)
    (12, 24)
    """

    name = "gdice"
    categories: ClassVar[Sequence[Category]] = (
        *_SCHOOL,
        *(
            Category(box, score, first_roll=doubled(score), aliases=_ALIASES.get(box, ()))
            for box, score in _COMBINATIONS.items()
        ),
    )
    # A school box holds more than 0 exactly when it has a grade.
    bonuses: ClassVar[Sequence[Bonus | ExtraBonus]] = (
        Bonus("graduation", _SCHOOL, at_least=63, points=50, every_box=True),
    )

    max_players: int = option(4, at_least=1, at_most=MAX_PLAYERS, help="The most who can play.")
