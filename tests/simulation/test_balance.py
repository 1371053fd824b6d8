"""The designer's report, beside figures that are worked out by hand or by a plain model."""

import itertools
import re
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import Bank, Farkle, FiveDice, Roll, RuleSet, State, Strike, bots, option
from dicekit.simulation import balance, simulate
from dicekit.simulation.design import players
from liars_dice import LiarsDice
from tests.helpers import error_of, slow
from tests.own_games import Race, Three, Twelve, variant
from tests.solver.test_goals import ForMoney, Gamble, model, shares

RANDOM = bots.random_bot()


@attrs.frozen(kw_only=True)
class Script(RuleSet[State]):
    """Each turn scores the next of some points, in two moves."""

    name = "script"
    points: tuple = option((1, 1))
    turns: str = option("")  # named like a figure

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Bank()] if state.dice else [Roll()]

    def throws(self, state, move):
        return range(move == Roll())

    def apply(self, state, move, thrown):
        if move == Roll():
            return state.replace(dice=thrown), []
        at = state.turn * len(state.players) + state.seat
        state = state.with_card(state.card.add("turn", self.points[at]))
        return state.finish() if at + 1 == len(self.points) else state.pass_turn(), []


def words(report):
    return " ".join(str(report).split())


@pytest.mark.parametrize(
    ("points", "first_wins", "ties", "lead_changes", "comebacks"),
    [
        ((2, 1, 2, 1, 2, 1, 2, 1), 1, 0, 0, 0),  # the second's turns take no lead
        ((1, 2, 1, 2, 1, 2, 9, 0), 1, 0, 1, 1),
        ((5, 0, 0, 9, 9, 0, 0, 9), 0, 0, 3, 0),
        ((5, 0, 0, 5, 3, 0, 0, 3), 0.5, 1, 0, 0),  # a lead that is only caught up with
    ],
)
def test_the_course_of_a_game(points, first_wins, ties, lead_changes, comebacks):
    (row,) = balance(Script(points=points), games=3).rows()
    assert (row["first_wins"], row["ties"]) == pytest.approx((first_wins, ties)) and row["exact"]
    assert (row["lead_changes"], row["comebacks"]) == (lead_changes, comebacks)
    assert (row["turns"], row["decisions"]) == (8, 0)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.lists(st.tuples(*[st.integers(-3, 6)] * 3), min_size=2, max_size=4).map(tuple),
    st.booleans(),
    st.sampled_from([0, 1, 2]),
    st.booleans(),
)
def test_exact_wins_under_any_goal(prizes, lowest_wins, teams, asks):
    rules = Gamble(prizes=prizes, lowest_wins=lowest_wins, teams=teams, asks=asks, needed=4)
    after_moves = model(rules, lambda totals: shares(rules, totals))
    (row,) = balance(rules, len(prizes), games=2, seed=1).rows()
    if not row["exact"]:  # whoever answers later knows more
        assert asks
        return
    assert row["first_wins_low"] == row["first_wins"] == row["first_wins_high"]
    lines = [totals for n in range(len(prizes)) for totals in itertools.product(*prizes[:n])]
    is_indifferent = any(
        len({round(each[len(totals)], 9) for each in after_moves(totals).values()}) == 1
        for totals in lines
    )
    if (teams or len(prizes)) <= 2 or not is_indifferent:  # else a tie decides between others
        assert row["first_wins"] == pytest.approx(max(v[0] for v in after_moves(()).values()))


def test_the_table_shows_how_far_apart_the_later_seats_are():
    assert "0.0% (exact) 0.0% to 100.0%" in words(balance(Script(points=(1, 2, 3)), 3, games=3))


def test_its_games_are_those_of_simulate_on_every_row():
    report = balance(Race(), 3, vary={"target": [6, 9]}, bot=RANDOM, games=60, seed=4)
    for row in report.rows():
        first = simulate(Race(target=row["target"]), [RANDOM] * 3, 60, seed=4).by_seat[0]
        ours = row["first_wins"], row["first_wins_low"], row["first_wins_high"]
        assert ours == pytest.approx((first.win_rate, *first.win_rate_interval))
    assert "says little about good play" in words(report) and "All figures are est" in words(report)


def test_it_claims_only_what_the_intervals_show():
    even, unfair = ((1, 0, 2), (1, 0, 2)), ((5, 5, 5), (1, 0, 2))
    nearly = ((1, 0, 2), (1, 0, 3))

    def said(*values, **more):
        return words(balance(Gamble(), vary={"prizes": values}, games=40, seed=1, **more))

    assert f"prizes={even} is fairest." in said(unfair, even)
    assert "that is fair" in said(even) and "better to go first" in said(unfair)
    unsure = said(even, nearly, bot=RANDOM)
    assert "looks fairest" in unsure and "no advantage shows" in unsure
    assert "better to go" not in unsure
    assert "not shown to matter" in said(unfair)
    assert "Choices matter" in words(balance(Twelve(), 1, games=80, seed=1))


def test_one_side_is_told_how_hard_the_game_is():
    rules = Gamble(prizes=((1, 0, 4),) * 2, teams=1)
    report = balance(rules, vary={"needed": [2, 8]}, games=50, seed=1)
    assert [row["first_wins"] for row in report.rows()] == [1, 0.25] and report.fairest is None
    assert "needed=8 is harder than needed=2" in words(report) and "fair" not in words(report)
    low = balance(Gamble(prizes=((1, 0, 4),), lowest_wins=True), 1, games=200, seed=1)
    assert low.rows()[0]["payoff"] == 1 and "the mean total is 1.00" in words(low)
    assert low.rows()[0]["skill"] == pytest.approx(0.5, abs=0.08)  # as often worse as better
    assert low.unused_moves == (Roll(),)


def test_money_is_judged_as_money():
    report = balance(ForMoney(prizes=((3, 0, 0), (1, 1, 1))), games=5)
    assert report.rows()[0]["payoff"] == 7.5 and "The first seat gets 7.50" in words(report)


def test_random_players_who_never_finish_are_left_out():
    class Banker:
        name = "Banker"

        def choose(self, state, rng=None):
            return Bank()

    stalls = variant(Twelve, moves=lambda _, state: [Roll()] + [Bank()] * (not state.throw))()
    report = balance(stalls, 1, bot=Banker(), games=6, seed=1)
    assert re.search(r"[1-6] games went on too long", words(report))


@pytest.mark.parametrize(
    ("rules", "count", "bot", "exact"),
    [
        (Three(), 1, "Master", True),
        slow(Three(), 2, "Master", True),
        (Three(), 3, "Master", False),
        slow(Farkle.preset("basic", target=500), 2, "Master", True),
        slow(Farkle(target=500), 1, "Wyatt Earp", False),
        slow(Race(target=30), 2, "Brief Learner", False),
        (LiarsDice(dice_each=2), 2, "Brief Learner", False),
    ],
    ids=lambda value: getattr(value, "name", None),
)
@pytest.mark.usefixtures("small_samples")
def test_who_plays(rules, count, bot, exact, monkeypatch):
    monkeypatch.setattr("dicekit.bots.best._SMALL_GAME", 500)
    monkeypatch.setattr(players, "_LEARNING_GAMES", 50)
    report = balance(rules, count, games=2, seed=1)
    assert (report.rows()[0]["bot"], report.rows()[0]["exact"]) == (bot, exact)
    assert f"{bot} played" in words(report)


@pytest.mark.slow
def test_every_executor_gives_the_same_report():
    from distributed import Client, LocalCluster

    def report(executor=None):
        return str(balance(Race(), vary={"target": [5, 8]}, games=40, seed=2, executor=executor))

    cluster = LocalCluster(n_workers=1, processes=False, dashboard_address=None, protocol="inproc")
    with ProcessPoolExecutor(2) as pool:
        assert report(pool) == report()
    with cluster, Client(cluster) as client:
        assert report(client.get_executor()) == report()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    peaks = []
    for games in 1, 200, 600:
        tracemalloc.start()
        balance(Script(), bot=RANDOM, games=games)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"vary": {"target": itertools.count(1)}}, "too_large"),
        ({"vary": {"target": range(1, 12), "break_in": range(10)}}, "too_large"),
        ({"vary": {"traget": [1]}}, "bad_option"),
        ({"vary": {"target": [500, -1]}}, "bad_option"),
        ({"vary": {"target": 500}}, "bad_argument"),
        ({"vary": {"target": []}}, "bad_argument"),
        ({"vary": ["target"]}, "bad_argument"),
        ({"players": 10**12}, "bad_players"),
        ({"games": 0}, "bad_argument"),
        ({"bot": "Master"}, "bad_argument"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, code):
    unplayable = variant(Farkle, start=lambda *_: 1 / 0)()
    assert error_of(balance, unplayable, **arguments).code == code


@pytest.mark.slow
def test_the_page_keeps_text_as_text_and_fetches_nothing():
    odd = ["<script>$a_b$", "_骰子 & \\frac$"]
    report = balance(Script(points=(1, 2, 3, 1)), vary={"turns": odd}, games=2)
    assert [(row["option_turns"], row["turns"]) for row in report.rows()] == [(x, 4) for x in odd]
    page = report.html()
    assert page.count("<svg") == 3 and report._repr_html_() in page
    assert "&lt;script&gt;$a_b$</text>" in page and "<script" not in page
    assert not re.search(r'src=|href="[^#]|url\((?!#)|@import', page)


def test_without_matplotlib_a_notebook_shows_the_text(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "dicekit.simulation.design.plots", raising=False)
    report = balance(Script(), games=1)
    assert "pip install matplotlib" in error_of(report.html).message
    assert report._repr_html_() is None and "pure luck" in repr(report)


def test_holds_are_not_called_unused():
    unused = balance(FiveDice(), 1, bot=bots.ladder(FiveDice())[0], games=10, seed=1).unused_moves
    assert Strike("ones") in unused and not any(getattr(move, "hold", 0) for move in unused)


@attrs.frozen(kw_only=True)
class Lottery(RuleSet[State]):
    """A fair die gives the total and names the winner. The option changes only the dice."""

    name = "lottery"
    sides = 24
    place: int = option(0)

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Roll()]

    def throws(self, state, move):
        return [self.place]

    def apply(self, state, move, thrown):
        winner = state.players[thrown[0] % len(state.players)]
        return state.with_card(state.card.add("die", thrown[0])).finish([winner]), []


@pytest.mark.parametrize(
    ("count", "rows", "claim"), [(6, 1, "uneven"), (1, 12, "is harder"), (2, 6, "is fairest")]
)
def test_equal_seats_and_rows_are_seldom_called_different(count, rows, claim):
    vary, bot = {"place": range(rows)}, bots.random_bot()
    reports = (balance(Lottery(), count, vary=vary, bot=bot, games=20, seed=n) for n in range(40))
    assert sum(claim in words(report) for report in reports) <= 3


def test_rows_are_not_ranked_by_random_players_that_nobody_asked_for(monkeypatch):
    monkeypatch.setattr(players, "has_solver", lambda: False)
    monkeypatch.setattr(players, "_SEARCH_MOVES", 0)
    rules = variant(LiarsDice, imagine=RuleSet.imagine)(dice_each=2)
    report = balance(rules, 2, vary={"dice_each": [2, 3]}, games=5, seed=1)
    assert report.rows()[0]["bot"] == "Random"
    assert report.fairest is None and "not ranked" in words(report)
