"""The web table's API, in this process."""

import json
import mimetypes
import threading

import pytest

from dicekit import Game, InvalidInput, fair
from dicekit.web import limits, routes
from liars_dice import LiarsDice
from tests.helpers import ROOT
from tests.web.visitors import Visitor, new_table, play_out, seated, until


def test_nobody_is_sent_hidden_dice_or_the_seed_and_the_record_proves_fair(host):
    ann, bob = seated(host(), "liars_dice", "Ann", "Bob", dice_each=2)
    onlooker = Visitor(ann.client, ann.table)
    commitment = onlooker.look()["commitment"]
    assert onlooker.get("record").status_code == 409
    answers = play_out(ann, bob, onlooker)
    secret = answers[-1]["fairness"]["secret"]
    seed = fair.seed(secret, ["of Ann", "of Bob"])
    for answer in answers:
        game, text = answer["game"], json.dumps(answer)
        assert seed not in text and (secret in text) == game["over"]
        for name, cup in zip(game["players"], game["cups"], strict=True):
            assert all(bool(face) == (name == answer["you"]) for face in cup)
            assert name == answer["you"] or f"{name} rolls" not in text
    record = onlooker.get("record").text
    assert seed not in record and answers[-1]["fairness"]["fault"] is None
    assert answers[-1]["fairness"]["rules"] == "liars_dice.py:LiarsDice"  # and not its folder
    fair.verify(Game.from_json(record, LiarsDice), commitment, secret, ["of Ann", "of Bob"])


def test_a_seat_is_its_tokens(host):
    client = host()
    table = new_table(client, "five_dice")
    ann, stranger = Visitor(client, table, "Ann"), Visitor(client, table)
    assert stranger.sit(" Ann ").status_code == 422
    assert ann.sit("Twice").status_code == 409
    assert stranger.post("bots", bot="Novice").status_code == 403
    assert ann.move("roll", 0).status_code == 409
    bob = Visitor(client, table, "Bob")
    assert stranger.sit("Cy").status_code == 409
    stranger.cookies.append("token=Ann")
    refused = stranger.move("roll", 0), stranger.get("hint"), stranger.post("leave")
    assert [answer.status_code for answer in refused] == [403] * 3
    assert bob.move("roll", 0).json()["code"] == "not_your_turn"
    assert bob.post("moves?as=Ann", move="roll", revision=0).status_code == 403
    assert bob.get("hint").status_code == 409
    assert stranger.look()["game"]["revision"] == 0


def test_the_same_key_gets_the_same_seat_again(host):
    client = host()
    table = new_table(client, "farkle", 1)
    Visitor(client, table).sit("Ann", key="k" * 32)
    ann = Visitor(client, table)
    assert ann.sit("Ann", key="x" * 32).status_code == 409
    assert ann.sit("Ann", key="k" * 32).status_code == 204 and ann.look()["you"] == "Ann"


def test_a_table_that_has_changed_since_it_was_read_is_not_stored(host):
    (ann,) = seated(client := host(), "five_dice", "Ann")
    store = client.app.state.store
    ann.move("roll", 0)
    first, second = store.read(ann.table), store.read(ann.table)
    assert store.write(first.with_move("score chance", "Ann", 1))
    assert not store.write(second.with_move("roll", "Ann", 1))
    assert ann.look()["game"]["turn"] == 1
    assert "revision" not in ann.move("roll", 0).json()["detail"]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("moves", "{", 422),
        ("moves", "[]", 422),
        ("moves", "[" * 4000, (400, 422)),
        ("moves", b"\xff\xfe\x00", (400, 422)),
        ("moves", '{"move": "roll"}', 422),
        ("moves", '{"move": "roll", "revision": NaN}', 422),
        ("moves", '{"move": "roll", "revision": 99999999999999999999999}', 409),
        ("moves", '{"move": "\\ud800", "revision": 0}', 422),
        ("moves", '{"move": "dance", "revision": 0}', 422),
        ("moves", '{"move": "score chance", "revision": 0}', 409),
        ("moves", " " * 5000, 413),
        ("bots", '{"bot": "Nobody"}', 422),
        ("leave", '{"bot": "Nobody"}', 422),
        ("leave", '{"name": "Nobody"}', 409),
        ("again", "{}", 409),
        ("../../tables", '{"game": "examples/pig.py", "seats": 2}', 422),
        ("../../tables", '{"game": "farkle", "seats": 2, "options": {"target": -1}}', 422),
        ("../../tables", '{"game": "farkle", "seats": 2, "options": {"target": NaN}}', 422),
        ("../../tables", '{"game": "farkle", "seats": 2, "options": {"target": [1]}}', 422),
        ("../../tables", '{"game": "farkle", "seats": 2, "options": {"\\ud800": 1}}', 422),
        ("../nowhere/moves", '{"move": "roll", "revision": 0}', 404),
        ("../../tables", '{"game": "chess", "seats": 2}', 422),
        ("../../tables", '{"game": "liars_dice", "seats": 1}', 422),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_request_gets_a_clear_refusal(host, path, body, status):
    (ann,) = seated(client := host(), "five_dice", "Ann")
    url = client.base_url.join(f"/api/tables/{ann.table}/").join(path)
    answer = client.post(url, content=body, headers={"Content-Type": "application/json"} | ann.own)
    assert answer.status_code in (status if isinstance(status, tuple) else [status])
    assert len(answer.text) > 10 and ann.look()["game"]["revision"] == 0


def test_a_stream_goes_on_from_the_last_event_seen_and_ends_by_itself(host, monkeypatch):
    monkeypatch.setattr(routes, "_STREAM_SECONDS", 0)
    (ann,) = seated(client := host(max_streams=1), "five_dice", "Ann")
    ann.move("roll", 0), ann.move("score chance", 1)
    for _ in range(2):  # one that has ended no longer counts
        text = client.get(f"/api/tables/{ann.table}/events", headers={"Last-Event-ID": "1"}).text
        (sent,) = (json.loads(line[5:]) for line in text.splitlines() if line.startswith("data:"))
        assert [event["type"] for event in sent["game"]["events"]] == ["scored"]
    assert Visitor(client, "nowhere").get("events").status_code == 404


def test_the_daily_game(host):
    client = host()
    ann, bob, cy = (Visitor(client, client.post("/api/daily").json()["id"], n) for n in "ABC")
    assert ann.get("hint").status_code == ann.post("leave", bot="Novice").status_code == 403
    assert len({str(each.move("roll", 0).json()["game"]["dice"]) for each in (ann, bob)}) == 1
    bob.move("strike chance", 1)
    assert cy.post("leave").status_code == 204
    ends = [play_out(each)[-1] for each in (ann, bob)]
    scores = [{"name": end["you"], "score": end["game"]["totals"][end["you"]]} for end in ends]
    assert client.get("/api/lobby").json()["best"] == sorted(scores, key=lambda s: -s["score"])
    assert ends[0]["fairness"] is None and ann.get("record").status_code == 409
    # Once the day is past, its secret is of no use to anyone.
    client.app.state.store.run("UPDATE tables SET day = '2000-01-01' WHERE id = ?", ann.table)
    assert ann.get("record").status_code == 200
    assert "these contributions give" in ann.look()["fairness"]["fault"]  # the day is in the seed


def test_only_an_overdue_player_is_removed_and_only_by_one_who_plays(host):
    ann, bob, cy, di = seated(client := host(), "five_dice", "Ann", "Bob", "Cy", "Di")
    assert bob.post("leave", name="Ann").status_code == 409
    assert di.post("leave").status_code == 204
    client.app.state.store.run("UPDATE tables SET changed = changed - 121")
    assert bob.look()["overdue"] == ["Ann"]
    assert bob.post("leave", name="Cy").status_code == 409
    assert di.post("leave", name="Ann").status_code == 403
    assert bob.post("leave", name="Ann").status_code == 204
    assert cy.look()["game"]["player"] == "Bob" and ann.post("back").status_code == 204
    assert ann.look()["screen"]["left"] == ["Ann", "Di"]


def test_a_bot_stands_in_until_its_person_is_back(host):
    ann, bob = seated(host(), "five_dice", "Ann", "Bob")
    ann.post("leave", bot="Novice").raise_for_status()
    until(lambda: bob.look()["game"]["player"] == "Bob")
    assert "A bot plays" in ann.move("roll", 0).text
    ann.post("back").raise_for_status()
    assert ann.look()["seats"][0] == {"name": "Ann", "bot": None}


def test_leaving_before_the_start_frees_the_seat(host):
    ann = Visitor(client := host(), new_table(client, "farkle"), "Ann")
    ann.post("leave").raise_for_status()
    assert ann.look()["seats"] == [] and ann.sit("Ann").status_code == 204


def test_people_and_bots_answer_at_once(host):
    client = host(games=[str(ROOT / "examples" / "crossings.py")])
    table = new_table(client, "crossings", 3)
    ann, bob = Visitor(client, table, "Ann"), Visitor(client, table, "Bob")
    ann.post("bots", bot=ann.look()["bots"][0])
    ann.move("roll", 0).raise_for_status()
    until(lambda: ann.look()["screen"]["to_move"] == ["Ann", "Bob"])
    for each in bob, ann:
        each.move(each.look()["game"]["moves"][0], 1).raise_for_status()


def test_all_who_play_again_meet_at_one_table_with_the_same_options_and_bots(host):
    client = host(pace=1000)
    table = new_table(client, "five_dice", 3, extra_bonus=50)
    ann, bob = Visitor(client, table, "Ann"), Visitor(client, table, "Bob")
    ann.post("bots", bot="Novice"), ann.post("leave"), bob.post("leave")
    (sequel,) = {each.post("again").json()["id"] for each in (ann, bob)}
    Visitor(client, sequel, "Bob")
    view = Visitor(client, sequel, "Ann").look()
    assert view["game"]["players"] == ["Bob", "Novice", "Ann"]
    assert view["game"]["rules"]["options"]["extra_bonus"] == 50
    assert view["commitment"] != ann.look()["commitment"]


def test_what_the_host_sets_is_fixed(host):
    client = host(options={"min-bank": "300"})
    wish = {"game": "farkle", "seats": 1, "options": {"min_bank": 0}}
    assert client.post("/api/tables", json=wish).status_code == 422
    (ann,) = seated(client, "farkle", "Ann")
    assert "at least 300" in ann.get("rules").json()["html"]
    assert not any(g["options"] for g in host(fixed_options=True).get("/api/lobby").json()["games"])
    with pytest.raises(InvalidInput, match="no option 'colour'"):
        host(options={"colour": "red"})


def test_a_hint_is_a_legal_move(host):
    ann, _ = seated(host(), "liars_dice", "Ann", "Bob")
    assert ann.get("hint").json()["move"] in ann.look()["game"]["moves"]


def test_the_limits(host, monkeypatch):
    monkeypatch.setattr(limits, "time", clock := type("Clock", (), {"monotonic": lambda: 0}))
    client = host(max_tables=2, max_rate=1)
    assert [client.post("/api/daily").status_code for _ in range(3)] == [201, 201, 429]
    assert [client.get("/api/lobby").status_code for _ in range(8)] == [200] * 7 + [429]
    clock.monotonic = lambda: 3600
    assert client.post("/api/daily").status_code == 201
    assert limits.client_at("2001:db8::1") == limits.client_at("2001:db8::2")
    assert limits.client_at("::ffff:192.0.2.1") == limits.client_at("192.0.2.1")


def test_old_tables_are_deleted_only_when_asked(host):
    client = host()
    old, new, unserved = (Visitor(client, new_table(client, g)) for g in ["farkle"] * 2 + ["gdice"])
    client.app.state.store.run("UPDATE tables SET changed = 1 WHERE id != ?", new.table)
    assert Visitor(host(), old.table).get().status_code == 200
    host(keep_days=30, games=["farkle"])
    until(lambda: old.get().status_code == 404)
    assert new.get().status_code == unserved.get().status_code == 200


def test_a_script_is_sent_as_one_whatever_the_system_says(host, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    client = host()
    assert client.get("/page/table.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/page/app.py").status_code == 404


def test_the_pages_answer_head(host):
    client = host()
    assert [client.head(path).status_code for path in ("/", "/t/a", "/page/table.js")] == [200] * 3


def test_a_bot_that_thinks_long_holds_up_no_other(host, monkeypatch):
    may_answer = threading.Event()

    def bot_move(sitting, name):
        assert sitting.bots[name].name == "Novice" or sitting.people or may_answer.wait(60)
        return sitting.game.moves()[0]

    monkeypatch.setattr("dicekit.table.Sitting.bot_move", bot_move)
    client = host()
    for bot in ["Master"] * 45 + ["Novice"]:
        (ann,) = seated(client, "five_dice", "Ann")
        ann.post("leave", bot=bot)
    until(lambda: ann.look()["game"]["revision"] > 1)
    ann, bob = seated(client, "five_dice", "Ann", "Bob")  # nor do bots alone hold up a person
    ann.post("leave", bot="Master")
    until(lambda: bob.look()["game"]["revision"] > 1)
    may_answer.set()
