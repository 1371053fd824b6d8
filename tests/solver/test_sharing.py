"""Edited rules, pickles, forks and quick refusals."""

import os
import pickle
import threading

import pytest

from dicekit import Category, Combination, Farkle, FiveDice, Game, Roll, Score, bots, fixed, odds
from dicekit.farkle.solver.turn import TurnModel
from dicekit.review import review
from dicekit.solver import solve, solve_duel
from dicekit.support.caching import OnceCache, cached_property
from dicekit.support.wording import rough_bytes, rough_count
from tests.helpers import Mini, define, error_of


def rolled(rules, faces, players=1):
    game = Game(rules, players)
    game.play(Roll(), faces)
    return game


def test_every_tool_sees_a_value_that_a_score_function_reads():
    prize = {"a": 1, "b": 0}
    boxes = [Category(b, lambda dice, b=b: prize[b] * (dice.total == 6)) for b in "ab"]
    kind = type(define(dice_count=1, rolls=1, categories=boxes))
    for best, other in "ab", "ba":
        prize.update({best: 6, other: 0})
        game = rolled(kind(), "6")
        assert game.preview()[best] == 6 and odds.chance(kind(), other) == 0
        assert {bot.choose(game.state) for bot in bots.ladder(kind())} == {Score(best)}
        game.play(Score(other))
        assert review(game)[0].best == Score(best)


def test_rules_made_after_an_edit_see_it_and_older_ones_play_on():
    kind = type(define(dice_count=2, categories=(Category("box", fixed(5, when=any)),)))
    game, solution = rolled(kind(), "12"), solve(kind())
    kind.dice_count, kind.categories = 3, (Category("box", sum), Category("more", sum))
    assert solve(kind()).expected == pytest.approx(2 * 14)
    assert len(game.play(Roll([0]))[0].dice) == 2
    assert "was changed" in error_of(solution.advise, rolled(kind(), "123").state).message


def test_farkle_sees_an_edited_table():
    class Lucky(Farkle):
        name = "lucky"
        combinations = (Combination("six", "6", 50),)

    assert odds.farkle(Lucky(), 1) * 6 == 5
    before = solve(Lucky(triple_farkle=0)).expected
    Lucky.combinations = (Combination("six", "6", 100),)
    assert (Lucky().best("6"), solve(Lucky(triple_farkle=0)).expected) == (
        100,
        pytest.approx(2 * before),
    )


@pytest.mark.parametrize(
    ("solver", "rules", "faces"),
    [
        (solve, Mini(), "1288"),
        (solve, Farkle(), "115236"),
        (solve_duel, Farkle.preset("basic", target=500), "115236"),
    ],
)
def test_a_solution_can_be_pickled_before_and_after_use(solver, rules, faces):
    solution, state = solver(rules), rolled(rules, faces, 2).state
    for _ in range(2):
        assert pickle.loads(pickle.dumps(solution)).advise(state) == solution.advise(state)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_fork_in_the_middle_of_a_solve_does_the_work_itself():
    started, finish, parent, cache = threading.Event(), threading.Event(), os.getpid(), OnceCache(1)

    class Slow:
        @cached_property
        def value(self):
            if os.getpid() == parent:
                started.set()
                finish.wait()
            return 7

    slow = Slow()
    thread = threading.Thread(target=cache.get, args=["key", lambda: slow.value])
    thread.start()
    started.wait()
    if not (child := os.fork()):
        threading.Timer(20, os._exit, [1]).start()
        os._exit(cache.get("key", lambda: slow.value))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    finish.set()
    assert status == 7


def test_the_cache_folder_may_start_with_a_tilde(monkeypatch, tmp_path):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("DICEKIT_CACHE", "~/tables")
    solve(Mini())
    assert len(list((tmp_path / "tables").iterdir())) == 1


def test_a_farkle_without_farkles_is_refused_before_any_sweep(monkeypatch):
    class Endless(Farkle):
        name = "endless"
        combinations = tuple(Combination("single", [face], 50) for face in range(1, 7))

    monkeypatch.delattr(TurnModel, "sweep")
    assert error_of(solve, Endless()).code == "too_large"


def test_ten_dice_of_ten_sides_are_refused_from_a_sample_of_their_rolls():
    scored = []
    boxes = (*FiveDice.categories[:-1], Category("chance", lambda dice: scored.append(1) or 0))
    rules = define(dice_count=10, sides=10, categories=boxes, bonuses=FiveDice().bonuses)
    assert error_of(solve, rules).code == "too_large"
    assert len(scored) < 92_378 / 50


def test_sizes_are_given_as_people_say_them():
    sizes = 5, 27 * 10**6, 2 * 10**9, 25 * 10**8, 27 * 10**12, 10**400
    assert list(map(rough_bytes, sizes)) == [
        "1 MB",
        "27 MB",
        "2 GB",
        "2.5 GB",
        "27 TB",
        "over a million TB",
    ]
    assert list(map(rough_count, (12345, 2 * 10**7, 10**12))) == [
        "12,345",
        "20 million",
        "1 trillion",
    ]
