import pytest

from dicekit import Farkle, Game, Piggyback
from special_dice import KINDS
from table.pad import Pad
from tests.examples.table.sitting import at_the_table

DEVIL, ODD = KINDS["devil"], KINDS["odd"]


@pytest.mark.slow
@at_the_table
async def test_the_new_options_fit_and_reach_the_game(table):
    await table.pick("#game", "Farkle")
    await table.click("#house")
    for words in "House rules of", *(name.replace("_", " ") for name in Farkle().options), "Cancel":
        assert words in table.text()
    await table.click("#dice_count #less")
    await table.click("#piggyback")
    await table.press("up", "enter")
    await table.click("#dice Input")
    await table.press(*"2 odds", "enter")
    assert "'odds' is no kind of die" in table.text("#notice")
    await table.press("backspace", "tab", *";devil", "enter")
    assert "dice 2 odd" in table.text("#changes")
    await table.click("#house")
    await table.click("Use these")
    await table.click("#play")
    await table.press("space")
    assert table.saved().rules == Farkle(
        dice_count=5, piggyback=True, dice=[ODD, ODD], dice_by_seat=[None, [DEVIL]]
    )
    assert len(table.app.screen.query("Die")) == 5


@pytest.mark.slow
@at_the_table
async def test_kinds_wild_faces_and_adding_on(table):
    game = Game(Farkle(dice=[DEVIL, ODD], add_on=True), ["Ann"])
    game.play("roll", faces="* 3 3 2 4 6")
    await table.resume(game)
    assert "*" in table.text("#die-0") and "devil" in table.text("#die-0")
    assert "odd" in table.text("#die-1")
    table.game.play("keep * 3 3", faces="2 3 4")
    await table.press("a")
    assert ["▼" in table.text(f"#die-{place}") for place in range(3)] == [0, 1, 0]
    assert table.text("#selection") == "Selected: 300, making 600"
    assert "*" in table.text("#kept") and "Any 3 adds on" in table.text("#warnings")


@pytest.mark.slow
@at_the_table
async def test_a_piggyback_is_offered_hinted_and_taken(table):
    game = Game(Farkle(piggyback=True, target=2000), ["Ann", "Bob"], seed=1)
    game.play("roll", faces="111234")
    game.play("bank")
    await table.resume(game)
    assert "start from 1,000 with 3 dice" in table.text("#selection")
    await table.press("h")
    await table.until(lambda: "Hint: piggyback" in table.text("#notice"))
    await table.click("Piggyback p")
    assert table.game.history[-1].move == Piggyback()
    assert "Piggyback p" not in table.text()


def test_a_pad_keeps_its_dice(tmp_path):
    rules = Farkle(dice=[DEVIL], dice_by_seat=[None, [], [ODD]], add_on=True, dice_count=5)
    Pad(dict(Game(rules).cards), tmp_path / "pad.json").save()
    assert Pad.load(tmp_path / "pad.json").rules == rules
