"""The tools on games whose secrets matter agree with brute force, or say what is forgotten."""

import functools

import pytest
from pytest import approx

from dicekit import InvalidInput, bots
from dicekit.bots.best import best_play
from dicekit.simulation import balance, play_game
from dicekit.solver import solve_duel
from tests.matrix.secrets import KINDS, rules_of, value

REMEMBERING = [kind for kind in KINDS if not kind.forgets]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_best_reply_gains_just_what_is_reported(kind):
    rules = rules_of(kind)
    try:
        solution = solve_duel(rules)
    except InvalidInput as refusal:
        assert refusal.code == "unsupported"
        words = {"pick": ["field picks", "own earlier moves"], "peek": ["The other has"]}
        assert any(each in refusal.message for each in words[kind.forgets])
        return
    strategy = functools.cache(solution.strategy)
    replies = sum(value(rules, strategy, seat, replies=True) for seat in (0, 1))
    assert (replies - (not kind.stakes)) / 2 == approx(solution.exploitability, abs=1e-7)
    assert solution.exploitability <= 1e-4 * (8 if kind.stakes else 1)
    assert solution.expected == approx(value(rules, strategy, 0, replies=False), abs=1e-7)


@pytest.mark.parametrize("kind", REMEMBERING, ids=str)
@pytest.mark.usefixtures("small_samples")
def test_the_tools_follow_the_equilibrium(kind):
    rules = rules_of(kind)
    solution = best_play(rules, 2).solution
    (row,) = balance(rules, games=10, seed=1).rows()
    wins = value(rules_of(kind._replace(stakes=False)), strategy_for(solution), 0, replies=False)
    assert row["exact"] and row["first_wins"] == approx(wins, abs=1e-7)
    game = play_game(rules, [bots.ladder(rules)[-1], bots.optimal(rules)], 1)
    for step in game.history:
        seen = rules.seen_by(step.before, step.player)
        assert step.move in solution.strategy(seen)
        assert solution.advise(seen) == solution.advise(step.before)


def strategy_for(solution):
    """Return a solution's strategy for the same game under other payoffs."""
    cards = solution.rules.start(("Ann", "Bob")).cards
    return lambda state: solution.strategy(state.replace(cards=cards))
