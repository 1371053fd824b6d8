"""The layout of docs/architecture.md: which file may import which."""

import ast
import graphlib
import re

import pytest

from tests.helpers import ROOT
from tests.test_public_api import PUBLIC

SOURCE = ROOT / "src" / "dicekit"
LAYERS = ["support", "core", "board", "rules", "play", "search", "solver", "bots", "review"]
LAYERS += ["simulation", "envs", "testing", "strategies", "fair", "table", "web", "cli"]
LAYERS += ["scorecard", "farkle", "games", "odds", "built_in", "__main__", ""]


def module_name(path):
    return (
        ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix("__init__").strip(".")
    )


SOURCES = {module_name(path): path.read_text("utf-8") for path in SOURCE.rglob("*.py")}


def imports(node, for_typing=False):
    """Go through all that is imported, in functions too, and whether only for type checkers."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, for_typing) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        for alias in node.names:
            inner = f"{node.module}.{alias.name}"
            yield inner if inner.removeprefix("dicekit.") in SOURCES else node.module, for_typing
    guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imports(child, for_typing or guarded)


def import_graph(sources):
    """Return what each module imports when it runs. An annotation may name any class."""
    graph = {}
    for name, text in sources.items():
        ours = [(n[8:], typing) for n, typing in imports(ast.parse(text)) if n[:7] == "dicekit"]
        graph[name] = {used for used, typing in ours if not typing}
    return graph


def layer(name):
    return LAYERS.index(name.partition(".")[0])


def test_imports_run_one_way_and_the_families_apart():
    for name, used in import_graph(SOURCES).items():
        assert [each for each in used if layer(each) > layer(name)] == [], name
        assert not (name.startswith("farkle") and any("scorecard." in each for each in used)), name


def test_there_is_no_import_circle():
    graphlib.TopologicalSorter(import_graph(SOURCES)).prepare()


@pytest.mark.parametrize(
    "line",
    [
        "from dicekit.play.game import Game",
        "def late():\n    from dicekit.play import game",
        "import dicekit.play.game",
    ],
)
def test_a_circle_would_be_seen(line):
    graph = import_graph({**SOURCES, "play.replay": line})
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(graph).prepare()


def test_each_file_says_what_it_shares_and_numpy_stays_in_its_place():
    for name, text in SOURCES.items():
        assert "__all__" in text and "__module__ = " not in text, name
        uses_numpy = any(used.startswith("numpy") for used, _ in imports(ast.parse(text)))
        assert not uses_numpy or {"solver", "envs"} & set(name.split(".")), name


def test_the_examples_use_the_public_api_alone():
    for path in (ROOT / "examples").rglob("*.py"):
        text = path.read_text("utf-8")
        used = {name for name, _ in imports(ast.parse(text)) if name.startswith("dicekit")}
        assert used <= set(PUBLIC), path
        assert not re.search(r"\._[a-z]", text), path
