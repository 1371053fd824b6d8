import enum
import itertools
import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Dice, Die, Hold, Pile
from dicekit.core.pile import draw_count, draws
from tests.helpers import error_of

Suit = enum.Enum("Suit", "SPADES HEARTS")


@attrs.frozen
class Card:
    rank: int
    suit: Suit


ITEMS = st.lists(st.sampled_from([1, 2, 10, "a", "b", Suit.HEARTS, Die(4), Card(2, Suit.SPADES)]))


@given(ITEMS, ITEMS, st.randoms())
def test_a_pile_is_a_multiset(first, second, rng):
    both = Pile(first).add(*second)
    assert Counter(both) == Counter(first + second) and len(both) == len(first + second)
    assert both.remove(*first) == Pile(second) == pickle.loads(pickle.dumps(Pile(second)))
    shuffled = Pile(rng.sample(first, len(first)))
    assert list(shuffled) == list(Pile(first)) and hash(shuffled) == hash(Pile(first))


def test_the_order_is_the_one_that_seeds_are_promised():
    cards = [Card(10, Suit.SPADES), Card(2, Suit.HEARTS), Suit.HEARTS, Suit.SPADES, "a", 10, 9]
    assert str(Pile([*cards, Die(4)])) == "9, 10, a, spades, hearts, 2 hearts, 10 spades, d4"


@pytest.mark.parametrize(
    ("action", "named"),
    [
        (lambda: Pile([[1]]), "[1]"),
        (lambda: Pile().add({"a": 1}), "'a'"),
        (lambda: Pile([object]), "object"),
        (lambda: Pile({"gold": 3}), "gold"),
        (lambda: Pile(52), "52"),
        (lambda: Pile("ab").remove("a", "a"), "'a'"),
        (lambda: Pile(itertools.count()), "10,000"),
    ],
)
def test_bad_items_are_named(action, named):
    assert named in error_of(action).message


@given(st.lists(st.integers(1, 3), max_size=6), st.integers(0, 6), st.booleans())
def test_draws_agree_with_every_permutation(items, count, ordered):
    count = min(count, len(items))
    shape = tuple if ordered else (lambda drawn: tuple(sorted(drawn)))
    listed = draws(items, count, ordered)
    assert {shape(drawn): n for drawn, n in listed} == Counter(
        map(shape, itertools.permutations(items, count))
    )
    assert draw_count([(n, 1) for n in Counter(items).values()], count, ordered) == len(listed)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4), st.booleans()), max_size=6))
def test_a_hold_merges_the_dice(places):
    old, new = Die(4, name="old"), Die(4)
    table = Dice([face for face, _, _ in places], kinds=[old] * len(places))
    faces = [face for _, face, is_held in places if not is_held]
    hold = Hold(place for place, (*_, is_held) in enumerate(places) if is_held)
    merged = hold.merge(table, Dice(faces, 4))
    wanted = [(before, old) if is_held else (after, new) for before, after, is_held in places]
    assert list(zip(merged, merged.kinds, strict=True)) == wanted
