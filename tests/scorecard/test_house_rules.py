"""Other dice, saved rolls, closed boxes and bonuses in tiers."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import (
    Bonus,
    Category,
    Die,
    ExtraBonus,
    FiveDice,
    Game,
    Joker,
    Roll,
    Score,
    Scorecard,
    Strike,
    bots,
    fixed,
    has_alike,
    odds,
    sum_of_face,
)
from dicekit.simulation import play_game
from dicekit.solver import solve
from dicekit.testing import check_rules
from tests.helpers import define, error_of, fill, refusal
from tests.small_games import small_games

FOURS, ALIKE = Category("fours", sum_of_face(4)), Category("alike", fixed(15, when=has_alike(3)))
CHANCE_LAST = FOURS, ALIKE, Category("chance", sum, opens_after=["fours", "alike"])
IN_ORDER = FOURS, Category("alike", ALIKE.score, opens_after="fours"), CHANCE_LAST[2]
LOADED = Die(weights=[5, 1, 0, 2])


def trio(**changes):
    boxes = FOURS, ALIKE, Category("chance", sum)
    return define(**{"dice_count": 3, "sides": 4, "rolls": 2, "categories": boxes, **changes})


def tiers(boxes, *steps):
    return [Bonus(f"tier {n}", boxes, *step) for n, step in enumerate(steps)]


@pytest.mark.parametrize(
    ("changes", "mean"),
    [
        ({}, 21.802390),
        ({"categories": IN_ORDER}, 17.648438),
        ({"categories": CHANCE_LAST}, 19.701027),
        ({"die": LOADED}, 27.129983),
        ({"carry_rolls": True}, 22.496999),
        ({"bonuses": tiers(["fours", "chance"], (14, 5), (17, 5), (20, 10))}, 28.674800),
    ],
)
def test_known_means(changes, mean):
    check_rules(trio(**changes), games=3)
    assert solve(trio(**changes)).expected == pytest.approx(mean, abs=1e-6)


@pytest.mark.slow
def test_five_dice_with_a_bonus_in_three_tiers():
    class Tiered(FiveDice):
        name = "tiered"
        bonuses = tiers(FiveDice.categories[:6], (50, 0), (63, 35), (70, 0))

    assert solve(Tiered(joker="none")).expected == pytest.approx(245.870775, abs=1e-6)


@given(small_games(most_boxes=4), st.integers(0, 99))
def test_games_agree_with_a_model(rules, seed):
    game, rng = Game(rules, 2, seed), random.Random(seed)
    seats = {name: {"card": {}, "rolls": rules.rolls, "bonuses": {}} for name in game.players}
    while not game.over:
        name, dice = game.player, game.dice
        seat = seats[name]
        card, paid = seat["card"], seat["bonuses"]
        assert game.state.rolls_left == seat["rolls"]
        assert any(isinstance(move, Roll) for move in game.moves()) == (seat["rolls"] > 0)
        if dice is None or (seat["rolls"] and rng.random() < 0.4):
            game.play(Roll())
            seat["rolls"] -= 1
            assert all(map(Die.chance, game.dice.kinds, game.dice))
            continue
        roll = type(dice)(sorted(dice), rules.sides)
        scored = {box for box in card if card[box] > 0}
        boxes = {c.name for c in rules.categories if set(c.opens_after) <= set(card)} - set(card)
        for joker in rules.jokers:
            if joker.when(roll) and set(joker.filled) <= set(card) and set(joker.scored) <= scored:
                boxes = next((boxes & set(g) for g in joker.forces if boxes & set(g)), boxes)
        assert set(game.preview()) == boxes
        assert {m.category for m in game.moves() if isinstance(m, Strike)} == boxes
        box = rng.choice(sorted(boxes))
        card[box] = game.play(Score(box))[0].points
        for bonus in rules.bonuses:
            if isinstance(bonus, ExtraBonus):
                if bonus.when(roll) and bonus.after in scored and box in (bonus.boxes or [box]):
                    paid[bonus.name, box] = bonus.points
            elif sum(card.get(each, 0) for each in bonus.boxes) >= bonus.at_least and (
                not bonus.every_box or all(card.get(each, 0) > 0 for each in bonus.boxes)
            ):
                paid[bonus.name] = bonus.points
        assert game.totals[name] == sum(card.values()) + sum(paid.values())
        seat["rolls"] = rules.rolls + seat["rolls"] * rules.carry_rolls


def test_a_closed_box_in_play_and_on_the_pad():
    rules = trio(categories=IN_ORDER)
    game, card = Game(rules), Scorecard(rules)
    game.play(Roll(), faces="444")
    assert refusal(game, Score("alike")) == refusal(game, Strike("chance")) == "box_closed"
    assert error_of(card.score, "alike", "444").code == "box_closed"
    assert error_of(card.enter, "alike", 0).code == "box_closed"
    erased = card.enter("fours", 4).enter("alike", 15).erase("fours")
    assert (erased.total, list(erased.preview("444"))) == (15, ["fours"])
    assert erased.enter("fours", 8).enter("chance", 3).total == 26
    assert odds.chance(rules, "alike") == odds.chance(trio(), "alike")


def test_a_joker_forces_no_closed_box():
    joker = Joker(when=has_alike(3), forces=[["chance"], ["alike"]])
    game = Game(trio(categories=CHANCE_LAST, jokers=[joker]))
    game.play(Roll(), faces="444")
    assert game.preview() == {"alike": 15}


def test_an_extra_bonus_for_some_boxes_on_the_pad():
    again = ExtraBonus("again", when=has_alike(3), after="alike", points=50, boxes="fours")
    card = Scorecard(trio(bonuses=[again])).score("alike", "111")
    assert card.enter("fours", 12, extra=True).total == 77
    assert error_of(card.enter, "chance", 12, extra=True).code == "bad_points"
    card = card.score("fours", "444").score("chance", "444")
    assert card.total == card.erase("alike").enter("alike", 15).total == 89
    assert card.erase("fours").score("fours", "444").total == 89


def test_a_face_of_weight_0_never_counts():
    rules = trio(die=LOADED)
    assert error_of(fill, Game(rules), "123", "chance").code == "bad_dice"
    assert error_of(Scorecard(rules).enter, "chance", 11).code == "bad_points"
    assert odds.chance(rules, "fours") == 1 - Fraction(3, 4) ** 6


@pytest.mark.slow
def test_twelve_dice():
    rules = define(dice_count=12, sides=2, rolls=2, categories=[Category("sum", sum)])
    assert solve(rules).expected == pytest.approx(12 * 1.75)
    for bot in bots.ladder(rules):
        assert 12 <= play_game(rules, [bot], 1).state.card.total <= 24


@pytest.mark.parametrize(
    "mistake",
    [
        {"dice_count": 13},
        {"die": 4},
        {"die": Die(6)},
        {"die": Die(4, wild=1)},
        {"carry_rolls": 1},
        {"categories": [Category("a", sum, opens_after="a")]},
        {"categories": [Category("a", sum, opens_after="b")]},
        {"categories": [Category("a", sum, opens_after="b"), Category("b", sum, opens_after="a")]},
        {"bonuses": [ExtraBonus("x", when=any, after="alike", points=1, boxes="nowhere")]},
    ],
)
def test_mistakes_in_the_definition(mistake):
    assert error_of(lambda: Game(trio(**mistake))).code == "bad_rules"


def test_a_bot_takes_a_small_loss_that_brings_an_extra_bonus():
    rules = define(
        dice_count=1,
        rolls=1,
        categories=(Category("first", sum), Category("loss", lambda dice: -1)),
        bonuses=(ExtraBonus("again", when=has_alike(1), after="first", points=100),),
    )
    game = Game(rules)
    game.play(Roll()), game.play(Score("first")), game.play(Roll())
    assert [bot.choose(game.state) for bot in bots.ladder(rules)[2:]] == [Score("loss")] * 3
