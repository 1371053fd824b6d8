import itertools
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Category, Farkle, FiveDice, Game, Roll, odds
from tests import model
from tests.helpers import define, error_of, farkle_rules
from tests.small_games import Search, small_games


def test_known_odds():
    assert odds.chance(FiveDice(), "five of a kind") == Fraction(347897, 7558272)
    assert odds.chance(FiveDice(), "large_straight") == Fraction(319695199, 1224440064)
    assert odds.chance(FiveDice(), "five_of_a_kind", rolls_left=1) == Fraction(1, 1296)
    assert odds.chance(FiveDice(), "five_of_a_kind", "66661") == Fraction(11, 36)
    assert [odds.farkle(Farkle(), n) * 6**n for n in range(1, 7)] == [4, 16, 60, 204, 600, 1080]
    assert odds.farkle(Farkle(three_pairs=0), 6) == Fraction(1440, 46656)
    assert odds.farkle(Farkle.preset("zilch"), 6) == 0


@given(small_games(most_boxes=2, never_closed="a"), st.integers(0, 3))
def test_chances_agree_with_a_search(rules, rolls):
    search = Search(rules, lambda s: int((s.card["a"] or 0) > 0) if s.card.entries else None)
    game = Game(rules, seed=rolls)
    for _ in range(min(rolls, rules.rolls)):
        game.play(Roll())
    assert odds.chance(rules, "a", game.dice, game.state.rolls_left) == search.position(game.state)


@given(farkle_rules(), st.integers(1, 3))
def test_farkles_agree_with_the_model(rules, count):
    throws = itertools.product(range(1, 7), repeat=count)
    busts = sum(not model.farkle_keeps(rules.options, throw) for throw in throws)
    assert odds.farkle(rules, count) == Fraction(busts, 6**count)


def test_bad_questions():
    assert error_of(odds.chance, FiveDice(), "chance", "12345", 3).code == "bad_argument"
    assert error_of(odds.farkle, Farkle(), 7).code == "bad_argument"
    assert error_of(odds.chance, Farkle(), "chance").code == "unsupported"
    assert error_of(odds.farkle, FiveDice(), 2).code == "unsupported"


@pytest.mark.parametrize("size", [{"dice_count": 10, "sides": 1000}, {"rolls": 10**9}])
def test_a_game_too_large_is_refused(size):
    huge = define(categories=(Category("box", sum),), **size)
    assert error_of(odds.chance, huge, "box").code == "too_large"
