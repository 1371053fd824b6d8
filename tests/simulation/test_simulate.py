import io
import json
import math
import multiprocessing
import pickle
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from dicekit import Category, Farkle, FiveDice, Game, GDice, Score, bots
from dicekit.scorecard.solver import solution as card_solution
from dicekit.simulation import BotFailed, game_rows, play_game, simulate
from dicekit.solver import solve_duel
from pig import Pig
from tests.helpers import Mini, define, error_of
from tests.own_games import Twelve
from tests.simulation.players import Clumsy, CountingLoads

RULES = Farkle(target=1000)
THREE = [bots.random_bot(), *bots.ladder(RULES)[1:3]]


@pytest.fixture(scope="module")
def pool():
    # Fresh processes, which inherit nothing, as on Windows and macOS.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


def test_the_figures_are_those_of_the_games_played_one_by_one():
    totals, wins = [[], [], []], [0, 0, 0]
    for number in range(100):
        seats = [0, 1, 2, 0, 1][number % 3 :][:3]
        game = play_game(RULES, [THREE[bot] for bot in seats], f"7/{number}")
        for bot, name in zip(seats, game.players, strict=True):
            totals[bot].append(game.totals[name])
            wins[bot] += (name in game.winners) / len(game.winners)
    results = simulate(RULES, THREE, 100, seed=7)
    assert (results.games, results.seed) == (100, "7")
    for result, own, won in zip(results.by_bot, totals, wins, strict=True):
        assert result.mean == pytest.approx(statistics.mean(own))
        assert result.stdev == pytest.approx(statistics.stdev(own))
        assert result.mean_interval[1] - result.mean == pytest.approx(0.1984 * result.stdev, 1e-3)
        assert result.win_rate == pytest.approx(won / 100)
        assert result.totals == {total: own.count(total) for total in own}
        for bound in result.win_rate_interval:  # Wilson's: the rates 1.96 of their errors away
            error = math.sqrt(bound * (1 - bound) / 100)
            assert abs(result.win_rate - bound) == pytest.approx(1.96 * error, 1e-4)
    rows = list(game_rows(RULES, THREE, 100, seed=7))
    assert [[row["total"] for row in rows if row["index"] == n] for n in range(3)] == totals
    assert [sum(row["win"] for row in rows if row["index"] == n) for n in range(3)] == wins


def test_a_shared_win_is_split():
    level = define(categories=(Category("box", lambda dice: 1),))
    for bot in bots.ladder(level)[::4]:
        assert [r.win_rate for r in simulate(level, [bot] * 4, 3).by_bot] == [0.25] * 4


def test_rows_are_plain_and_the_table_reads():
    results = simulate(RULES, THREE, 1)
    assert [row["bot"] for row in json.loads(json.dumps(results.rows()))] == [b.name for b in THREE]
    assert len({len(line) for line in str(results).splitlines()}) == 1
    assert simulate(RULES, THREE, 1, results.seed) == results


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"),
    [(RULES, THREE), (Mini(), [bots.optimal(Mini())] * 2), (Pig(target=20), THREE[:1] * 2)],
    ids=["farkle", "in step", "own game"],
)
def test_one_seed_gives_one_result_on_any_executor(rules, players, pool):
    alone = simulate(rules, players, 101, seed=5)
    assert simulate(rules, players, 101, seed=5, executor=pool) == alone
    with ThreadPoolExecutor(3) as threads:
        assert simulate(rules, players, 101, seed=5, executor=threads) == alone
    assert simulate(rules, players, 101, seed=6).by_bot != alone.by_bot


@pytest.mark.slow
def test_a_dask_cluster():
    from distributed import Client, LocalCluster

    local = define(categories=Mini.categories, sides=8)  # which no worker could import
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    )
    with cluster, Client(cluster) as client:
        for rules, players in (RULES, THREE), (local, bots.ladder(local)[-2:]):
            spread = simulate(rules, players, 70, seed=5, executor=client.get_executor())
            assert spread == simulate(rules, players, 70, seed=5)
        with pytest.raises(BotFailed, match="Clumsy"):
            simulate(FiveDice(), [Clumsy()], 5, executor=client.get_executor())


@pytest.mark.slow
def test_each_worker_loads_a_table_once(pool, tmp_path):
    bot = CountingLoads(tmp_path)
    simulate(GDice(), [bot], 8, seed=1, executor=pool)
    loads = [path.read_text() for path in tmp_path.iterdir()]
    assert loads in (["x"], ["x", "x"])


def test_threads_solve_once(monkeypatch):
    rules, solves = define(categories=Mini.categories), []
    real = card_solution.cached_table
    monkeypatch.setattr(card_solution, "cached_table", lambda *a: solves.append(1) or real(*a))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(bots.optimal(rules).choose, [Game(rules).state] * 8))
    assert solves == [1]


class Counting(ThreadPoolExecutor):
    submitted = 0

    def submit(self, *arguments):
        self.submitted += 1
        return super().submit(*arguments)


def test_batches_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("dicekit.simulation.running._BATCHES_AHEAD", 4)
    with Counting(2) as threads:
        rows = game_rows(Mini(), THREE[:1], 10**9, seed=1, executor=threads)
        assert [next(rows)["game"] for _ in range(1 + 10 * 50)] == list(range(501))
        rows.close()
    assert threads.submitted == 1 + 10 + 3


@pytest.mark.parametrize(
    ("fault", "words"),
    [("illegal", "already filled"), ("raise", "raised ZeroDivisionError"), ("none", "not a move")],
)
def test_a_failing_bot_is_reported_with_what_reproduces_it(fault, words, pool):
    players = [bots.random_bot(), Clumsy(fault)]
    error = error_of(simulate, FiveDice(), players, 50, seed=3, executor=pool)
    assert (type(error), error.code, error.seed) == (BotFailed, "bot_failed", "3/0")
    assert "'Clumsy'" in error.message and words in error.message and "'3/0'" in error.message
    again = Game(FiveDice(), 2, error.seed)
    for line in error.message.partition("after:\n")[2].splitlines():
        again.play(again.parse_move(line.partition(": ")[2].partition(" ->")[0]))
    assert again.state == error.game.state
    assert again.cards["Player 2"].entries[0].label == Score("chance").category
    assert error_of(play_game, FiveDice(), players, error.seed).message == error.message


@pytest.mark.parametrize("rules", [Farkle(break_in=10**9), Farkle(target=10**9)], ids=str)
def test_options_that_nobody_can_finish(rules):
    error = error_of(simulate, rules, bots.ladder(rules)[::4], 1000, max_moves=300)
    assert (error.code, "has not ended after 600 moves" in error.message) == ("never_ends", True)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"bots": THREE[0]}, "as a list"),
        ({"bots": []}, "from 1 to 64"),
        ({"bots": [Clumsy]}, "Clumsy()"),
        ({"bots": ["Billy the Kid"]}, "not a bot"),
        ({"games": 0}, "games must"),
        ({"games": 2.5}, "games must"),
        ({"seed": 1.5}, "a seed"),
        ({"executor": 4}, "get_executor"),
        ({"rules": Farkle}, "Farkle()"),
        ({"max_moves": 0}, "max_moves must"),
    ],
)
@pytest.mark.parametrize("function", [simulate, game_rows])
def test_slips(function, changes, words):
    arguments = {"rules": RULES, "bots": THREE, "games": 1, **changes}
    assert words in error_of(function, **arguments).message


def test_the_longest_seed():
    assert simulate(RULES, THREE, 2, seed="x" * 1000).games == 2


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_on_a_terminal_only(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("dicekit.support.progress._QUIET_SECONDS", 0)
    simulate(RULES, THREE, 3)
    assert ("Playing Farkle" in stream.getvalue()) == terminal


@pytest.mark.slow
def test_two_equal_studies_on_one_cluster_keep_apart():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(n_workers=1, processes=False, dashboard_address=None, protocol="inproc")
    with cluster, Client(cluster) as client:
        studies = (game_rows(RULES, THREE, 40, 1, client.get_executor()) for _ in range(2))
        given_up, finished = studies
        rows = [[next(study) for _ in range(4)] for study in (given_up, finished)][1]
        given_up.close()
        assert [*rows, *finished] == list(game_rows(RULES, THREE, 40, 1))


def test_a_study_from_a_position_keeps_the_seats():
    game = Game(Twelve(), ["Ann", "Bob"])
    for text, faces in ("roll", "6"), ("roll", "5"), ("bank", None):
        game.play(text, faces)
    duel = solve_duel(Twelve())
    pair = [bots.random_bot(), bots.following(duel)]
    results = simulate(Twelve(), pair, 400, seed=1, start=game.state)
    low, high = results.by_seat[1].win_rate_interval
    assert low < duel.advise(game.state)[0].expected < high
    assert (results.by_seat[0].name, results.by_bot[0].totals) == ("Ann", {11: 400})
    played = play_game(Twelve(), pair, 1, start=game.state)
    assert pickle.loads(pickle.dumps(played)).state == played.state
    assert error_of(played.to_json).code == "unsupported"
    for rules, seats, start, code in (
        (Mini(), pair, game.state, "other_rules"),
        (Twelve(), pair[:1], game.state, "bad_players"),
        (Twelve(), pair, game, "bad_argument"),
        (Twelve(), pair, played.state, "game_over"),
    ):
        assert error_of(simulate, rules, seats, 1, start=start).code == code


def test_the_results_by_seat_are_those_of_the_rows():
    rows = list(game_rows(RULES, THREE, 9, seed=1))
    for seat, result in enumerate(simulate(RULES, THREE, 9, seed=1).by_seat):
        own = [row for row in rows if row["seat"] == seat]
        assert result.mean == pytest.approx(sum(row["total"] for row in own) / 9)
        assert result.win_rate == pytest.approx(sum(row["win"] for row in own) / 9)
