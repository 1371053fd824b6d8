"""The fast path for optimal bots, against `Game`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Category, FiveDice, GDice, Rolled, Scored, bots
from dicekit.play.seeds import SeededDice
from dicekit.scorecard.solver.batch_player import BatchPlayer
from dicekit.simulation import game_rows, play_game, running, simulate
from dicekit.solver import solve
from tests.helpers import Mini, define
from tests.small_games import small_games


def check_same_games(rules, seeds, players=2):
    """Every turn must end with the same dice in the same places, in the same box."""
    player = BatchPlayer(solve(rules))
    seats = [(SeededDice(seed), seat) for seed in seeds for seat in range(players)]
    turns, totals, model = list(player.turns(seats)), player.totals(seats), player._model
    games = {seed: play_game(rules, [bots.optimal(rules)] * players, seed) for seed in seeds}
    for number, (dice, seat) in enumerate(seats):
        game = games[dice.seed]
        name, played = game.players[seat], []
        for event in game.events:
            match event:
                case Rolled(_, lying):
                    faces = list(lying)
                case Scored(who, box, points) if who == name:
                    played.append((faces, box, points))
        assert played == [
            (
                turn.faces[number].tolist(),
                rules.categories[model.outcome_box[turn.outcome[number]]].name,
                model.outcome_points[turn.outcome[number]],
            )
            for turn in turns
        ]
        assert totals[number] == game.totals[name]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        FiveDice(),
        *(
            pytest.param(rules, marks=pytest.mark.published)
            for rules in (FiveDice(joker="forced"), GDice())
        ),
    ],
    ids=str,
)
def test_the_built_in_games(rules):
    check_same_games(rules, [str(seed) for seed in range(30)])


@pytest.mark.slow
@given(small_games(most_boxes=4).filter(lambda rules: not rules.carry_rolls), st.integers(0, 99))
def test_small_games_full_of_ties_and_jokers(rules, seed):
    check_same_games(rules, [f"{seed}/{number}" for number in range(5)])


@pytest.mark.slow
def test_dice_whose_words_are_often_turned_down():
    rules = define(dice_count=1, sides=993, categories=(Category("a", sum), Category("b", sum)))
    check_same_games(rules, [str(seed) for seed in range(100)])


def test_simulate_gives_the_same_rows_with_and_without_it(monkeypatch):
    pair = [bots.optimal(Mini())] * 2
    with monkeypatch.context() as patch:
        patch.delattr(running, "play_game")
        fast = list(game_rows(Mini(), pair, 300, seed=1))
    monkeypatch.setattr(running.Series, "batch_player", None)
    assert list(game_rows(Mini(), pair, 300, seed=1)) == fast
    assert any(row["win"] == 0.5 for row in fast)


@pytest.mark.published
def test_the_mean_agrees_with_the_solver():
    """benchmarks/simulation.py does the same over 100,000 games."""
    (result,) = simulate(FiveDice(), [bots.optimal(FiveDice())], 20_000, seed=1).by_bot
    low, high = result.mean_interval
    assert low < solve(FiveDice()).expected < high < low + 2


def test_totals_beyond_32_bits():
    boxes = [Category(name, lambda dice: 10**9 - dice.total) for name in "abc"]
    check_same_games(define(dice_count=1, categories=boxes), ["1", "2"])
