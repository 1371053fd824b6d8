"""Maps and rows of cards, as text and as HTML."""

import re
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Game, Move, Pile
from dicekit.board import Board, Map, Piece, PileRow, Space
from tests.board.test_board import TEXTS, Page, fits
from tests.helpers import error_of
from tests.own_games import Twelve, variant

Go = attrs.make_class("Go", ["to"], (Move,), frozen=True)
SIZES = st.sampled_from([0.5, 1, 1.5, 2, 3, 6])


def picture(board):
    return ElementTree.fromstring(re.search("<svg.*</svg>", board.html())[0])


def offered(*parts, legal):
    rules = variant(Twelve, moves=lambda *_: legal, board_for=lambda *_: Board(*parts))()
    return Game(rules, ["Ann", "Bob"]).board("Ann")


@given(SIZES, SIZES, st.sampled_from(["", "7"]), st.lists(st.sampled_from("ABC"), max_size=30))
def test_pieces_stay_inside_their_space_apart_and_counted(width, height, text, owners):
    spaces = [Space("here", 2, 3, width=width, height=height, text=text), Space("far", 0, 0)]
    svg = picture(Board(Map("", spaces, [Piece("here", player=name) for name in owners])))
    assert svg.attrib == picture(Board(Map("", spaces))).attrib
    discs, counted = [], []
    for stack in svg.findall("*[@data-kind]"):
        for token in stack:
            x, y = (float(n) / 40 for n in re.findall(r"[\d.]+", token.get("transform")))
            r = float(token.find(".//circle").get("r")) / 40
            assert 2 <= x - r < x + r <= 2 + width and 3 <= y - r < y + r <= 3 + height
            assert all(abs(complex(x - a, y - b)) >= 2 * r for a, b in discs)
            discs.append((x, y))
            counted += stack.get("data-kind")[0] * int(token.get("data-count"))
    assert sorted(counted) == sorted(owners)


@pytest.mark.parametrize("space", ["upper", "lower"])
def test_unlike_pieces_stack_upwards_with_labels_of_their_own(space):
    spaces = [Space("upper", 0, 0, height=4), Space("lower", 0, 5, height=4)]
    pieces = [Piece(space, colour=colour) for colour in ("blue", "brown", "red")]
    tokens = [each[0] for each in picture(Board(Map("", spaces, pieces))).findall("*[@data-kind]")]
    depths = [float(re.findall(r"[\d.]+", token.get("transform"))[1]) for token in tokens]
    assert depths[0] > depths[1] > depths[2]
    assert [token.find(".//text").text for token in tokens] == ["be", "bn", "r"]


def test_only_legal_moves_are_offered_and_one_destination_takes_one_tap():
    pieces = [
        *[Piece(1, player="Ann", moves={2: Go(2), 3: Go(3), 9: Go(9)})] * 2,
        Piece(4, player="Ann", moves={5: Go(5), 6: Go(6)}),
        Piece(6, player="Bob"),
    ]
    spaces = [Space(n, n, 0, move=Go(n) if n in (0, 7) else None) for n in range(8)]
    board = offered(Map("", spaces, pieces), legal=list(map(Go, [0, 2, 3, 5, 9])))
    assert sorted(Page(board).moves) == ["go 0", "go 2", "go 3", "go 5", "go 9"]
    assert [list(group.moves) for group in board.choices] == [[Go(9)]]  # 9 is not on the map
    names = {each.get("aria-label") for each in picture(board).findall("*[@tabindex]")}
    assert {"Ann's piece on 1, 2 of them", "3: go 3", "Ann's piece on 4: move to 5"} <= names


def test_a_player_has_the_colour_of_their_seat_and_a_letter():
    board = offered(Map("", [1, 2], [Piece(2, player="Bob")]), legal=[Go(1)])
    assert picture(board).find("*[@data-kind]").get("class") == "dk-stack dk-blue"
    twins = Map("Race", ["start", 1, 2], [Piece(1, player="Al"), *[Piece(2, player="Amy")] * 2])
    assert str(Board(twins)) == "Race\nstart   A  B2\n\nA = Al: 1\nB = Amy: 2 ×2"


@given(TEXTS, st.integers(1, 40))
def test_any_text_stays_text_and_fits(text, count):
    def draw(text):
        spaces = [Space((text, n), n, 0, text=text) for n in range(count)]
        pieces = [Piece((text, 0), player=text, text=text)]
        return Board(Map(text, spaces, pieces), PileRow(text, [text] * count))

    assert Page(draw(text)).tags <= Page(draw("plain\nwords")).tags
    assert not {"\x1b", "\u202e"} & set(str(draw(text))) and fits(draw(text))


def test_cards_lie_face_up_or_down_and_many_are_stacked():
    hand = PileRow("Hand", Pile(["red 5", "gold"]), moves={"red 5": Go(5), "gold": Go(0)})
    board = offered(hand, PileRow("Deck", [None] * 40), PileRow("Discard", []), legal=[Go(5)])
    assert str(board).startswith("Hand: [gold] (red 5)\nDeck: [? ×40]\nDiscard: none")
    assert Page(board).moves == ["go 5"] and 'aria-label="face down ×40"' in board.html()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Map("", ["start"], [Piece("strat")]), "Did you mean 'start'?"),
        (lambda: Map("", [1, 2], links=[(1, 3)]), "has no space 3"),
        (lambda: Map("", [1, 2], links=[(1,)]), "pairs"),
        (lambda: Map("", [1, 1]), "two spaces called 1"),
        (lambda: Map("", []), "at least one space"),
        (lambda: Map("", [1], [1]), "list of Piece"),
        (lambda: Space(1, "a", 0), "numbers"),
        (lambda: Space(1, float("nan"), 0), "numbers"),
        (lambda: Space(1, 0, 0, width=0), "size above 0"),
        (lambda: Space(1, 0, 0, shape="circel"), "'circle'"),
        (lambda: Piece(1, moves=[Go(1)]), "must be a dict"),
    ],
)
def test_a_mistake_is_explained(make, words):
    assert words in error_of(make).message
