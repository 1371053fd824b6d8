"""The bots that play any rules, and the families' bots under overridden rules."""

import itertools
import pickle
import random
from collections import Counter

import attrs
import pytest

from dicekit import (
    Bank,
    Farkle,
    FiveDice,
    Game,
    Roll,
    RuleSet,
    Score,
    ScorecardRules,
    State,
    bots,
    per_player,
)
from dicekit.search import mcts
from dicekit.simulation import play_game, simulate
from dicekit.solver import solve_duel
from tests.helpers import error_of, python, slow
from tests.own_games import Race, Three, TopDown, Twelve, top_down, variant


@attrs.frozen
class Steps(State):
    steps: tuple = per_player(0)


def played(rules, players, *throws):
    game = Game(rules, players)
    for faces in throws:
        game.play(Roll() if faces else Bank(), faces or None)
    return game


def test_search_plays_for_points_alone_and_for_the_win_in_company():
    bot = bots.search(Twelve(), playouts=400)
    for rng in map(random.Random, range(5)):
        assert bot.choose(played(Twelve(), 1, "5", "5").state, rng) == Bank()
        assert bot.choose(played(Twelve(), 3, "", "6", "5", "", "5", "5").state, rng) == Roll()


def test_search_takes_all_its_chance_from_the_rng():
    pair = [bots.search(Race(), playouts=20), bots.random_bot()]
    twins = pickle.loads(pickle.dumps(pair))
    assert play_game(Race(), pair, seed=1).history == play_game(Race(), twins, seed=1).history


def test_search_counts_its_playouts_or_watches_the_clock(monkeypatch):
    class Noting:
        name = "Noting"

        def choose(self, state, rng=None):
            asked.append(state)
            return Bank()

    asked, state = [], played(Twelve(), 2, "1").state
    bots.search(Twelve(), 2, Noting()).choose(state)
    assert sorted(each.seat for each in asked) == [0, 1, 1]
    clock = itertools.count()
    monkeypatch.setattr(mcts.time, "monotonic", lambda: next(clock))
    bots.search(Twelve(), seconds=300).choose(state)
    assert next(clock) == 301


def test_search_survives_a_game_that_never_ends():
    endless = variant(Race, moves=lambda *_: [Roll(), Bank()])(target=10**9)
    assert bots.search(endless, playouts=3).choose(Game(endless, 2).state) in (Roll(), Bank())


def test_search_and_three_rungs_need_no_extra():
    code = """
import sys; sys.modules["numpy"] = None
from dicekit import bots, simulation
from tests.own_games import Twelve
print(len(simulation.simulate(Twelve(), bots.ladder(Twelve()), 1).by_bot))
"""
    assert python("-c", code).strip() == "3"


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Twelve(), TopDown()], ids=["own game", "own moves"])
def test_the_rungs_rise_to_perfect_play(rules):
    lowest, second, *_, top = bots.ladder(rules)
    players = lowest, second, top, bots.optimal(rules)
    means = [simulate(rules, [bot], 300, seed=1).by_bot[0].mean for bot in players]
    assert means[0] < means[1] < means[2] == means[3]


def never_the_best(self, state):
    usual, preview = ScorecardRules.moves(self, state), self.preview(state)
    return [m for m in usual if len(preview) < 2 or m != Score(max(preview, key=preview.get))]


@pytest.mark.parametrize("rung", [0, 1, 2, 3, slow(4)])
def test_a_card_bot_whose_move_is_forbidden_plays_its_next_best(rung):
    rules = variant(Three, moves=never_the_best)()
    state = played(rules, 1, "444", "444").state
    assert bots.ladder(rules)[rung].choose(state) in (Score("fours"), Score("chance"))


@pytest.mark.parametrize("rung", [2, 3, slow(4)])
@pytest.mark.usefixtures("giving_up_soon")
def test_the_planners_hold_for_the_box_that_they_may_fill(rung):
    rules = variant(FiveDice, moves=top_down)()
    assert bots.ladder(rules)[rung].choose(played(rules, 1, "66611").state) == Roll([3, 4])


def test_a_farkle_bot_whose_move_is_forbidden_plays_its_next_best():
    def two_dice_at_most(self, state):
        return [move for move in Farkle.moves(self, state) if len(move.hold) <= 2]

    rules = variant(Farkle, moves=two_dice_at_most)()
    assert bots.ladder(rules)[1].choose(played(rules, 1, "511234").state) == Bank([1, 2])


def test_following_and_the_optimal_bot_at_a_table_of_two():
    rules = Race(target=8)
    duel = solve_duel(rules)
    for step in play_game(rules, [bots.following(duel), bots.optimal(rules)], seed=1).history:
        assert step.move == duel.advise(step.before)[0].move


@pytest.mark.parametrize(
    "call",
    [
        lambda: bots.search(Race(), playouts=0),
        lambda: bots.search(Race(), seconds=float("nan")),
        lambda: bots.search(Race(), policy=max),
        lambda: bots.following(Race()),
    ],
)
def test_wrong_arguments(call):
    assert error_of(call).code == "bad_argument"


@pytest.mark.parametrize(("rung", "most"), [(1, 2600), (2, 8200)])
def test_a_ladders_search_has_a_budget_of_moves_and_still_plays_sensibly(rung, most):
    applied = Counter()

    def apply(self, state, move, thrown):
        applied["moves"] += 1
        return Race.apply(self, state, move, thrown)

    rules = variant(Race, apply=apply)(target=3000)
    bot, little, much = bots.ladder(rules)[rung], played(rules, 2, "2"), played(rules, 2, *"6" * 12)
    assert bot.choose(much.state, random.Random(1)) == Bank()  # which also warms it
    applied.clear()
    assert bot.choose(little.state, random.Random(1)) == Roll()
    assert 0 < applied["moves"] < most


def test_a_short_search_without_points_goes_for_what_wins_random_games():
    def apply(self, state, move, thrown):
        steps = state.steps[state.seat] + (thrown[0] if thrown else 1)
        state = state.replace_own(steps=steps)
        return state.finish([state.player]) if steps > 600 else state.pass_turn(), []

    start, moves = (lambda self, players: Steps.new(self, players)), (lambda *_: [Bank(), Roll()])
    rules = variant(Race, start=start, moves=moves, apply=apply, search_key=RuleSet.search_key)()
    scout, state = bots.ladder(rules)[1], Game(rules, 2).state.replace(steps=(450, 450))
    assert {scout.choose(state, random.Random(seed)) for seed in range(10)} == {Roll()}
