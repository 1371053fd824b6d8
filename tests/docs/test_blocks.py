"""Every code block of the README and the manual is run."""

import doctest
import io
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import types
from pathlib import Path

import httpx
import pytest
from markdown_it import MarkdownIt

from dicekit import Game
from dicekit.cli import main
from tests.helpers import ROOT, slow
from tests.web.serving import serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FILE = re.compile(r'python title="(\w+\.py)(, continued)?"')
# What cuts a command's minutes short, and changes nothing else.
SHORTER = {"learn": ["--games=20"], "balance": ["--games=10"], "play": ["--pace=0"]}


def blocks(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [token for token in tokens if token.type in ("fence", "code_block")]


def needs_shell(line):
    """Whether a line installs or serves. The other commands run with their page, in order."""
    return not line.startswith("dicekit ") or line.startswith("dicekit serve")


SH_BLOCKS = [block for page in PAGES for block in blocks(page) if block.info == "sh"]
COMMANDS = {line for b in SH_BLOCKS for line in b.content.splitlines() if needs_shell(line)}

# Solves, learning, or a cluster.
SLOW_PAGES = {"house-rules", "learn", "own-game", "solve", "strategy", "study"}
SLOW_PAGES |= {"balance", "command", "self-play", "tutorial"}
CODE_PAGES = [slow(page) if page.stem in SLOW_PAGES else page for page in PAGES if blocks(page)]


@pytest.mark.usefixtures("small_samples")
@pytest.mark.parametrize("page", CODE_PAGES, ids=lambda page: page.name)
def test_a_page(page, tmp_path, monkeypatch):
    """A page's blocks share their names, as at one prompt. A whole program runs by itself."""
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for block in blocks(page):
        assert block.content.strip()
        match block.info:
            case "pycon":
                run_prompt(block, page, vars(module))
            case "python" if "__main__" in block.content:
                Path("program.py").write_text(block.content, encoding="utf-8")
                subprocess.run([sys.executable, "program.py"], check=True)
            case "python":
                exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), vars(module))
            case "json":
                assert Game.from_json(block.content).to_json() == block.content
            case "sh":
                for line in itertools.filterfalse(needs_shell, block.content.splitlines()):
                    run_command(line, monkeypatch)
            case info:
                named = FILE.fullmatch(info)
                assert named, f"a block of {info!r} is not run"
                with Path(named[1]).open("a", encoding="utf-8") as file:
                    file.write("\n" + block.content)
                sys.modules.pop(Path(named[1]).stem, None)
    for name, test in list(vars(module).items()):
        if name.startswith("test_"):
            test()


def run_command(line, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("rules\n"))
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    monkeypatch.setattr("dicekit.cli.learn._LEAST_TRIAL", 0.5)
    monkeypatch.setattr("dicekit.bots.best._SMALL_GAME", 5000)
    monkeypatch.setattr("dicekit.simulation.design.players._LEARNING_GAMES", 20)
    shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    _, *words = shlex.split(line)
    modules = dict(sys.modules)
    assert main([*words, *SHORTER.get(words[0], [])]) == 0
    for name in sys.modules.keys() - modules:  # so that other tests find the real examples
        if str(Path.cwd()) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


def run_prompt(block, page, names):
    test = doctest.DocTestParser().get_doctest(block.content, {}, page.name, page, block.map[0] + 1)
    test.globs = names
    runner = doctest.DocTestRunner(verbose=False)
    failed, tried = runner.run(test, clear_globs=False)
    assert tried and not failed


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shell") / "dicekit"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "site", "node_modules")
    )
    # pip leaves out the launcher of a package that it finds installed.
    (folder / ".venv" / "bin").mkdir(parents=True)
    (folder / ".venv" / "bin" / "pytest").write_text('#!/bin/sh\n.venv/bin/python -m pytest "$@"\n')
    (folder / ".venv" / "bin" / "pytest").chmod(0o755)
    return folder


@pytest.mark.system
@pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize("command", sorted(COMMANDS), ids=lambda command: command.split("&&")[-1])
def test_a_command(command, checkout):
    """dicekit is really built and installed, but what it needs is lent from here, not fetched."""
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip's way to say "no isolation"
        "PYTEST_ADDOPTS": "-n0 -k test_these_dice_never_change",
        "TEXTUAL_DRIVER": "textual.drivers.headless_driver:HeadlessDriver",
        "TEXTUAL_PRESS": "q",
    }
    if "dicekit serve" in command:
        with serving(command, checkout / "web.sqlite", cwd=checkout, env=environment) as server:
            assert "Dice table" in httpx.get(server.url, trust_env=False).text
        return
    done = subprocess.run(
        command, shell=True, cwd=checkout, env=environment, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert list(checkout.glob(".venv/lib/*/site-packages/dicekit-*.dist-info"))
