import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import BonusStatus, Category, Dice, Entry, Farkle, FiveDice, GDice, Scorecard
from tests import model
from tests.helpers import define, error_of

ROLLS = list(itertools.combinations_with_replacement(range(1, 7), 5))


@pytest.mark.parametrize("box", model.GDICE)
def test_exactly_the_points_that_a_roll_can_give_may_be_entered(box):
    possible = {0, *(model.gdice_preview({}, d, first)[box] for d in ROLLS for first in (0, 1))}
    for points in range(-1, 63):
        if points in possible:
            assert Scorecard(GDice()).enter(box, points)[box] == points
        else:
            assert error_of(Scorecard(GDice()).enter, box, points).code == "bad_points"


@given(
    st.lists(st.tuples(st.sampled_from(model.UPPER), st.sampled_from([0, 2, 3, 4, 5])), min_size=15)
)
def test_the_bonus_follows_every_correction(edits):
    card, written = Scorecard(GDice()), {}
    for box, count in [(box, 3) for box in model.UPPER] + edits:
        card = card.erase(box)
        written.pop(box, None)
        assert card.total == model.gdice_total(written)
        written[box] = count * (model.UPPER.index(box) + 1)
        card = card.enter(box, grade="  CBAS"[count].lower()) if count else card.strike(box)
        assert card.total == model.gdice_total(written)


def test_erasing_keeps_a_jokers_points_and_takes_its_bonus():
    card = Scorecard(FiveDice()).score("five_of_a_kind", "22222").score("large_straight", "44444")
    assert card.enter("ones", 1).erase("ones") == card
    erased = card.erase("five of a kind")
    assert (erased.entries, erased.total) == ((Entry("large_straight", 40, Dice("44444")),), 40)
    assert card.enter("sixes", 30).bonus == card.bonus == 100


def test_slips():
    card = Scorecard(GDice()).enter("ones", 2)
    assert (
        error_of(card.enter, "ones", 3).code == error_of(card.strike, "ones").code == "box_filled"
    )
    for points, grade in (
        (None, None),
        (4, "C"),
        (True, None),
        (4.0, None),
        ("4", None),
        (None, "D"),
    ):
        assert error_of(card.enter, "twos", points, grade=grade).code == "bad_points"
    assert "Enter its points" in error_of(card.enter, "pair", grade="B").message
    assert error_of(card.add, "bank", 50).code == error_of(card.erase, "x").code == "unknown_box"
    for entries in [Entry("ones", 7, Dice("11111"))], ["ones"], 5:
        assert error_of(Scorecard, GDice(), entries).code == "bad_points"


def test_the_way_to_a_bonus():
    card = Scorecard(GDice()).enter("sixes", 24)
    assert card.bonuses == (BonusStatus("graduation", 50, 24, 63, earned=False, forfeited=False),)
    assert card.strike("ones").bonuses[0].forfeited


def test_a_card_prints_as_a_table():
    lines = str(Scorecard(GDice()).enter("fours", grade="B")).splitlines()
    assert [lines[0], lines[1], lines[4], *lines[-3:]] == [
        "GDice",
        "ones               -",
        "fours             12  B",
        "graduation bonus   -  12 of 63",
        "--------------------",
        "total             12",
    ]
    assert str(Scorecard(Farkle()).add("李雷", 50)).splitlines()[1] == "李雷   50"


def test_names_stay_text_in_a_notebook():
    boxed = Scorecard(define(categories=(Category("<b>&", sum, grades={"<i>": 0}),))).strike("<b>&")
    for card in boxed, Scorecard(Farkle()).add("<b>&", 50):
        page = card._repr_html_()
        assert "&lt;b&gt;&amp;" in page and "<b>" not in page and "<i>" not in page
