"""Kinds of dice, and the chances of throwing them."""

import itertools
import math
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Dice, Die, Draw, Game, Roll, bots, strategies
from dicekit.core.chances import Throw
from dicekit.simulation import simulate
from dicekit.solver import solve
from dicekit.testing import check_rules
from tests.helpers import error_of
from tests.special_dice import DEVIL, DIGITS, ELM, OAK, PIE, Forage, weighted_dice


@pytest.mark.parametrize(
    "wrong",
    [
        {"sides": 0},
        {"sides": True},
        {"sides": 4, "weights": [1, 2]},
        {"weights": []},
        {"weights": [0, 0]},
        {"weights": [1, -1]},
        {"weights": [0.5, 0.5]},
        {"weights": [65536, 1]},
        {"weights": {1: 2}},
        {"weights": "12"},
        {"labels": "ab"},
        {"labels": ["a", "A"]},
        {"labels": ["a", ""]},
        {"labels": [1, 2]},
        {"labels": ["a"], "weights": [1, 1]},
        {"wild": 0},
        {"wild": [7]},
        {"wild": "1"},
        {"wild": None},
        {"name": None},
        {"name": "a\0"},
    ],
    ids=str,
)
def test_a_die_that_cannot_be(wrong):
    assert error_of(Die, **wrong).code == "bad_dice"


def test_draws_and_dice_that_cannot_be():
    for cup, count in ([OAK], 2), ([OAK], -1), ([6], 1), (OAK, 1), ({OAK}, 1):
        assert error_of(Draw, cup, count).code == "bad_dice"
    assert error_of(Dice, [5], kinds=[PIE]).code == "bad_dice"
    assert error_of(Dice, [4, 4], kinds=[OAK, ELM]).code == "bad_dice"
    assert error_of(Dice, [1, 1], kinds=[OAK]).code == "wrong_dice_count"


@pytest.mark.parametrize(
    "value",
    [
        Die(),
        Die(8, wild=[8, 2]),
        Die(weights=[1, 1]),
        Die(weights=[2] * 6),
        Die(labels=["1", "2"], wild=1),
        DEVIL,
        ELM,
        Draw([OAK, Die(4)], 1),
        Draw([], 0),
        Dice([1, 9], kinds=[DEVIL, DIGITS]),
        Dice([1, 8], kinds=[Die(4), Die(8)]),
    ],
    ids=repr,
)
def test_reprs_paste_back_and_pickles_are_equal(value):
    for twin in eval(repr(value)), pickle.loads(pickle.dumps(value)):
        assert (twin, hash(twin)) == (value, hash(value))


def test_plain_kinds_make_plain_dice():
    mixed = Dice([1, 2, 3], kinds=[DEVIL, Die(), Die()])
    assert (str(mixed), mixed.labels, mixed != Dice("123")) == ("* 2 3", ("*", "2", "3"), True)
    for dice in mixed[1:], Dice([2, 3], kinds=[Die()] * 2):
        assert (dice, hash(dice), repr(dice)) == (Dice("23"), hash(Dice("23")), "Dice([2, 3])")


def every_throw(parts):
    """Each ordered throw, as a tuple for each part, with its chance."""

    def ways(part):
        hands = (
            [(part,)]
            if isinstance(part, Die)
            else list(itertools.permutations(part.dice, part.count))
        )
        for hand in hands:
            for faces in itertools.product(*(range(1, die.sides + 1) for die in hand)):
                shown = tuple(zip(hand, faces, strict=True))
                chance = math.prod(Fraction(d.weights[f - 1], sum(d.weights)) for d, f in shown)
                yield shown, Fraction(chance, len(hands))

    chances = Counter()
    for chosen in itertools.product(*map(ways, parts)):
        shown = sum((each for each, _ in chosen), ())
        if chance := math.prod(chance for _, chance in chosen):
            chances[Dice([face for _, face in shown], kinds=[die for die, _ in shown])] += chance
    return chances


draws = st.lists(weighted_dice | st.just(OAK), max_size=3).flatmap(
    lambda cup: st.integers(0, min(len(cup), 2)).map(lambda count: Draw(cup, count))
)


@given(
    st.lists(weighted_dice | st.just(Die(2)), max_size=2), st.lists(draws, max_size=1), st.data()
)
def test_outcomes_agree_with_brute_force(dice, cups, data):
    parts = data.draw(st.permutations([Die(2), *dice, *cups]))
    for ordered in True, False:
        throw, expected = Throw(parts, 6, ordered), Counter()
        for thrown, chance in every_throw(parts).items():
            expected[throw.sorted(thrown)] += chance
            assert Counter(zip(thrown.kinds, thrown, strict=True)) == Counter(
                zip(throw.sorted(thrown).kinds, throw.sorted(thrown), strict=True)
            )
        chances = [Fraction(weight, sum(throw.weights)) for weight in throw.weights]
        assert dict(zip(throw.outcomes, chances, strict=True)) == expected
        assert len(expected) == len(throw.outcomes) <= throw.outcome_count


@pytest.mark.slow
def test_seeded_draws_are_unbiased():
    parts, games = [OAK, Draw(Forage().bag, 2)], 4000
    seen = Counter(Game(Forage(), seed=seed).play(Roll())[0].dice for seed in range(games))
    chances = every_throw(parts)
    assert (set(seen), len(chances)) == (set(chances), 99)
    # Passed by true dice in all but one run of 10,000.
    assert sum((seen[dice] - games * p) ** 2 / (games * p) for dice, p in chances.items()) < 159


@given(strategies.dice(kinds=[PIE, Draw([OAK, ELM], 2)]), strategies.states(Forage()))
def test_strategies_draw_only_what_can_be_thrown(dice, state):
    assert (dice.kinds[0], set(dice.kinds[1:])) == (PIE, {OAK, ELM}) and dice[0] < 5
    assert state.dice is None or state.dice.kinds.count(ELM) <= 1


@pytest.mark.slow
def test_a_game_with_a_bag_gets_every_tool():
    rules, throws = Forage(), every_throw([OAK, Draw(Forage().bag, 2)])
    once = sum(p * dice.labels.count("acorn") for dice, p in throws.items())
    best = sum(p * max(once, dice.labels.count("acorn")) for dice, p in throws.items())
    check_rules(rules, games=5)
    assert solve(rules).expected == pytest.approx(best)
    (result,) = simulate(rules, [bots.optimal(rules)], 500, seed=1).by_bot
    assert result.mean == pytest.approx(best, abs=0.12)
    game = Game(rules)
    game.play(Roll(), faces="acorn, old oak:acorn, elm:wasp")
    assert bots.search(rules).choose(game.state) in game.moves()
