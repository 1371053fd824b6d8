import asyncio
import threading

import pytest
from rich.color import Color

from dicekit import FiveDice, Game, GDice, Roll, Score, Strike
from dicekit.solver import solve
from table.background import in_background
from table.dice import GREY
from tests.examples.table.sitting import at_the_table
from tests.helpers import error_of, fill


@pytest.fixture
def pauses(monkeypatch):
    """Let each pause for the eye last until the test releases it, and not by the clock."""
    gate = asyncio.Semaphore(0)
    monkeypatch.setattr("table.play_screen.PlayScreen.pause", lambda self: gate.acquire())
    return gate


def rolled(rules, faces, players=("Ann",)):
    game = Game(rules, players, seed=1)
    game.play(Roll(), faces=faces)
    return game


@pytest.mark.slow
@at_the_table
async def test_a_whole_game_of_five_dice_by_keys(table):
    table.app.start.seats[1].who.value = "Novice"
    await table.press("enter")
    game = table.game
    for _ in range(13):
        await table.until(lambda: game.player == "Player 1")
        await table.press("space", "1", "space", "down", "enter")
    await table.until(lambda: "costliest" in table.text())
    assert str(game.events[-1]) in table.text() and "Player 1, turn" in table.text()
    assert [entry.label for entry in game.cards["Player 1"].entries] == list(game.cards["Player 1"])
    assert table.saved().state == game.state
    await table.press("escape", "space")
    assert "the game is over" in table.text("#notice")


@pytest.mark.slow
@at_the_table
async def test_a_whole_game_of_gdice_by_mouse(table):
    await table.pick("#game", "GDice")
    await table.click("#play")
    game = table.game
    for box in game.state.card:
        await table.click("#roll")
        for _ in range(2):
            await table.pilot.click(offset=(2, 2 + list(game.state.card).index(box)))
    await table.until(lambda: "costliest" in table.text())
    assert game.over
    await table.click("Close")
    assert table.row("total").split()[1] == str(game.totals["Player 1"])


@pytest.mark.slow
@at_the_table
async def test_dice_have_pips_and_held_ones_move_down(table):
    await table.resume(rolled(FiveDice(), "52416"))
    assert [table.text(f"#die-{place}").count("●") for place in range(5)] == [5, 2, 4, 1, 6]
    top = table.find("▄")
    await table.press("1")
    await table.click("#die-2")
    assert table.find("▄") == (top[0] + 8, top[1])
    assert table.text().splitlines()[top[1] + 2][top[0]] == "▄"
    await table.press("space")
    assert table.saved().history[-1].move == Roll([0, 2])
    await table.press("down", "r", "space")
    assert table.saved().history[-1].move == Roll()
    await table.press("enter")
    assert "Select a box first" in table.text("#notice")


@pytest.mark.slow
@at_the_table
async def test_open_boxes_show_their_points_in_grey(table):
    game = Game(FiveDice(), ["Ann"])
    fill(game, "66612", "sixes")
    game.play(Roll(), faces="33366")
    await table.resume(game)

    def cell(label):
        strip = table.strips()[table.find(label)[1]].crop(16, 28)
        (segment,) = (each for each in strip if each.text.strip())
        return segment.text.strip(), segment.style.color.triplet == Color.parse(GREY).triplet

    assert (cell("full house"), cell("sixes")) == (("25", True), ("18", False))
    assert "18/63" in table.row("upper +35")
    await table.click("full house")
    assert table.game.revision == 3
    await table.click("full house")
    assert table.game.totals["Ann"] == 43


@pytest.mark.slow
@at_the_table
async def test_grades_doubling_and_striking_out(table):
    await table.resume(rolled(GDice(), "44412"))
    assert table.row("fours").split()[:3] == ["fours", "B", "12"]
    assert table.row("triangle").split()[:3] == ["triangle", "×2", "24"]
    await table.press("1", "2", "3", "space")
    assert "×2" not in table.text()
    await table.press("down", "x")
    assert table.game.history[-1].move == Strike("ones")
    assert "lost" in table.row("graduation")


@pytest.mark.slow
@at_the_table
async def test_a_refusal_is_in_the_librarys_words(table):
    await table.resume(rolled(FiveDice(), "52416"))
    await table.press(*"12345", "space")
    assert table.text("#notice") == error_of(table.game.play, Roll(range(5))).message
    await table.press("r", "space", "u")
    assert table.text("#notice") == error_of(table.game.undo).message


@pytest.mark.slow
@at_the_table
async def test_undo_takes_the_bots_reply_back_too(table):
    await table.resume(rolled(FiveDice(), "52416", ["Ann", "Collector"]))
    before = table.game.state
    await table.press("down", "enter")
    await table.until(lambda: table.game.state.turn == 1)
    await table.press("u")
    assert table.game.state == table.saved().state == before


@pytest.mark.slow
@at_the_table
async def test_a_bots_move_is_shown_before_it_is_played(table, pauses):
    await table.resume(rolled(FiveDice(), "44412", ["Collector", "Ann"]))
    await table.press("5", "space")
    assert table.text("#notice") == "it is Collector's turn."
    pauses.release()
    await table.until(lambda: "Collector: keep 4 4 4" in table.text("#notice"))
    assert (list(table.app.screen.held), table.game.revision) == ([0, 1, 2], 1)
    pauses.release()
    await table.until(lambda: table.game.revision == 2)
    assert table.game.history[1].move == Roll([0, 1, 2])


@pytest.mark.slow
@at_the_table
async def test_the_screen_answers_while_a_hint_is_solved(table, monkeypatch):
    go = threading.Event()
    slow = in_background(lambda: go.wait() and solve(FiveDice()))
    monkeypatch.setattr("table.play_screen.solution_of", lambda _rules: slow)
    await table.resume(rolled(FiveDice(), "66666"))
    await table.press("h")
    await table.until(lambda: "working out" in table.text("#notice"))
    await table.press("1")
    assert list(table.app.screen.held) == [0]
    go.set()
    await table.until(lambda: "Hint: score five of a kind" in table.text("#notice"))
    await table.press("enter")
    assert table.game.history[-1].move == Score("five_of_a_kind")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["[bold]Ann", "[/]", "$x\\", "李雷"])
@at_the_table
async def test_a_name_stays_text(table, name):
    table.app.start.seats[0].typed.value = name
    await table.press("enter", "space")
    assert table.text().count(name) == 3  # on the card, as the mover and in the log
    await table.press("down", "x", "c")
    await table.until(lambda: f"{name}, turn 1" in table.text())


@pytest.mark.slow
@at_the_table
async def test_a_double_click_rolls_once(table):
    await table.click("#play")
    await table.pilot.double_click("#roll")
    assert table.game.revision == 1


@pytest.mark.slow
@at_the_table
async def test_four_cards_fit(table):
    game = Game(FiveDice(), ["Alice", "Bob", "Carol", "David"])
    for _ in game.players:
        fill(game, "66661", "sixes")
    await table.resume(game)
    assert table.row("upper").split()[2:6] == ["24/63"] * 4
    assert table.row("David").split()[:4] == list(game.players)


@pytest.mark.slow
@at_the_table
async def test_the_report_comes_even_if_the_game_ends_behind_an_earlier_one(table, pauses):
    await table.resume(Game(FiveDice(), ["Novice"], seed=1))
    game = table.game
    await table.press("c")
    for _ in range(200):
        pauses.release()
    await table.until(lambda: game.over)
    await table.press("escape")
    await table.until(lambda: "Par is" in table.text() and "Novice wins" in table.text("#heading"))
