"""Moves as people type them."""

import warnings
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import (
    Bank,
    Category,
    Dice,
    Die,
    Farkle,
    FiveDice,
    Game,
    GDice,
    Hold,
    Roll,
    Score,
    Strike,
)
from pig import Pig
from tests.helpers import define, error_of, refusal, throws
from tests.own_games import Close, NineTiles, variant

KINGDOM = Farkle.preset("kingdom_come")


def rolled(rules, *faces):
    game = Game(rules, ["Ann", "Bob"])
    for each in faces:
        game.play(Roll(), each)
    return game


@pytest.mark.parametrize(
    ("rules", "faces", "text", "move"),
    [
        (Farkle(), "215136", "bank", Bank([1, 2, 3])),
        (Farkle(), "215136", "Bank all!", Bank([1, 2, 3])),
        (Farkle(), "215136", "keep all", Roll([1, 2, 3])),
        (Farkle(must_roll_again=True), "111555", "bank", Bank([0, 1, 2, 3, 4])),
        (Farkle(), "215136", "keep 1s", Roll([1, 3])),
        (Farkle(), "215136", "keep the 1's and a 5", Roll([1, 2, 3])),
        (Farkle(), "215136", "keep ones", Roll([1, 3])),
        (Farkle(), "215136", "keep 1 & 5", Roll([1, 2])),
        (Farkle(), "215136", "keep 1, 1, and 5.", Roll([1, 2, 3])),
        (Farkle(), "555134", "keep 3x5", Roll([0, 1, 2])),
        (Farkle(), "555134", "bank 5 × 3, 1", Bank([0, 1, 2, 3])),
        (Farkle(), "555134", "keep three fives", Roll([0, 1, 2])),
        (Farkle(), "215136", "keep 1\ufe0f\u20e35\ufe0f\u20e3", Roll([1, 2])),
        (Farkle(), "123452", "keep 1-5", Roll([0, 4])),
        (KINGDOM, "123452", "bank 1 to 5", Bank(range(5))),
        (FiveDice(), "23566", "keep 2-5", Roll([0, 2])),
        (FiveDice(), "23455", "keep 2-3", Roll([0, 1])),
        (FiveDice(), "23455", "keep 2-4-5", Roll([0, 2, 3])),
        (FiveDice(), "23455", "keep none", Roll()),
        (FiveDice(), "23455", "keep all 5", Roll([3, 4])),
        (FiveDice(), "23455", "keep both fives", Roll([3, 4])),
        (FiveDice(), "23455", "keep one 5", Roll([3])),
        (FiveDice(), "23455", "keep all but 2", Roll([1, 2, 3, 4])),
        (FiveDice(), "23455", "score: chance", Score("chance")),
        (FiveDice(), "43436", "reroll 3", Roll([0, 1, 2, 4])),
        (FiveDice(), "43436", "re-roll 3s and 6", Roll([0, 2])),
        (FiveDice(), "43436", "reroll", Roll()),
        (FiveDice(), "44466", "Full House.", Score("full_house")),
        (FiveDice(), "44466", "fives", Score("fives")),
        (FiveDice(), "44466", "score fullhouse", Score("full_house")),
        (FiveDice(), "44466", "score 3-of-a-kind", Score("three_of_a_kind")),
        (FiveDice(), "44466", "score 6s", Score("sixes")),
        (FiveDice(), "44466", "score 1's", Score("ones")),
        (FiveDice(), "44466", "strike out aces", Strike("ones")),
        (GDice(), "44466", "score 3 of a kind", Score("triangle")),
        (GDice(), "44466", "score 2 pair", Score("two_pairs")),
        (Pig(), "4", "bank all", Bank()),
    ],
)
def test_what_has_one_meaning_is_read(rules, faces, text, move):
    game = rolled(rules, faces)
    assert game.parse_move(text) == move
    game.play(text)
    assert game.history[-1].move == move


@pytest.mark.parametrize(
    ("rules", "faces", "text", "meanings"),
    [
        (FiveDice(), "23455", "keep 2-5", ["'keep 2 5'", "'keep 2 3 4 5'"]),
        (FiveDice(), "23455", "reroll 2 – 4", ["'keep 3 5 5'", "'keep 5 5'"]),
        (KINGDOM, "123452", "bank 1-5", ["'bank 1 5'", "'bank 1 2 3 4 5'"]),
        (Farkle(), "115236", "keep one 5", ["'keep 5'", "'keep 1 5'"]),
        (FiveDice(), "23455", "keep 2—5", ["'keep 2 5'", "'keep 2 3 4 5'"]),
        (FiveDice(), "22233", "keep 2x3", ["'keep 3 3'", "'keep 2 2 2'"]),
        (FiveDice(), "25513", "keep 2 5s", ["'keep 5 5'", "'keep 2 5 5'"]),
        (FiveDice(), "25513", "fives", ["'score fives'", "'keep 5 5'"]),
    ],
)
def test_what_has_two_is_refused_with_both(rules, faces, text, meanings):
    game = rolled(rules, faces)
    assert refusal(game, text) == "ambiguous"
    assert all(meaning in error_of(game.play, text).message for meaning in meanings)


def test_a_hold_by_faces_guesses_nothing_either():
    assert error_of(Hold.of, "23455", "2-5").code == "ambiguous"
    assert Hold.of("23455", "5s") == Hold([3, 4])
    assert Hold.of("23455", "") == Hold()
    assert Dice("1\ufe0f\u20e3 2 and 5.") == Dice([1, 2, 5])


def test_a_bare_box_is_clear_once_no_roll_is_left():
    assert rolled(FiveDice(), "25513", "25513", "25513").parse_move("5s") == Score("fives")


@given(throws(5), st.sets(st.integers(0, 4), min_size=1))
def test_a_reroll_keeps_the_other_dice(faces, places):
    move = rolled(FiveDice(), faces).parse_move(f"reroll {' '.join(str(faces[p]) for p in places)}")
    kept = [face for place, face in enumerate(faces) if place not in places]
    assert Counter(faces[place] for place in move.hold) == Counter(kept)


@pytest.mark.parametrize("text", ["bank 300", "bank 250 points", "bank 1,000"])
def test_a_bank_names_dice(text):
    assert "names dice, not points" in error_of(rolled(Farkle(), "115236").play, text).message


def test_a_bank_that_is_too_small_is_explained_not_misread():
    assert refusal(rolled(Farkle(break_in=500), "115236"), "bank") == "below_break_in"


def test_no_box_is_suggested_for_a_word_unlike_any():
    game = rolled(define(categories=(Category("chance", sum), Category("run", sum))), "12345")
    assert "Choose from" in error_of(game.play, "score aces").message


def test_text_is_read_after_the_revision_and_the_player_are_checked():
    game = rolled(Farkle(), "115236")
    game.play("bank 1 1 5", player="Ann", expect=1)
    assert refusal(game, "bank 1 1 5", player="Ann", expect=1) == "stale_move"
    assert refusal(game, "nonsense", player="Ann", expect=2) == "not_your_turn"


def test_faces_given_as_places_still_work_but_warn_at_the_callers_line():
    with pytest.warns(UserWarning, match="Hold.of") as caught:
        assert Roll([4, 4, 4]) == Roll([4])
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert refusal(rolled(FiveDice(), "44412"), "roll holding 4 4 4") == "bad_move"


def test_a_tuple_is_typed_without_brackets_and_saved_as_it_always_was():
    game = Game(NineTiles())
    game.play(Roll(), "35")
    assert game.rules.describe(Close((3, 5)), game.state) == "close 3 5"
    for text in "close 3 5", "Close 3,5.", "close (3, 5)":
        assert game.parse_move(text) == Close((3, 5))
    game.play("close 8")
    assert '"close (8,)"' in game.to_json()
    assert Game.from_json(game.to_json(), NineTiles).state == game.state


def test_tuples_that_read_alike_keep_their_brackets():
    moves = [Close(((1, 2), 3)), Close((1, (2, 3)))]
    game = Game(variant(NineTiles, moves=lambda *_: moves)())
    assert error_of(game.parse_move, "close 1 2 3").code == "ambiguous"
    assert [game.parse_move(game.rules.describe(move, game.state)) for move in moves] == moves


def test_under_piggyback_a_bank_must_say_which_kind_it_takes():
    dice = [Die(weights=[2, 1, 1, 1, 1, 1], name="heavy")]
    assert rolled(Farkle(dice=dice), "112346").parse_move("bank 1") == Bank([0])
    assert refusal(rolled(Farkle(dice=dice, piggyback=True), "112346"), "bank 1") == "ambiguous"


def test_a_move_that_a_subclass_forbids_is_named_by_its_faces():
    rules = variant(Farkle, moves=lambda self, state: Farkle.moves(self, state)[:1])()
    assert "'bank 1 5' cannot" in error_of(rolled(rules, "152334").play, "bank 1 5").message
