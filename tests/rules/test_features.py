"""The default features, for states as people write them."""

import enum
import math

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossings import Crossings
from dicekit import Dice, FiveDice, Game, per_player, strategies
from dicekit.envs import SoloEnv
from dicekit.rules.features.shapes import shape_of, writer_for
from liars_dice import LiarsDice
from summit import Summit
from tests.helpers import error_of
from tests.own_games import Close, Counted, NineTiles, Twelve, variant

Phase = enum.Enum("Phase", "early late")
NAMES = ("Ann", "Bob")


@attrs.frozen
class Rich(Counted):
    lives: tuple = per_player(3)
    any: object = None


def rich(value):
    return variant(Twelve, start=lambda self, names: Rich.new(self, names, any=value))()


@pytest.mark.parametrize(
    "values",
    [
        [0, 1.5, True],
        [None, 0, 1],
        ["red", "blue", None],
        list(Phase),
        list(NAMES),
        [Dice("12"), Dice("21"), Dice("1"), None],
        [(), (1,), (1, 1), (1, 2), (2, 1)],
        [frozenset(), frozenset({1, 4}), frozenset({2, 3})],
        [((2, 1),), ((2, 3),), ((3, 1), (2, 1)), ()],
        [(("red", 2), ("red", 5)), (("red", 3), ("red", 4)), (("red", 2), ("blue", 5)), ()],
        [Close((1, 2)), Close((3,)), None],
        [((1, "a"), (2, ())), ((1, "b"), (2, ())), ((1, "a"), (2, (5,)))],
    ],
    ids=str,
)
def test_different_values_give_different_numbers_and_equally_many(values):
    size, write = writer_for(shape_of(values, NAMES))
    rows = []
    for value in values:
        write(value, row := [], NAMES)
        rows.append(tuple(row))
    assert len(set(rows)) == len(values) and set(map(len, rows)) == {size}


ANY = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.just(Dice("123")),
    lambda inner: st.lists(inner, max_size=3).map(tuple),
)
GAMES = [rich(value) for value in (None, 1, "a", (1, 2), (), ((1, 2),), Dice("1"), Close((1,)))]


@given(st.sampled_from(GAMES), ANY)
def test_a_value_that_was_never_met_does_no_harm(rules, value):
    start = Game(rules, 2).state
    numbers = rules.features_for(start.replace(any=value), 1)
    assert len(numbers) == len(rules.features_for(start, 0)) and all(map(math.isfinite, numbers))


def test_a_seat_sees_its_own_part_first():
    state = Game(GAMES[0], 2).state
    for seat, lives in enumerate([(7, 9), (9, 7)]):
        numbers = GAMES[0].features_for(state.replace(lives=lives), seat)
        assert numbers.index(7) + 1 == numbers.index(9)


@pytest.mark.parametrize("rules", [FiveDice(), Crossings(), Summit(), LiarsDice()], ids=str)
@given(data=st.data())
def test_real_games_always_give_equally_many(rules, data):
    state = data.draw(strategies.states(rules, 2, max_moves=20))
    assert len(rules.features_for(state, 1)) == len(rules.features_for(Game(rules, 2).state, 0))


def test_environments_find_their_moves_and_name_the_way_out():
    assert len(SoloEnv(Crossings()).moves) == 4 * 11 + 2
    env = SoloEnv(NineTiles(), moves=SoloEnv(NineTiles()).moves[:2])
    assert "moves=" in error_of(env.reset, seed=1).message
