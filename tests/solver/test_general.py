"""The general solver: known values, agreement with the families' solvers, and refusals."""

import gc
import multiprocessing
import pickle
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import (
    Bank,
    Category,
    FiveDice,
    Game,
    IllegalMove,
    Roll,
    RuleSet,
    Score,
    ScorecardRules,
    State,
    Strike,
    odds,
)
from dicekit.search import size_limit
from dicekit.solver import Solution, edges, general, solve, solve_duel
from dicekit.testing import check_rules
from tests.helpers import advance, error_of, farkle_rules, fill, slow
from tests.own_games import Counted, NineTiles, OneDie, Race, Three, TopDown, Twelve, variant
from tests.small_games import small_games


def expected(solver, rules, **keywords):
    return solver(rules, **keywords).expected


@pytest.mark.parametrize(
    ("solver", "rules", "value"),
    [
        (solve, NineTiles(), 466473281 / 6530347008),
        (solve, Twelve(), 9.158308),
        slow(solve, TopDown(), 17.648438),
        (solve_duel, Twelve(), 0.438950),
        (solve_duel, Race(target=10), 0.709424),
        (solve_duel, Race(target=20), 0.615559),
    ],
)
def test_known_values(solver, rules, value):
    solution = solver(rules)
    assert isinstance(solution, Solution) and solution.expected == pytest.approx(value, abs=1e-6)


def test_where_positions_come_again_the_error_is_as_stated():
    # To 2, the mover wins with any throw but a 1: p = 5/6 + (1 - p)/6.
    assert solve_duel(Race(target=2)).first_player_wins == pytest.approx(6 / 7, abs=1e-9)


def overriding(rules, method):
    """Return the same game, but with a method that only looks as if it were its own."""
    kind = type(rules)
    return variant(kind, **{method: lambda *given: getattr(kind, method)(*given)})(**rules.options)


@settings(max_examples=settings().max_examples // 4)
@given(small_games(), st.sampled_from(["moves", "apply"]), st.integers(0, 99))
@pytest.mark.slow
def test_it_agrees_with_the_scorecard_solver(rules, method, seed):
    twin = overriding(rules, method)
    quick, slow_one = solve(rules, cache=False), solve(twin)
    assert isinstance(slow_one, general.GeneralSolution)
    players = 1 + (len(rules.categories) < 3)
    games = [Game(each, players, seed) for each in (rules, twin)]
    while not games[0].over:
        one, other = (
            {each.move: each.expected for each in solution.advise(game.state)}
            for solution, game in zip((quick, slow_one), games, strict=True)
        )
        assert other == pytest.approx(one, abs=1e-8)
        for game in games:
            advance(game, 1, seed + game.revision)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 12)
@given(
    farkle_rules(
        dice_count=4,
        triple_farkle=0,
        final_round=False,
        must_roll_again=False,
        target=150,
        min_bank=0,
        break_in=0,
    )
)
def test_it_agrees_with_farkles_duel(rules):
    general_value = expected(solve_duel, overriding(rules, "moves"))
    assert general_value == pytest.approx(expected(solve_duel, rules), abs=1e-6)


def test_in_company_each_plays_for_their_own_points():
    game = Game(Twelve(), 3)
    game.play(Bank())
    assert solve(Twelve()).advise(game.state)[0].expected == pytest.approx(9.158308)
    assert (
        error_of(solve(Race(target=5)).advise, Game(Race(target=5), 2).state).code == "unsupported"
    )


def test_a_move_that_only_check_forbids_is_not_counted_on():
    def check(self, state, move):
        if move == Roll() and state.throw:
            raise IllegalMove("one throw only.")

    assert expected(solve, variant(Twelve, check=check)()) == pytest.approx(3.5)


def no_strikes(self, state):
    return [move for move in ScorecardRules.moves(self, state) if not isinstance(move, Strike)]


@pytest.mark.slow
def test_the_last_turn_of_a_large_game_is_exact_after_its_start_was_refused():
    rules = variant(FiveDice, moves=no_strikes)()
    game, solution = Game(rules), solve(rules, max_positions=2000)
    assert "max_positions" in error_of(solution.advise, game.state).message
    for box in game.state.card.open[:-1]:
        fill(game, "12346", box)
    assert solution.advise(game.state)[0].expected == pytest.approx(game.state.card.total + 70 / 3)
    assert "solver.solve" in error_of(odds.chance, rules, "chance").message


def first_die_stays(self, state):
    usual = ScorecardRules.moves(self, state)
    return [m for m in usual if not (state.dice and isinstance(m, Roll)) or 0 in m.hold]


def first_box_counts(self, state, move, thrown):
    """Who began with `alike` must end with a strike."""
    card = state.card
    if isinstance(move, Score) and len(card.entries) == 2 and card.entries[0].label == "alike":
        move = Strike(move.category)
    return ScorecardRules.apply(self, state, move, thrown)


def one_order_is_lucky(self, state, move, thrown):
    after, events = ScorecardRules.apply(self, state, move, thrown)
    return (after.finish() if thrown.faces == (3, 1, 2) else after), events


def ends_in_the_third_round(self, state, move, thrown):
    after, events = Race.apply(self, state, move, thrown)
    return (after.finish() if after.turn == 3 and not after.over else after), events


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (variant(Race, search_key=lambda _, s: (s.seat, *s.totals.values()))(), "points="),
        (variant(Race, search_key=lambda _, s: (*s.totals.values(), s.points))(), "seat"),
        (variant(Race, apply=ends_in_the_third_round)(target=12), "turn="),
        (variant(Three, moves=first_die_stays)(), "order_matters"),
        (variant(Three, apply=one_order_is_lucky)(), "order_matters"),
        (variant(Three, apply=first_box_counts, dice_count=2, sides=2, rolls=1)(), "inherited"),
    ],
)
def test_a_wrong_key_is_caught_by_the_solver_and_by_the_checker(rules, words):
    error = error_of(expected, solve_duel if isinstance(rules, Race) else solve, rules)
    assert (error.code, words in error.message) == ("bad_rules", True)
    with pytest.raises(AssertionError, match="search_key"):
        check_rules(rules, games=10)


def test_a_duel_adds_the_totals_that_a_key_leaves_out():
    rules = variant(Race, search_key=lambda _, s: (s.seat, s.points))(target=10)
    assert expected(solve_duel, rules) == pytest.approx(0.709424, abs=1e-6)
    assert error_of(expected, solve, rules).code == "bad_rules"  # as the rules do read them
    with pytest.raises(AssertionError, match="search_key"):
        check_rules(rules, games=10)


def test_the_way_out_that_the_error_gives_is_exact():
    two = {"dice_count": 2, "categories": (Category("chance", sum),), "moves": first_die_stays}
    assert expected(solve, variant(Three, order_matters=True, **two)()) == pytest.approx(5.5)


def test_sorted_throws_need_no_key():
    def apply(self, state, move, thrown):
        return state.with_card(state.card.add("sum", thrown.total, thrown)).finish(), []

    eight = {"moves": lambda *_: [Roll()], "throws": lambda *_: range(8), "apply": apply}
    assert "order_matters = False" in error_of(expected, solve, variant(Twelve, **eight)()).message
    assert expected(solve, variant(Twelve, order_matters=False, **eight)()) == pytest.approx(28)


def test_a_refusal_for_size_names_the_fields_that_grow():
    keyless = variant(Race, search_key=RuleSet.search_key)
    error = error_of(expected, solve_duel, keyless(target=10), max_positions=5000)
    assert error.code == "too_large" and "keep growing: turn" in error.message


def test_moves_that_are_only_listed_count_as_work():
    def moves(self, state):
        return [Bank()] * 500 if state.turn else [Roll()]

    def apply(self, state, move, thrown):
        return state.finish([state.player]) if state.turn else state.replace(turn=thrown[0]), []

    rules = variant(Race, moves=moves, apply=apply, search_key=RuleSet.search_key)()
    assert general.GeneralDuel(rules, 1000, False, max_work=7000).expected == pytest.approx(1)
    assert (
        error_of(lambda: general.GeneralDuel(rules, 1000, False, 4000).expected).code == "too_large"
    )


@pytest.mark.parametrize("dice", [3, 5, 7])
def test_the_limit_also_bounds_the_outcomes_of_a_first_move(dice):
    applied = []

    def apply(self, state, move, thrown):
        applied.append(1)
        return state.replace(dice=thrown), []

    wide = variant(Twelve, throws=lambda *_: range(dice), apply=apply)()
    assert error_of(expected, solve, wide, max_positions=100).code == "too_large"
    assert len(applied) <= 40_000


@attrs.frozen
class Walk(State):
    place: int = 0


class Track(OneDie):
    """Walk on by the die, or with a 1 some places back. Scores the steps past the end."""

    name, length, back = "track", 40, 0

    def start(self, players):
        return Walk.new(self, players)

    def moves(self, state):
        return [Roll()]

    def step_to(self, place, face):
        return max(place - self.back, 0) if face == 1 else place + face

    def apply(self, state, move, thrown):
        place = self.step_to(state.place, thrown.total)
        if place < self.length:
            return state.replace(place=place), []
        return state.with_card(state.card.add("over", place - self.length)).finish(), []

    def search_key(self, state):
        return state.place


@pytest.mark.parametrize("back", [0, 1, 3, -1])
@pytest.mark.parametrize("stage", [1, 7, 1500])
def test_a_game_solved_in_stages_has_the_spread_of_its_markov_chain(back, stage, monkeypatch):
    monkeypatch.setattr(edges, "_STAGE", stage)
    rules = variant(Track, back=back)()
    steps = np.eye(46)
    for place in range(40):
        steps[place] = np.bincount([rules.step_to(place, f) for f in range(1, 7)], None, 46) / 6
    chances = np.linalg.matrix_power(steps, 4096)[0, 40:]
    solution = solve(rules)
    assert dict(solution.distribution()) == pytest.approx(dict(enumerate(chances)), abs=1e-10)
    assert solution.expected == pytest.approx(chances @ np.arange(6), abs=1e-9)


@pytest.mark.parametrize("scores", [(1, 1), (1, 2)])
def test_a_game_that_seldom_ends_is_answered_or_refused(scores):
    def apply(self, state, move, thrown):
        if thrown.total not in (10, 60):
            return state.replace(place=thrown.total % 2), []
        return state.with_card(state.card.add("won", scores[thrown.total == 60])).finish(), []

    solution = solve(
        variant(Track, order_matters=False, apply=apply, throws=lambda *_: range(10))()
    )
    if scores == (1, 1):
        assert dict(solution.distribution()) == pytest.approx({1: 1})
    else:
        assert error_of(solution.distribution).code == "unsupported"


def test_the_collector_stays_on_beside_other_threads():
    seen = set()
    rules = variant(Race, apply=lambda *given: seen.add(gc.isenabled()) or Race.apply(*given))
    with ThreadPoolExecutor(1) as thread:
        thread.submit(expected, solve_duel, rules(target=5)).result()
    assert seen == {True}


def test_a_progress_bar_makes_no_process_lock(monkeypatch):
    monkeypatch.setattr(multiprocessing, "RLock", lambda: 1 / 0)
    assert solve(Twelve(), progress=True).expected == pytest.approx(9.158308)


@attrs.frozen
class Heavy(Counted):
    ballast: bytes = b""


def test_the_limit_on_memory_goes_by_what_states_really_weigh(monkeypatch):
    def apply(self, state, move, thrown):
        return Race.apply(self, state.replace(ballast=random.randbytes(20_000)), move, thrown)

    rules = variant(Race, apply=apply, start=lambda self, names: Heavy.new(self, names))(target=100)
    for module in general, size_limit:
        monkeypatch.setattr(module, "MAX_GRAPH_BYTES", 40_000_000)
    tracemalloc.start()
    error = error_of(expected, solve_duel, rules)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "40 MB" in error.message and peak < 50_000_000


def test_games_without_an_end_or_a_bound_are_refused():
    may_pass = variant(Race, moves=lambda self, s: [*{*Race.moves(self, s), Bank()}])(target=4)
    assert error_of(expected, solve_duel, may_pass).code == "never_ends"
    unbounded = variant(Race, moves=lambda _, s: [Roll()] + [Bank()] * (s.points > 0))(target=10)
    assert "no bound" in error_of(expected, solve, unbounded, max_positions=3000).message
    assert expected(solve_duel, unbounded) == pytest.approx(0.709424, abs=1e-6)  # a win is taken
    assert error_of(solve_duel, NineTiles()).code == "unsupported"


@pytest.mark.parametrize("after", [5, 2000, 4000])
def test_ctrl_c_loses_nothing_and_spoils_nothing(after):
    countdown = iter(range(after, -(10**9), -1))

    def apply(self, state, move, thrown):
        if not next(countdown):
            raise KeyboardInterrupt
        return Race.apply(self, state, move, thrown)

    solution = solve_duel(variant(Race, apply=apply)(target=10))
    with pytest.raises(KeyboardInterrupt):
        _ = solution.expected
    assert solution.expected == pytest.approx(0.709424, abs=1e-6)


def test_it_keeps_what_it_has_learnt_and_nothing_on_disk(monkeypatch, tmp_path):
    monkeypatch.setenv("DICEKIT_CACHE", str(tmp_path))
    applied = []
    rules = variant(Race, apply=lambda *given: applied.append(1) or Race.apply(*given))(target=10)
    solution, state = solve_duel(rules), advance(Game(rules, ["A", "B"], 1), 3).state
    assert not applied[3:] and solution.expected
    applied.clear()
    assert solution.advise(state) and len(applied) < 20 and not list(tmp_path.iterdir())


def test_threads_and_pickles_give_the_same_advice():
    solution = solve_duel(Twelve())
    states = [advance(Game(Twelve(), 2, seed), seed % 2, seed).state for seed in range(8)]
    with ThreadPoolExecutor(4) as threads:
        advice = [each[0] for each in threads.map(solution.advise, states)]
    again = map(pickle.loads(pickle.dumps(solution)).advise, states)
    assert [each[0].expected for each in again] == pytest.approx([each.expected for each in advice])


def test_long_work_shows_progress(capsys):
    assert solve(Twelve(), progress=True).expected
    assert "Exploring Twelve" in capsys.readouterr().err
