import copy
import datetime
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import (
    Farkle,
    FiveDice,
    Game,
    GameOver,
    IllegalMove,
    Left,
    Roll,
    Score,
)
from tests.helpers import THREE_GAMES, Mini, advance, any_rules, bank, bust, error_of, fill, refusal

DAY = datetime.date(2027, 1, 1)


def test_a_double_click_plays_once():
    game = Game(FiveDice(), ["Ann", "Bob"])
    game.play(Roll(), player="Ann", expect=0)
    assert refusal(game, Roll(), player="Ann", expect=0) == "stale_move"
    assert refusal(game, "nonsense", player="Bob", expect=0) == "stale_move"
    assert refusal(game, Roll(), player="Bob", expect=1) == "not_your_turn"
    assert refusal(game, Roll(), player="Cy") == "unknown_player"
    assert refusal(game, Roll(), expect="1") == refusal(game, Roll(), expect=True) == "bad_argument"
    assert error_of(game.leave, "Ann", expect=0).code == "stale_move"


def test_of_many_threads_with_one_revision_one_plays():
    game = Game(Farkle(target=10**9))

    def click(revision):
        try:
            game.play(Roll(), faces="223346", expect=revision)
        except IllegalMove:
            return 0
        return 1

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            played = [sum(pool.map(click, [revision] * 8)) for revision in range(300)]
    finally:
        sys.setswitchinterval(interval)
    assert played == [1] * 300


def test_a_name_does_not_force_an_undo():
    game = Game(FiveDice(), ["Ann"])
    game.play(Roll())
    assert (error_of(game.undo, "Ann").code, game.revision) == ("bad_argument", 1)


def test_undo():
    game = Game(FiveDice(), ["Ann", "Bob"])
    assert error_of(game.undo).code == "nothing_to_undo"
    first = game.play(Roll())
    game.play(Score("chance"))
    assert error_of(game.undo, player="Bob").code == "not_your_turn"
    assert error_of(game.undo, expect=1).code == "stale_move"
    game.undo(player="Ann", expect=2)
    assert (game.events, game.revision, game.player) == (first, 3, "Ann")
    assert error_of(game.undo).code == "undo_reveals_dice"
    game.undo(force=True)
    assert game.play(Roll()) == first
    game.leave("Bob")
    game.undo(player="Bob")
    assert (game.over, game.state.left) == (False, ())


@pytest.mark.parametrize("rules", THREE_GAMES, ids=str)
def test_a_view_is_json_and_nothing_shows_the_seed(rules):
    game = Game.daily(rules, DAY, ["Ann", "Bob"], secret="hush-hush")
    for _ in range(40):
        view = game.view()
        assert json.loads(json.dumps(view)) == view
        assert [game.parse_move(text) for text in view["moves"]] == list(game.moves())
        assert view["dice"] == (game.dice and list(game.dice))
        assert {name: card["total"] for name, card in view["cards"].items()} == game.totals
        assert "hush" not in repr((view, game, game.state, game.history))
        assert b"hush" not in pickle.dumps((game.state, game.history))
        advance(game, 1)


def test_a_view_tells_of_a_farkle_whose_dice_are_gone():
    game = Game(Farkle(), ["Ann", "Bob"])
    bust(game)
    assert game.view()["last_events"][-1] == {
        "type": "farkled",
        "player": "Ann",
        "dice": [2, 2, 3, 3, 4, 6],
        "lost": 0,
        "penalty": 0,
        "text": "Ann farkles.",
    }


@given(any_rules, st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3)), max_size=3))
def test_a_game_that_players_leave_still_ends(rules, departures):
    game = Game(rules, 4, seed=1)
    for moves, choice in departures:
        if not advance(game, moves).over:
            playing = game.state.playing
            game.leave(playing[choice % len(playing)])
    while not game.over:
        assert game.player not in game.state.left
        game.play(game.moves()[-1])
    totals = {name: game.totals[name] for name in game.state.playing}
    assert game.winners == tuple(name for name in totals if totals[name] == max(totals.values()))
    assert game.events[-1] == GameOver(game.winners)
    assert len(totals) == 1 or not any(game.cards[name].open for name in totals)


def test_leaving_on_the_last_turn_of_a_scorecard_game():
    game = Game(Mini(), ["Ann", "Bob", "Cy"])
    for faces, box in [("1111", "eights")] * 2 + [("8888", "eights")] + [("1234", "chance")] * 2:
        fill(game, faces, box)
    assert game.leave("Cy") == (Left("Cy"), GameOver(("Ann", "Bob")))
    assert error_of(game.leave, "Ann").code == "game_over"


@pytest.mark.parametrize(
    ("leaver", "turns", "winner"),
    [
        ("Bob", ["Cy", "Di", "Ann"], "Ann"),
        ("Cy", ["Di", "Ann"], "Bob"),
        ("Ann", ["Cy", "Di"], "Bob"),
    ],
)
def test_leaving_in_the_final_round(leaver, turns, winner):
    game = Game(Farkle(target=1000), ["Ann", "Bob", "Cy", "Di"])
    bank(game, "123346", "1")
    bank(game, "111234", "111")
    game.leave(leaver)
    assert error_of(game.leave, leaver).code == "already_left"
    assert [bust(game)[0].player for _ in turns] == turns
    assert game.winners == (winner,)


def test_who_leaves_takes_their_turn_with_them():
    game = Game(Farkle(), 3)
    game.play(Roll(), faces="123346")
    game.play(Roll([0]), faces="12334")
    game.leave("Player 1")
    assert (game.player, game.dice, game.state.turn_points, game.state.kept) == (
        "Player 2",
        None,
        0,
        (),
    )
    assert Game(Farkle()).leave("Player 1")[-1] == GameOver(())


def test_the_daily_dice_are_the_same_for_all_whatever_they_hold():
    one, two = Game.daily(FiveDice(), DAY), Game.daily(FiveDice(), DAY, 2)
    for box in "ones", "twos":
        one.play(Roll())
        one.play(Roll())
        for hold in [0, 1], [4]:
            two.play(Roll())
            two.play(Roll(hold))
            assert all(two.dice[i] == one.dice[i] for i in range(5) if i not in hold)
            two.play(Score(box))
        one.play(Score(box))


def test_the_day_and_the_secret_choose_the_dice():
    def dice(day, secret=""):
        return advance(Game.daily(FiveDice(), day, secret=secret), 9).events

    assert dice(DAY) == dice(datetime.datetime(2027, 1, 1, 23, 59))
    assert dice(DAY) == advance(Game(FiveDice(), seed="2027-01-01 "), 9).events
    assert dice(DAY, "club") != dice(DAY) != dice(DAY.replace(day=2))
    assert error_of(dice, "2027-01-01").code == error_of(dice, DAY, None).code == "bad_seed"


@pytest.mark.parametrize("rules", [*THREE_GAMES, Mini()], ids=str)
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_plays_on_independently(rules, clone):
    game = advance(Game(rules, 3), 5)
    history, twin = game.history, clone(game)
    assert (clone(rules), clone(game.state)) == (rules, game.state)
    advance(twin, 9)
    assert game.history == history
    assert advance(game, 9).history == twin.history


@pytest.mark.slow
def test_a_very_long_game_pickles():
    game = Game(Farkle(target=10**9))
    for _ in range(5000):
        bust(game)
    assert pickle.loads(pickle.dumps(game)).state == copy.deepcopy(game.state) == game.state
