import itertools
import random
from fractions import Fraction

import pytest

from dicekit import Game, bots
from dicekit.simulation import simulate
from dicekit.testing import check_rules
from liars_dice import Bid, Counter, LiarsDice, chance_of
from tests.examples.running import run


def shaken(*cups):
    game = Game(LiarsDice(), ["Ann", "Bob", "Cy"][: len(cups)])
    for cup in cups:
        game.play("roll", cup)
    return game


@pytest.mark.slow
def test_the_contract():
    check_rules(LiarsDice(), games=4)


@pytest.mark.parametrize(("bid", "loser"), [("bid 5 4", "Bob"), ("bid 6 4", "Ann")])
def test_ones_are_wild_and_the_loser_starts(bid, loser):
    game = shaken("44123", "14256", "22335")
    game.play(bid)
    game.play("liar")
    assert game.totals == {"Ann": 5, "Bob": 5, "Cy": 5, loser: 4}
    assert game.player == loser and len(game.rules.throws(game.state, game.moves()[0])) == 4


def test_a_bid_must_be_higher():
    game = shaken("44123", "14256")
    game.play("bid 9 5")
    listed = ["liar", "bid 9 6", "bid 10 2", "bid 10 3", "bid 10 4", "bid 10 5", "bid 10 6"]
    assert list(map(str, game.moves())) == listed


def test_who_has_no_dice_is_passed_over_and_the_last_with_dice_wins():
    game = Game(LiarsDice(), 6, seed=1)
    rng = random.Random(1)
    while not game.over:
        assert game.totals[game.player] > 0
        game.play(Counter().choose(game.state, rng))
    assert [name for name, dice in game.totals.items() if dice] == list(game.winners)
    assert len(game.winners) == 1


def test_the_round_starts_again_when_dice_leave():
    game = shaken("44123", "14256", "22335")
    game.play("bid 15 2")
    game.leave("Ann")
    assert (game.player, game.state.bid, game.state.dice_in_play) == ("Bob", None, 0)


@pytest.mark.parametrize("count", [1, 3, 4, 7, 9])
def test_the_chance_of_a_bid(count):
    cups = itertools.product(range(1, 7), repeat=5)
    true = sum(3 + cup.count(1) + cup.count(4) >= count for cup in cups)
    state = shaken("44123", "66666").state
    assert chance_of(Bid(count, 4), state) == pytest.approx(Fraction(true, 6**5))


def test_the_counter_beats_chance():
    assert (
        simulate(LiarsDice(), [Counter(), bots.random_bot()], 20, seed=1).by_bot[0].win_rate > 0.8
    )


def test_the_terminal_shows_a_person_only_their_own_cup():
    game = Game(LiarsDice(), ["Ann", "Counter"], seed="1")
    own, other = (str(game.play("roll")[0].dice) for _ in range(2))
    shown = run("liars_dice.py", "Ann", "Counter", "--seed", 1, typed=["bid 1 2"])
    assert own in shown and other not in shown and "Counter bids" in shown
