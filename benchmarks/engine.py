"""The engine's speed beside pyhtzee, and the cost of a move late in a long game.

Both engines play solo games by one policy: roll all five dice three times, then fill the first
open box. Needs `pip install pyhtzee`.
"""

from pyhtzee import Pyhtzee, utils
from pyhtzee.classes import Category
from timing import compare

from dicekit import Bank, Farkle, FarkleState, FiveDice, Game, Roll, Score

GAMES = 50


def dicekit_games() -> None:
    rules = FiveDice()
    boxes = [category.name for category in rules.categories]
    for _ in range(GAMES):
        game = Game(rules)
        for box in boxes:
            game.play(Roll())
            game.play(Roll())
            game.play(Roll())
            game.play(Score(box))
        assert game.over


def pyhtzee_games() -> None:
    roll = utils.dice_roll_to_action_map[(True,) * 5]
    fills = [utils.category_to_action_map[Category(number)] for number in range(13)]
    for _ in range(GAMES):
        game = Pyhtzee()
        for fill in fills:  # each turn opens already rolled
            for action in roll, roll, fill:
                game.take_action(action)
        assert game.is_finished()


def farkle_turns(game: Game[FarkleState], turns: int) -> None:
    for _ in range(turns):
        game.play(Roll(), faces=(5, 2, 3, 3, 4, 6))
        game.play(Bank([0]))


def main() -> None:
    compare(f"{GAMES} games, pyhtzee / dicekit", pyhtzee_games, dicekit_games, rounds=101)

    rules = Farkle(target=10**9)
    long_game = Game(rules)
    farkle_turns(long_game, 50_000)
    compare(
        "200 moves, after 100,000 others / in a new game",
        lambda: farkle_turns(long_game, 100),
        lambda: farkle_turns(Game(rules), 100),
        rounds=101,
    )


if __name__ == "__main__":
    main()
