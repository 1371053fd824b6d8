import hashlib
import hmac

import pytest

from dicekit import Die, Farkle, FiveDice, Game, Roll, fair
from tests.helpers import advance, error_of

SECRET, WORDS = "s" * 100, ["Zoë", ""]
COMMITMENT = hashlib.sha256(SECRET.encode()).hexdigest()


def test_the_recipe_never_changes():
    message = b"\0\0\0\1s" + b"\0\0\0\4Zo\xc3\xab" + b"\0\0\0\0"
    assert fair.seed("s", WORDS) == hmac.new(b"dicekit fair seed 1", message, "sha256").hexdigest()
    assert fair.commit(SECRET) == COMMITMENT and fair.new_secret() != fair.new_secret()


def test_every_part_and_every_boundary_counts():
    ways = [
        ("ab", ["c"]),
        ("a", ["bc"]),
        ("a", ["b", "c"]),
        ("a", ["c", "b"]),
        ("a", ["b", "c", ""]),
    ]
    assert len({fair.seed(*way) for way in ways}) == len(ways)


@pytest.mark.parametrize("rules", [FiveDice(), Farkle(dice=[Die(weights=[5, 1, 1, 1, 1, 0])])])
def test_a_record_verifies_until_anything_is_changed(rules):
    game = advance(Game(rules, 3, fair.seed(SECRET, WORDS)), 12)
    game.leave("Player 2")
    record = Game.from_json(game.to_json(seed=False))
    fair.verify(record, f" {COMMITMENT.upper()}\n", SECRET, WORDS)
    loaded = Game(rules, 3, game.seed)
    loaded.play(Roll(), [1] * len(game.history[0].thrown))
    for case in (
        (record, COMMITMENT, "other", WORDS),
        (record, "é", SECRET, WORDS),
        (record, COMMITMENT, SECRET, WORDS[::-1]),
        (loaded, COMMITMENT, SECRET, WORDS),
    ):
        assert error_of(fair.verify, *case).code == "not_fair"


@pytest.mark.parametrize("words", ["text", {"a", "b"}, [1], ["\ud800"], ["x" * 1001], None])
def test_wrong_contributions(words):
    error = error_of(fair.seed, SECRET, words)
    assert error.code == "bad_seed" and SECRET not in error.message
