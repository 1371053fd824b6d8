"""A database, with its cookies and answers, that release 1.1.0 made, and as 1.2.0 upgraded it."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.web.visitors import Visitor, play_out, seated, until

HERE = Path(__file__).parent
TABLES = json.loads((HERE / "release_1_1_0.json").read_text("utf-8"))
TO_FORMAT_2 = """
ALTER TABLE tables ADD COLUMN options TEXT DEFAULT '{}';
ALTER TABLE tables ADD COLUMN next_id TEXT;
UPDATE tables SET changed = strftime('%s', 'now') WHERE changed IS NULL;
PRAGMA user_version = 2;
"""


@pytest.fixture(autouse=True, params=[1, 2], ids="format {}".format)
def _old_database(tmp_path, request):
    with contextlib.closing(sqlite3.connect(tmp_path / "web.sqlite")) as database:
        database.executescript((HERE / "release_1_1_0.sql").read_text("utf-8"))
        database.executescript("PRAGMA journal_mode = WAL;" + TO_FORMAT_2 * (request.param == 2))


def back_at(client, label, name="Ann"):
    visitor = Visitor(client, TABLES[label]["id"])
    if token := TABLES[label]["tokens"].get(name):
        visitor.cookies += ["token=another-app", f"token={token}", "token=a-third"]
    return visitor


GONE = {"pointers", "worth", "bid", "last_call"}  # the last two are fields of an example


@pytest.mark.parametrize("label", TABLES)
def test_a_table_keeps_its_seats_its_game_and_its_keys(host, label):
    old, new = TABLES[label], back_at(host(pace=1e12), label).look()
    assert new["you"] == ("Ann" if old["tokens"] else None)
    assert set(old["keys"]) <= set(new) and new["commitment"] == old["commitment"]
    if game := dict(old["game"] or {}):
        for key in GONE:
            game.pop(key, None)
        assert set(game.pop("keys")) - GONE <= set(new["game"])
        assert {key: new["game"][key] for key in game} == game


def test_the_games_go_on_with_the_same_dice(host):
    client = host()
    end = play_out(*(back_at(client, "liars", name) for name in ("Ann", "Bob", "Cy")))[-1]
    assert end["fairness"]["fault"] is None
    assert back_at(host(), "liars").look()["game"]["winners"] == end["game"]["winners"]
    until(lambda: back_at(client, "bot").look()["game"]["player"] == "Ann")
    assert Visitor(client, TABLES["waiting"]["id"], "Bob").look()["game"]["player"] == "Ann"


def test_a_copy_of_the_file_in_use_has_every_move(host, tmp_path):
    (ann,) = seated(host(), "five_dice", "Ann")
    dice = ann.move("roll", 0).json()["game"]["dice"]
    copy = shutil.copy(tmp_path / "web.sqlite", tmp_path / "copy.sqlite")
    assert Visitor(host(database=str(copy)), ann.table).look()["game"]["dice"] == dice
    assert ann.client.app.state.store.run("PRAGMA journal_mode") == [("delete",)]


def test_a_table_of_a_game_that_is_not_served_is_kept(host):
    refusal = back_at(host(games=["farkle"]), "liars").get()
    assert refusal.status_code == 409 and "liars_dice, is not being served" in refusal.text
    assert back_at(host(), "liars").look()["you"] == "Ann"
