"""Short ways to set up a position, and rule sets drawn by Hypothesis."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from dicekit import (
    Bank,
    Bonus,
    Category,
    DicekitError,
    Farkle,
    FiveDice,
    GDice,
    Hold,
    Roll,
    Score,
    ScorecardRules,
)

ROOT = Path(__file__).parent.parent
JOKERS = ["anywhere", "free", "forced", "none"]
THREE_GAMES = [FiveDice(joker="forced"), GDice(), Farkle.preset("boxed", target=2000)]


class Mini(ScorecardRules):
    name = "mini"
    dice_count, sides, rolls = 4, 8, 2
    categories = (
        Category("eights", lambda dice: 8 * dice.count(8)),
        Category("chance", lambda dice: dice.total),
    )
    bonuses = (Bonus("top", ("eights",), at_least=16, points=10),)


def slow(*values):
    """Return a case for `parametrize` that the quick run leaves out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def define(**attributes):
    """Return a new scorecard game with these class attributes."""
    return type("Custom", (ScorecardRules,), {"name": "custom", **attributes})()


def fill(game, faces, box):
    game.play(Roll(), faces=faces)
    return game.play(Score(box))


def bank(game, faces, keep):
    game.play(Roll(), faces=faces)
    return game.play(Bank(Hold.of(game.dice, keep)))


def bust(game):
    return game.play(Roll(), faces="223346")


def advance(game, moves, seed=0):
    rng = random.Random(seed)
    for _ in range(moves):
        if game.over:
            break
        game.play(rng.choice(game.moves()))
    return game


def error_of(call, *args, **keywords):
    with pytest.raises(DicekitError) as caught:
        call(*args, **keywords)
    return caught.value


def refusal(game, move, **keywords):
    """Return the code that a move is refused with, having checked that nothing changed."""
    before = game.state, game.events, game.revision
    error = error_of(game.play, move, **keywords)
    assert (game.state, game.events, game.revision) == before
    return error.code


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def off_or(*points):
    return st.sampled_from([0, *points])


def farkle_rules(**fixed):
    drawn = {
        "three_ones": st.sampled_from([1000, 300, 50]),
        "kinds": st.sampled_from(["multiply", "double", "flat", "none"]),
        "straight": off_or(1500, 100),
        "low_straight": off_or(500),
        "high_straight": off_or(750, 1500),
        "three_pairs": off_or(1500, 250),
        "four_and_pair": off_or(1500, 500),
        "two_triples": off_or(2500, 600),
        "no_score": off_or(500),
        "triple_farkle": off_or(100, 500),
        "break_in": off_or(350, 500),
        "min_bank": off_or(300),
        "must_roll_again": st.booleans(),
        "target": st.sampled_from([300, 1000]),
        "final_round": st.booleans(),
    }
    return st.builds(Farkle, **{**drawn, **{k: st.just(v) for k, v in fixed.items()}})


five_dice_rules = st.builds(FiveDice, joker=st.sampled_from(JOKERS), extra_bonus=off_or(100, 7))
any_rules = five_dice_rules | st.just(GDice()) | farkle_rules()


def throws(count):
    """Dice in which many alike come far more often than on a table."""
    face = st.integers(1, 6)
    few = st.lists(face, min_size=1, max_size=2).flatmap(
        lambda faces: st.lists(st.sampled_from(faces), min_size=count, max_size=count)
    )
    return st.lists(face, min_size=count, max_size=count) | few
