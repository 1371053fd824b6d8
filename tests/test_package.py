"""What holds for the package as a whole."""

import runpy
import tomllib

import pytest

from tests.helpers import ROOT, python


@pytest.mark.slow
def test_a_users_program_runs_and_passes_strict_typing(tmp_path):
    program = ROOT / "tests" / "user_program.py"
    runpy.run_path(program)
    assert "Success" in python("-m", "mypy", "--strict", program, cwd=tmp_path)


def test_importing_needs_only_attrs_and_builds_no_tables():
    code = """
import gc, sys
before = set(sys.modules)
import dicekit
added = {name.partition(".")[0] for name in set(sys.modules) - before}
print(sorted(added - sys.stdlib_module_names))
print([x for x in gc.get_objects() if type(x).__name__ in ("ScoringTable", "Scoring")])
"""
    assert python("-c", code).splitlines() == ["['attr', 'attrs', 'dicekit']", "[]"]


def test_no_extra_fetches_the_other_dicekit():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirements in project["dependencies"], *project["optional-dependencies"].values():
        assert not any("dicekit" in requirement for requirement in requirements)


@pytest.mark.parametrize(
    ("missing", "code"),
    [
        ("numpy", "import dicekit.solver"),
        ("pettingzoo", "import dicekit.envs"),
        ("hypothesis", "import dicekit.strategies"),
        ("platformdirs", "from dicekit.review import review; review(None)"),
    ],
)
def test_a_missing_extra_gives_its_command(missing, code):
    guarded = f"try: {code}\nexcept ImportError as error: print(error)"
    command = python("-c", f"import sys; sys.modules[{missing!r}] = None\n{guarded}").split(": ")[1]
    assert command.startswith("python -m pip install") and missing in command
    assert "dicekit" not in command


def test_ci_takes_the_oldest_versions_from_what_is_declared():
    floors = runpy.run_path(ROOT / ".ci" / "floors.py")["floors"]
    extras = {"new": ["b>=2,<3", "a>=1"], "docs": ["c>=3"], "dev": ["d", "hypothesis>=4"]}
    project = {"dependencies": ["a>=1"], "optional-dependencies": extras}
    assert floors(project) == ["a==1", "b==2,<3", "hypothesis==4"]
    with pytest.raises(SystemExit, match="needs a floor"):
        floors({**project, "dependencies": ["a"]})
