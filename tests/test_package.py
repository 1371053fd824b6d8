"""What holds for the package as a whole."""

import runpy
import subprocess
import sys
import tomllib

from tests.helpers import ROOT


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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
print([x for x in gc.get_objects() if type(x).__name__ in ("Sheet", "Scoring")])
"""
    assert python("-c", code).splitlines() == ["['attr', 'attrs', 'dicekit']", "[]"]


def test_no_extra_fetches_the_other_dicekit():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirements in project["dependencies"], *project["optional-dependencies"].values():
        assert not any("dicekit" in requirement for requirement in requirements)
