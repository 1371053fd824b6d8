"""A game whose cards are attrs instances, with no events and no board of its own."""

import enum
import json
import re

import attrs
import pytest

from dicekit import Dice, Die, Farkle, Game, Move, Pile, Roll, RuleSet, State, hidden, per_player
from dicekit.core.plain_data import plain_data
from dicekit.table import Sitting
from dicekit.testing import check_rules
from tests.helpers import error_of


class Colour(enum.Enum):
    DARK_RED = 1
    BLUE = 2


@attrs.frozen
class Shop:
    name: str
    cost: int


INN, MILL, FARM = SHOPS = Shop("king's inn", 1), Shop("mill", 2), Shop("farm", 3)


@attrs.frozen
class Sell(Move):
    shop: Shop


@attrs.frozen
class Town(State):
    deck: Pile = hidden(Pile(SHOPS * 2))
    discard: Pile = Pile()
    hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    coins: tuple[int, ...] = per_player(0)


class Market(RuleSet[Town]):
    """Roll, and sell a card. The deck is soon refilled, and a 1 is out."""

    name = "market"
    min_players, max_players = 2, 3

    def start(self, players):
        return Town.new(self, players).deal("deck", "hand", 6 // len(players), to=players)

    def moves(self, state):
        if not state.throw:
            return [Roll()]
        return [Sell(shop) for shop in dict.fromkeys(state.hand[state.seat]) if shop.cost]

    def throws(self, state, move):
        return range(move == Roll())

    def apply(self, state, move, thrown):
        if move == Roll():
            state = state.replace(dice=thrown)
            return state.eliminate(state.player) if thrown[0] == 1 else state, []
        state = state.replace_own(hand=state.hand[state.seat].remove(move.shop))
        state = state.replace(discard=state.discard.add(move.shop))
        return state.deal("deck", "hand", refill="discard").pass_turn(), []


@pytest.fixture
def game():
    game = Game(Market(), ["Ann", "Bob", "Cy"], dealt=SHOPS * 2)
    game.play("roll", "4")
    return game


def test_a_card_is_shown_and_typed_by_its_name_and_saved_as_ever(game):
    assert [game.rules.describe(m, game.state) for m in game.moves()] == [
        "sell king's inn",
        "sell mill",
    ]
    assert 'Try "sell king\'s inn"' in error_of(game.play, "sell farm").message
    assert game.parse_move("Sell King's Inn") == Sell(INN)
    game.play("sell mill")
    assert json.loads(game.to_json())["moves"][-1]["move"] == "sell Shop(name='mill', cost=2)"


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ([Colour.DARK_RED, Colour.BLUE], "sell dark red"),
        ([(MILL, FARM), (FARM, MILL)], "sell mill farm"),
        ([frozenset([MILL, FARM]), frozenset()], "sell farm mill"),
        ([MILL, Shop("mill", 9)], "sell Shop(name='mill', cost=2)"),
        ([MILL, "mill"], "sell Shop(name='mill', cost=2)"),
    ],
)
def test_what_is_shown_reads_back(cards, text):
    class Fixed(Market):
        name = "fixed"

        def moves(self, state):
            return list(map(Sell, cards))

    game = Game(Fixed(), 2)
    shown = [game.rules.describe(move, game.state) for move in game.moves()]
    assert shown[0] == text and tuple(map(game.parse_move, shown)) == game.moves()


@pytest.mark.parametrize("reader", ["Bob", None])
def test_the_log_tells_an_open_throw_a_card_from_a_hidden_hand_and_a_reshuffle(game, reader):
    game.play("sell mill")
    assert Sitting(game).log(reader)[3:] == [
        "Ann rolls 4.",
        "Ann sells mill.",
        "Ann is dealt 1 card after a reshuffle.",
    ]


def test_a_player_who_is_out_has_no_turn_to_end(game):
    game.play("sell mill"), game.play("roll", "1")
    assert Sitting(game).log()[-1].endswith("Bob is out.")


def test_a_discard_that_is_shuffled_in_at_once_is_no_leak():
    check_rules(Market(), games=2)


def test_a_secret_pile_that_is_shuffled_in_stays_secret():
    @attrs.frozen
    class Buried(Town):
        discard: Pile = hidden(Pile(SHOPS))

    class Burying(Market):
        name = "burying"

        def start(self, players):
            return Buried.new(self, players, deck=Pile()).deal("deck", "hand", refill="discard")

    assert Game(Burying(), 2).view()["last_events"][0]["refill"] == [None] * 3


def test_mistakes_are_named(game):
    state, wanted = game.state, "Town.coins must be a tuple with an entry for each seat"
    assert wanted in error_of(lambda: state.replace(coins=[0] * 3).replace_own(coins=1)).message
    assert wanted in error_of(lambda: Town.new(game.rules, game.players, coins=3)).message
    assert error_of(state.hand[0].remove, FARM).message == "'farm' is not in the pile."


def test_a_players_own_secret_0_is_shown_as_0():
    @attrs.frozen
    class Saving(State):
        savings: tuple[int, ...] = per_player(0, private=True)

    class Bank(Market):
        name = "bank"

        def start(self, players):
            return Saving.new(self, players)

    assert re.search(r"Ann .*0\nBob .*\?\n", str(Game(Bank(), ["Ann", "Bob"]).board("Ann")))


@pytest.mark.parametrize("dice", [None, Dice("15"), Dice([1], kinds=[Die(name="red")])])
def test_a_cards_entries_are_viewed_as_any_value_is(dice):
    card = Game(Farkle()).state.card.add("bank", 50, dice)
    assert plain_data(card)["entries"] == plain_data(card.entries)
