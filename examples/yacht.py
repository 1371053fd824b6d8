"""Yacht, as video games have it, with one test of its own. Run this file to play it."""

from dicekit import (
    Bonus,
    Category,
    Dice,
    Game,
    ScorecardRules,
    fixed,
    has_alike,
    has_straight,
    is_full_house,
    sum_of_all,
    upper_boxes,
)
from play import play


def is_any_house(dice: Dice) -> bool:
    return is_full_house(dice) or len(dice.counts) == 1


class Yacht(ScorecardRules):
    name = "yacht"
    categories = (
        *upper_boxes(),
        Category("choice", sum_of_all()),
        Category("four_of_a_kind", sum_of_all(when=has_alike(4))),
        Category("full_house", sum_of_all(when=is_any_house)),
        Category("small_straight", fixed(15, when=has_straight(4))),
        Category("large_straight", fixed(30, when=has_straight(5))),
        Category("yacht", fixed(50, when=has_alike(5))),
    )
    bonuses = (Bonus("upper", upper_boxes(), at_least=63, points=35),)


if __name__ == "__main__":
    play(Game(Yacht()))
