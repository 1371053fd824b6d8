"""A saved game keeps its result, and a view keeps every field."""

import json

import attrs
import pytest

from dicekit import Event, Game, Roll, RuleSet, State
from dicekit.testing import check_rules
from tests.helpers import ROOT, error_of


class Toss(RuleSet[State]):
    """Each throws one die, and the loser pays the winner a third."""

    name = "toss"
    min_players = max_players = 2

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Roll()]

    def throws(self, state, move):
        return [0]

    def apply(self, state, move, thrown):
        return self.end_turn(state.with_card(state.card.add("die", thrown[0]))), []

    def end_turn(self, state):
        return state.finish() if state.seat else state.pass_turn()

    def payoffs(self, state):
        return [(1 if name in state.winners else -1) / 3 for name in state.players]


def played(rules, faces="25"):
    game = Game(rules, ["Ann", "Bob"], seed=1)
    for face in faces:
        game.play(Roll(), face)
    return game


@pytest.mark.parametrize(
    ("method", "edited", "key"),
    [
        ("apply", lambda self, state, move, thrown: (self.end_turn(state), []), "totals"),
        ("end_turn", lambda self, state: state.pass_turn(), "winners"),
        ("end_turn", lambda self, s: s.finish(["Ann"]) if s.seat else s.pass_turn(), "winners"),
        ("payoffs", lambda self, state: [-1, 1], "payoffs"),
        ("payoffs", RuleSet.payoffs, "payoffs"),
    ],
)
@pytest.mark.parametrize("seed", [True, False])
def test_edited_rules_are_refused_and_the_way_out_works(method, edited, key, seed):
    text = played(Toss()).to_json(seed=seed)
    assert Game.from_json(text, Toss).winners == ("Bob",)
    own = {name: value for name, value in vars(Toss).items() if not name.startswith("_")}
    kind = type("Toss", (RuleSet,), {**own, method: edited})
    error = error_of(Game.from_json, text, kind)
    assert error.code == "bad_replay" and key in error.message and '"result"' in error.message
    data = json.loads(text)
    del data["result"]
    assert Game.from_json(json.dumps(data), kind).state == played(kind()).state


def test_a_save_with_its_result_opens_for_good():
    game = Game.load(ROOT / "tests" / "saves" / "format_2_toss.json", Toss)
    assert (game.totals, game.winners) == ({"Ann": 2, "Bob": 5}, ("Bob",))


@pytest.mark.parametrize("name", sorted(played(Toss()).view(since=0).keys() - dir(State)))
def test_a_view_keeps_a_field_that_has_the_name_of_one_of_its_keys(name):
    fields = {name: attrs.field(default="own"), f"{name}_": attrs.field(default="other")}
    kind = attrs.make_class("Own", fields, (State,), frozen=True)

    class Named(Toss):
        name = "named"

        def start(self, players):
            return kind.new(self, players)

    view = played(Named()).view(since=0)
    assert (view[f"{name}__"], view[f"{name}_"]) == ("own", "other")
    assert view[name] == played(Toss()).view(since=0)[name]
    with pytest.raises(AssertionError, match=name):
        check_rules(Named(), games=1)


def test_a_view_keeps_the_fields_of_an_event():
    chat = attrs.make_class("Chat", ["type", "text"], (Event,), frozen=True)

    class Chatty(Toss):
        name = "chatty"

        def apply(self, state, move, thrown):
            return state, [chat("joke", "ha")]

    (event,) = played(Chatty(), "1").view()["last_events"]
    assert event == {"type": "chat", "type_": "joke", "text_": "ha", "text": "Chat: joke, ha."}
