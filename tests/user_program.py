"""A user's program for each game. The tests run it, and check it with `mypy --strict`."""

from typing import assert_type

from dicekit import (
    Bank,
    Banked,
    Farkle,
    FiveDice,
    Game,
    GDice,
    Hold,
    Roll,
    Score,
    ScorecardState,
    odds,
)


def scorecard_game(game: Game[ScorecardState]) -> int:
    while not game.over:
        game.play(Roll())
        while game.state.rolls_left and game.dice is not None:
            game.play(Roll([0, 1]))
        preview = game.preview()
        assert odds.chance(game.rules, "sixes") > 0.5
        game.play(Score(max(preview, key=lambda box: preview[box])))
    return game.cards["Ann"].total


def farkle_game() -> int:
    rules, banked = Farkle.preset("basic", target=1000), 0
    game = Game(rules, 2, seed="x")
    while not game.over:
        assert_type(game.state.turn_points, int)
        hold = Hold() if game.dice is None else game.rules.scorable(game.dice)
        for event in game.play(Bank(hold) if Bank(hold) in game.moves() else Roll(hold)):
            match event:
                case Banked(_, points):
                    banked += points
    return banked


assert scorecard_game(Game(FiveDice(joker="forced"), ["Ann"])) > 0
assert scorecard_game(Game(GDice(max_players=2), ["Ann"])) > 0
assert farkle_game() >= 1000
