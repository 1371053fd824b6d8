"""What the manual lists is what the code has."""

import ast
import re

import pytest

from dicekit import Farkle, FiveDice, Game
from dicekit.solver import solve
from dicekit.support import limits
from special_dice import read_kinds
from tests.helpers import ROOT

RAISERS = {"InvalidInput", "IllegalMove", "BadSave", "NoSuchKey", "NoSuchIndex"}
RAISERS |= {"whole_number", "printable_name", "typed_text"}


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def rows(page):
    lines = (line for line in read(f"docs/{page}").splitlines() if line.startswith("| `"))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_error_codes_are_those_that_are_raised():
    source = "".join(map(read, (ROOT / "src").rglob("*.py")))
    cells = " ".join(cell for row in rows("reference/errors.md") for cell in row[:-1])
    documented = set(re.findall("`([a-z_]+)`", cells))
    assert {code for code in documented if f'"{code}"' not in source} == set()
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    last = (call.args[-1] for call in calls if ast.unparse(call.func) in RAISERS and call.args[1:])
    spelled = (each for each in last if isinstance(each, ast.Constant | ast.IfExp))
    raised = {n.value for each in spelled for n in ast.walk(each) if isinstance(n, ast.Constant)}
    assert "box_filled" in raised and raised <= documented


def test_farkles_table_of_options():
    table = {name.strip("`"): values for name, _, *values in rows("rules/farkle.md")}
    for column, rules in enumerate([Farkle(), *map(Farkle.preset, Farkle.presets)]):
        listed = {name: values[column] or values[0] for name, values in table.items()}
        assert listed == {name: str(value) for name, value in rules.options.items()}


def test_the_table_of_typed_moves():
    games = {rules.title: rules for rules in (FiveDice(), Farkle())}
    _heading, *lines = re.findall(r"^\| (.*) \|$", read("docs/reference/typed-moves.md"), re.M)
    assert lines
    for title, faces, typed, meant in (line.split(" | ") for line in lines):
        game = Game(games[title])
        game.play("roll", faces)
        for text in re.findall("`(.*?)`", typed):
            assert game.rules.describe(game.parse_move(text), game.state) == meant.strip("`")


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in read("README.md").splitlines() if line.endswith("pytest"))
    assert command in read(".ci/run")
    assert all(f"pytest -m {marker}\n" in read(".ci/run") for marker in ("published", "system"))


def test_the_limits_on_dice():
    page = read("docs/reference/limits.md")
    for item, limit in [
        ("weights, added up", limits.MAX_WEIGHT),
        ("`Draw`", limits.MAX_CUP),
        ("Dice in a scorecard game", limits.MAX_SCORECARD_DICE),
    ]:
        assert f"{item} | {limit:,} |" in page


@pytest.mark.published
def test_the_figures_for_other_dice():
    section = read("docs/reference/figures.md").split("### Farkle with other dice")[1]
    listed = re.findall(r"\| ([\d.]+) \|$", section.split("\n## ")[0], re.M)
    kinds = "", "weighted", "2 devil", "weighted favourable heavenly odd lucky pie"
    games = [
        Farkle(triple_farkle=0, dice_count=5),
        Farkle(triple_farkle=0, kinds="double", add_on=True),
        *(Farkle.preset("kingdom_come", dice=read_kinds(each)) for each in kinds),
    ]
    assert listed == [f"{solve(rules).expected:.6f}" for rules in games]
