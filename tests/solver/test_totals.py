"""Keys that leave out the totals, against models that know nothing of keys."""

import functools
import random
from collections import defaultdict

import attrs
import pytest
from pytest import approx

from dicekit import Category, Game, Move, RuleSet, State, option
from dicekit.solver import solve, solve_duel, solve_target
from dicekit.testing import check_rules
from tests.helpers import error_of
from tests.own_games import Three, variant

SPOTS, SIDES = 3, 3


@attrs.frozen
class Pick(Move):
    number: int


@attrs.frozen
class Spot(State):
    spot: int = 0


@functools.cache
def effects(rules):
    """Return a gain and the next spot by spot, move and face. Two faces of three lead onward."""
    rng = random.Random(rules.seed)

    def effect(spot, face):
        least = 0 if rules.repeats and not face else spot + 1
        return rng.randint(rules.least, rules.most), rng.randint(least, SPOTS)

    return [[[effect(s, face) for face in range(SIDES)] for _ in range(2)] for s in range(SPOTS)]


@attrs.frozen(kw_only=True)
class Wander(RuleSet[Spot]):
    name, sides = "wander", SIDES
    seed: int = option(0)
    least: int = option(0, at_least=-9)
    most: int = option(3, at_least=-9)
    repeats: bool = option(True)

    def start(self, players):
        return Spot.new(self, players)

    def moves(self, state):
        return [Pick(0), Pick(1)]

    def throws(self, state, move):
        return range(1)

    def apply(self, state, move, thrown):
        gain, spot = effects(self)[state.spot][move.number][thrown[0] - 1]
        state = state.with_card(state.card.add("gain", gain)).replace(spot=spot)
        return state.finish() if spot == SPOTS else state.pass_turn(), []

    def search_key(self, state):
        return state.seat, state.spot


def model(rules, payoffs, players=1):
    """Return each seat's value by spot, seat and totals, in games cut off after 70 moves."""

    @functools.cache
    def value(spot, seat, totals, left=70):
        if spot == SPOTS or not left:
            return payoffs(totals)
        by_move = []
        for faces in effects(rules)[spot]:
            afters = []
            for gain, to in faces:
                new = (*totals[:seat], totals[seat] + gain, *totals[seat + 1 :])
                afters.append(value(to, (seat + 1) % players, new, left - 1))
            by_move.append([sum(each) / SIDES for each in zip(*afters, strict=True)])
        return max(by_move, key=lambda means: round(means[seat], 9))

    return value


GAINS = [(0, 3), (-3, 0), (-2, 3)]


@pytest.mark.parametrize("seed", range(6))
def test_points_are_added_up_as_they_come(seed):
    (least, most), sign = GAINS[seed % 3], -1 if seed % 2 else 1
    rules = variant(Wander, lowest_wins=sign < 0)(seed=seed, least=least, most=most)
    value, solution = model(rules, lambda totals: [sign * totals[0]]), solve(rules)
    assert solution.expected == approx(sign * value(0, 0, (0,))[0], abs=1e-6)
    game = Game(rules, 1, seed=seed)
    while not game.over:
        best = sign * value(game.state.spot, 0, (game.state.card.total,))[0]
        assert solution.advise(game.state)[0].expected == approx(best, abs=1e-6)
        game.play(Pick(0))


@pytest.mark.parametrize("seed", [0, 2])
def test_the_spread_is_that_of_the_strategy(seed):
    rules, spread = Wander(seed=seed), defaultdict(float)
    solution, start, level = solve(rules), Game(rules, 1).state, {(0, 0): 1.0}
    best = [next(iter(solution.strategy(start.replace(spot=s)))).number for s in range(SPOTS)]
    for _ in range(150):
        before, level = level, defaultdict(float)
        for (spot, total), chance in before.items():
            for gain, to in effects(rules)[spot][best[spot]]:
                if to == SPOTS:
                    spread[total + gain] += chance / SIDES
                else:
                    level[to, total + gain] += chance / SIDES
    found = solution.distribution()
    assert [found.get(total, 0) for total in spread] == approx(list(spread.values()), abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_a_target_is_solved_if_totals_go_one_way_or_have_a_bound(seed):
    least, most = GAINS[seed % 3]
    rules, target = Wander(seed=seed, least=least, most=most, repeats=seed % 3 < 2), least + most
    value = model(rules, lambda totals: [totals[0] >= target])
    assert solve_target(rules, target).expected == approx(value(0, 0, (0,))[0], abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_two_players_for_points_and_for_the_win(seed):
    rules = Wander(seed=seed, least=-2, repeats=False)
    advice = solve(rules).advise(Game(rules, 2).state)
    assert advice[0].expected == approx(model(rules, list, 2)(0, 0, (0, 0))[0])

    def shares(totals):
        first = (totals[0] > totals[1]) + (totals[0] == totals[1]) / 2
        return first, 1 - first

    assert solve_duel(rules).expected == approx(model(rules, shares, 2)(0, 0, (0, 0))[0])


def test_boxes_need_no_total_in_the_key():
    small = {"dice_count": 2, "sides": 3, "categories": tuple(Category(n, sum) for n in "abc")}

    def search_key(self, state):
        return state.card.open, state.rolls_left, tuple(sorted(state.dice or ()))

    found = solve(variant(Three, search_key=search_key, **small)()).expected
    assert found == approx(solve(variant(Three, **small)(), cache=False).expected)


@pytest.mark.parametrize("reads", [lambda t: t >= 500, lambda t: t == 17, lambda t: t % 7 == 6])
def test_a_rule_that_reads_the_total_is_refused(reads):
    def apply(self, state, move, thrown):
        after, events = Wander.apply(self, state, move, thrown)
        return after.finish() if reads(state.card.total) else after, events

    check_rules(Wander(), games=2)
    rules = variant(Wander, apply=apply, max_players=1)()
    assert "search_key" in error_of(lambda: solve(rules).expected).message
    with pytest.raises(AssertionError, match="search_key"):
        check_rules(rules, games=2)
