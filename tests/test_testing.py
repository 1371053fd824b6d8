"""The checker passes sound rule sets, and catches each kind of broken one."""

import random

import attrs
import pytest
from hypothesis import Phase, find, given, settings

from dicekit import Bank, Category, Farkle, IllegalMove, Move, Roll, strategies
from dicekit.testing import check_rules
from pig import Pig, PigState
from tests.helpers import THREE_GAMES, Mini, define


@pytest.mark.parametrize(
    "rules", [*THREE_GAMES, Mini(), Pig(target=30), Farkle.preset("zilch", target=1000)], ids=str
)
def test_sound_rules_pass(rules):
    check_rules(rules, games=3)


def refuses_a_bank(self, state, move):
    if move == Bank() and state.turn_points > 5:
        raise IllegalMove("no")
    Pig.check(self, state, move)


def changes_in_place(self, state, move, thrown):
    object.__setattr__(state, "turn_points", state.turn_points + 1)
    return Pig.apply(self, state, move, thrown)


def rolls_its_own(self, state, move, thrown):
    return Pig.apply(self, state.replace(turn_points=random.randrange(10**6)), move, thrown)


def repeats_a_throw(self, state, move, thrown):
    after, events = Pig.apply(self, state, move, thrown)
    return after.replace(turn=0), events


@attrs.frozen
class Mumble(Move):
    what: int

    def __str__(self):
        return "mumble"


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"check": refuses_a_bank}, "'bank' is listed, but refused"),
        ({"moves": lambda self, state: [Roll()] * (state.turn_points < 9)}, "no move"),
        ({"moves": lambda self, state: [Roll(), Roll()]}, "listed twice"),
        ({"moves": lambda self, state: [Roll()]}, "has not ended after 500 moves"),
        ({"apply": changes_in_place}, "in place"),
        ({"apply": rolls_its_own}, "same result"),
        ({"apply": repeats_a_throw}, "repeat"),
        ({"apply": lambda self, state, move, thrown: (state, ["rolled"])}, "not all events"),
        ({"apply": lambda self, state, move, thrown: 1 / 0}, "ZeroDivisionError"),
        ({"throws": lambda self, state, move: 1}, "distinct places"),
        ({"start": lambda self, players: PigState.new(self, players, turn_points=[])}, "hashable"),
        ({"view": lambda self, state: {"dice": {1}}}, "JSON"),
        ({"leave": lambda self, state, name: (state.replace(left=(name,)), [])}, "is out"),
        (
            {
                "moves": lambda self, state: [Mumble(1), Mumble(2)],
                "apply": lambda self, state, move, thrown: (state, []),
            },
            "have the text 'mumble'",
        ),
    ],
)
def test_broken_rules_are_caught(methods, words):
    broken = type("Broken", (Pig,), {"name": "broken", **methods})(target=30)
    with pytest.raises(AssertionError) as caught:
        check_rules(broken, max_moves=500)
    assert words in str(caught.value)
    assert "In Game(Broken(target=30)" in str(caught.value)


def test_the_moves_that_lead_there_are_given():
    broken = type("Broken", (Pig,), {"name": "broken", "check": refuses_a_bank})()
    with pytest.raises(AssertionError, match=r"after:\n  Player 1: roll -> \d"):
        check_rules(broken)


@pytest.mark.parametrize(
    "score", [lambda dice: random.randrange(10**6), lambda dice: 1 // (30 - dice.total)]
)
def test_a_score_that_changes_or_fails_on_one_roll(score):
    with pytest.raises(AssertionError, match="dice"):
        check_rules(define(categories=(Category("box", score),)))


@given(strategies.states(Mini()), strategies.holds(4), strategies.dice(4, 8))
def test_the_strategies_fit_their_game(state, hold, dice):
    assert state.over or state.rules.moves(state)
    assert len(hold.pick(dice)) == len(hold) <= 4 == len(dice)


@pytest.mark.parametrize(
    ("strategy", "rare"),
    [
        (strategies.dice(), lambda dice: dice.count(6) == 5),
        (strategies.states(Mini(), 1, max_moves=8), lambda state: not state.card.open),
    ],
)
def test_the_strategies_reach_rare_cases(strategy, rare):
    assert rare(find(strategy, rare, settings=settings(max_examples=2000, phases=[Phase.generate])))


def test_the_failing_move_is_given_with_its_dice():
    def apply(self, state, move, thrown):
        assert list(thrown) != [4]
        return Pig.apply(self, state, move, thrown)

    with pytest.raises(AssertionError, match=r"It fails at:\n  Player \d: roll -> 4$"):
        check_rules(type("Broken", (Pig,), {"name": "broken", "apply": apply})())
