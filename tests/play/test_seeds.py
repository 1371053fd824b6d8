import hashlib
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Die, Farkle, FiveDice, Game, Roll, Rolled, Score
from dicekit.play.seeds import SeededDice
from tests.special_dice import PIE, WEIGHTED, Forage


def documented_face(seed, seat, turn, throw, place, sides):
    """The recipe as the manual gives it."""
    key = hashlib.blake2b(seed.encode()).digest()
    for index in itertools.count(place, 128):
        numbers = b"".join(n.to_bytes(8, "little") for n in (seat, turn, throw, index // 32))
        digest = hashlib.blake2b(key + numbers).digest()
        word = digest[2 * (index % 32)] + 256 * digest[2 * (index % 32) + 1]
        if word < 65536 // sides * sides:
            return word % sides + 1
    return None


@given(st.text(max_size=5), st.tuples(*[st.integers(0, 60)] * 3), st.sampled_from([2, 6, 993]))
def test_the_dice_follow_the_recipe(seed, where, sides):
    # 993 sides turn down one word in 66, so the second tries are checked too.
    dice = SeededDice(seed).throw(*where, range(100), sides)
    assert list(dice) == [documented_face(seed, *where, place, sides) for place in range(100)]


def test_these_dice_never_change():
    game = Game(FiveDice(), 2, seed=7)
    for move in Roll(), Roll([0, 3]), Score("chance"), Roll():
        game.play(move)
    rolls = [str(event.dice) for event in game.events if isinstance(event, Rolled)]
    assert rolls == ["3 5 2 4 2", "3 6 1 4 5", "3 5 6 1 6"]
    assert str(Game(Farkle(), seed="李雷").play(Roll())[0].dice) == "3 3 1 2 1 6"
    assert SeededDice("").throw(63, 1000, 9, [0, 40, 99], 1000).faces == (544, 549, 267)


def chi_square(counts, cells):
    mean = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - mean) ** 2 / mean for count in counts.values())


@pytest.mark.parametrize("varied", ["seed", "seat", "turn", "throw"])
def test_faces_are_even_and_independent(varied):
    def dice(n):
        at = {"seed": 0, "seat": 0, "turn": 0, "throw": 0, varied: n}
        return SeededDice(str(at.pop("seed"))).throw(*at.values(), range(6), 6)

    rolls = [dice(n) for n in range(12_000)]
    # The bounds are passed by fair dice in all but one run of 10,000.
    for place in range(6):
        assert chi_square(Counter(roll[place] for roll in rolls), 6) < 25.7
        neighbours = Counter((roll[place - 1], roll[place]) for roll in rolls)
        successive = Counter(
            (a[place], b[place]) for a, b in zip(rolls[::2], rolls[1::2], strict=True)
        )
        assert max(chi_square(neighbours, 36), chi_square(successive, 36)) < 74.9


@given(st.integers(0, 99), st.integers(1, 9))
def test_equal_weights_give_the_faces_of_fair_dice(seed, weight):
    special = Farkle(dice=[Die(weights=[weight] * 6), Die(wild=1), Die(name="oak")])
    one, other = (Game(rules, seed=seed).play(Roll())[0].dice for rules in (special, Farkle()))
    assert one.faces == other.faces


@pytest.mark.parametrize("seed", range(20))
def test_weighted_dice_follow_the_recipe(seed):
    # These weights turn down nearly every second word.
    weights = [16000, 0, 1, 9000, 7000, 1000]
    faces = [face for face, weight in enumerate(weights, 1) for _ in range(weight)]
    thrown = Game(Farkle(dice=[Die(weights=weights)] * 6), seed=seed).play(Roll())[0].dice
    spots = [documented_face(str(seed), 0, 0, 0, place, len(faces)) for place in range(6)]
    assert list(thrown) == [faces[spot - 1] for spot in spots]


def test_these_weighted_and_drawn_dice_never_change():
    weighted = [Game(Farkle(dice=[WEIGHTED, PIE] * 3), seed=n).play(Roll())[0].dice for n in (1, 7)]
    assert list(map(str, weighted)) == ["1 3 1 1 1 3", "1 2 1 3 1 1"]
    drawn = [Game(Forage(), seed=n).play(Roll())[0].dice for n in range(3)]
    assert [(dice.faces, dice.kinds[1].name, dice.kinds[2].name) for dice in drawn] == [
        ((1, 2, 3), "elm", "old oak"),
        ((3, 4, 3), "elm", "old oak"),
        ((2, 1, 3), "old oak", "elm"),
    ]
