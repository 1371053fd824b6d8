import pytest

from dicekit import (
    Bank,
    Dice,
    Entry,
    Farkle,
    Farkled,
    FinalRound,
    Game,
    GameOver,
    HotDice,
    Roll,
    Rolled,
    Score,
)
from tests.helpers import bank, bust, error_of, refusal


def test_dice_of_different_throws_never_combine():
    game = Game(Farkle(), ["Ann"])
    game.play(Roll(), faces="552346")
    game.play(Roll([0, 1]), faces="5234")
    assert (game.state.kept, game.state.turn_points) == ((Dice("55"),), 100)
    game.play(Bank([0]))
    assert game.cards["Ann"].entries == (Entry("bank", 150),)


def test_the_throw_after_hot_dice_can_farkle():
    game = Game(Farkle(), ["Ann", "Bob"])
    game.play(Roll(), faces="123456")
    dice = Dice("223346")
    events = game.play(Roll(range(6)), faces=dice)
    assert events == (HotDice("Ann"), Rolled("Ann", dice), Farkled("Ann", dice, 1500, 0))
    assert (game.player, game.dice, game.state.kept, game.totals["Ann"]) == ("Bob", None, (), 0)


def test_refusals():
    game = Game(Farkle(break_in=500, min_bank=300, must_roll_again=True), ["Ann"])
    assert refusal(game, Bank()) == refusal(game, Roll([0])) == "must_roll_first"
    game.play(Roll(), faces="123456")
    assert refusal(game, Roll()) == refusal(game, Bank()) == "nothing_held"
    assert refusal(game, Score("chance")) == "wrong_move"
    assert refusal(game, Roll([6])) == "no_such_die"
    assert refusal(game, Roll([0, 2])) == "dice_do_not_score"
    assert refusal(game, Bank([0])) == "below_break_in"
    assert refusal(game, Bank(range(6))) == "must_roll_again"
    game.play(Roll([0]), faces="44423")
    assert refusal(game, Roll([5])) == "no_such_die"
    game.play(Bank([0, 1, 2]))  # exactly the break-in
    game.play(Roll(), faces="123346")
    assert refusal(game, Bank([0])) == "below_min_bank"


def test_a_refusal_names_the_idle_die():
    game = Game(Farkle())
    game.play(Roll(), faces="135266")
    assert error_of(game.play, Roll([0, 1, 2])).message == (
        "the 3 in 1 3 5 does not score. Hold only scoring dice: here 1, 5 or 1 5."
    )


def test_the_run_of_farkles_restarts_after_a_bank_and_after_the_penalty():
    game = Game(Farkle(break_in=500), ["Ann"])
    assert [bust(game)[-1].penalty for _ in range(8)] == [0, 0, 1000, 0, 0, 1000, 0, 0]
    assert (game.totals["Ann"], game.rules.penalty(game.state)) == (-2000, 1000)
    bank(game, "555234", "555")
    assert [bust(game)[-1].penalty for _ in range(3)] == [0, 0, 1000]


def test_the_final_round_is_one_turn_each_and_is_not_begun_twice():
    game = Game(Farkle(target=1000), ["Ann", "Bob", "Cy"])
    bust(game)
    assert bank(game, "111234", "111")[-1] == FinalRound("Bob")
    assert len(bank(game, "123456", "123456")) == 1
    assert bust(game)[-1] == GameOver(("Cy",))


@pytest.mark.parametrize(("final_round", "players"), [(False, 2), (True, 1)])
def test_games_that_end_at_the_target(final_round, players):
    game = Game(Farkle(target=1000, final_round=final_round), players)
    assert bank(game, "111234", "111")[1:] == (GameOver(("Player 1",)),)


def test_a_card_has_no_boxes():
    game = Game(Farkle(), ["Ann"])
    game.play(Roll(), faces="123456")
    card = game.cards["Ann"]
    assert (game.preview(), card.open, card.preview("123456")) == ({}, (), {})
    assert error_of(card.score, "chance", "12345").code == "unknown_box"
