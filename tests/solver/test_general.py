"""The general solver: known values, agreement with the families' solvers, and refusals."""

import pickle
import random
import textwrap
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import attrs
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
    Strike,
    odds,
)
from dicekit.search import size_limit
from dicekit.solver import Solution, general, solve, solve_duel
from dicekit.testing import check_rules
from tests.helpers import advance, error_of, farkle_rules, fill, slow
from tests.own_games import Counted, NineTiles, Race, Three, TopDown, Twelve, variant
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
        (variant(Race, search_key=lambda _, s: (s.seat, s.points))(), "search_key"),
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


def test_the_way_out_that_the_error_gives_is_exact():
    two = {"dice_count": 2, "categories": (Category("chance", sum),), "moves": first_die_stays}
    assert expected(solve, variant(Three, order_matters=True, **two)()) == pytest.approx(5.5)


def test_sorted_throws_need_no_key():
    def apply(self, state, move, thrown):
        return state.with_card(state.card.add("sum", thrown.total, thrown)).finish(), []

    eight = {"moves": lambda *_: [Roll()], "throws": lambda *_: range(8), "apply": apply}
    assert "order_matters = False" in error_of(expected, solve, variant(Twelve, **eight)()).message
    assert expected(solve, variant(Twelve, order_matters=False, **eight)()) == pytest.approx(28)


def test_a_refusal_for_size_suggests_a_key_that_works():
    keyless = variant(Race, search_key=RuleSet.search_key)
    error = error_of(expected, solve_duel, keyless(target=10), max_positions=5000)
    assert error.code == "too_large" and "keep growing: turn" in error.message
    suggested = {}
    exec(textwrap.dedent(error.message.split(":\n", 1)[1]), suggested)
    mended = variant(Race, search_key=suggested["search_key"])(target=10)
    assert expected(solve_duel, mended) == pytest.approx(0.709424, abs=1e-6)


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
    assert error_of(solve_duel, NineTiles()).code == "bad_players"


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
