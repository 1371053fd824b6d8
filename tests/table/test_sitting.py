"""People and bots at one game."""

import threading

import attrs
import pytest

from dicekit import Farkle, FiveDice, Game, Move, Roll, State, per_player
from dicekit.table import Lineup, Sitting, hints, how_to_play, lineup
from liars_dice import OPPONENTS, LiarsDice
from tests.helpers import error_of
from tests.own_games import NineTiles, Race, Twelve, variant

Pick = attrs.make_class("Pick", ["number"], (Move,), frozen=True)


@attrs.frozen
class Picks(State):
    picked: tuple = per_player(None)


class Ballot(Twelve):
    """All pick a number at once."""

    name = "ballot"

    def start(self, players):
        return Picks.new(self, players).ask()

    def moves(self, state):
        return [Pick(1), Pick(2)]

    def apply(self, state, move, thrown):
        state = state.replace_own(picked=move.number).answered()
        return state if state.waiting else state.finish(), []

    def seen_by(self, state, player):
        seats = zip(state.players, state.picked, strict=True)
        return state.replace(
            picked=tuple(own if name == player else own and 0 for name, own in seats)
        )


def test_a_move_with_no_event_is_told_unless_that_would_leak():
    sitting = Sitting(Game(NineTiles(), ["Ann"]))
    sitting.game.play("roll", "12"), sitting.play("close 3")
    assert sitting.log() == ["Ann rolls 1 2.", "Ann closes 3."]
    secret = Sitting(Game(Ballot(), ["Ann", "Bob"]))
    secret.play("pick 2", "Ann")
    assert [secret.log(name) for name in ("Ann", "Bob", None)] == [
        ["Ann picks 2."],
        ["Ann moves."],
        ["Ann moves."],
    ]
    public = Sitting(Game(variant(Ballot, seen_by=lambda self, state, player: state)(), 2))
    public.play("pick 2", "Player 1")
    assert public.log() == ["Player 1 picks 2."]


def test_what_was_kept_is_told():
    sitting = Sitting(Game(Farkle(), ["Ann"]))
    sitting.game.play("roll", "152346"), sitting.game.play("keep 1 5", "2346")
    assert sitting.log(start=1) == [
        "Ann keeps 1 5.",
        "Ann rolls 2 3 4 6.",
        "Ann farkles and loses 150.",
    ]


def test_people_with_secrets_pass_the_screen_round():
    sitting = Sitting(Game(Ballot(), ["Ann", "Bob", "Random"]))
    assert sitting.play_bot() and not sitting.play_bot()
    for name in "Ann", "Bob":
        assert (sitting.handover, sitting.viewer, sitting.board().moves) == (name, None, ())
        assert (
            error_of(sitting.play, "pick 1").code == error_of(sitting.hint).code == "not_your_turn"
        )
        sitting.arrive()
        assert (sitting.handover, sitting.viewer) == (None, name)
        sitting.play("pick 1")
    assert sitting.game.over and sitting.handover is None


def test_undo_passes_over_bots_saves_and_changes_nothing_when_refused():
    saves = []
    sitting = Sitting(
        Game(FiveDice(), ["Ann", "novice 2"]), save=lambda game: saves.append(game.revision)
    )
    sitting.play("roll"), sitting.play("chance")
    while sitting.play_bot():
        pass
    sitting.undo()
    assert len(sitting.game.history) == 1 and saves[-1] == sitting.game.revision
    assert error_of(sitting.undo).code == "undo_reveals_dice" and len(sitting.game.history) == 1


@pytest.mark.parametrize(("bid", "reply"), [("bid 10 6", "Liar"), ("bid 1 2", "Counter bids")])
def test_a_bots_reply_cannot_be_undone_to_read_its_dice(bid, reply):
    sitting = Sitting(Game(LiarsDice(), ["Ann", "Counter"], 1), Lineup(LiarsDice(), OPPONENTS))
    sitting.play("roll"), sitting.play_bot(), sitting.play(bid), sitting.undo()
    sitting.play(bid), sitting.play_bot()
    assert reply in " ".join(sitting.log()) and error_of(sitting.undo).code == "undo_reveals_dice"


@pytest.mark.parametrize("rules", [Race(target=10), FiveDice()], ids=str)
def test_a_hint_does_not_wait_for_a_solve(rules, monkeypatch):
    solved = threading.Event()

    def best_hint(state, *_):
        assert solved.wait(60)
        return hints.Hint(state.rules.moves(state)[0], "solved")

    monkeypatch.setattr(lineup, "best_hint", best_hint)
    sitting = Sitting(Game(rules, ["Ann", "Bob"], seed=7))
    sitting.lineup.warm_up(2)
    sitting.play("roll")
    quick = sitting.hint(seconds=0.01)
    assert "quick guess" in quick.text and quick.move in sitting.game.moves()
    solved.set()
    assert sitting.hint(seconds=60).text == "solved"


def test_a_hint_is_exact_where_the_game_is_small():
    sitting = Sitting(Game(Race(target=10), 2))
    sitting.game.play("roll", "4")
    assert sitting.hint(seconds=None).text.startswith("Best: roll (")


def test_the_chances_with_secrets_depend_only_on_what_the_reader_sees():
    rules, told = variant(LiarsDice, sides=2)(dice_each=1), set()
    for bobs in "1", "2":
        sitting = Sitting(Game(rules, ["Ann", "Bob"]))
        sitting.game.play("roll", "2"), sitting.game.play("roll", bobs)
        assert sitting.coach("Bob") == sitting.coach() == ""
        told.add(sitting.coach("Ann"))
    assert len(told) == 1 and told.pop().startswith("To win: Ann ")


def test_slow_chances_reach_each_of_several_tables(monkeypatch):
    may_answer, asked = threading.Semaphore(0), []

    def chances_told(_, state):
        asked.append(state)
        return may_answer.acquire(timeout=60) and state.player

    monkeypatch.setattr(lineup, "chances_told", chances_told)
    shared = Lineup(Race(target=4))
    tables = [Sitting(Game(shared.rules, [name]), shared) for name in ("Ann", "Bob")]
    assert [each.coach(seconds=0.001) for each in tables] == ["", ""]
    may_answer.release(4)
    assert [each.coach(seconds=60) for each in tables * 2] == ["Ann", "Bob"] * 2
    assert len(asked) == 2


def test_farkles_points_are_told_as_those_of_a_turn():
    assert Sitting(Game(Farkle(), ["Ann"])).coach().endswith(" in this turn.")


def test_how_to_play_has_the_docstring_the_scoring_and_the_options_in_force():
    assert str(how_to_play(Ballot())) == "All pick a number at once."
    text = " ".join(str(how_to_play(Farkle.preset("boxed"))).split())
    assert "three alike 1 1 1 300" in text and "first bank must be at least 500" in text
    assert ">>>" not in text and "in a row" not in text
    assert "extra bonus is 7 " in str(how_to_play(FiveDice(extra_bonus=7)))


def test_a_hint_in_a_hopeless_last_turn_is_no_losing_bank():
    game = Game(Farkle(target=300, triple_farkle=0), ["Ann", "Bob"])
    for move in "roll", *["keep 1 1 1 1 1 1"] * 20:
        game.play(move, "111111")
    game.play("bank 1 1 1 1 1 1"), game.play("roll", "123446")
    assert isinstance(Sitting(game).hint(seconds=None).move, Roll)
