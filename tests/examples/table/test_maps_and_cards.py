import pytest

from dicekit import Game
from dicekit.table import load_game
from tests.examples.table.sitting import at_the_table
from tests.helpers import ROOT

pytestmark = pytest.mark.slow


async def resumed(table, example, **keywords):
    game = Game(load_game(str(ROOT / "examples" / example)).rules, ["Ann", "Bob"], **keywords)
    game.play("roll", {"backgammon.py": "31", "ludo.py": "6"}.get(example, "mana " * 4))
    await table.resume(game)


@pytest.mark.parametrize(
    ("example", "row", "move"),
    [
        ("backgammon.py", "13 14 15 16 17 18", "move 8 5"),
        ("ludo.py", "52 1 2 3 4 5", "move red yard"),
    ],
)
@at_the_table
async def test_a_map_is_drawn_and_its_moves_are_clicked(table, example, row, move):
    await resumed(table, example)
    assert row in table.text("#sheet") and "B = Bob" in table.text()
    await table.click(f"@select {move}"), await table.press("enter")
    assert str(table.game.history[-1].move) == move


@pytest.mark.parametrize("example", ["wands.py"])
@at_the_table
async def test_a_card_is_clicked(table, example):
    await resumed(table, example, dealt=["spark", "ward", "mend"] * 2)
    await table.press("enter")
    await table.click("@select cast spark"), await table.press("enter")
    assert str(table.game.history[-1].move) == "cast spark"
