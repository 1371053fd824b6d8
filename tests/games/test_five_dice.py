import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import BonusEarned, FiveDice, Game, Roll, Score, Scorecard, Strike
from tests import model
from tests.helpers import error_of, fill, five_dice_rules, refusal, throws


@pytest.mark.slow
@given(five_dice_rules, st.data())
def test_whole_cards_follow_the_model(rules, data):
    card, written, extras = Scorecard(rules), {}, 0
    opening = data.draw(st.sampled_from(["33333", "12346", None]))
    if opening:
        card = card.score("five_of_a_kind", opening)
        written["five_of_a_kind"] = 50 if opening == "33333" else 0
    while card.open:
        dice = data.draw(throws(5))
        preview = model.five_dice_preview(rules.joker, written, dice)
        assert card.preview(dice) == preview
        box = data.draw(st.sampled_from(list(preview)))
        if data.draw(st.integers(0, 5)) == 5:
            card, written[box] = card.strike(box), 0
        else:
            extras += written.get("five_of_a_kind") == 50 and len(set(dice)) == 1
            card, written[box] = card.score(box, dice), preview[box]
        upper = sum(written.get(box, 0) for box in model.UPPER)
        assert card.bonus == 35 * (upper >= 63) + rules.extra_bonus * extras
        assert card.total == sum(written.values()) + card.bonus


@pytest.mark.parametrize(("ones", "bonus"), [("11122", 35), ("11222", 0)])
def test_exactly_63_earns_the_bonus(ones, bonus):
    card = Scorecard(FiveDice()).score("ones", ones)
    for face, box in enumerate(model.UPPER[1:], 2):
        card = card.enter(box, 3 * face)
    assert card.bonus == bonus


def test_the_bonus_comes_at_once_and_once_only():
    game = Game(FiveDice(), ["Ann"])
    fill(game, "66661", "sixes")
    fill(game, "55551", "fives")
    assert BonusEarned("Ann", "upper", 35) in fill(game, "44444", "fours")
    assert len(fill(game, "33331", "threes")) == 1


def test_a_second_five_of_a_kind_earns_100_once_however_long_it_is_held():
    game = Game(FiveDice(), ["Ann"])
    fill(game, "66666", "five_of_a_kind")
    game.play(Roll(), faces="44444")
    game.play(Roll(range(4)), faces="4")
    game.play(Roll(range(4)), faces="4")
    game.play(Score("ones"))
    assert game.totals["Ann"] == 150


def test_striking_out_earns_no_extra_bonus():
    game = Game(FiveDice(), ["Ann"])
    fill(game, "66666", "five_of_a_kind")
    game.play(Roll(), faces="44444")
    game.play(Strike("ones"))
    assert game.totals["Ann"] == 50


def test_the_forced_joker_binds_strikes_too():
    game = Game(FiveDice(joker="forced"), ["Ann"])
    fill(game, "12346", "five_of_a_kind")
    game.play(Roll(), faces="44444")
    assert refusal(game, Strike("ones")) == refusal(game, Score("chance")) == "joker_forced"
    assert refusal(game, Score("five_of_a_kind")) == "box_filled"
    assert [m for m in game.moves() if not isinstance(m, Roll)] == [Score("fours"), Strike("fours")]


def test_house_rules_do_not_leak():
    def second_five(rules):
        return Scorecard(rules).score("five_of_a_kind", "22222").score("full_house", "33333").total

    house = FiveDice(joker="none", extra_bonus=7)
    assert [second_five(r) for r in (FiveDice(), house, FiveDice())] == [175, 57, 175]


@pytest.mark.parametrize(
    "options",
    [
        {"joker": "fre"},
        {"joker": None},
        {"extra_bonus": -1},
        {"extra_bonus": True},
        {"extra_bonus": 10**9 + 1},
        {"extra_bonus": "100"},
    ],
)
def test_impossible_options(options):
    error = error_of(FiveDice, **options)
    assert error.code == "bad_option"
    assert next(iter(options)) in error.message
