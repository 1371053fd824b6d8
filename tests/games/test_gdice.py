import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import BonusEarned, Game, GDice, Scorecard
from tests import model
from tests.helpers import error_of, fill, throws


@pytest.mark.slow
@given(st.permutations(list(model.GDICE)), st.data())
def test_whole_cards_follow_the_model(order, data):
    card, written = Scorecard(GDice()), {}
    for box in order:
        dice, first_roll = data.draw(throws(5)), data.draw(st.booleans())
        if box in model.UPPER:  # make graduation likely
            alike = data.draw(st.sampled_from([3, 4, 2, 5, 3, 3, 0]))
            dice[:alike] = [model.UPPER.index(box) + 1] * alike
        preview = model.gdice_preview(written, dice, first_roll)
        assert card.preview(dice, first_roll) == preview
        card, written[box] = card.score(box, dice, first_roll), preview[box]
        assert card.total == model.gdice_total(written)


@pytest.mark.parametrize(("count", "grade"), list(enumerate([None, None, "C", "B", "A", "S"])))
def test_grades(count, grade):
    card = Scorecard(GDice()).score("fours", [4] * count + [1] * (5 - count))
    assert (card.grade("fours"), card.grade("fives"), card.grade("pair")) == (grade, None, None)


def test_graduation_waits_for_the_sixth_box():
    game = Game(GDice(), ["Ann"])
    for face in range(6, 1, -1):
        assert len(fill(game, [face] * 5, model.UPPER[face - 1])) == 1
    assert fill(game, "11234", "ones")[-1] == BonusEarned("Ann", "graduation", 50)


def test_the_number_of_players():
    assert error_of(Game, GDice(), 5).code == "bad_players"
    assert len(Game(GDice(max_players=5), 5).players) == 5
    assert error_of(GDice, max_players=0).code == "bad_option"
