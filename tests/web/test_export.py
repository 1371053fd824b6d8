"""The exported page, opened from disk, with Pyodide served on loopback."""

import base64
import functools
import hashlib
import html
import http.server
import io
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import attrs
import pytest

from dicekit.cli import main
from dicekit.web.export import _SCRIPTS, PYODIDE
from dicekit.web.in_page import Page
from tests.helpers import ROOT, python

RULES = """
from dicekit import Category, ScorecardRules
from prizes import double

class Tiny(ScorecardRules):
    "Fill </script> both boxes."
    name = "tiny"
    dice_count = 2
    categories = (Category("<b>sum</b>", sum), Category("double", double))
"""


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "prizes.py").write_text("def double(dice):\n    return 2 * dice.total\n")
    (tmp_path / "diary.py").write_text("private = True")
    (tmp_path / "tiny.py").write_text(RULES)
    return tmp_path / "tiny.py"


def export(game, folder, *options):
    assert main(["export", str(game), "-o", str(folder / "page.html"), *options]) == 0
    return folder / "page.html"


def own_files(page):
    settings = json.loads(re.search('id="settings">(.*?)</script>', page)[1])
    names = zipfile.ZipFile(io.BytesIO(base64.b64decode(settings["code"]))).namelist()
    assert {name.split("/")[0] for name in names} == {"attr", "attrs", "dicekit", "own-files"}
    return {name.removeprefix("own-files/") for name in names if name.startswith("own-files/")}


def test_the_page_holds_what_the_rules_import_and_nothing_else(tiny, tmp_path, capsys):
    page = export(tiny, tmp_path).read_text("utf-8")
    assert own_files(page) == {"prizes.py", "tiny.py"} and str(tmp_path) not in page
    assert "prizes.py, tiny.py" in capsys.readouterr().out.replace("\n", " ")
    assert export(tiny, tmp_path).read_text("utf-8") == page


def test_the_page_has_the_licences_of_what_it_holds(tmp_path):
    page = html.unescape(export("farkle", tmp_path).read_text("utf-8"))
    assert (ROOT / "LICENSE").read_text() in page and "Hynek Schlawack and the attrs" in page


@pytest.mark.parametrize(
    ("game", "own"),
    [
        *((name, name) for name in ["my game.v2.py", "TINY.PY", "random.py", "würfel.py"]),
        ("shelf.games.tiny:Tiny", "shelf/games/tiny.py"),
    ],
)
def test_the_pages_files_play_whatever_their_names_and_folders(game, own, tmp_path):
    files = {
        own: RULES.replace("from prizes", "from house.prizes"),
        "house/prizes.py": "from .inner import sums\ndouble = sums.double",
        "house/inner/__init__.py": "",
        "house/inner/sums.py": "def double(dice):\n    return 2 * dice.total",
    }
    for name, text in {**files, "house/diary.py": ""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    python("-P", "-m", "dicekit", "export", game, "-o", "page.html", cwd=tmp_path)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert own_files(page) == set(files)
    settings = re.search('id="settings">(.*?)</script>', page)[1]
    code = zipfile.ZipFile(io.BytesIO(base64.b64decode(json.loads(settings)["code"])))
    code.extractall(folder := tmp_path / "unpacked")
    (folder / "settings.json").write_text(settings)
    run = "from dicekit.web.in_page import Page; Page(open('settings.json').read())"
    python("-c", run, cwd=folder)


def test_an_import_that_the_page_would_lack_is_named(tmp_path, capsys):
    rules = tmp_path / "needy.py"
    rules.write_text(RULES.replace("from prizes import double", "import httpx\ndouble = sum"))
    export(rules, tmp_path)
    assert "lack httpx" in capsys.readouterr().err


def test_people_keep_their_names_even_if_those_are_numbers(monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    page = Page(json.dumps({"game": "farkle", "options": {}, "bots": ["Random"]}))
    seats = [{"name": name, "bot": bot} for name, bot in [("1", ""), ("Bob", ""), ("", "Random")]]
    assert page.start([*seats, seats[-1]], {})["players"] == ("1", "Bob", "Random", "Random 2")


class Files(http.server.SimpleHTTPRequestHandler):
    """Serves a folder as `/`, and to other origins too as `/cors/`."""

    def translate_path(self, path):
        return super().translate_path(path.removeprefix("/cors"))

    def end_headers(self):
        if self.path.startswith("/cors/"):
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    """Serve the test's folder, with Pyodide in `pyodide/`. It has NumPy from PyPI's wheel."""
    folder = Path(os.environ.get("PYODIDE", ROOT / "node_modules" / "pyodide"))
    if not (wheel := next(folder.glob("numpy-*.whl"), None)):
        pytest.skip("there is no Pyodide with NumPy here; .ci/run shows how to install them")
    assert json.loads((folder / "package.json").read_text())["version"] in PYODIDE
    copy = shutil.copytree(folder, tmp_path / "pyodide")
    lock = json.loads((copy / "pyodide-lock.json").read_text())
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": checksum}
    (copy / "pyodide-lock.json").write_text(json.dumps(lock))
    handler = functools.partial(Files, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
    shutil.rmtree(copy)


@pytest.fixture
def pyodide(site):
    return f"{site}cors/pyodide/"


@pytest.fixture
def page(browser):
    page, faults = browser.new_context(viewport={"width": 390, "height": 720}).new_page(), []
    page.on("pageerror", faults.append)
    page.set_default_timeout(60_000)
    yield page
    page.context.close()
    assert faults == []


@pytest.mark.slow
def test_a_person_and_a_bot_play_to_the_end_with_a_hint_and_a_reload(tiny, tmp_path, pyodide, page):
    page.goto(export(tiny, tmp_path, "--pyodide", pyodide).as_uri())
    page.get_by_label("Seat 2").select_option("Planner")
    page.get_by_role("button", name="Start").click()
    for turn in range(2):
        page.get_by_role("button", name="Roll").click()
        page.locator(".dk-grid button").first.wait_for()
        if turn:
            page.get_by_role("button", name="Hint").click()
            page.locator("#hint", has_text=re.compile("guess|would play|Best")).wait_for()
        else:
            told = page.locator("#log").inner_text()
            page.reload()
            page.locator("#log", has_text=told).wait_for()
        box = page.locator(".dk-grid button").first
        if box.get_attribute("aria-pressed") != "true":
            box.click()
        box.click()
        page.locator("#log p", has_text="Planner scores").nth(turn).wait_for()
    page.get_by_role("button", name="Play again").wait_for()
    assert page.locator("#scores li").count() == 2
    page.get_by_role("button", name="New game").click()
    assert page.get_by_label("Seat 2").input_value() == "Planner"
    page.get_by_label("Name 1").fill("")
    page.get_by_role("button", name="Start").click()
    assert "seat 1 needs a name" in page.inner_text("#refusal")
    page.get_by_role("button", name="Back to the game").click()
    assert "<b>sum</b>" in page.locator("#board").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_people_at_one_screen_see_their_cups_only_once_they_are_there(tmp_path, pyodide, page):
    page.goto(export(ROOT / "examples" / "liars_dice.py", tmp_path, "--pyodide", pyodide).as_uri())
    page.get_by_label("Seat 2").select_option("")
    page.get_by_role("button", name="Start").click()
    for name in "Player 1", "Player 2":
        page.get_by_role("button", name=f"I am {name}").click()
        page.get_by_role("button", name="Roll").click()
    arrive = page.get_by_role("button", name="I am Player 1")
    arrive.wait_for()
    assert page.locator("#board .dk-die i").count() == 0 and "rolls" not in page.inner_text("#log")
    arrive.click()
    page.locator("#board .dk-die i").first.wait_for()


@pytest.mark.slow
def test_without_pyodide_it_says_why_it_cannot_start(tmp_path, pyodide, page):
    page.goto(export("farkle", tmp_path, "--pyodide", f"{pyodide}nowhere").as_uri())
    page.get_by_role("alert").filter(has_text="Are you offline?").wait_for()


def start_with_a_bot(page, bot):
    page.get_by_role("button", name="Start").wait_for()
    page.get_by_label("Seat 1").select_option(bot)
    page.get_by_label("Seat 2").select_option("")
    page.get_by_role("button", name="Start").click()


@pytest.mark.slow
def test_the_general_solver_plays_with_a_pyodide_beside_the_page(tmp_path, site, page):
    export(ROOT / "examples" / "pig.py", tmp_path, "--set", "target=20", "--pyodide", "pyodide")
    page.goto(f"{site}page.html")
    start_with_a_bot(page, "Master")
    page.locator("#log", has_text="Master rolls").wait_for()
    assert page.inner_text("#error") == ""


FAILING = """
import dicekit.bots.general

class Solver:
    name = "Solver"

    def choose(self, state, rng=None):
        raise ZeroDivisionError("in the bot")

OPPONENTS = [Solver()] * dicekit.bots.general.has_solver()
"""


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["ZeroDivisionError: in the bot", "NumPy could not be fetched"])
def test_a_bot_that_fails_is_given_its_true_cause(cause, tiny, tmp_path, pyodide, page):
    tiny.write_text(RULES + FAILING)
    if "NumPy" in cause:
        next(tmp_path.glob("pyodide/numpy-*.whl")).unlink()
    page.goto(export(tiny, tmp_path, "--pyodide", pyodide).as_uri())
    start_with_a_bot(page, "Solver")
    page.get_by_role("alert").filter(has_text=f"stands in for Solver: {cause}").wait_for()


SOLVES = """
import json
from dicekit import Bank, Category, Farkle, Game, Roll, RuleSet, ScorecardRules
from dicekit.solver import learn, solve, solve_duel, solve_target
from pig import Pig

class Card(ScorecardRules):
    name, dice_count, categories = "card", 2, (Category("sum", sum), Category("top", max))

class Blind(Pig):
    name, search_key = "blind", RuleSet.search_key
    moves = lambda self, state: [Bank()] if state.dice else [Roll()]
    seen_by = lambda self, state, player: state.replace(turn_points=0)

    def apply(self, state, move, thrown):
        state = super().apply(state, move, thrown)[0]
        return state.finish() if state.turn else state, []

class Tries(Pig):
    name, moves, search_key = "tries", lambda *_: [Roll()], lambda *_: 0

    def apply(self, state, move, thrown):
        state = state.with_card(state.card.add("try", 1))
        return state.finish() if 6 in thrown else state, []

figures = []
for rules in Pig(target=20), Farkle.preset("basic", target=500), Card():
    one, two = Game(rules).state, Game(rules, 2).state
    duel, alone = solve_duel(rules), solve(rules)
    figures += [duel.first_player_wins, *duel.win_chances(two).values(), alone.expected]
    figures += [max(alone.distribution(one).values()), solve_target(rules, 15).expected]
    learn(rules, 2, games=2, seed=1).advise(two)
figures += [solve_duel(Blind()).expected, solve(Tries()).expected]
print(json.dumps(figures))
"""
IN_NODE = """
const [folder, code, mounts] = process.argv.slice(1);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const pyodide = await loadPyodide({ indexURL: folder, env: { DICEKIT_CACHE: "/tmp" } });
await pyodide.loadPackage("numpy", { messageCallback() {} });
for (const [name, path] of Object.entries(JSON.parse(mounts))) pyodide.mountNodeFS(name, path);
try { pyodide.runPython(code); } catch (error) { console.error(error.message); process.exit(1); }
"""


@pytest.mark.system
@pytest.mark.usefixtures("site")
def test_the_solvers_answer_alike_with_32_bit_indexes(tmp_path):
    folders = ROOT / "src", ROOT / "examples", Path(attrs.__file__).parents[1]
    mounts = json.dumps({f"/{number}": str(folder) for number, folder in enumerate(folders)})
    code = "import sys; sys.path += ['/0', '/1', '/2']" + SOLVES
    node = ["node", "--input-type=module", "-e", IN_NODE, tmp_path / "pyodide", code, mounts]
    there = subprocess.run(node, capture_output=True, text=True)
    assert there.returncode == 0, there.stderr[-2000:]
    here = python("-c", SOLVES, cwd=ROOT / "examples")
    assert json.loads(there.stdout) == pytest.approx(json.loads(here))


def test_the_scripts_that_are_joined_declare_no_name_twice():
    folder = ROOT / "src" / "dicekit" / "web" / "static"
    source = "\n".join((folder / name).read_text("utf-8") for name in _SCRIPTS)
    names = re.findall(r"(?m)^(?:export )?(?:async )?(?:const|let|function) (\w+)", source)
    assert sorted(names) == sorted(set(names))
