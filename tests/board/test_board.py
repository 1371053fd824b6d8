"""Boards, as text and as HTML."""

import html.parser
import json
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import (
    Category,
    Dice,
    Die,
    Farkle,
    FiveDice,
    Game,
    GDice,
    Hold,
    Move,
    Pile,
    Roll,
    RuleSet,
    State,
    per_player,
    strategies,
)
from dicekit.board import Board, Cell, DiceRow, Grid, Note
from dicekit.play.game import game_from
from dicekit.support.text_tables import width_of
from tests.helpers import bank, bust, define, error_of, fill
from tests.own_games import NineTiles, Twelve, variant

Bid = attrs.make_class("Bid", ["count", "face"], (Move,), frozen=True)
Save = attrs.make_class("Save", ["hold"], (Move,), frozen=True)
BIDS = [Bid(count, face) for count in range(1, 11) for face in range(2, 7)]
YAMB = define(
    categories=[
        Category(f"row {row} {column}", sum, label=f"row {row}", column=column)
        for column in ("down", "free", "up", "announced")
        for row in range(13)
    ]
)


class Page(html.parser.HTMLParser):
    """What a browser would make of a board."""

    def __init__(self, board):
        super().__init__()
        self.tags, self.moves = set(), []
        self.feed(board.html())

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        self.tags |= {tag, *own}
        self.moves += [own["data-move"]] if "data-move" in own else []
        self.moves += json.loads(own.get("data-holds", "{}")).values()


def fits(board):
    return max(map(width_of, str(board).splitlines()), default=0) <= 80


@pytest.mark.parametrize(
    "rules",
    [FiveDice(joker="forced"), Farkle(piggyback=True), NineTiles(), YAMB],
    ids=lambda rules: rules.name,
)
@settings(max_examples=15)
@given(data=st.data())
def test_each_legal_move_is_offered_once_and_to_its_player_alone(rules, data):
    game = game_from(data.draw(strategies.states(rules, max_moves=20)), "seed")
    for player in None, *game.players:
        board, legal = game.board(player), game.moves(player) if player else ()
        assert board.moves == legal and fits(board)
        assert sorted(Page(board).moves) == sorted(map(str, legal))


TEXTS = st.text(st.sampled_from("<>&\"'骰\x1b\n\u202e$ ab"), max_size=120) | st.just('"><script x=')


@given(TEXTS, st.integers(1, 30))
def test_any_text_stays_text_and_fits(text, columns):
    def draw(text):
        row = [Cell(text, mark=text or None)] * columns
        return Board(Note(text), DiceRow([text or 1], text), Grid(text, [row], row))

    assert Page(draw(text)).tags <= Page(draw("plain\nwords")).tags | {"i", "aria-hidden"}
    assert not {"\x1b", "\u202e"} & set(str(draw(text)))
    assert fits(Board(Note(text), Grid(text, [[text] * columns])))


def test_fifty_bids_and_fifty_two_boxes_take_little_room():
    bids = Game(variant(Twelve, moves=lambda *_: BIDS)()).board("Player 1")
    assert "bid 1 2, bid 1 3, ..., bid 10 6" in str(bids) and len(Page(bids).moves) == 50
    assert str(Game(YAMB)).count("row 7") == 1 and len(str(Game(YAMB)).splitlines()) < 20


def test_a_move_of_ones_own_that_holds_dice_is_made_by_selecting_them():
    moves = [Save(Hold([0])), Save(Hold([0, 1]))]
    rules = variant(Twelve, moves=lambda *_: moves, board_for=lambda *_: Board())()
    board = game_from(Game(rules).state.replace(dice=Dice("123")), "").board("Player 1")
    assert list(board.choices[0].by_hold.values()) == moves and "(1) (2) 3" in str(board)


def test_the_default_board_shows_every_field():
    Sheet = attrs.make_class("Sheet", ["red_row", "last"], frozen=True)

    @attrs.frozen
    class Rich(State):
        lives: tuple = per_player(3)
        track: tuple = per_player(tuple(range(12)))
        pot: int | None = None
        bag: frozenset = frozenset({10, 9})
        is_open: bool = True
        sheet: tuple = per_player(Sheet((1, 2, 3, 4, 5), None))
        plan: tuple = (Sheet((4, 5), None),)

    rules = variant(Twelve, start=lambda self, names: Rich.new(self, names), team_count=2)()
    lines = [" ".join(line.split()) for line in str(Game(rules, ["Ann", "Bob"])).splitlines()]
    wanted = "Pot: -", "Bag: 9 10", "Is open: yes", "total lives", "Bob team 2 0 3", "Track"
    assert set(wanted) <= set(lines) and "Ann 0 1 2 3 4 5 6 7 8 9 10 11" in lines
    assert {"red row last", "Bob 1 2 3 4 5 -", "Plan: red row 4 5, last -"} <= set(lines)


def test_a_die_named_after_a_colour():
    board = Board(DiceRow(Dice([3, 4], kinds=[Die(name="Red"), Die()])), DiceRow([0, 2], "Cup"))
    assert str(board) == "Dice: Red:3 4\nCup: ? 2" and "dk-die dk-red" in board.html()


def test_the_built_in_boards_tell_what_is_at_stake():
    game = Game(GDice())
    fill(game, "22226", "twos"), game.play("roll", "33661")
    text = str(game.board("Player 1"))
    assert "A 8" in text and "8 of 63" in text and "in every one" in text
    assert "12 × 2 = (24)" in text
    game.play("score pair"), game.play("roll", "12346"), game.play("strike poker")
    lines = [" ".join(line.split()) for line in str(game).splitlines()]
    assert {"pair 12 × 2 = 24", "poker X"} <= set(lines)
    game = Game(FiveDice())
    fill(game, "22222", "five of a kind"), fill(game, "33333", "threes")
    assert ["extra", "bonus", "100"] in [line.split() for line in str(game).splitlines()]
    game = Game(Farkle())
    bank(game, "122346", "1"), bust(game), bust(game)
    assert "costs Player 1 1000" in str(game) and "Player 1 threw: 2 2 3 3 4 6" in str(game)


@pytest.mark.parametrize(
    ("options", "faces", "caption"),
    [
        ({}, "122346", "Bank 100"),
        ({"break_in": 500}, "122346", "Bank needs 500"),
        ({"must_roll_again": True}, "123456", "No bank: hot dice"),
    ],
)
def test_bank_shows_its_sum_or_why_it_cannot_be_pressed(options, faces, caption):
    game = Game(Farkle(**options))
    game.play("roll", faces)
    assert f"&quot;{caption}&quot;" in game.board("Player 1").html()


def test_slips_in_a_board_are_explained():
    assert "Put a *" in error_of(Board, [Note("a")]).message
    assert "'green'" in error_of(Cell, 1, colour="gren").message
    assert "a row must be a list" in error_of(Grid, "", [1, 2]).message
    assert (
        "must return a Board"
        in error_of(Game(variant(Twelve, board_for=lambda *_: "")()).board).message
    )
    assert Game(variant(Twelve, board=lambda self: 1)()).board("Player 1").moves[0] == Roll()


def test_many_moves_are_picked_in_parts():
    html = Game(variant(Twelve, moves=lambda *_: BIDS)()).board("Player 1").html()
    rows = [re.findall(">([^<]+)<", row) for row in re.findall("<fieldset.*?</fieldset>", html)]
    assert rows == [["count", *map(str, range(1, 11))], ["face", *"23456"]]
    assert 'data-move="bid 10 3" data-picks="9 1"' in html


@attrs.frozen
class Raft(State):
    miles: tuple = ()
    wind: tuple = (4, 5)  # as long as the table is large, but only by chance
    cups: tuple = per_player((3, 6))
    gold: tuple = per_player(7, private=True)
    coins: tuple = per_player(0)
    hand: tuple = per_player(Pile(["oar"]), private=True)


class Rafting(RuleSet):
    name = "rafting"

    def start(self, players):
        return Raft.new(self, players, miles=tuple(range(10, 10 + len(players))))

    def moves(self, state):
        return [Roll()]

    def throws(self, state, move):
        return range(1)

    def apply(self, state, move, thrown):
        if state.dice:
            return state.eliminate(state.playing[-1]), []
        return state.replace(dice=thrown), []

    def seen_by(self, state, player):
        cups = zip(state.players, state.cups, strict=True)
        cups = tuple(cup if name == player else (0,) * len(cup) for name, cup in cups)
        return super().seen_by(state, player).replace(cups=cups)


def lines_of(board):
    return [" ".join(line.split()) for line in str(board).splitlines()]


def test_the_default_board_says_what_is_whose_and_what_is_hidden():
    game = Game(Rafting(), ["Ann", "Bob"])
    game.play("roll", "2")
    wanted = {"Ann's dice: 2", "Wind: 4 5", "Ann's cups: ? ?", "Bob's cups: 3 6", "Ann's hand: [?]"}
    wanted |= {"Bob's hand: [oar]", "miles gold coins", "Ann 10 ? 0", "Bob 11 7 0"}
    assert wanted <= set(lines_of(game.board("Bob"))) and "Dice: 2" in lines_of(game.board("Ann"))
    assert game.board("Bob").html().count('class="dk-die dk-hidden"') == 2


def test_a_finished_game_shows_its_standings():
    game = Game(Rafting(), ["Ann", "Bob", "Cy"])
    game.play("roll"), game.play("roll")
    assert "Cy (out) 12 ? 0" in lines_of(game) and not game.board().result
    game.play("roll")
    assert "Result: 1. Ann, 2. Bob, 3. Cy." in lines_of(game)
    assert "Result: 1. Ann, 2. Bob, 3. Cy." in game.board("Cy").html()
