"""Known values, and Bellman's equation checked through the real rules: only best play meets it."""

import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import Bank, Farkle, Farkled, Game, Hold, Roll
from dicekit.solver import solve, solve_duel
from tests.helpers import advance, bank, bust, error_of, farkle_rules, slow

THROWS = [
    Counter(tuple(sorted(throw)) for throw in itertools.product(range(1, 7), repeat=count))
    for count in range(7)
]


def mean_after(rules, state, move, value):
    throws = THROWS[len(rules.throws(state, move))]
    total = sum(n * value(*rules.step(state, move, throw)) for throw, n in throws.items())
    return total / throws.total()


@pytest.mark.parametrize(
    ("rules", "mean"),
    [
        (Farkle(), 584.480300),
        (Farkle(triple_farkle=0), 587.943799),
        (Farkle.preset("basic"), 446.571440),
        (Farkle.preset("boxed"), 542.063244),
        (Farkle.preset("zilch"), 620.854672),
    ],
)
def test_known_means(rules, mean):
    assert solve(rules).expected == pytest.approx(mean, abs=1e-6)


def test_a_known_duel():
    duel = solve_duel(Farkle.preset("basic", target=2000))
    assert duel.first_player_wins == pytest.approx(0.578759, abs=1e-6)


def check_points(rules, state):
    solution = solve(rules)

    def opening(run):
        start = rules.start(("Ann",)).replace(farkles=(run,), broken_in=(True,))
        return solution.advise(start)[0].expected

    def value(after, events):
        if isinstance(events[-1], Farkled):
            return opening(after.farkles[0]) - opening(0) - events[-1].penalty
        return solution.advise(after)[0].expected if after.dice else events[0].points

    advice = solution.advise(state)
    assert {a.move for a in advice} == {
        type(m)(Hold.of(state.dice, m.hold.pick(state.dice))) if m.hold else m
        for m in rules.moves(state)
    }
    for each in advice:
        assert each.expected == pytest.approx(mean_after(rules, state, each.move, value), abs=1e-6)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(farkle_rules(target=10**9), st.integers(0, 12), st.integers(0, 99))
def test_points_meet_bellmans_equation(rules, moves, seed):
    check_points(rules, advance(Game(rules, seed=seed), moves, seed).state)


@pytest.mark.parametrize(
    "rules", [Farkle.preset("zilch", target=10**9), slow(Farkle(three_ones=333, target=10**9))]
)
def test_a_turn_far_past_the_table(rules):
    game = Game(rules)
    game.play(Roll(), faces="111111")
    for _ in range(30):
        game.play(Roll(range(6)), faces="111111")
    check_points(rules, game.state)


def test_advice_respects_the_break_in_and_the_run_of_farkles():
    game = Game(Farkle(break_in=500))
    game.play(Roll(), faces="333524")
    assert all(isinstance(a.move, Roll) for a in solve(game.rules).advise(game.state))

    def best(farkles):
        game = Game(Farkle())
        for _ in range(farkles):
            bust(game)
        game.play(Roll(), faces="152346")
        game.undo()
        game.play(Roll(), faces="112346")
        game.play(Roll([0, 1]), faces="5234")
        return type(solve(game.rules).advise(game.state)[0].move)

    assert (best(0), best(2)) == (Roll, Bank)


def check_duel(rules, state):
    duel = solve_duel(rules)

    def value(after, _events):
        if after.over:
            return (state.player in after.winners) / len(after.winners)
        chance = duel.advise(after)[0].expected
        return chance if after.seat == state.seat else 1 - chance

    for each in duel.advise(state)[:4]:
        assert each.expected == pytest.approx(mean_after(rules, state, each.move, value), abs=1e-6)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(farkle_rules(triple_farkle=0), st.integers(0, 9), st.integers(0, 99))
def test_the_duel_meets_bellmans_equation(rules, moves, seed):
    game = advance(Game(rules, 2, seed), moves, seed)
    if game.over:
        game.undo(force=True)
    check_duel(rules, game.state)


@pytest.mark.slow
@pytest.mark.parametrize("must_roll_again", [False, True])
def test_the_last_turn_and_turns_past_the_target(must_roll_again):
    rules = Farkle(triple_farkle=0, target=1000, break_in=1500, must_roll_again=must_roll_again)
    game = Game(rules, 2)
    game.play(Roll(), faces="111111")
    game.play(Roll(range(6)), faces="522346")
    check_duel(rules, game.state)
    game.play(Bank([0]))
    check_duel(rules, game.state)
    game.play(Roll(), faces="111111")
    game.play(Roll(range(6)), faces="512346")
    check_duel(rules, game.state)


def test_a_tie_counts_a_half():
    game = Game(Farkle(triple_farkle=0, target=1000), 2)
    bank(game, "111234", "111")
    game.play(Roll(), faces="111234")
    advice = {a.move: a.expected for a in solve_duel(game.rules).advise(game.state)}
    assert (advice[Bank([0, 1, 2])], advice[Bank([0])]) == (0.5, 0)


def test_refusals():
    assert "triple_farkle=0" in error_of(solve_duel, Farkle()).message
    assert error_of(solve_duel, Farkle(triple_farkle=0, target=10**9)).code == "too_large"
    assert error_of(solve, Farkle(straight=10**9)).code == "too_large"
    rules = Farkle(triple_farkle=0, target=300)
    assert error_of(solve_duel(rules).advise, Game(rules, 3).state).code == "bad_players"
