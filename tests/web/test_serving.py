"""The command, with real processes."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from dicekit.cli import main
from tests.web.serving import COMMAND, SERVE, is_listening, serving
from tests.web.visitors import Visitor, new_table, seated, until

pytestmark = pytest.mark.slow

THINKER = """
import pathlib, time
from dicekit import FiveDice

class Slow(FiveDice):
    name = "slow"

class Thinker:
    name = "Thinker"

    def choose(self, state, rng=None):
        if state.player == "Ann":
            pathlib.Path(__file__).with_suffix(".thinks").touch()
        time.sleep(1000)

OPPONENTS = (Thinker(),)
"""


def client_of(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=60, verify=False)


def test_two_workers_play_a_move_once_and_a_restart_loses_nothing(tmp_path):
    database = tmp_path / "web.sqlite"
    with serving(COMMAND, database, "--pace=1000", "--workers=2") as server:
        ann = Visitor(client := client_of(server), new_table(client, "gdice"), "Ann")
        ann.post("bots", bot="Novice")
        with client.stream("GET", f"/api/tables/{ann.table}/events") as stream:
            sent = (json.loads(line[5:]) for line in stream.iter_lines() if line[:5] == "data:")
            assert next(sent)["game"]["events"] == []
            with ThreadPoolExecutor(8) as threads:
                answers = list(threads.map(lambda _: ann.move("roll", 0), range(8)))
            assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
            assert [event["type"] for event in next(sent)["game"]["events"]] == ["rolled"]
        before = ann.move("strike ones", 1).json()["game"]
    with serving(COMMAND, database, "--pace=0", port=server.port):
        until(lambda: ann.look()["game"]["player"] == "Ann")
        assert ann.look()["game"]["cards"]["Ann"] == before["cards"]["Ann"]


def test_ctrl_c_ends_the_streams_and_waits_for_no_bot(tmp_path):
    (rules := tmp_path / "slow.py").write_text(THINKER)
    with serving(f"exec {SERVE}", tmp_path / "web.sqlite", str(rules), "--max-streams=1") as server:
        (ann,) = seated(client := client_of(server), "slow", "Ann")
        ann.post("leave", bot="Thinker").raise_for_status()
        until(rules.with_suffix(".thinks").exists)
        with client.stream("GET", f"/api/tables/{ann.table}/events") as stream:
            assert ann.get("events").status_code == 429
            server.process.send_signal(signal.SIGINT)
            assert stream.read().count(b"data:") == 1
        assert server.process.wait(60) == 0


def test_the_workers_end_with_a_killed_parent(tmp_path):
    with serving(f"exec {SERVE}", tmp_path / "web.sqlite", "--workers=2") as server:
        client_of(server).head("/").raise_for_status()
        server.process.kill()
        until(lambda: not is_listening(int(server.port)))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["farkel"], "farkle"),
        (["farkle", "farkle"], "two of these games"),
        (["--set", "target=low"], "target"),
        ([], "--database"),
    ],
)
def test_a_slip_gets_advice(arguments, advice, tmp_path, capsys):
    assert main(["serve", *arguments, "--database", str(tmp_path)]) == 2
    assert advice in capsys.readouterr().err
