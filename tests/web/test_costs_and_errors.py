"""What one table may cost, and what wrong or edited rules do to it."""

import multiprocessing
import sys
from unittest.mock import Mock

import pytest

from dicekit import Game
from dicekit.bots.best import best_play
from dicekit.table import Lineup
from dicekit.web import table, thinking
from tests.web.visitors import Visitor, play_out, seated, until

WARM_UP = Lineup.warm_up
RULES = """
import pathlib, time
import attrs
from dicekit import Bank, Roll, RuleSet, State, option

@attrs.frozen
class Count(RuleSet[State]):
    name = "count"
    turns: int = option(3)

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Bank(), Roll()]

    def throws(self, state, move):
        return ()

    def apply(self, state, move, thrown):
        state = state.with_card(state.card.add("points", POINTS[move == Roll()]))
        return state.finish() if state.turn >= self.turns else state.pass_turn(), []

class Thinker:
    name = "Thinker"

    def choose(self, state, rng=None):
        if state.rules.turns == 30_000:
            with pathlib.Path(__file__).with_suffix(".thinks").open("a") as file:
                file.write("x")
            time.sleep(1000)
        return Bank()
"""


@pytest.fixture
def serve(host, tmp_path, monkeypatch):
    """Serve the rules anew, with these last lines."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # it would outlive a quick edit
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def started(ending="POINTS = 1, 2", **settings):
        (file := tmp_path / "counting.py").write_text(RULES + ending)
        sys.modules.pop("counting", None)
        return host(games=[str(file)], max_rate=0, **settings)

    yield started
    sys.modules.pop("counting", None)


@pytest.mark.slow
def test_work_that_a_visitors_options_make_slow_is_ended(serve, tmp_path, monkeypatch):
    client, thinks = serve("POINTS = 1, 2; OPPONENTS = [Thinker()]"), tmp_path / "counting.thinks"
    others = set(multiprocessing.active_children())
    (bob,) = seated(client, "count", "Bob", turns=2)
    assert bob.get("hint").json()["text"].startswith("Best: roll")
    (process,) = set(multiprocessing.active_children()) - others
    monkeypatch.setattr(thinking, "_MOST_SECONDS", 1)
    ann, _ = seated(client, "count", "Ann", "Cy", turns=30_000)
    ann.post("leave", bot="Thinker")
    until(lambda: not process.is_alive())
    monkeypatch.setattr(thinking, "_MOST_SECONDS", 60)
    until(lambda: ann.look()["seats"][0]["bot"] != "Thinker")
    assert ann.look()["seats"][0]["bot"] == ann.look()["bots"][-2]
    ann.post("back")
    bob.post("leave", bot="Thinker")
    until(lambda: bob.look()["game"]["over"])
    assert bob.look()["seats"][0]["bot"] == "Thinker" and thinks.read_text() == "x"


def test_a_small_game_is_coached_exactly_but_not_under_a_visitors_options(serve, monkeypatch):
    solved = Mock(side_effect=best_play)
    monkeypatch.setattr("dicekit.table.lineup.best_play", solved)
    (bob,) = seated(client := serve(), "count", "Bob", turns=2)
    assert bob.look()["screen"]["coach"] == "" and not solved.called
    (ann,) = seated(client, "count", "Ann")
    until(lambda: ann.look()["screen"]["coach"] == "Ann can expect 8.0.")
    play_out(ann)
    until(lambda: "'bank' cost 1.0; best was 'roll'" in ann.look()["screen"]["coach"])


def test_bots_alone_stop_until_a_person_acts(serve, monkeypatch):
    monkeypatch.setattr(table, "_MOST_BOT_MOVES", 3)
    ann, bob = seated(client := serve(options={"turns": "1000"}), "count", "Ann", "Bob")
    ann.post("leave", bot="Random"), bob.post("leave", bot="Random")
    until(lambda: ann.look()["stopped"])
    assert client.app.state.store.waiting_for_bots(0) == []
    revision = ann.look()["game"]["revision"]
    bob.post("back"), bob.post("leave", bot="Random")
    until(lambda: ann.look()["stopped"])
    assert revision + 3 <= ann.look()["game"]["revision"] <= revision + 4


def test_a_table_takes_only_so_many_moves(serve, monkeypatch):
    monkeypatch.setattr(table, "MAX_MOVES", 1)
    (ann,) = seated(serve(), "count", "Ann")
    ann.move("bank", 0).raise_for_status()
    assert "at most 1 moves" in ann.move("bank", 1).text
    assert ann.post("leave").status_code == 204


def test_a_move_neither_replays_nor_saves_the_earlier_ones_on_any_worker(serve, monkeypatch):
    (ann,) = seated(first := serve(), "count", "Ann", turns=100)
    workers, played, play = (first, serve()), [], Game.play
    monkeypatch.setattr(Game, "play", lambda *a, **k: played.append(1) or play(*a, **k))
    monkeypatch.setattr(Game, "to_json", None)
    for revision in range(30):
        ann.client = workers[revision % 2]
        ann.move("bank", revision).raise_for_status()
    assert len(played) <= 3 * 30 and ann.look()["game"]["totals"] == {"Ann": 30}


def test_an_error_in_the_rules_stops_only_its_own_move(serve, monkeypatch, caplog):
    monkeypatch.setattr(Lineup, "warm_up", WARM_UP)
    monkeypatch.setattr("dicekit.table.lineup.best_play", best_play)
    client = serve("POINTS = (1,)")  # so that a roll fails
    (ann,) = seated(client, "count", "Ann")
    assert "An error in the game's rules stopped this hint" in ann.get("hint").text
    (bob,) = seated(client, "count", "Bob")
    assert "An error in the game's rules stopped this move" in bob.move("roll", 0).text
    assert bob.move("bank", 0).status_code == 200 and "IndexError" in caplog.text
    ann.post("leave", bot="Strategist")
    until(lambda: "Ann cannot move" in (ann.look()["stopped"] or ""))
    assert client.app.state.store.waiting_for_bots(0) == []
    client.__exit__(None, None, None)
    ann.client = serve()
    until(lambda: ann.look()["game"]["over"])


@pytest.mark.parametrize("edit", ["POINTS = 2, 2", "POINTS = 1, 2; Count.lowest_wins = True", ""])
def test_a_finished_table_never_opens_with_other_results(serve, edit):
    ann, bob = seated(serve(), "count", "Ann", "Bob")
    ann.move("roll", 0)
    end = play_out(ann, bob)[-1]["game"]
    refusal = Visitor(serve(edit), ann.table).get()
    assert refusal.status_code == 409 and "serves the rules as they were" in refusal.text
    assert Visitor(serve(), ann.table).look()["game"]["totals"] == end["totals"]
