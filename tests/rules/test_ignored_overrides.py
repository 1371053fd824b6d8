"""A method that play would ignore cannot be overridden."""

import pytest

from dicekit import Farkle, FiveDice, Game
from tests.helpers import error_of


@pytest.mark.parametrize(
    ("base", "method"),
    [(FiveDice, "score"), *((Farkle, name) for name in ("score", "keeps", "best", "scorable"))],
)
def test_it_is_refused_with_the_way_out(base, method):
    error = error_of(lambda: Game(type("Own", (base,), {"name": "own", method: lambda *_: 1})()))
    assert error.code == "bad_rules" and method in error.message and "apply" in error.message
