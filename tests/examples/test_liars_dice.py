import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Game, bots
from dicekit.simulation import simulate
from dicekit.testing import check_rules
from liars_dice import Bid, Counter, LiarsDice, chance_of
from tests.examples.running import run
from tests.helpers import ROOT


def shaken(*cups, **options):
    game = Game(LiarsDice(dice_each=len(cups[0]), **options), ["Ann", "Bob", "Cy"][: len(cups)])
    for cup in cups:
        game.play("roll", cup)
    return game


@pytest.mark.parametrize(
    "rules",
    [
        LiarsDice(dice_each=2, bid_ones=True, last_die_round=True),
        LiarsDice(dice_each=1, shake_at_once=False),
    ],
    ids=str,
)
def test_the_contract(rules):
    check_rules(rules, games=4)


def test_all_shake_at_once_and_the_order_changes_no_cup():
    games = [Game(LiarsDice(), ["Ann", "Bob", "Cy"], seed=1) for _ in range(2)]
    for game, step in zip(games, (1, -1), strict=True):
        for name in game.to_move[::step]:
            game.play("roll", player=name)
    assert games[0].state.cups == games[1].state.cups
    assert games[1].to_move == ("Ann",)


def test_a_game_of_release_1_1_0_goes_on_with_the_same_dice():
    game = Game.load(ROOT / "tests" / "saves" / "format_2_liars_dice.json", LiarsDice)
    assert game.totals == {"Ann": 2, "Bob": 5, "Cy": 2, "Di": 0}
    assert str(game.play("roll")[0]) == "Cy rolls 5 4."


CUPS = st.lists(st.lists(st.integers(1, 6), min_size=3, max_size=3), min_size=3, max_size=3)


@given(CUPS, st.integers(2, 9), st.integers(1, 6))
def test_whoever_is_wrong_loses_a_die(cups, count, face):
    game = shaken(*cups, bid_ones=True)
    game.play("bid 1 2"), game.play(Bid(count, face)), game.play("liar")
    found = len([die for cup in cups for die in cup if die in {1, face}])
    assert game.totals == {"Ann": 3, "Bob": 3, "Cy": 3, "Cy" if found >= count else "Bob": 2}


@given(st.integers(2, 10), st.integers(1, 6))
def test_half_as_many_ones_raise_and_twice_and_one_more_leave_them(count, face):
    game = shaken("44123", "14256", bid_ones=True)
    assert Bid(1, 1) not in game.moves()
    game.play("bid 1 2"), game.play(Bid(count, face))
    for other in range(1, 7):
        if face == 1:
            least = count + 1 if other == 1 else 2 * count + 1
        else:
            least = (count + 1) // 2 if other == 1 else count + (other <= face)
        assert [bid.count for bid in game.moves()[1:] if bid.face == other] == [*range(least, 11)]


def test_the_round_that_a_last_die_starts():
    game = shaken("22", "33", "44", last_die_round=True)
    game.play("bid 1 6")
    assert "ones are not wild" in str(game.play("liar")[-1])
    for cup in "1", "15", "11":
        game.play("roll", cup)
    assert Bid(1, 1) in game.moves()
    game.play("bid 2 5")
    assert list(map(str, game.moves())) == ["liar", "bid 3 5", "bid 4 5", "bid 5 5"]
    game.play("liar")
    assert (game.totals["Ann"], game.to_move, game.state.ones_wild) == (0, ("Bob", "Cy"), True)


def test_two_players_have_no_such_round():
    game = shaken("22", "33", last_die_round=True)
    game.play("bid 1 6"), game.play("liar")
    assert game.state.ones_wild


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
    own, other = (str(game.play("roll")[0])[-10:-1] for _ in range(2))
    shown = run("liars_dice.py", "Ann", "Counter", "--seed", 1, typed=["roll", "bid 1 2"])
    assert own in shown and other not in shown and "Counter bids" in shown


def test_the_cups_stay_open_by_name_until_each_viewer_shakes():
    game = shaken("2", "3", "4")
    game.play("bid 1 6"), game.play("liar")
    game.play("roll", "5", player="Cy")
    for viewer in "Ann", "Bob", None:
        shown = str(game.board(viewer))
        assert "Ann: 2\nBob: 3\nCy: 4" in shown and "Ann loses a die, and is out." in shown
    assert "Cy: 5" in str(game.board("Cy")) and "Bob: 3" not in str(game.board("Cy"))
    game.play("roll", "6"), game.play("bid 1 2")
    assert "Bob: ?\nCy: ?" in str(game.board("Ann"))
