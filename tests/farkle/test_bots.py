import pytest

from dicekit import Bank, Farkle, Game, Roll, bots
from dicekit.simulation import play_game
from dicekit.solver import solve_duel
from tests.helpers import bank, bust

RULES = Farkle(target=2000)
LADDER = bots.ladder(RULES)
every_bot = pytest.mark.parametrize("bot", LADDER, ids=lambda bot: bot.name)


@pytest.mark.parametrize(
    ("dice", "who_banks"),
    [
        ("152336", ["Pat Garrett"]),
        ("444233", ["Pat Garrett", "Calamity Jane", "Doc Holliday"]),
        ("222134", ["Pat Garrett", "Doc Holliday"]),
        ("115234", ["Pat Garrett"]),
        ("123456", ["Billy the Kid", "Pat Garrett"]),
        ("111234", ["Billy the Kid", "Pat Garrett", "Calamity Jane", "Doc Holliday"]),
    ],
)
def test_each_takes_all_and_banks_in_their_style(dice, who_banks):
    game = Game(Farkle(), 2)
    game.play(Roll(), faces=dice)
    for bot in LADDER[:4]:
        kind = Bank if bot.name in who_banks else Roll
        assert bot.choose(game.state) == kind(Farkle().scorable(dice))


@every_bot
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("hot_dice", [0, 30])
def test_nobody_banks_a_loss_on_the_last_turn(bot, players, hot_dice):
    game = Game(RULES, players)
    game.play(Roll(), faces="111111")
    for _ in range(hot_dice):  # a lead so large that no move has any chance
        game.play(Roll(range(6)), faces="111111")
    game.play(Bank(range(6)))
    game.play(Roll(), faces="111123")
    assert isinstance(bot.choose(game.state), Roll)


@every_bot
def test_everybody_takes_a_sure_win(bot):
    game = Game(Farkle(target=100, final_round=False), 2)
    game.play(Roll(), faces="122346")
    assert bot.choose(game.state) == Bank([0])


def test_the_lead_of_someone_who_has_left_does_not_count():
    game = Game(RULES, 3)
    bank(game, "111111", "111111")
    game.leave("Player 1")
    bust(game)
    game.play(Roll(), faces="122346")
    assert LADDER[-1].choose(game.state) == Bank([0])


@pytest.mark.slow
@pytest.mark.parametrize("penalty", [0, 1000])
def test_the_top_bot_follows_the_duel_without_the_penalty(penalty):
    plain = Farkle(target=2000, triple_farkle=0)
    duel, checked = solve_duel(plain), 0
    for seed in range(10):
        twin = Game(plain, 2)
        for step in play_game(
            Farkle(target=2000, triple_farkle=penalty), LADDER[-1:] * 2, seed
        ).history:
            if twin.totals != step.before.totals or step.before.rules.penalty(step.before):
                break
            chances = {each.move: each.expected for each in duel.advise(twin.state)}
            assert chances[step.move] == pytest.approx(max(chances.values()), abs=1e-12)
            twin.play(step.move, step.thrown)
            checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    "rules",
    [Farkle(target=10**9), Farkle(min_bank=10**5), Farkle(straight=10**9)],
    ids=str,
)
def test_the_top_bot_plays_on_where_a_solver_refuses(rules):
    game = Game(rules, 2, seed=1)
    for _ in range(20):
        game.play(LADDER[-1].choose(game.state))
    assert game.state.turn > 0
