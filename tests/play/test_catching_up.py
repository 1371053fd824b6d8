import datetime
import json

from hypothesis import given
from hypothesis import strategies as st

from dicekit import FiveDice, Game
from tests.helpers import ROOT, advance, error_of


@given(st.lists(st.booleans(), max_size=25), st.booleans())
def test_a_client_at_any_revision_catches_up(undos, is_saved):
    game, histories = Game(FiveDice(), 2, seed=1), [[]]
    for undo in undos:
        if undo and histories[-1]:
            game.undo(force=True)
            histories.append(histories[-1][:-1])
        else:
            advance(game, 1, len(histories))
            histories.append([*histories[-1], (len(histories), game.view()["last_events"])])
    game = Game.from_json(game.to_json()) if is_saved else game
    for revision, had in enumerate(histories):
        view, now = game.view(since=revision), histories[-1]
        assert view["rewound"] == (now[: len(had)] != had)
        missed = now if view["rewound"] else now[len(had) :]
        assert view["events"] == [event for _, events in missed for event in events]


def test_a_format_1_save_with_undos_answers_rewound_when_in_doubt():
    game = Game.load(ROOT / "tests" / "saves" / "format_1_five_dice.json")
    opened_at = game.revision
    game = Game.from_json(advance(game, 1).to_json())
    rewound = [game.view(since=revision)["rewound"] for revision in range(game.revision + 1)]
    assert rewound == [False, *[True] * (opened_at - 1), False, False]
    assert game.view(since=opened_at)["events"] == game.view()["last_events"]


def test_since_must_be_a_revision_that_there_has_been():
    for since in -1, 1, "0", True:
        assert error_of(Game(FiveDice()).view, since=since).code == "bad_argument"


def test_a_record_has_the_past_and_nothing_of_the_future(tmp_path):
    game = advance(Game.daily(FiveDice(), datetime.date(2027, 1, 1), secret="swordfish"), 7)
    game.save(tmp_path / "record", seed=False)
    text = (tmp_path / "record").read_text()
    assert text == game.to_json(seed=False) and "swordfish" not in text
    assert (json.loads(text)["seed"], json.loads(text)["daily"]) == (None, False)
    one, other = Game.from_json(text), Game.from_json(text)
    assert one.events == game.events and one.seed != other.seed
    assert error_of(game.to_json, seed="false").code == "bad_argument"
