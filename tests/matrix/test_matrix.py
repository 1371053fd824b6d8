"""Every tool on every kind of game: it agrees with the model, or refuses with advice that works."""

import random
import re
import statistics

import pytest
from pytest import approx

from dicekit import Game, InvalidInput, bots
from dicekit.bots.best import best_play
from dicekit.envs import TableEnv
from dicekit.review import review
from dicekit.rules.referee import traits_of
from dicekit.simulation import balance, play_game, simulate
from dicekit.solver import learn, solve, solve_duel, solve_target
from dicekit.table import Lineup, Sitting
from dicekit.testing import check_rules
from tests.helpers import ROOT
from tests.matrix.games import KINDS, rules_of
from tests.matrix.model import model_of

pytestmark = pytest.mark.usefixtures("small_samples")

# For the costly tools: two of each goal's four games, and the other two of the next goal's.
HALF = [kind for index, kind in enumerate(KINDS) if (index + index // 4) % 2 == 0]
every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)
half_the_kinds = pytest.mark.parametrize("kind", HALF, ids=str)


def random_game(kind, seed=1):
    return play_game(rules_of(kind), [bots.random_bot()] * kind.players, seed)


def follow_advice(kind, refusal):
    """Use a tool that a refusal names, which must work."""
    rules, text, state = rules_of(kind), str(refusal), random_game(kind).history[0].before
    assert refusal.code in ("unsupported", "bad_players", *["too_large"] * kind.secrets)
    if kind.secrets:
        assert "learn" in text  # which is tried on every kind below
        if "solve_duel" in text and model_of(kind).is_solvable:
            assert solve_duel(rules).strategy(state)
        return
    if "bots.search" in text:
        assert bots.search(rules, playouts=3).choose(state) in rules.moves(state)
        return
    other = solve_duel if "solve_duel" in text else solve
    assert re.search(rf"\b{other.__name__}\b", text)
    try:
        assert other(rules).advise(state)
    except InvalidInput as second:
        assert "bots.search" in str(second)


def check_solution(model, solution, payoffs):
    """Nobody gains by leaving its strategy, and its figures are those of that strategy."""
    choose = bots.following(solution).choose
    assert model.regret(choose, payoffs) < 1e-7
    is_negated = model.kind.goal == "lowest" and solution.units == "points"
    sign, values = -1 if is_negated else 1, model.values(choose, payoffs)
    assert sign * solution.expected == approx(model.at_start(values)[0], abs=1e-7)
    for node in list(model.options)[::7]:
        advice = {each.move: sign * each.expected for each in solution.advise(model.states[node])}
        assert advice == approx(model.by_move(node, values), abs=1e-7)
    shares = model.values(choose, lambda end: end.shares)[model.start]
    assert list(solution.win_chances(model.states[model.start]).values()) == approx(shares)
    totals = model.at_start(model.values(choose, lambda end: end.totals))
    assert solution.distribution().mean == approx(totals[0])


def open_values(kind, payoffs):
    """Return the first seat's value if nothing were hidden. No rule reads these games' secrets."""
    kind = kind._replace(secrets=False)
    model, choose = model_of(kind), bots.following(solve_duel(rules_of(kind))).choose
    return model.at_start(model.values(choose, payoffs, any_order=True))[0]


def test_half_the_kinds_have_every_trait():
    for trait in set(KINDS[0]._fields) - {"seed"}:
        assert {getattr(kind, trait) for kind in HALF} == {getattr(kind, trait) for kind in KINDS}


@every_kind
def test_traits(kind):
    traits, model = traits_of(rules_of(kind)), model_of(kind)
    assert (traits.has_secrets, traits.goal.has_own_payoffs) == (kind.secrets, kind.has_payoffs)
    if any(0 in end.shares for end in model.ends):
        assert traits.has_points == model.has_points
    for end in model.ends:
        assert traits.payoffs(model.states[end]) == approx(model.goal(end))


@every_kind
def test_solve(kind):
    model = model_of(kind)
    is_for_points = traits_of(rules_of(kind)).has_points and not (kind.teams or kind.has_payoffs)
    try:
        solution = solve(rules_of(kind))
        solution.advise(model.states[model.start])
    except InvalidInput as refusal:
        follow_advice(kind, refusal)
    else:
        check_solution(model, solution, model.points if is_for_points else model.goal)


@every_kind
def test_solve_duel(kind):
    model = model_of(kind)
    try:
        solution = solve_duel(rules_of(kind))
        solution.advise(model.states[model.start])
    except InvalidInput as refusal:
        assert not (kind.sides == 2 and model.is_solvable) or kind.goal == "payoffs"
        follow_advice(kind, refusal)
    else:
        if kind.secrets:
            assert solution.expected == approx(open_values(kind, model.goal), abs=3e-3)
            return
        check_solution(model, solution, model.goal)
        shares = model.values(bots.following(solution).choose, lambda end: end.shares)
        assert solution.first_player_wins == approx(model.at_start(shares)[0])


@half_the_kinds
def test_solve_target(kind):
    model, sign = model_of(kind), -1 if kind.goal == "lowest" else 1
    try:
        solution = solve_target(rules_of(kind), 2)
        solution.advise(model.states[model.start])
    except InvalidInput as refusal:
        follow_advice(kind, refusal)
    else:
        check_solution(model, solution, lambda end: [sign * x >= sign * 2 for x in end.totals])


@every_kind
def test_the_best_bots_and_hints_play_for_the_goal(kind):
    rules, model = rules_of(kind), model_of(kind)
    best = best_play(rules, kind.players)
    assert best.exact == model.is_solvable
    if best.exact and not kind.secrets:
        lineup = Lineup(rules)
        players = bots.ladder(rules)[-1].choose, bots.to_win(rules).choose
        for choose in (*players, lambda state: lineup.hint(state, None).move):
            assert model.regret(choose, model.goal) < 1e-7


@every_kind
def test_the_manuals_table_of_what_is_exact(kind):
    page = (ROOT / "docs/own-game.md").read_text(encoding="utf-8").split("## What is exact")[1]
    table = dict(re.findall(r"^\| (.*?) \| (exact|estimate)", page, re.M))
    model = model_of(kind)
    if kind.secrets:
        small = "A small game with secrets, for two opposed sides"
        row = small if model.is_solvable else "Any other game with secrets"
    elif not model.has_cycles:
        row = "A small game in which no position comes again"
    elif model.is_solvable:
        row = "A small game in which positions come again, for one side or two opposed sides"
    else:
        row = "Any other game in which positions come again"
    assert (table[row] == "exact") == best_play(rules_of(kind), kind.players).exact


@every_kind
def test_the_coach(kind):
    model, game = model_of(kind), random_game(kind)
    try:
        result = review(game)
    except InvalidInput as refusal:
        follow_advice(kind, refusal)
        return
    is_chance, traits = result.units == "chance", traits_of(game.rules)
    assert is_chance or kind.has_payoffs or traits.has_points
    got = traits.payoffs(game.state) if is_chance or kind.has_payoffs else game.totals.values()
    sign = -1 if kind.goal == "lowest" and not is_chance else 1
    sums = [own.par + own.luck - sign * own.loss for own in result.accounts.values()]
    assert sums == approx(list(got), abs=1e-7)
    for line in str(result).splitlines()[1 : 1 + kind.players]:
        first, *parts = map(float, re.findall(r"[-+]?[\d.]+", line)[1:])
        assert first == approx(sum(parts), abs=0.21)
    assert not model.is_solvable or all(each.loss >= 0 for each in result)


@every_kind
def test_balance(kind, monkeypatch):
    monkeypatch.setattr("dicekit.simulation.design.players._LEARNING_GAMES", 5)
    monkeypatch.setattr("dicekit.simulation.design.players._SEARCH_MOVES", 0)
    rules, model = rules_of(kind), model_of(kind)
    games = 60 if model.is_solvable and kind.asks == "first counts" else 3  # for an estimate
    (row,) = balance(rules, kind.players, games=games, seed=1).rows()
    assert row["exact"] == model.is_solvable or kind.asks == "first counts"
    if model.is_solvable and not kind.secrets:
        choose = bots.ladder(rules)[-1].choose
        wins = model.at_start(model.values(choose, lambda end: end.shares, any_order=True))[0]
        assert row["first_wins"] == approx(wins, abs=1e-7 if row["exact"] else 0.2)


@every_kind
def test_simulate_takes_answers_in_any_order(kind):
    class Last:
        name = "Last"

        def choose(self, state, rng=None):
            return state.rules.moves(state)[state.seat % 2]

    model, games = model_of(kind), 100 if kind.asks else 30
    results = simulate(rules_of(kind), [Last()] * kind.players, games, seed=1).by_seat
    shares = model.at_start(model.values(Last().choose, lambda end: end.shares, any_order=True))
    assert [each.win_rate for each in results] == approx(shares, abs=2 / games**0.5)


@half_the_kinds
def test_learnt_chances_add_up(kind):
    model = model_of(kind)
    try:
        learnt = learn(rules_of(kind), kind.players, games=10, seed=1)
    except InvalidInput as refusal:
        follow_advice(kind, refusal)
        return
    chances = list(learnt.win_chances(model.states[model.start]).values())
    least = statistics.fmean(map(any, (end.shares for end in model.ends))) == 1
    assert least - 1e-5 <= sum(chances[: kind.sides]) <= 1 + 1e-5


@every_kind
def test_an_environment_pays_what_the_rules_do(kind):
    env, rng, paid = TableEnv(rules_of(kind), players=kind.players), random.Random(1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, reward, ended, _, _ = env.last()
        paid[agent] = paid.get(agent, 0) + reward
        env.step(None if ended else int(rng.choice(observation["action_mask"].nonzero()[0])))
    model = model_of(kind)
    end = next(end for end in model.ends if is_same_end(model.states[end], env.game.state))
    if kind.has_payoffs:
        assert [paid[agent] for agent in env.possible_agents] == approx(list(end.payoffs))
    else:
        best = {seat for seat in model.seats if end.shares[seat]}
        order = [paid[agent] for agent in env.possible_agents]
        assert kind.players == 1 or kind.knockouts or all(order[s] == max(order) for s in best)


def is_same_end(one, other):
    ends = [(s.pay, list(s.totals.values()), s.winners) for s in (one, other)]
    return ends[0] == ends[1]


@half_the_kinds
def test_a_game_passes_the_check_reloads_and_is_told(kind, monkeypatch):
    monkeypatch.setattr("dicekit.testing.contract._SMALL_GAME", 100)
    check_rules(rules_of(kind), games=2)
    game = random_game(kind)
    assert Game.from_json(game.to_json(), rules_of(kind)).state == game.state
    assert Sitting(game).log()[-1].startswith("Game over")
