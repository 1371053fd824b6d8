import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicekit import Bank, Farkle, FiveDice, Game, GDice, Roll, Score, Strike, bots
from dicekit.review import review
from dicekit.simulation import play_game
from dicekit.solver import solve
from pig import Pig
from tests.helpers import Mini, advance, bank, bust, error_of, farkle_rules
from tests.small_games import Search, small_games


@pytest.mark.parametrize("rules", [FiveDice(), FiveDice(joker="forced"), GDice()], ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_the_mean_plus_luck_less_the_losses_is_the_total(rules, seed):
    game = play_game(rules, [bots.random_bot(), *bots.ladder(rules)[1::3]], seed)
    report, mean = review(game), solve(rules).expected
    for name, total in game.totals.items():
        losses = sum(decision.loss for decision in report if decision.player == name)
        account = report.accounts[name]
        assert mean + account.luck - losses == pytest.approx(total)
        assert (account.total, account.par, account.loss) == pytest.approx((total, mean, losses))
    assert report.accounts["Player 3"].loss == 0 < report.accounts["Player 1"].loss


@settings(max_examples=settings().max_examples // 3)
@given(small_games(), st.integers(0, 99))
def test_losses_and_luck_agree_with_a_search(rules, seed):
    game, search = advance(Game(rules, ["Ann"], seed), 99, seed), Search(rules)
    steps = [step for step in game.history if step.before.dice is not None]
    report = review(game)
    assert [decision.move for decision in report] == [step.move for step in steps]
    for decision, step in zip(report, steps, strict=True):
        best = search.position(step.before)
        assert search.move(step.before, decision.best) == pytest.approx(best)
        assert decision.loss == pytest.approx(best - search.move(step.before, step.move), abs=1e-8)
    luck = sum(
        search.position(rules.step(step.before, step.move, step.thrown)[0])
        - search.move(step.before, step.move)
        for step in game.history
    )
    assert report.accounts["Ann"].luck == pytest.approx(luck, abs=1e-8)


@settings(max_examples=settings().max_examples // 4)
@given(farkle_rules(break_in=0, target=1000), st.integers(0, 99))
def test_farkle_adds_up_too(rules, seed):
    game = play_game(rules, bots.ladder(rules)[:3], seed)
    for name, account in review(game).accounts.items():
        assert account.par + account.luck - account.loss == pytest.approx(account.total, abs=1e-6)
        card = game.cards[name]
        if card.entries and card.entries[-1].label == "bank":
            assert account.par == pytest.approx(len(card.entries) * solve(rules).expected)


def test_a_blunder_is_priced_in_a_saved_game_too():
    game = Game(FiveDice(), ["Ann", "Bob"])
    game.play(Roll(), faces="66666")
    game.play(Strike("five_of_a_kind"))
    game.leave("Ann")
    report = review(Game.from_json(game.to_json()))
    assert report.accounts["Bob"].par == solve(FiveDice()).expected
    (worst,) = report
    assert (worst.player, worst.best, worst.loss > 50) == ("Ann", Score("five_of_a_kind"), True)
    assert "Ann, turn 1, with 6 6 6 6 6: 'strike five of a kind' cost" in str(report)
    assert "best was 'score five of a kind'." in str(report)
    assert "Ann" in report.report("Bob") and "No mistakes." in report.report("Bob")


def test_an_equally_good_move_is_no_mistake():
    game = Game(Mini())
    game.play(Roll(), faces="8811")
    game.play(Roll([0, 1]), faces="88")
    game.play(Score("eights"))
    game.play(Roll(), faces="8888")
    game.play(Roll([1, 2, 3]), faces="8")
    assert [decision.loss for decision in review(game)] == [0, 0, pytest.approx(3.5)]

    game = Game(Farkle())
    game.play(Roll(), faces="552346")
    game.play(Roll([1]), faces="12346")
    assert [(d.move, d.best, d.loss) for d in review(game)] == [(Roll([1]), Roll([1]), 0)]


def test_playing_to_win_in_farkles_endgame_is_not_called_a_mistake():
    game = Game(Farkle(target=100), 2)
    bank(game, "122346", "1")
    game.play(Roll(), faces="152336")
    game.play(Bank([0, 1]))
    report = review(game)
    assert [decision.endgame for decision in report] == [True, True]
    assert (report[0].loss > 0, report.mistakes) == (True, ())
    assert "No mistakes." in str(report)


def test_games_with_nothing_to_say_and_slips():
    game = Game(Farkle())
    assert len(review(game)) == 0
    bust(game)
    assert review(game).accounts["Player 1"].luck < -500
    assert error_of(review, "game.json").code == "bad_argument"
    assert error_of(review, Game(Pig())).code == "unsupported"
