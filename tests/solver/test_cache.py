import io
import sys

import pytest

from dicekit import Bonus, Category, ExtraBonus, Farkle, Joker
from dicekit.scorecard.solver import solution as card_solution
from dicekit.solver import solve, solve_duel
from tests.helpers import Mini, define


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("DICEKIT_CACHE", str(tmp_path))
    return tmp_path


def game(**changes):
    boxes = (Category("a", sum), Category("b", lambda dice: 9 * (dice.total == 2)))
    return define(**{"dice_count": 2, "categories": boxes, **changes})


def test_a_table_is_reused_whatever_the_names(monkeypatch):
    expected = solve(game()).expected
    monkeypatch.delattr(card_solution.ScorecardSolution, "_solve")
    assert solve(game(name="other")).expected == expected


@pytest.mark.slow
def test_each_change_of_behaviour_gets_a_table_of_its_own(folder):
    a, b = game().categories
    variants = [
        game(),
        game(rolls=2),
        game(categories=(Category("a", sum, after="b"), b)),
        game(sides=5),
        game(dice_count=1),
        game(categories=(Category("a", max), b)),
        game(categories=(Category("a", sum, first_roll=max), b)),
        *(
            game(bonuses=(Bonus("x", *rest),))
            for rest in [("a", 9, 5), ("b", 9, 5), ("a", 8, 5), ("a", 9, 6)]
        ),
        game(bonuses=(Bonus("x", "a", 9, 5, every_box=True),)),
        *(game(bonuses=(ExtraBonus("x", when=any, after=box, points=5),)) for box in "ab"),
        *(
            game(jokers=(Joker(when=any, **joker),))
            for joker in [
                {"forces": "a"},
                {"counts_as": {a: "66"}},
                {"counts_as": {a: "56"}},
                {"counts_as": {a: "66"}, "filled": "b"},
                {"counts_as": {a: "66"}, "scored": "b"},
            ]
        ),
        Farkle(),
        Farkle(kinds="flat"),
        Farkle(no_score=50),
        Farkle(break_in=500),
        Farkle(min_bank=500),
        Farkle(must_roll_again=True),
        Farkle(triple_farkle=50),
    ]
    for rules in variants:
        solve(rules)
    for changes in {}, {"target": 150}, {"final_round": True}:
        solve_duel(Farkle.preset("basic", **{"target": 100, **changes}))
    assert len(list(folder.iterdir())) == len(variants) + 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:60],
        lambda b: b[:-3],
        lambda b: b[:-8],
        lambda b: b + b"!" * 8,
        lambda b: b[:85] + bytes([b[85] ^ 1]) + b[86:],
        lambda b: b"\x80\x04pickle",
    ],
)
def test_a_damaged_file_is_rebuilt(folder, damage):
    expected = solve(game()).expected
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert solve(game()).expected == expected
    assert path.read_bytes() == whole


def test_another_games_file_is_rebuilt(folder):
    expected = solve(game()).expected
    (path,) = folder.iterdir()
    solve(game(rolls=1))
    (set(folder.iterdir()) - {path}).pop().replace(path)
    assert solve(game()).expected == expected


def test_a_folder_that_cannot_be_written_and_no_cache(folder, monkeypatch):
    expected = solve(game(), cache=False).expected
    assert not list(folder.iterdir())
    (folder / "file").touch()
    monkeypatch.setenv("DICEKIT_CACHE", str(folder / "file" / "below"))
    assert solve(game()).expected == expected


def test_ctrl_c_leaves_nothing_behind(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(card_solution.ScorecardModel, "turn_values", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve(Mini(), progress=True)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("terminal", "progress", "shows"),
    [(True, None, True), (False, None, False), (True, False, False), (False, True, True)],
)
def test_the_progress_bar(terminal, progress, shows, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("dicekit.support.progress._QUIET_SECONDS", 0)
    solve(Mini(), progress=progress)
    assert ("Solving Mini" in stream.getvalue()) == shows
