"""Moves that everyone makes."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Bank, Game, Roll, RuleSet, State, fair, per_player
from dicekit.testing import check_rules
from tests.helpers import error_of, refusal
from tests.own_games import Counted, Twelve, variant

NAMES = ["Ann", "Bob", "Cy"]


@attrs.frozen
class Cups(State):
    cups: tuple[tuple[int, ...], ...] = per_player(())


class Shake(RuleSet[Cups]):
    """The player in turn throws and asks; all then throw up to twice; and the asker banks."""

    name, sides = "shake", 1000

    def start(self, players):
        return Cups.new(self, players)

    def moves(self, state):
        if state.waiting:
            return [Roll()] * (len(state.cups[state.seat]) < 2) + [Bank()]
        return [Bank() if state.dice else Roll()]

    def throws(self, state, move):
        return range(3 * (move == Roll()))

    def apply(self, state, move, thrown):
        if not state.waiting:
            return state.replace(dice=thrown).ask() if thrown else self.end_turn(state), []
        if thrown:
            return state.replace_own(cups=(*state.cups[state.seat], thrown.total)), []
        card = state.card.add("cup", sum(state.cups[state.seat]))
        return self.end_answer(state.with_card(card).replace_own(cups=())), []

    def end_turn(self, state):
        return state.finish() if state.pass_turn().turn == 2 else state.pass_turn()


def asked(rules=None, seed=1):
    game = Game(rules or Shake(), NAMES, seed)
    game.play("roll")
    return game


@given(st.randoms())
def test_the_dice_never_come_twice_nor_hang_on_the_order_of_answers(rng):
    secret = "secret"
    games = [Game(Shake(), NAMES, fair.seed(secret, [])) for _ in range(2)]
    for game, choose in zip(games, (min, rng.choice), strict=True):
        while not game.over:
            player = choose(game.to_move)
            game.play(game.moves(player)[0], player=player)
        fair.verify(game, fair.commit(secret), secret, [])
        assert Game.from_json(game.to_json(), Shake).state == game.state
    thrown = [step.thrown for step in games[1].history if step.thrown]
    assert games[0].totals == games[1].totals and len(set(thrown)) == len(thrown) == 42


def test_between_moves_the_first_who_is_waited_for_is_to_move():
    game = asked()
    before = game.state
    game.play("roll", "5 5 5", player="Cy")
    assert (game.player, game.to_move, game.history[-1].player) == ("Ann", tuple(NAMES), "Cy")
    game.undo(player="Cy")
    assert game.state == before
    game.play("bank", player="Ann")
    assert refusal(game, "bank", player="Ann") == "not_your_turn"
    assert [game.view(name)["moves"] for name in ("Ann", "Cy", None)] == [[], ["roll", "bank"], []]


def test_only_ones_own_move_an_undo_or_a_new_question_makes_a_revision_stale():
    game = asked()
    seen = game.revision
    game.play("roll", player="Cy", expect=seen), game.leave("Bob")
    assert refusal(game, "roll", player="Cy", expect=seen) == "stale_move"
    assert refusal(game, "roll", expect=seen) == "stale_move"
    assert refusal(game, "roll", player="Ann", expect=seen - 1) == "stale_move"
    game.play("bank", player="Ann", expect=seen)

    again = variant(Shake, end_answer=lambda self, state: state.ask())
    game = asked(again())
    game.play("bank", player="Cy")
    assert refusal(game, "bank", player="Ann", expect=seen) == "stale_move"


@pytest.mark.parametrize("answers_first", [True, False])
def test_the_turn_of_an_asker_who_has_left_ends_with_the_last_answer(answers_first):
    game = asked()
    if answers_first:
        game.play("bank")
    game.leave("Ann")
    assert (game.to_move, game.state.asker) == (("Bob", "Cy"), "Ann")
    game.play("bank"), game.play("bank")
    assert (game.to_move, game.dice) == (("Bob",), None)


def test_the_checker_answers_in_any_order_and_has_players_leave():
    check_rules(Shake())

    def first_answer_passes(self, state):
        assert state.player == state.waiting[0], "out of order"
        return state.answered()

    def nobody_leaves(self, state):
        assert state.player not in state.left, "has left"
        return state.answered()

    for end_answer, words in (first_answer_passes, "out of order"), (nobody_leaves, "has left"):
        with pytest.raises(AssertionError, match=words):
            check_rules(variant(Shake, end_answer=end_answer)())


@pytest.mark.parametrize("slots", [True, False])
def test_a_users_own_fields_of_these_names_work_as_before(slots):
    @attrs.frozen(slots=slots)
    class Own(Counted):
        waiting: bool = True
        asker: int = 7
        to_move: int = 3

    game = Game(variant(Twelve, start=lambda self, names: Own.new(self, names))(), 2)
    state = game.state.replace(waiting=False).pass_turn()
    assert (state.waiting, state.asker, state.seat, game.view()["to_move_"]) == (False, 7, 1, 3)


def test_slips():
    state = Game(Shake(), 2).state
    assert "ask()" in error_of(state.answered).message
    assert "'cups'" in error_of(state.replace_own, cup=()).message
