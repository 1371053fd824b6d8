from dicekit import Bank, Dice, FiveDice, Game, GameOver, Roll, Score, Strike
from tests.helpers import Mini, error_of, fill, refusal


def test_every_turn_has_three_rolls():
    game = Game(FiveDice(), 2, seed=1)
    for box in "ones", "ones", "twos":
        for left in 2, 1, 0:
            game.play(Roll())
            assert game.state.rolls_left == left
        assert refusal(game, Roll()) == "no_rolls_left"
        game.play(Score(box))


def test_a_held_die_keeps_its_place_and_may_be_let_go():
    game = Game(FiveDice())
    game.play(Roll(), faces="12345")
    game.play(Roll([1, 3]), faces="666")
    assert game.dice == Dice("62646")
    game.play(Roll([0]), faces="1111")
    assert game.dice == Dice("61111")


def test_refusals():
    game = Game(FiveDice())
    for move in Roll([0]), Score("ones"), Strike("ones"):
        assert refusal(game, move) == "must_roll_first"
    assert refusal(game, Roll(), faces="1234") == "wrong_dice_count"
    assert refusal(game, Roll(), faces="12347") == "bad_dice"
    fill(game, "12345", "ones")
    game.play(Roll(), faces="12345")
    assert refusal(game, Score("ones")) == refusal(game, Strike("ones")) == "box_filled"
    assert refusal(game, Score("twos"), faces="1") == "wrong_dice_count"
    assert refusal(game, Roll(range(5))) == "nothing_to_roll"
    assert refusal(game, Roll([5])) == "no_such_die"
    assert refusal(game, Bank()) == "wrong_move"
    for not_a_move in "dance", Roll, None:
        assert refusal(game, not_a_move) == "bad_move"


def test_a_misspelt_box_is_answered_with_the_right_one():
    assert error_of(FiveDice().score, "fullhose", "33366").message == (
        "Five Dice has no box 'fullhose'. Did you mean 'full_house'?"
    )


def test_a_tie_shares_the_win():
    game = Game(Mini(), ["Ann", "Bob", "Cy"])
    for faces in "8811", "8123", "8822":
        fill(game, faces, "eights")
    for _ in range(3):
        assert game.winners == ()
        events = fill(game, "1234", "chance")
    assert events[-1] == GameOver(("Ann", "Cy"))
    assert (game.totals["Ann"], game.player, game.moves(), game.preview()) == (36, None, (), {})
    assert refusal(game, Roll()) == "game_over"
