import datetime
import errno
import json
import os
import subprocess
import sys
import threading

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import BadSave, Farkle, FiveDice, Game, GDice, Roll, ScorecardRules, option
from dicekit.play import save_format
from tests.helpers import ROOT, THREE_GAMES, Mini, advance, any_rules, define, error_of

NAMES = ["Zoë", "李雷", 'أحمد "\\ 🎲']


def same(one, other):
    return (one.rules, one.history, one.state, one.revision) == (
        other.rules,
        other.history,
        other.state,
        other.revision,
    )


def sample():
    game = Game(FiveDice(), NAMES, seed=1)
    game.play(Roll(), faces="12345")
    advance(game, 8).leave("李雷")
    return advance(game, 3)


@given(any_rules, st.integers(0, 120), st.integers(0, 99))
def test_a_game_resumes_at_any_moment_with_the_same_dice(rules, moves, seed):
    game = advance(Game(rules, NAMES), moves, seed)
    twin = Game.from_json(game.to_json())
    assert same(advance(twin, 20), advance(game, 20))


# These files are never changed or written again: they are what format 1 promises to open.
@pytest.mark.parametrize(
    ("name", "totals", "ending"),
    [
        ("five_dice", {"Ann": 10, "Zoë": 4, "李雷": 21}, "Ann rolls 6 6 6 4 6."),
        ("gdice", {"Ann": 0, "Zoë": 0, "李雷": 44}, "李雷 rolls 1 1 4 4 3."),
        ("farkle", {"Ann": 1050, "Zoë": 2150, "李雷": 2350}, "李雷 rolls 4 5 3 4 4 5."),
    ],
)
def test_format_1_opens_for_good(name, totals, ending):
    path = ROOT / "tests" / "saves" / f"format_1_{name}.json"
    game = Game.load(path)
    assert game.totals == totals
    old, new = json.loads(path.read_bytes()), json.loads(game.to_json())
    assert old["rules"].pop("options").items() <= new["rules"].pop("options").items()
    assert {key: new[key] for key in old} == {**old, "format": 2}
    assert same(Game.from_json(game.to_json()), game)
    while game.dice is not None:
        game.play(game.moves()[-1])
    assert str(game.play(Roll())[0]) == ending


def test_every_option_is_written_out():
    data = json.loads(Game(Farkle(), seed=2**70).to_json())
    assert list(data["rules"]["options"]) == [field.name for field in attrs.fields(Farkle)]
    assert data["seed"] == "1180591620717411303424"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_file_that_an_editor_saved_again(encoding, ascii_only, tmp_path):
    data = json.loads(sample().to_json(), parse_int=float)
    text = json.dumps(
        {**data, "note": "mine"}, indent="\t", sort_keys=True, ensure_ascii=ascii_only
    )
    (tmp_path / "game").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert same(Game.load(tmp_path / "game"), sample())
    assert same(Game.from_json("\ufeff" + text), sample())


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ('"format": 2', '"format": 3', "newer_format", "newer"),
        ('"format": 2', '"format": true', "bad_save", '"format"'),
        ('"format": 2', '"format": 0', "bad_save", '"format"'),
        ('"format": 2', '"format": 2, "format": 1', "bad_save", "twice"),
        ('"five_dice"', '"os.system"', "unknown_rules", "os.system"),
        ('"anywhere"', '"nowhere"', "bad_save", "joker"),
        ('"joker": "anywhere", ', "", "bad_save", "lacks 'joker'"),
        ('"joker"', '"poker"', "bad_save", "'poker'"),
        ('"seed": "1"', '"seed": "2"', "bad_replay", "not those that the seed gives"),
        ('"seed": "1"', '"seed": null', "bad_save", '"seed"'),
        ('"revision": 13', '"revision": 2', "bad_save", '"revision"'),
        ('"revision": 13', '"revision": ' + "9" * 5000, "bad_save", "digits"),
        ('["Zoë", ', '["Zoë", "Zoë", ', "bad_save", '"players"'),
        (', "real": true', "", "bad_replay", "move 1 ('roll')"),
        ("[1, 2, 3, 4, 5]", "[1, 2, 3, 4, 7]", "bad_replay", "cannot show 7"),
        ('"move": "roll"', '"move": "score ones"', "bad_replay", "move 1"),
        ('"player": "Zoë"', '"player": "李雷"', "bad_replay", "turn"),
        ('"left": "李雷"', '"left": "Bob"', "bad_replay", "move 10 (a departure)"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_save_names_the_place_and_the_cause(old, new, code, words):
    text = sample().to_json()
    assert old in text
    error = error_of(Game.from_json, text.replace(old, new, 1))
    assert (type(error), error.code) == (BadSave, code)
    assert words in error.message


def test_a_file_cut_off_anywhere(tmp_path):
    content = sample().to_json().strip().encode()
    for length in range(len(content)):
        assert isinstance(error_of(Game.from_json, content[:length]), BadSave)
    (tmp_path / "cut.json").write_bytes(content[:60])
    assert "cut.json: line 3" in error_of(Game.load, tmp_path / "cut.json").message


def test_limits(monkeypatch):
    assert "16 MB" in error_of(Game.from_json, " " * 16_000_001).message
    assert "64 deep" in error_of(Game.from_json, '{"a":' * 10**6).message
    monkeypatch.setattr(save_format, "MAX_SAVE_BYTES", 500)
    assert error_of(sample().to_json).code == "too_large"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(THREE_GAMES), st.data())
def test_any_value_anywhere_gives_a_sound_game_or_bad_save(rules, data):
    saved = json.loads(advance(Game(rules, 2, seed=1), 3).to_json())
    holder, key = data.draw(st.sampled_from(list(slots(saved))))
    holder[key] = data.draw(JSON)
    try:
        game = Game.from_json(json.dumps(saved))
    except BadSave as error:
        assert len(error.message) < 400
    else:
        assert same(Game.from_json(game.to_json().encode()), game)


@given(st.binary() | st.text() | JSON)
def test_noise_is_a_bad_save(noise):
    assert isinstance(error_of(Game.from_json, noise), BadSave)


def test_ones_own_rules_must_be_passed_in_and_match():
    @attrs.frozen(kw_only=True)
    class Sized(ScorecardRules):
        name = "sized"
        categories = Mini.categories
        sides: int = option(8)
        stakes: tuple[float, ...] = (1.0, 2.5)

    game = advance(Game(Sized(), 2), 3)
    assert same(Game.from_json(game.to_json(), Sized()), game)
    assert error_of(Game.from_json, game.to_json()).code == "unknown_rules"
    for other in Sized(sides=9), Mini(), GDice():
        assert error_of(Game.from_json, game.to_json(), other).code == "other_rules"
    impostor = define(name="gdice", categories=Mini.categories)
    assert error_of(Game(impostor).to_json).code == "bad_rules"


def test_a_full_disk_leaves_the_last_save(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    sample().save(path)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space.*game.json"):
        Game(GDice()).save(path)
    assert same(Game.load(path), sample())
    assert list(tmp_path.iterdir()) == [path]


def test_a_crash_leaves_the_last_save(tmp_path):
    sample().save(tmp_path / "game.json")
    crash = "import os; from dicekit import *; os.fsync = lambda _: os._exit(9); "
    done = subprocess.run(
        [sys.executable, "-c", crash + "Game(GDice()).save('game.json')"], cwd=tmp_path
    )
    assert done.returncode == 9
    assert same(Game.load(tmp_path / "game.json"), sample())


def test_two_writers_and_a_reader(tmp_path):
    path, games = tmp_path / "game.json", [sample(), advance(Game(GDice(), 4), 100)]
    games[0].save(path)
    writers = [
        threading.Thread(target=lambda g=g: [g.save(path) for _ in range(40)]) for g in games
    ]
    for writer in writers:
        writer.start()
    seen = {path.read_bytes()}
    while any(writer.is_alive() for writer in writers):
        seen.add(path.read_bytes())
    assert seen <= {game.to_json().encode() for game in games}


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_saving_keeps_a_link_and_a_files_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    sample().save(link)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert same(Game.load(real), sample())
    with pytest.raises(FileNotFoundError, match="missing.game"):
        sample().save(tmp_path / "missing" / "game")
    with pytest.raises(OSError, match="ordinary file"):
        sample().save(tmp_path)


def test_a_class_of_rules_is_made_with_the_saved_options(tmp_path):
    @attrs.frozen(kw_only=True)
    class Sized(ScorecardRules):
        name = "sized"
        categories = Mini.categories
        sides: int = option(8)
        odds: float = option(1.5)
        stakes: tuple = ()

    game = advance(Game(Sized(sides=9, odds=2.0, stakes=(1, ("a", None))), 2), 3)
    game.save(tmp_path / "game.json")
    assert same(Game.load(tmp_path / "game.json", Sized), game)
    assert error_of(Game.from_json, game.to_json(), GDice).code == "other_rules"
    assert error_of(Game.from_json, game.to_json(), int).code == "bad_rules"
    damaged = game.to_json().replace('"sides": 9', '"sides": "nine"')
    assert error_of(Game.from_json, damaged, Sized).code == "bad_save"


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '[[],"\\"]",'])
def test_deep_nesting_never_reaches_the_parser(opening, monkeypatch):
    monkeypatch.delattr(json, "loads")
    assert "nested" in error_of(Game.from_json, opening * 100).message


def test_brackets_in_names_are_no_nesting():
    names = ["[" * 100, "\\", '"' + "{" * 90]
    assert Game.from_json(Game(GDice(), names).to_json()).players == tuple(names)


def test_the_host_can_read_the_seed():
    game = Game(GDice())
    assert not game.is_daily and Game(GDice(), seed=7).seed == "7"
    assert Game(GDice(), seed=game.seed).play(Roll()) == game.play(Roll())
    assert Game.from_json(Game.daily(GDice(), datetime.date(2027, 1, 1)).to_json()).is_daily
