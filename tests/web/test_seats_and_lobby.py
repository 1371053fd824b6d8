"""What the lobby offers, who may free a seat, and what a table keeps and tells."""

import asyncio
import socket
import threading
from unittest.mock import AsyncMock, Mock

import pytest

from dicekit import Farkle, FiveDice, Game, GDice, InvalidInput
from dicekit.core.definition.options import help_of
from dicekit.support.errors import BadSave
from dicekit.table import Lineup, load_game
from dicekit.web.bot_players import BotPlayers
from dicekit.web.screen import moments_of
from dicekit.web.settings import public_host
from dicekit.web.table import line_for, replayed
from tests.helpers import ROOT
from tests.web.visitors import Visitor, new_table, seated, until

WANDS = str(ROOT / "examples" / "wands.py")


def test_the_lobby_explains_each_game_and_offers_no_preset_against_the_host(host):
    games = host(options={"break_in": "0"}).get("/api/lobby").json()["games"]
    assert all(game["about"] and "dk-die" in game["picture"] for game in games)
    assert list(games[2]["presets"]) == ["basic", "zilch", "kingdom_come"]


@pytest.mark.parametrize("kind", [FiveDice, GDice, Farkle])
def test_every_built_in_option_has_help(kind):
    assert all(help_of(kind).values())


def test_a_wrong_option_is_refused_with_its_help():
    with pytest.raises(InvalidInput, match="The total that ends the game"):
        Farkle(target=0)


def test_a_seat_is_freed_by_those_who_sat_down_earlier(host):
    client = host()
    table = new_table(client, "farkle", 4)
    ann, bob = Visitor(client, table, "Ann"), Visitor(client, table, "Bob")
    ann.post("bots", bot="Random")
    assert bob.post("leave", name="Ann").status_code == 409
    bob.post("leave", name="Random"), ann.post("leave", name="Bob")
    assert [seat["name"] for seat in ann.look()["seats"]] == ["Ann"]


def test_a_bot_can_be_exchanged_until_a_die_is_seen(host):
    client = host()
    ann = Visitor(client, new_table(client, "five_dice"), "Ann")
    ann.post("bots", bot="Random"), ann.post("leave", name="Random"), ann.post("bots", bot="Novice")
    assert ann.move("roll", 0).json()["screen"]["players"] == ["Ann", "Novice"]
    assert ann.post("leave", name="Novice").status_code == 409


def test_a_table_with_cards_survives_a_restart_and_is_checked(host):
    ann, bob = seated(host(games=[WANDS]), "wands", "Ann", "Bob")
    assert "Bob is dealt 3 cards." in ann.look()["screen"]["opening"]
    assert ann.post("leave", name="Bob").status_code == 409
    for revision in range(12):
        mover = next(each for each in (ann, bob) if each.look()["game"]["moves"])
        mover.move(mover.look()["game"]["moves"][-1], revision).raise_for_status()
    before = ann.look()["screen"]
    ann.client = host(games=[WANDS])
    assert ann.look()["screen"] == before
    ann.post("leave")
    assert ann.look()["screen"]["result"] == [  # the game has no points
        {"name": "Bob", "rank": 1, "total": None},
        {"name": "Ann", "rank": 2, "total": None},
    ]
    fairness = ann.look()["fairness"]
    assert len(fairness["cards"]) >= 4 and fairness["fault"] is None
    assert ann.table[:6] in fairness["file"] in ann.get("record").headers["content-disposition"]


def test_a_stored_step_that_now_deals_another_card_is_refused():
    game, lines = Game(load_game(WANDS).rules, 2, seed=1), ""
    start = Game.from_json(game.to_json(), game.rules)
    while not (game.history and game.history[-1].dealt):
        player = game.player
        game.play(move := game.moves()[game.revision % len(game.moves())])
        lines += line_for(game, player, str(move))
    assert replayed(start, lines).state == game.state
    with pytest.raises(BadSave):
        replayed(start, lines.removesuffix('"]\n') + 's"]\n')


def test_a_quick_hint_is_marked_as_a_guess(host, monkeypatch):
    monkeypatch.setattr("dicekit.support.background.Thinker.think", lambda *_: None)
    (ann,) = seated(host(), "five_dice", "Ann")
    assert not ann.get("hint").json()["is_guess"]  # there is only one move
    ann.move("roll", 0)
    assert ann.get("hint").json()["is_guess"]


def test_no_request_waits_while_the_coach_solves(host, monkeypatch):
    solved = threading.Event()
    learnt = Mock(exact=False, win_chances=lambda _: {"Ann": 0.25})
    best = Mock(solution=Mock(exact=True, win_chances=lambda _: {"Ann": 0.5}))
    monkeypatch.setattr(Lineup, "learnt", lambda *_: learnt)
    monkeypatch.setattr("dicekit.table.lineup.best_play", lambda *_: solved.wait(60) and best)
    ann, _ = seated(host(), "five_dice", "Ann", "Bob")
    assert ann.look()["screen"]["coach"] == "To win (an estimate): Ann 25%."
    solved.set()
    until(lambda: ann.look()["screen"]["coach"] == "To win: Ann 50%.")


@pytest.mark.parametrize(
    ("rules", "moves", "headlines"),
    [
        (Farkle(), [("roll", "223346")], ["Farkle!"]),
        (Farkle(), [("roll", "123456"), ("keep 123456", "123446")], ["Hot dice!"]),
        (Farkle(target=100), [("roll", "122346"), ("bank all", None)], ["Final round!"]),
        (FiveDice(), [("roll", "44444"), ("score fours", None)], ["Five of a kind!"]),
        (FiveDice(), [("roll", "44444"), ("score ones", None)], []),
    ],
)
def test_big_moments(rules, moves, headlines):
    game = Game(rules, 2)
    for move, faces in moves:
        game.play(move, faces)
    assert [headline for headline, _ in moments_of(game, None)] == headlines


@pytest.mark.parametrize(
    ("host", "own", "public"),
    [
        ("127.0.0.1", ["192.168.1.7"], None),
        ("0.0.0.0", ["127.0.1.1", "192.168.1.7"], "192.168.1.7"),
        ("0.0.0.0", ["127.0.1.1"], "den.local"),
    ],
)
def test_friends_get_an_address_that_is_not_loopback(host, own, public, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], own))
    assert public_host.__wrapped__(host) == public


@pytest.mark.parametrize(("faces", "waits"), [("223346", [6]), ("123346", [])])
def test_a_bot_waits_longer_after_a_big_moment(monkeypatch, faces, waits):
    game, waited = Game(Farkle(), 2), []
    game.play("roll", faces)
    store = Mock(read=lambda _: Mock(game=game))
    monkeypatch.setattr("asyncio.sleep", AsyncMock(side_effect=waited.append))
    monkeypatch.setattr(BotPlayers, "_tried", AsyncMock())
    asyncio.run(BotPlayers(store, 3, None)._attend("table"))
    assert waited == waits and store.write.called
