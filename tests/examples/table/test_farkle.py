import pytest

from dicekit import Bank, Farkle, Game, Roll, bots
from tests.examples.table.sitting import at_the_table
from tests.helpers import bank, bust, error_of


@pytest.mark.slow
@at_the_table
async def test_a_whole_game_against_a_bot(table):
    rules = Farkle(target=1500)
    await table.resume(Game(rules, ["Ann", "Wyatt Earp"], seed=2))
    game = table.game
    while not game.over:
        await table.until(lambda: game.player != "Wyatt Earp")
        if not game.over:
            move, revision = bots.ladder(rules)[2].choose(game.state), game.revision
            keys = [str(place + 1) for place in move.hold]
            await table.press(*keys, "enter" if isinstance(move, Bank) else "space")
            assert game.history[revision].move == move
    await table.until(lambda: "Par is" in table.text())
    assert str(game.events[-1]) in table.text()
    assert table.saved().state == game.state


@pytest.mark.slow
@at_the_table
async def test_pointers_the_selection_and_the_kept_dice(table):
    game = Game(Farkle(), ["Ann"])
    game.play(Roll(), faces="123346")
    game.play(Roll([0]), faces="52346")
    game.play(Roll([0]), faces="2232")
    await table.resume(game)
    assert ["▼" in table.text(f"#die-{place}") for place in range(6)] == [1, 1, 0, 1, 0, 0]
    x, y = table.find("│")
    rows = table.text().splitlines()[y : y + 3]
    assert [sum(row[part].count("●") for row in rows) for part in (slice(x), slice(x, 48))] == [
        1,
        5,
    ]
    await table.click("#die-0")
    assert table.text("#selection") == "Selected: no score"
    await table.click("#bank")
    assert table.text("#notice") == error_of(game.play, Bank([0])).message
    await table.click("#all")
    assert table.text("#selection") == "Selected: 200, making 350"
    await table.click("#bank")
    assert table.game.totals == {"Ann": 350}


@pytest.mark.slow
@at_the_table
async def test_hot_dice(table):
    game = Game(Farkle(), ["Ann"], seed=1)
    game.play(Roll(), faces="123456")
    await table.resume(game)
    await table.press("a")
    assert "Hot dice!" in table.text("#selection")
    await table.press("space")
    assert "Ann has hot dice!" in table.text("#notice")


@pytest.mark.slow
@at_the_table
async def test_a_farkle_and_the_danger_of_a_third(table):
    game = Game(Farkle(), ["Ann"])
    bust(game)
    bust(game)
    await table.resume(game)
    assert table.text("#notice") == "Ann farkles."
    assert table.text("DiceRow").count("●") == 2 + 2 + 3 + 3 + 4 + 6
    assert table.text("#warnings") == "One more farkle costs 1,000!"


@pytest.mark.slow
@at_the_table
async def test_the_final_round_and_a_hint_that_plays_to_win(table):
    game = Game(Farkle(target=3000), ["Ann", "Bob"], seed=1)
    bank(game, "111111", "111111")
    await table.resume(game)
    assert "final round!" in table.text("#notice")
    assert table.text("#warnings") == "Final round! To beat: 4,000"
    table.game.play(Roll(), faces="111234")
    await table.press("h")
    await table.until(lambda: "Hint: keep" in table.text("#notice"))
