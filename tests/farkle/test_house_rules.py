"""Other dice, adding on and piggybacks, against the model and through Bellman's equation."""

import itertools
import math
import random
from fractions import Fraction

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import Bank, Die, Farkle, Farkled, Game, Piggyback, Roll, bots, odds
from dicekit.solver import solve, solve_duel
from tests import model
from tests.helpers import advance, bank, error_of, farkle_rules, refusal, slow
from tests.special_dice import DEVIL, PIE, WEIGHTED

FEW = Die(weights=[1, 0, 2, 0, 0, 1], wild=6)
THREES = Die(weights=[0, 1, 4, 0, 0, 0])
kinds = st.sampled_from([FEW, THREES, WEIGHTED, DEVIL, PIE, Die()])


@st.composite
def house_rules(draw, most_dice=6, piggyback=False, **fixed):
    rules, count = draw(farkle_rules(**fixed)), draw(st.sampled_from(range(most_dice, 0, -1)))
    dice = st.lists(kinds, min_size=count - 1, max_size=count)
    return attrs.evolve(
        rules,
        dice_count=count,
        must_roll_again=rules.must_roll_again and count > 1,
        dice=draw(dice),
        dice_by_seat=draw(st.lists(st.none() | st.just([]) | dice, max_size=2)),
        add_on=rules.kinds != "none" and draw(st.booleans()),
        piggyback=piggyback,
    )


def own_dice(rules, seat):
    own = dict(enumerate(rules.dice_by_seat)).get(seat)
    return [*(rules.dice if own is None else own), *[Die()] * 6][: rules.dice_count]


def throws_of(dice):
    for faces in itertools.product(*([f for f in range(1, 7) if d.chance(f)] for d in dice)):
        yield faces, math.prod(map(Die.chance, dice, faces))


def shown(dice, faces):
    return [model.WILD if face in die.wild else face for die, face in zip(dice, faces, strict=True)]


def keeps(options, symbols, grown=()):
    every = (itertools.combinations(range(len(symbols)), n + 1) for n in range(len(symbols)))
    scored = {
        places: model.farkle_wild_score(options, [symbols[p] for p in places], grown)
        for places in itertools.chain(*every)
    }
    return {places: points for places, points in scored.items() if points}


@given(farkle_rules(no_score=0), st.lists(st.sampled_from("***1123456"), min_size=1, max_size=6))
def test_wild_faces_agree_with_the_model(rules, dice):
    symbols = [each if each == "*" else int(each) for each in dice]
    assert rules.score(" ".join(dice)) == model.farkle_wild_score(rules.options, symbols)


def test_only_three_wild_faces_must_be_ones():
    assert [Farkle(three_ones=300).score("*" * n) for n in range(1, 6)] == [0, 0, 300, 1200, 1800]
    assert Farkle(kinds="none", two_triples=2500).score("******") == 2500


@pytest.mark.slow
@given(
    house_rules(
        piggyback=True, no_score=0, three_ones=1000, min_bank=0, must_roll_again=False, target=10**6
    ),
    st.integers(0, 99),
)
def test_whole_turns_agree_with_the_model(rules, seed):
    game, rng, offer, banked = Game(rules, 3, seed), random.Random(seed), None, set()
    for turn in range(5):
        seat = turn % 3
        full, grown = own_dice(rules, seat), ()
        assert list(game.moves()) == [Roll(), Piggyback()][: 1 + bool(offer)]
        move, (points, hand) = (Piggyback(), offer) if offer else (Roll(), (0, full))
        offer = None
        while True:
            events = game.play(move)
            thrown = game.history[-1].thrown
            assert list(thrown.kinds) == hand
            symbols = shown(hand, thrown)
            worth = keeps(rules.options, symbols, grown)
            if not worth:
                assert events[-1].lost == points
                break
            assert {h.positions: p for h, p in rules.keeps(game.dice, game.state).items()} == worth
            places = rng.choice(list(worth))
            points += worth[places]
            left = [die for place, die in enumerate(hand) if place not in places]
            if (seat in banked or points >= rules.break_in) and rng.random() < 0.3:
                assert game.play(Bank(places))[0].points == points
                banked.add(seat)
                following = own_dice(rules, (seat + 1) % 3)
                if (seat + 1) % 3 in banked or not rules.break_in:
                    left = left or full
                    offer = points, left if following == full else following[: len(left)]
                break
            held = [symbols[place] for place in places]
            if rules.add_on and left and model.WILD in held:
                # Which face a wild one stood for is checked by hand below.
                face, count = rules.step(game.state, Roll(places), safe(left))[0].open_set or (0, 0)
                if not count:
                    return
                grown = (face,) * count
            elif rules.add_on and left:
                face = grown[0] if grown else max(held, key=held.count)
                grown += (face,) * held.count(face) if grown or held.count(face) >= 3 else ()
            move, hand, grown = Roll(places), left or full, grown if left else ()


def safe(dice):
    return [next(face for face in range(1, 7) if die.chance(face)) for die in dice]


def test_wild_faces_start_and_join_a_set_until_hot_dice():
    game = Game(Farkle(add_on=True, dice=[DEVIL] * 2, dice_count=5))
    game.play(Roll(), faces="* 2 3 3 4")
    game.play(Roll([0, 2, 3]), faces="* 3")
    game.play(Roll([0]), faces="3")
    assert game.state.turn_points == 600
    assert game.play(Roll([0]), faces="3 3 2 4 6")[-1].lost == 900


@settings(max_examples=20)
@given(house_rules(most_dice=3), st.integers(0, 2))
def test_odds_agree_with_the_model(rules, seat):
    dice, options = own_dice(rules, seat), rules.options
    busts = sum(p for faces, p in throws_of(dice) if not keeps(options, shown(dice, faces)))
    assert odds.farkle(rules, len(dice), seat=seat) == busts


def mean_after(state, move, value):
    rules = state.rules
    dice = rules.dice_for(state, move) if rules.throws(state, move) else ()
    return sum(p * value(*rules.step(state, move, faces)) for faces, p in throws_of(dice))


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(
    house_rules(most_dice=4, target=10**9, triple_farkle=0, break_in=0),
    st.integers(0, 6),
    st.integers(0, 99),
)
def test_points_meet_bellmans_equation(rules, moves, seed):
    solution, state = solve(rules), advance(Game(rules, 2, seed), moves, seed).state

    def value(after, events):
        if isinstance(events[-1], Farkled):
            return 0
        return solution.advise(after)[0].expected if after.dice else events[0].points

    for each in solution.advise(state):
        assert each.expected == pytest.approx(mean_after(state, each.move, value), abs=1e-6)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(
    house_rules(most_dice=4, triple_farkle=0, break_in=0, min_bank=0),
    st.integers(0, 6),
    st.integers(0, 99),
)
def test_the_duel_meets_bellmans_equation(rules, moves, seed):
    duel, game = solve_duel(rules), advance(Game(rules, 2, seed), moves, seed)
    state = game.history[-1].before if game.over else game.state

    def value(after, _events):
        if after.over:
            return (state.player in after.winners) / len(after.winners)
        chance = duel.advise(after)[0].expected
        return chance if after.seat == state.seat else 1 - chance

    for each in duel.advise(state)[:4]:
        assert each.expected == pytest.approx(mean_after(state, each.move, value), abs=1e-6)


def kingdom(**changes):
    return Farkle.preset("kingdom_come", **changes)


SIX_KINDS = [
    WEIGHTED,
    *(Die(weights=map(int, w)) for w in ("601164", "722224", "828282", "612346")),
    PIE,
]


@pytest.mark.parametrize(
    ("rules", "mean"),
    [
        (Farkle(triple_farkle=0, dice_count=5), 307.017911),
        (Farkle(triple_farkle=0, kinds="double", add_on=True), 715.624719),
        (kingdom(), 564.437620),
        (kingdom(dice=[WEIGHTED]), 765.538674),
        (kingdom(dice=[DEVIL] * 2), 757.694942),
        slow(kingdom(dice=SIX_KINDS), 2110.848390),
    ],
)
def test_known_means(rules, mean):
    assert solve(rules).expected == pytest.approx(mean, abs=1e-4)


@pytest.mark.slow
def test_known_odds_and_a_known_duel():
    assert odds.farkle(kingdom(dice=SIX_KINDS), 6) == Fraction(23329, 11003850)
    duel = solve_duel(kingdom(target=1500, dice_by_seat=[[], [WEIGHTED, DEVIL]]))
    assert duel.first_player_wins == pytest.approx(0.433848, abs=1e-5)


@pytest.mark.slow
def test_the_cache_tells_dice_apart():
    base = {"dice_count": 4, "triple_farkle": 0, "target": 500}
    changes = [
        {},
        {"dice": [PIE]},
        {"dice": [DEVIL]},
        {"dice": [Die(wild=2)]},
        {"add_on": True},
        {"dice_count": 3},
        {"dice_by_seat": [[PIE]]},
        {"dice_by_seat": [[], [PIE]]},
    ]
    every = [Farkle(**{**base, **change}) for change in changes]
    assert len({solve_duel(rules).first_player_wins for rules in every}) == len(every)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faces", "keep", "move"), [("111234", "111", Piggyback()), ("222553", "22255", Roll())]
)
def test_bots_piggyback_when_it_pays(faces, keep, move):
    game = Game(Farkle(piggyback=True, target=2500), 2)
    bank(game, faces, keep)
    assert [bot.choose(game.state) for bot in bots.ladder(game.rules)[2:]] == [move] * 3


def duel_with_only_twos(by_seat):
    """Two dice that show only 2 never score. A seat with `[]` has fair dice instead."""
    twos = [Die(weights=[0, 1, 0, 0, 0, 0])] * 2
    rules = Farkle(dice_count=2, dice=twos, dice_by_seat=by_seat, triple_farkle=0, target=500)
    return solve_duel(rules).first_player_wins


@pytest.mark.parametrize(("by_seat", "wins"), [([[]], 1), ([None, []], 0)], ids=["second", "first"])
def test_a_seat_whose_dice_never_score_loses_the_duel(by_seat, wins):
    assert duel_with_only_twos(by_seat) == pytest.approx(wins, abs=1e-5)


def test_a_duel_in_which_no_dice_score_is_refused():
    assert error_of(duel_with_only_twos, []).code == "never_ends"


def test_refusals():
    assert error_of(Farkle, dice_count=1, must_roll_again=True).code == "bad_option"
    rules = Farkle(piggyback=True, triple_farkle=0)
    assert all("piggyback" in error_of(each, rules).message for each in (solve, solve_duel))
    alone = Game(rules)
    bank(alone, "111234", "111")
    assert refusal(alone, Piggyback())
    for wrong in (
        {"dice": DEVIL},
        {"dice": [Die(8)]},
        {"dice_by_seat": [DEVIL]},
        {"dice_count": 1, "dice": [PIE] * 2},
    ):
        assert error_of(Farkle, **wrong).code == "bad_option"
