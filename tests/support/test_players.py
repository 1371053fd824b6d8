import json

import pytest

from dicekit import FiveDice, Game
from tests.helpers import Mini, define, error_of


@pytest.mark.parametrize(
    "twin", ["A\u200bnn B", "Ann B\u200d", "An\u00adn B", "Ann\u00a0B", "Ann B\ufe0f"]
)
def test_names_that_look_alike_are_one_in_a_new_game_but_an_old_save_opens(twin):
    assert error_of(Game, FiveDice(), ["Ann B", twin]).code == "bad_players"
    assert Game(FiveDice(), ["Ann B"]).totals[twin] == 0
    saved = {**json.loads(Game(FiveDice(), 2).to_json()), "players": ["Ann B", twin]}
    game = Game.from_json(json.dumps(saved))
    game.leave(twin)
    assert Game.from_json(game.to_json()).winners == ("Ann B",)


def test_a_fixed_number_of_players():
    rules = define(categories=Mini.categories, min_players=4, max_players=4)
    assert "takes exactly 4 players, not 2" in error_of(Game, rules, 2).message
