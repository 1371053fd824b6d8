import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Game, Roll, bots
from dicekit.simulation import play_game
from dicekit.solver import Distribution, solve, solve_duel, solve_target
from dicekit.solver.distribution import win_shares
from tests.helpers import error_of
from tests.own_games import Race, Twelve
from tests.recursion import endings_under


def test_a_distribution_is_a_mapping_with_figures():
    spread = Distribution([(3, 0.25), (1, 0.5), (3, 0.25), (9, 0)])
    assert (dict(spread), spread.mean, spread.stdev) == ({1: 0.5, 3: 0.5}, 2, 1)
    assert [spread.at_least(total) for total in (1, 2, 4)] == [1, 0.5, 0]
    assert [spread.quantile(q) for q in (0, 0.5, 0.51, 1)] == [1, 1, 3, 3]
    assert error_of(spread.quantile, 95).code == "bad_argument"


@given(st.lists(st.sets(st.integers(0, 3), min_size=1).map(sorted), min_size=1, max_size=5))
def test_shared_wins_are_split(players):
    expected, ways = [0] * len(players), math.prod(map(len, players))
    for totals in itertools.product(*players):
        for seat, total in enumerate(totals):
            expected[seat] += (total == max(totals)) / totals.count(total) / ways
    arrays = [(np.array(own), np.full(len(own), 1 / len(own))) for own in players]
    assert win_shares(arrays) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("solution", "players"),
    [(solve(Twelve()), 2), (solve_target(Twelve(), 11), 1), (solve_duel(Twelve()), 2)],
)
def test_the_general_solvers_spreads(solution, players):
    game = Game(Twelve(), players)
    game.play(Roll(), "3")
    endings, totals = endings_under(solution, game.state), Counter()
    for (own, _), chance in endings.items():
        totals[own[0]] += chance
    assert dict(solution.distribution(game.state)) == pytest.approx(dict(totals))
    share = sum(chance / len(won) for (_, won), chance in endings.items() if "Player 1" in won)
    assert solution.win_chances(game.state)["Player 1"] == pytest.approx(share)


def test_known_values_where_positions_come_again_or_not():
    assert solve_target(Twelve(), 11).expected == pytest.approx(0.522891, abs=1e-6)
    duel = solve_duel(Race(target=10))
    assert duel.distribution().at_least(10) == pytest.approx(0.709424, abs=1e-6)


def test_the_bot_that_plays_to_win_is_exact_in_a_small_game():
    rules = Race(target=8)
    duel = solve_duel(rules)
    for step in play_game(rules, [bots.to_win(rules)] * 2, seed=2).history:
        assert step.move == duel.advise(step.before)[0].move
