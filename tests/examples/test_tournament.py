import inspect

import pytest

from tests.examples.running import run
from tournament import HighRoller


@pytest.mark.slow
def test_a_bot_of_ten_lines_meets_the_ladder(tmp_path):
    assert len(inspect.getsourcelines(HighRoller)[0]) <= 10
    shown = run("tournament.py", "--games", 6, "--plot", tmp_path / "scores.png")
    assert "High Roller" in shown and "Master" in shown
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")
    assert "games must be" in run("tournament.py", "--games", 0, status=2)
