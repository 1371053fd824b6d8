"""A game's own moves, as people type them."""

import attrs
import pytest

from dicekit import (
    Category,
    Dice,
    Die,
    FiveDice,
    Game,
    IllegalMove,
    InvalidInput,
    Move,
    Roll,
    Score,
)
from dicekit.core.notation.moves import MoveReader
from tests.helpers import advance, define, error_of
from tests.own_games import Close, NineTiles, Twelve, variant

Bid = attrs.make_class("Bid", ["count", "face"], (Move,), frozen=True)
Keep = attrs.make_class("Keep", ["animal"], (Move,), frozen=True)
LEGAL = [Bid(3, 4), Bid(4, 3), Bid(2, 6), Keep("cow"), Keep("horse"), Keep("fox"), Close((1, 2))]
FARM = Game(variant(Twelve, moves=lambda *_: LEGAL)())


@pytest.mark.parametrize(
    ("texts", "move"),
    [
        ("bid 3 4s|bid 3 4's|bid 3 × 4|bid 3x4|Bid three fours!|bid three 4s", Bid(3, 4)),
        ("bid two sixes", Bid(2, 6)),
        ("keep cows|keep the cows|keep a cow", Keep("cow")),
        ("keep horses", Keep("horse")),
        ("keep foxes", Keep("fox")),
        ("close 1 and 2|close one, two", Close((1, 2))),
    ],
)
def test_spellings(texts, move):
    assert {FARM.parse_move(text) for text in texts.split("|")} == {move}


@pytest.mark.parametrize("text", ["bid", "bid 3", "bid lots", "keep pigs", "close it", "xyzzy"])
def test_what_cannot_be_read_is_not_called_illegal(text):
    assert type(error_of(FARM.play, text)) is InvalidInput
    assert type(error_of(Game(FiveDice()).play, text)) is InvalidInput


@pytest.mark.parametrize("text", ["bid 9 4", "bid nine fours", "close 3", "close 1 2 3"])
def test_what_can_be_read_is(text):
    assert type(error_of(FARM.play, text)) is IllegalMove


def test_labels_in_the_plural():
    die = Die(labels=["cow", "horse", "bus"])
    game = Game(define(dice_count=4, die=die, categories=[Category("sum", sum)]))
    game.play("roll", "cow horse cow bus")
    typed = "keep cows", "keep one cow", "keep two cows", "keep horses and bus", "roll cows"
    assert list(map(game.parse_move, typed)) == list(
        map(Roll, [[0, 2], [0], [0, 2], [1, 3], [1, 3]])
    )


def test_a_label_stands_for_the_field_called_face():
    dice = Dice([1, 3], kinds=[Die(labels=["queen", "2", "Big Worm"])] * 2)
    reader = MoveReader([Bid(1, 3), Bid(3, 1), Bid(3, 2), Keep(3)], dice)
    typed = "bid 1 big worm", "bid three queens", "bid 3 1", "bid three 2s"
    assert list(map(reader.read, typed)) == [Bid(1, 3), Bid(3, 1), Bid(3, 1), Bid(3, 2)]
    for text in "bid queen 3", "keep big worm":
        assert type(error_of(reader.read, text)) is InvalidInput


def test_a_face_is_described_by_its_label_where_that_reads_back():
    die = Die(labels=["gold", "gold", "3", "worm"])
    bids = [Bid(1, face) for face in range(1, 5)]
    rules = variant(Twelve, moves=lambda *_: bids)()
    state = Game(rules).state.replace(dice=Dice([1, 4], kinds=[die] * 2))
    texts = [rules.describe(bid, state) for bid in bids]
    assert texts == ["bid 1 1", "bid 1 2", "bid 1 3", "bid 1 worm"]
    assert [rules.parse_move(text, state) for text in texts] == bids


def test_a_roll_by_its_faces_and_a_box_by_its_digit():
    game = Game(FiveDice())
    game.play("roll", "5 6 1 1 3")
    assert game.parse_move("roll 5 6 1 1") == Roll([4])
    assert [game.parse_move(text) for text in ("score 6", "2")] == [Score("sixes"), Score("twos")]
    assert error_of(game.parse_move, "5").code == "ambiguous"


@pytest.mark.parametrize("rules", [FiveDice(), NineTiles()])
def test_a_save_needs_nothing_of_the_forgiving_reader(rules, monkeypatch):
    game = advance(Game(rules, 1, seed=1), 30)
    monkeypatch.setattr(MoveReader, "read", None)
    assert Game.from_json(game.to_json(), rules).state == game.state
