"""A move can be typed as the rules show it."""

import attrs
import pytest

from dicekit import Farkle, Game, Move, Roll
from tests.helpers import error_of
from tests.own_games import Twelve, variant

Play = attrs.make_class("Play", ["steps"], (Move,), frozen=True)
PLAYS = Play(((13, 7), (11, 9))), Play(((13, 7), (-1, 5)))


def game_of(**methods):
    return Game(variant(Twelve, moves=lambda self, state: PLAYS, **methods)(), 2)


@pytest.mark.parametrize("shown", [("13/7 11/9", "Go for it!"), ("roll", "bank 3"), ("a", "A")])
def test_any_description_reads_back(shown):
    game = game_of(describe=lambda self, move, state: shown[PLAYS.index(move)])
    assert tuple(map(game.parse_move, shown)) == PLAYS
    assert tuple(game.parse_move(str(move)) for move in PLAYS) == PLAYS


def test_a_description_of_two_moves_is_ambiguous_unless_they_hold_like_dice():
    game = game_of(describe=lambda self, move, state: "go")
    assert error_of(game.parse_move, "Go.").code == "ambiguous"
    worded = variant(Farkle, describe=lambda self, m, s: f"{type(m).__name__} on, {len(m.hold)} up")
    game = Game(worded())
    game.play("roll", "211346")
    assert game.parse_move("roll on 1 up") == Roll([1])


def test_numbers_may_be_joined_by_a_dash():
    assert tuple(map(game_of().parse_move, ["play 13-7 11–9", "play 13-7 -1-5"])) == PLAYS
