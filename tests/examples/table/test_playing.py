import threading

import pytest

from crossings import Cross, Crossings
from dicekit import Bank, Farkle, FiveDice, Game, GDice, Piggyback, Roll, Score, Strike
from dicekit.board import Grid, Note
from special_dice import KINDS
from table.drawing import sheet_lines
from tests.examples.table.sitting import at_the_table
from tests.helpers import bust, error_of

pytestmark = pytest.mark.slow


def rolled(rules, faces, players=("Ann",)):
    game = Game(rules, players, seed=1)
    game.play(Roll(), faces=faces)
    return game


@at_the_table
async def test_holding_rolling_and_scoring(table):
    await table.resume(rolled(FiveDice(), "52416"))
    assert table.text("#felt").count("●") == 18
    await table.press("1")
    await table.click("@die 2")
    await table.press("space")
    assert table.saved().history[-1].move == Roll([0, 2])
    await table.press("2", "4", "5", "space")
    assert table.text("#notice") == error_of(table.game.play, Roll(range(5))).message
    await table.press("r", "enter")
    assert "Select a move first" in table.text("#notice")
    await table.click("chance")
    assert table.game.revision == 2
    await table.click("chance")
    assert table.saved().history[-1].move == Score("chance")
    await table.pilot.double_click(offset=table.spot("play roll"))
    assert table.game.revision == 4


@at_the_table
async def test_four_cards_with_grades_doubling_and_striking_out(table):
    await table.resume(rolled(GDice(), "44412", ["Ann", "Bob", "Cy", "Di"]))
    assert table.row("Bob").split()[:4] == ["Ann", "Bob", "Cy", "Di"]
    assert table.row("triangle").split()[:6] == ["triangle", "12", "×", "2", "=", "24"]
    await table.press("down", "x")
    assert table.game.history[-1].move == Strike("ones")


@at_the_table
async def test_a_bots_move_is_shown_first_and_undo_takes_it_back(table, pauses):
    await table.resume(rolled(FiveDice(), "44412", ["Ann", "Collector"]))
    before = table.game.state
    await table.press("down", "enter", "space")
    assert table.text("#notice") == "wait for Collector."
    pauses.release(), pauses.release()
    await table.until(lambda: table.text("#notice").startswith("Collector: "))
    assert table.game.revision == 3
    await table.press("u")
    assert table.game.state == table.saved().state == before


@at_the_table
async def test_a_hint_does_not_wait_for_the_solver(table, monkeypatch):
    solved = threading.Event()
    monkeypatch.setattr("dicekit.table.lineup.best_hint", lambda *_: solved.wait())
    await table.resume(rolled(FiveDice(), "66666"))
    await table.press("h")
    await table.until(lambda: "A quick guess" in table.text("#notice"))
    solved.set()
    await table.press("enter")
    assert table.game.history[-1].move == Score("five_of_a_kind")


@at_the_table
async def test_a_name_stays_text(table):
    name = "[b]$[/]李"
    table.app.start.seats[0].typed.value = name
    await table.press("enter", "space")
    assert table.text().count(name) == 3  # on the card, as the mover and in the log


def test_a_board_cannot_steer_the_terminal():
    lines = sheet_lines([Note("\x1b[2J"), Grid("\x1b[H", [["[b]\x1b"]])], 40)
    assert "\x1b" not in "".join(line.plain for line in lines)


@at_the_table
async def test_farkles_pointers_selection_and_warning(table):
    game = Game(Farkle(dice=[KINDS["devil"]], piggyback=True), ["Ann", "Bob"], seed=1)
    for _ in range(4):
        bust(game)
    game.play(Roll(), faces="252326")
    await table.resume(game)
    assert table.text("#felt").count("▼") == 4
    assert "devil" in table.text("#felt") and "one more farkle costs" in table.text("#felt")
    await table.press("1", "enter")
    assert "Selected: no score" in table.text("#felt")
    assert table.text("#notice") == error_of(game.play, Bank([0])).message
    await table.click("@all")
    assert "Selected: 250" in table.text("#felt")
    await table.click(" Bank ")
    await table.press("p")
    assert table.game.totals["Ann"] == 250 and table.game.history[-1].move == Piggyback()


@pytest.mark.parametrize("example", ["crossings.py"])
@at_the_table
async def test_a_game_of_ones_own_has_its_board_rules_and_save(table, example):
    table.app.start.seats[1].who.value = "Random"
    await table.press("enter", "space")
    game = table.game
    await table.until(lambda: game.to_move == ("Player 1",))
    cross = next(move for move in game.moves() if isinstance(move, Cross))
    for _ in range(2):
        await table.click(f"@select {cross}")
    assert Game.load(table.app.game_path, type(game.rules)).history[-1].move == cross
    assert table.app.game_path.name == "game-crossings.json" and "✗" in table.text("#sheet")
    await table.press("question_mark")
    assert Crossings.__doc__[:40] in table.text()
    await table.press("escape", "m", "enter")
    assert table.game.revision == game.revision


@pytest.mark.parametrize("example", ["threes.py"])
@at_the_table
async def test_either_of_two_dice_that_are_alike_can_be_kept(table, example):
    await table.resume(rolled(table.app.start.rules, "55123"))
    await table.press("2", "space")
    assert table.game.state.kept_points == 5


@pytest.mark.parametrize("example", ["liars_dice.py"])
@at_the_table
async def test_the_screen_is_passed_round_to_the_end(table, example, monkeypatch):
    kind = type(table.app.start.rules)
    monkeypatch.setattr(kind, "faces", lambda *_: (2,))  # few bids, so the coach is quick
    game = Game(kind(dice_each=1), ["Ann", "Bob"])
    game.play("roll", "3"), game.play("roll", "5")
    await table.resume(game)
    assert "Ann ? Bob ?" in table.text("#felt") and "rolls" not in table.text()
    await table.press("h", "space", "enter")
    assert "Ann 3 Bob ?" in table.text("#felt")
    await table.press("up", "enter")
    assert "Pass the screen to Bob" in table.text() and "rolls" not in table.text()
    await table.click("I am Bob")
    assert "Bob 5 Ann ?" in table.text("#felt") and "Ann rolls" not in table.text()
    await table.press("c")
    assert "waits for the end" in table.text("#notice")
    await table.click(" Liar ")
    assert "Ann 3 Bob 5" in table.text("#felt") and "Bob wins" in table.text("#turn")
    await table.press("c")
    await table.until(lambda: "Par is the chance" in table.text("#report"))


@at_the_table
async def test_the_report_comes_even_if_the_game_ends_behind_an_earlier_one(table, pauses):
    await table.resume(Game(Farkle(target=300), ["Billy the Kid"], seed=1))
    game = table.game
    await table.press("c")
    for _ in range(200):
        pauses.release()
    await table.until(lambda: game.over)
    await table.press("escape")
    await table.until(lambda: "Par is" in table.text() and "wins" in table.text("#heading"))


@pytest.mark.parametrize("example", ["backgammon.py", "wands.py"])
@at_the_table
async def test_the_arrow_keys_reach_the_moves_on_maps_and_cards(table, example):
    game = Game(table.app.start.rules, ["Ann", "Bob"], seed=1)
    while not (on_parts := moves_on_parts(game.board(game.player))):
        game.play(game.moves()[-1])
    await table.resume(game)
    if table.app.screen.sitting.handover:
        await table.press("enter")
    for _ in game.moves():
        if table.app.screen.chosen not in on_parts:
            await table.press("down")
    await table.press("enter")
    assert table.game.history[len(game.history)].move in on_parts


def moves_on_parts(board):
    return set(board.moves).difference(*(group.moves for group in board.choices))


@at_the_table
async def test_a_headline_is_shown_and_the_bot_waits_three_times_as_long(table, pauses):
    game = Game(Farkle(), ["Ann", "Random"], seed=1)
    game.play("roll", "223346")
    await table.resume(game)
    assert table.text("#notice") == "Farkle!"
    for _ in range(2):
        pauses.release()
        await table.press()
    assert table.game.revision == 1 and table.text("#notice") == "Farkle!"
    pauses.release()
    await table.until(lambda: table.game.revision == 2)


@pytest.mark.parametrize("example", ["wands.py"])
@at_the_table
async def test_with_secrets_a_bots_move_is_not_shown_before_it_is_played(table, example, pauses):
    await table.resume(rolled(table.app.start.rules, None, ["Random", "Ann"]))
    pauses.release()  # a move that is shown first takes two pauses
    await table.until(lambda: table.game.revision == 2)
