"""The command, run in this process."""

import io
import multiprocessing
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from dicekit import Farkle, FiveDice, Game, GDice
from dicekit.cli import main, play_at_prompt
from dicekit.support.caching import OnceCache
from dicekit.table import Sitting, load_game
from tests.helpers import ROOT, advance, python
from tests.table.test_sitting import Ballot

RULES = """
import attrs
from dicekit import Category, ScorecardRules, option

@attrs.frozen(kw_only=True)
class Solo(ScorecardRules):
    "Add it all up."
    name = "solo"
    dice_count = 1
    rolls: int = option(2, at_least=1)
    categories = (Category("sum", sum),)
"""


@pytest.fixture
def dicekit(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    modules = set(sys.modules)

    def run(*arguments, typed=(), status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        return err if status else " ".join(out.split())

    yield run
    for name in sys.modules.keys() - modules:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


@pytest.mark.parametrize("rules", [FiveDice(), GDice(), Farkle(target=1000)], ids=str)
def test_a_whole_game_from_the_menu(dicekit, rules):
    game = advance(Game(rules, ["Ann", "Bob"], seed=4), 10_000)
    typed = [
        "chess",
        rules.title,
        "Ann, Ann",
        "Ann, Bob",
        *(str(step.move) for step in game.history),
    ]
    settings = ["--set", "target=1,000"] * isinstance(rules, Farkle)
    shown = dicekit("play", "--seed", 4, *settings, typed=typed)
    assert str(game.events[-1]) in shown and "two players" in shown


@pytest.mark.parametrize("name", ["my game.py", "random.py", "solo.py:Solo", "solo:Solo"])
def test_a_file_is_played_saved_and_resumed_with_its_options(dicekit, tmp_path, name):
    (tmp_path / f"{name.partition(':')[0].removesuffix('.py')}.py").write_text(RULES)
    typed = ["help", "rules", "what", "", "moves", "hint", "sum", "undo", "quit"]
    shown = dicekit("play", name, "Ann", "--set", "rolls=3", "Bob", "--save", "s.json", typed=typed)
    for words in "take your last move", "Add it all up", "cannot read", "strike sum", "Taken back":
        assert words in shown
    assert "2 rolls left" in dicekit("play", name, "--save", "s.json")
    assert "rolls=3" in dicekit("play", name, "--set", "rolls=1", "--save", "s.json", status=2)


@pytest.mark.parametrize("content", ["milk, eggs", '{"format": 1}'])
def test_no_other_file_is_written_over(dicekit, tmp_path, content):
    (tmp_path / "notes").write_text(content)
    assert "notes" in dicekit("play", "gdice", "--save", "notes", status=2)
    assert "holds something else" in dicekit(
        "play", "gdice", "Ann", typed=["save notes", "save ~a\0b"]
    )
    assert (tmp_path / "notes").read_text() == content


@pytest.mark.parametrize(
    ("source", "arguments", "words"),
    [
        (RULES, ["game"], "Did you mean game.py?"),
        (RULES, ["gane.py"], "Did you mean 'game.py'?"),
        (RULES, ["game.py:Sola"], "'Solo'"),
        (RULES, ["game.py", "--set", "rolls"], "name=value"),
        (RULES, ["game.py", "--set", "rolls=0"], "from 1"),
        (RULES, ["game.py", "--save", "no/where.json"], "where.json"),
        ("x = 1", ["game.py"], "has no game"),
        ("\n1 / 0", ["game.py"], "game.py, line 2: ZeroDivisionError"),
        ("def (", ["game.py"], "SyntaxError"),
        (RULES + "class Two(Solo):\n    name = 'two'", ["game.py"], "Solo and Two"),
    ],
)
def test_a_slip_gets_a_message(dicekit, tmp_path, source, arguments, words):
    (tmp_path / "game.py").write_text(source)
    assert words in dicekit("play", *arguments, status=2)


def test_check_names_the_tools_or_the_fault(dicekit, tmp_path):
    (tmp_path / "good.py").write_text(RULES)
    assert "Solver and coach: exact" in dicekit("check", "good.py", "--games", 2)
    (tmp_path / "bad.py").write_text(RULES + "    def moves(self, state):\n        return 1 / 0")
    assert "bad.py, line 13: ZeroDivisionError" in dicekit("check", "bad.py", status=1)


def test_check_says_how_to_install_the_solver():
    code = "import sys; sys.modules['numpy'] = None; from dicekit.cli import main; main()"
    shown = " ".join(python("-c", code, "check", "gdice", "--games", "1").split())
    assert "needs numpy. Install it with: python -m pip install numpy platformdirs tqdm" in shown


def test_check_sends_a_large_game_to_learning(dicekit, monkeypatch):
    monkeypatch.setattr("dicekit.bots.best._SMALL_GAME", 100)
    shown = dicekit("check", ROOT / "examples" / "summit.py", "--games", 1)
    assert "too large to solve in seconds" in shown and "summit.py:Summit" in shown
    assert "solver.solve_duel" in shown and "imagine" not in shown


def test_check_names_the_solver_that_takes_secrets(dicekit):
    assert "solver.solve_duel" in dicekit("check", ROOT / "examples/liars_dice.py", "--games", 1)


@pytest.mark.parametrize("errors", ["strict", "surrogateescape"])
def test_a_console_that_lacks_a_character(monkeypatch, errors):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", errors)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    assert main(["play", "gdice", "骰子"]) == 0


def test_the_prompt_does_not_wait_while_the_coach_solves(dicekit, monkeypatch):
    solved = threading.Event()
    learnt = Mock(exact=False, win_chances=lambda _: {"Ann": 0.25})
    monkeypatch.setattr("dicekit.table.Lineup.learnt", lambda *_: learnt)
    monkeypatch.setattr("dicekit.table.lineup.best_play", lambda *_: solved.wait(60) and Mock())
    assert "To win (an estimate): Ann 25%" in dicekit("play", "gdice", "Ann", "Bob")
    solved.set()


def edit(folder, line):
    (folder / "solo.py").write_text(RULES + line)
    del sys.modules["solo"]


@pytest.mark.usefixtures("small_samples")
def test_what_is_learnt_plays_hints_and_reviews_and_may_go_stale(dicekit, tmp_path, monkeypatch):
    monkeypatch.setattr("dicekit.cli.prompt._COACH_SECONDS", None)
    (tmp_path / "solo.py").write_text(RULES)
    assert "dicekit learn solo.py:Solo" in dicekit("play", "solo.py", "Learner", status=2)
    shown = dicekit("learn", "solo.py", "--games", 300, "--seed", 1)
    assert "Random: it wins" in shown and "no better" in shown.partition("Master:")[2]
    assert [path.name for path in tmp_path.glob("*.learnt")] == ["solo.2.learnt"]
    shown = dicekit("play", "solo.py", "--seed", 1, typed=["", "hint", "strike sum"])
    assert "Best: " in shown and "estimate" not in shown  # the file displaces no exact answer
    monkeypatch.setattr("dicekit.bots.best._has_family_solver", lambda _: False)
    monkeypatch.setattr("dicekit.bots.best._SMALL_GAME", 1)
    monkeypatch.setattr("dicekit.bots.best._SHORT_ENDING", 1)
    monkeypatch.setattr("dicekit.solver.sharing._BY_FINGERPRINT", OnceCache(8))
    shown = dicekit("play", "solo.py", "--seed", 1, typed=["", "hint", "strike sum"])
    for words in "Learner scores", "Learner's estimate", "To win (an estimate)", "an estimated":
        assert words in shown
    assert "Learner" not in dicekit("play", "solo.py", "--set", "rolls=1")
    assert "solo.2.learnt" in dicekit("export", "solo.py")
    edit(tmp_path, "    sides = 2 * 3")
    assert load_game("solo.py").learnt(2)
    edit(tmp_path, "    sides = 5")
    with pytest.warns(UserWarning, match="stale"):
        assert not load_game("solo.py").learnt(2)


def test_a_large_game_says_how_to_get_the_learner(dicekit):
    shown = dicekit("play", ROOT / "examples" / "summit.py", "--set", "columns_to_win=2")
    path = (ROOT / "examples" / "summit.py").as_posix()
    assert f"dicekit learn {path}:Summit --players 2 --set columns_to_win=2" in shown


@pytest.mark.slow
def test_balance_varies_options_and_uses_the_learner(dicekit, tmp_path):
    (tmp_path / "solo.py").write_text(RULES)
    command = "balance", "solo.py", "--players", 1, "--games", 20, "--seed", 1
    shown = dicekit(*command, "--vary", "rolls = 1, 2,", "-o", "solo.html")
    assert "1 Master 3.50 (exact)" in shown and "2 Master 4.25 (exact)" in shown
    assert "<svg" in (tmp_path / "solo.html").read_text("utf-8")
    assert dicekit(*command, "--workers", 2) == dicekit(*command)
    assert "Novice played" in dicekit(*command, "--bot", "novice")
    assert "no bot 'Learner'" in dicekit(*command, "--bot", "Learner", status=2)
    assert "rolls" in dicekit(*command, "--vary", "rolls=1,x", status=2)
    dicekit("learn", "solo.py", "--games", 20)
    assert "Master played" in dicekit(*command, "--vary", "rolls=1,2")
    assert "Learner played" in dicekit(*command, "--bot", "Learner")


@pytest.mark.usefixtures("small_samples")
def test_learning_goes_on_from_the_file_and_never_loses_one(dicekit, tmp_path, monkeypatch):
    def verdicts(rules, players, bot, rivals, seconds):
        yield f"First against {rivals[0].name}."

    monkeypatch.setattr("dicekit.cli.learn.verdicts", verdicts)
    own = "\nclass Own:\n    name = 'Own'\n    def choose(self): ...\nOPPONENTS = [Own()]\n"
    (tmp_path / "solo.py").write_text(RULES + own)
    assert "First against Own." in dicekit("learn", "solo.py", "--games", 20)
    assert "Learnt from 25 games" in dicekit("learn", "solo.py", "--games", 5)
    longest = (tmp_path / "solo.2.learnt").read_bytes()
    assert "Learnt from 5 games" in dicekit("learn", "solo.py", "--games", 5, "--fresh")
    edit(tmp_path, "    sides = 5")
    assert "Learnt from 3 games" in dicekit("learn", "solo.py", "--games", 3)
    assert (tmp_path / "solo.2.learnt.old1").read_bytes() == longest
    assert (tmp_path / "solo.2.learnt.old2").exists()


@pytest.mark.parametrize("output", ["solo.py", "./house.py", "link.html"])
def test_a_page_replaces_only_a_page(dicekit, tmp_path, output):
    (tmp_path / "solo.py").write_text(RULES + "import house")
    (tmp_path / "house.py").write_text("BUST = 1")
    (tmp_path / "link.html").hardlink_to(tmp_path / "solo.py")
    before = (tmp_path / output).read_text()
    assert "not a web page" in dicekit("export", "solo.py", "-o", output, status=2)
    assert (tmp_path / output).read_text() == before
    assert dicekit("export", "solo.py") == dicekit("export", "solo.py")


def test_save_replaces_only_its_own_game(dicekit, tmp_path):
    dicekit("play", "gdice", "Ann", typed=["save", "roll", "save"])
    shown = dicekit("play", "gdice", "Bob", typed=["save dicekit-game.json", "save"])
    saved = {path.name: Game.load(path) for path in tmp_path.glob("*.json")}
    assert "holds something else" in shown
    assert {name: (game.player, game.revision) for name, game in saved.items()} == {
        "dicekit-game.json": ("Ann", 1),
        "dicekit-game-2.json": ("Bob", 0),
    }


def test_moves_of_another_program_are_kept_and_the_next_turn_is_shown(dicekit, monkeypatch):
    lines, prompts = iter(["roll", "summa", "save mine.json", "quit"]), []

    def typed(prompt):
        prompts.append(prompt)
        if len(prompts) == 2:
            advance(Game.load("game.json"), 5).save("game.json")
        return next(lines)

    monkeypatch.setattr("builtins.input", typed)
    assert "Not saved" in dicekit("play", "gdice", "Ann", "Bob", "--save", "game.json")
    assert prompts == ["Ann> ", "Ann> ", "Bob> ", "Bob> "]
    assert (Game.load("game.json").revision, Game.load("mine.json").revision) == (6, 2)


def test_the_list_of_moves_names_no_hidden_die(dicekit, tmp_path):
    blind = "    def seen_by(self, state, player):\n        return state.replace(dice=None)\n"
    blind += "    def event_seen_by(self, event, player):\n        return None\n"
    moves = "    def moves(self, state):\n        return [Roll(), Roll([0])]\n"
    source = f"from dicekit import GDice, Roll\nclass Blind(GDice):\n    name = 'b'\n{blind}{moves}"
    (tmp_path / "blind.py").write_text(source)
    play = "play", "blind.py", "Ann", "--seed"
    assert len({dicekit(*play, seed, typed=["roll", "moves"]) for seed in range(4)}) == 1


def test_a_windows_console_is_cleared_between_players(monkeypatch, capsys):
    sitting, commands = Sitting(Game(Ballot(), ["Ann", "Bob"])), []
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", io.StringIO("\npick 1\n"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    windows = SimpleNamespace(platform="win32", stdout=sys.stdout)
    monkeypatch.setattr("dicekit.cli.prompt.sys", windows)
    monkeypatch.setattr("os.system", commands.append)
    play_at_prompt(sitting)
    assert commands == ["cls"]


@pytest.mark.parametrize("name", ["code.py", "my.v2.py", "GAME.PY", "attrs.py"])
def test_rules_from_any_file_name_reach_a_spawned_worker(dicekit, tmp_path, name):
    (file := tmp_path / "games" / name).parent.mkdir()
    file.write_text(RULES)
    rules, spawn = load_game(str(file)).rules, multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, initializer=load_game, initargs=(str(file),)) as pool:
        assert pool.submit(repr, rules).result() == repr(rules)


def test_only_a_lone_tilde_is_the_home_folder(dicekit, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    dicekit("play", "gdice", "Ann", typed=["save ~game.json", "save ~/game.json"])
    assert (tmp_path / "~game.json").exists() and (tmp_path / "home" / "game.json").exists()


def test_a_headline_is_shown_and_the_bot_waits_three_times_as_long(monkeypatch, capsys):
    game, pauses = Game(Farkle(), ["Ann", "Random"], seed=1), []
    game.play("roll", "223346")
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    clock = SimpleNamespace(sleep=lambda seconds: pauses.extend([game.revision] * seconds))
    monkeypatch.setattr("dicekit.cli.prompt.time", clock)
    play_at_prompt(Sitting(game), pace=1)
    assert "*** Farkle! ***" in capsys.readouterr().out and pauses.count(1) == 3
