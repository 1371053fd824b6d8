"""Learning, on games that are small enough to check against the exact solvers."""

import json
import pickle
import random
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import Bank, Category, Game, Roll, bots
from dicekit.bots.learnt_files import LearntFiles
from dicekit.review import review
from dicekit.scorecard.solver.learning import CardLearning
from dicekit.simulation import play_game
from dicekit.solver import learn, load, solve, solve_duel
from dicekit.solver.learning import training
from tests.helpers import ROOT, advance, define, error_of, slow
from tests.own_games import Race, Three, Twelve, variant
from tests.small_games import small_games
from tests.solver.test_goals import ForMoney, Gamble

PRIZES = ((1, 0, 4), (2, 0, 3), (1, 0, 5), (2, 1, 1))


def loss_per_game(rules, players, learnt, exact):
    games = (play_game(rules, [bots.following(learnt)] * players, seed) for seed in range(60))
    return sum(each.loss for game in games for each in review(game, exact)) / 60


@pytest.mark.parametrize(
    ("rules", "players", "solver", "margin"),
    [
        slow(Twelve(), 1, solve, 0.3),
        slow(Race(target=12), 2, solve_duel, 0.05),
        slow(Three(), 1, solve, 0.3),
        slow(variant(Three, carry_rolls=True)(), 1, solve, 0.3),
        slow(variant(Three, lowest_wins=True, dice_count=2, sides=4)(), 1, solve, 0.3),
        (Gamble(prizes=PRIZES[:1], lowest_wins=True), 1, solve, 0.1),
        (Gamble(prizes=PRIZES[:3], teams=1, needed=7, asks=True), 3, solve, 0.05),
        (Gamble(prizes=PRIZES, teams=2), 4, solve_duel, 0.05),
        (ForMoney(prizes=PRIZES[:2]), 2, solve, 0.8),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_it_comes_near_the_exact_solver_under_any_goal(rules, players, solver, margin):
    learnt, exact = learn(rules, players, games=2500, seed=1), solver(rules)
    start = Game(rules, players).state
    assert (learnt.exact, exact.exact, learnt.units) == (False, True, exact.units)
    assert learnt.expected == pytest.approx(exact.advise(start)[0].expected, abs=margin)
    assert loss_per_game(rules, players, learnt, exact) < margin
    assert learnt.win_chances(start) == pytest.approx(exact.win_chances(start), abs=0.06)


@settings(max_examples=settings().max_examples // 2)
@given(small_games(most_boxes=2), st.booleans(), st.integers(0, 99))
def test_a_turn_of_a_card_is_planned_exactly(rules, counts_its_own_way, seed):
    """With nothing learnt, the last turn is exact, and needs none of the exact solver's arrays."""
    if counts_its_own_way:
        rules = variant(type(rules), total_of=lambda _, card: card.total + 2 * (card["a"] or 0))()
    game, method = Game(rules, seed=seed), CardLearning(rules, None)
    while len(game.state.card.open) > 1:
        advance(game, 1, seed + game.revision)

    def nothing(inputs):
        return np.zeros((len(inputs), len(method.weights)))

    while not game.over:
        exact = {each.move: each.expected for each in solve(rules, False).advise(game.state)}
        assert method.by_move(nothing, game.state) == pytest.approx(exact)
        advance(game, 1, seed + game.revision)


@pytest.mark.slow
@pytest.mark.usefixtures("small_samples")
def test_a_card_of_seventy_boxes_serves_any_table():
    rules = define(dice_count=2, categories=[Category(f"box {n}", sum) for n in range(70)])
    learnt = learn(rules, games=30, seed=1)
    game = play_game(rules, [bots.following(learnt), bots.random_bot()], seed=1)
    assert game.winners == ("Player 1",) and learnt.players is None
    assert learnt.win_chances(game.history[-40].before)["Player 1"] > 0.9


@pytest.fixture(scope="module")
def race():
    return learn(Race(target=12), 2, games=200, seed=1)


def test_a_seed_repeats_it_and_its_figures_are_called_estimates(race):
    assert learn(Race(target=12), 2, games=200, seed=1).expected == race.expected
    assert pickle.loads(pickle.dumps(race)).expected == race.expected
    games = (play_game(race.rules, [bots.random_bot()] * 2, seed) for seed in range(20))
    report = next(report for game in games if (report := review(game, race)).mistakes)
    assert "estimates" in str(report) and "estimated" in str(report.mistakes[0])
    assert "estimate" in repr(race) and "perfect" not in str(report)


def test_what_it_refuses(race):
    assert error_of(race.advise, Game(race.rules, 3).state).code == "bad_players"
    assert error_of(race.distribution).code == "unsupported"
    assert error_of(learn, Twelve(), seconds=0).code == "bad_argument"
    uneven = variant(Twelve, features_for=lambda self, state, seat: [1] * (1 + state.throw))
    assert "as many" in error_of(learn, uneven(), games=5).message


@pytest.mark.usefixtures("small_samples")
def test_a_game_that_never_ends_is_refused_and_ctrl_c_keeps_what_was_learnt(monkeypatch):
    endless = variant(Twelve, moves=lambda *_: [Roll()])()
    assert error_of(learn, endless, games=2).code == "never_ends"
    ticks = iter(range(10**9))

    def clock():
        if next(ticks) > 300:
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(training, "clock", clock)
    assert 0 < learn(Twelve()).games < 300


@pytest.mark.usefixtures("small_samples")
def test_features_of_ones_own_are_used():
    blind = variant(Twelve, features_for=lambda self, state, seat: [1])()
    learnt = learn(blind, games=100, seed=1)
    learnt._method.details["replies"] = 0  # or it would see the difference through the throw
    states = (Game(blind).state.replace(points=n, throw=1) for n in (1, 11))
    assert len({a.expected for s in states for a in learnt.advise(s) if a.move == Roll()}) == 1


def test_a_file_opens_as_it_was_however_it_is_laid_out(race, tmp_path):
    path = tmp_path / "race.learnt"
    race.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1), "utf-8-sig", newline="\r\n")
    assert load(path, race.rules).expected == race.expected
    for other in Race(target=13), Twelve():
        assert error_of(load, path, other).code == "other_rules"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda text: text[:-40], "bad_save"),
        (lambda text: text.replace('"games": 200', '"games": 201'), "bad_save"),
        (lambda text: "[" * 100_000, "bad_save"),
        (lambda text: Game(Twelve()).to_json(), "bad_save"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "newer_format"),
    ],
)
def test_a_damaged_file_is_refused(race, tmp_path, change, code):
    race.save(path := tmp_path / "race.learnt")
    path.write_text(change(path.read_text()))
    assert error_of(load, path, race.rules).code == code


@pytest.mark.filterwarnings("ignore:.*stale")
@pytest.mark.parametrize(
    ("name", "rules", "expected"),
    [("race", Race(target=12), 0.30039), ("three", Three(), 22.88111)],
)
def test_files_of_format_1_keep_opening(name, rules, expected):
    learnt = load(ROOT / "tests" / "saves" / f"{name}.learnt", rules)
    assert learnt.expected == pytest.approx(expected, abs=1e-4)


@pytest.mark.usefixtures("small_samples")
def test_a_long_cooperative_game_is_not_counted_as_lost():
    def apply(self, state, move, thrown):
        state = state.pass_turn()
        return state.finish() if state.turn == 900 else state, []

    rules = variant(Twelve, apply=apply, moves=lambda *_: [Roll()], team_count=1)()
    assert learn(rules, games=3, seed=1).expected > 0.99


@pytest.mark.usefixtures("small_samples")
def test_a_file_is_stale_when_the_rules_play_differently_and_only_then(tmp_path):
    def capped(most):
        def moves(self, state):
            return Race.moves(self, state)[: 1 if state.throw > most else None]

        return variant(Race, moves=moves)(target=12)

    learn(capped(1), 2, games=2, seed=1).save(
        path := LearntFiles(capped(1), tmp_path / "x").path(2)
    )
    with warnings.catch_warnings(action="error"):
        assert LearntFiles(capped(1), tmp_path / "x").solution(2).games == 2
    with pytest.warns(UserWarning, match="stale"):
        assert load(path, capped(2)).games == 2
    with pytest.warns(UserWarning, match="ignored.*stale"):
        assert LearntFiles(capped(2), tmp_path / "x").bot() is None


def test_a_file_that_is_too_large_names_the_limit(race, tmp_path):
    (path := tmp_path / "large.learnt").write_bytes(b" " * 16_000_001)
    assert "16 MB" in error_of(load, path, race.rules).message


def test_a_search_goes_by_a_judgement(race):
    game = Game(race.rules, 2)
    game.play("roll", "6")
    for sign, best in (1, Bank()), (-1, Roll()):

        def totals(state, sign=sign):
            return [sign * card.total for card in state.cards]

        assert bots.search(race.rules, 2, evaluate=totals).choose(game.state) == best
    game.play("roll", "5")
    wise = bots.search(race.rules, 60, evaluate=solve_duel(race.rules))
    assert (
        wise.choose(game.state, random.Random(1))
        == solve_duel(race.rules).advise(game.state)[0].move
    )
    # Four tries are too few to find these moves by playouts, and the totals alone would bank.
    taught, exact = bots.search(race.rules, 4, evaluate=race), solve_duel(race.rules)
    for theirs in 0, 6, 11:
        state = Game(race.rules, 2).state.pass_turn()
        state = state.with_card(state.card.add("bank", theirs)).pass_turn().replace(points=2)
        chosen = {taught.choose(state, random.Random(seed)) for seed in range(5)}
        assert chosen == {exact.advise(state)[0].move} == {Roll()}
    assert "each seat" in error_of(bots.search(race.rules, evaluate=id).choose, game.state).message


def test_learning_goes_on_and_leaves_its_start_as_it_was(race):
    before, exact = race.expected, solve_duel(race.rules)
    longer = learn(race.rules, games=1500, seed=2, start=race)
    assert (longer.games, longer.players, race.expected) == (race.games + 1500, 2, before)
    little_more = learn(race.rules, games=3, seed=2, start=longer)
    assert loss_per_game(race.rules, 2, little_more, exact) < 0.05
    for rules, players in (Race(target=13), 2), (race.rules, 3):
        assert error_of(learn, rules, players, games=1, start=race).code == "other_rules"


@pytest.mark.usefixtures("small_samples")
def test_learning_keeps_to_its_seconds_when_no_game_ends_in_them(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr(training, "clock", lambda: next(ticks))
    assert "3 seconds" in error_of(learn, Race(target=500), 2, seconds=3).message
    assert next(ticks) < 10
