"""With secrets, the log tells what its reader could work out, and no more."""

import attrs
import pytest

from dicekit import Game, Move, Pile, Roll, RuleSet, Said, State, per_player
from dicekit.table import Sitting
from dicekit.testing import check_rules


@attrs.frozen
class Plan(Move):
    number: int


@attrs.frozen
class Claim(Move):
    number: int


@attrs.frozen
class Raiding(State):
    cups: tuple[int, ...] = per_player(0)
    plans: tuple[int, ...] = per_player(0)
    claim: int = 0


class Raid(RuleSet[Raiding]):
    """Roll in secret, make a secret plan, of which only a 6 has two, and claim a number aloud."""

    name = "raid"

    def start(self, players):
        return Raiding.new(self, players)

    def moves(self, state):
        if state.plans[state.seat]:
            return [Claim(1), Claim(2)]
        die = state.cups[state.seat]
        return [Plan(1), Plan(2)][: 1 + (die == 6)] if die else [Roll()]

    def throws(self, state, move):
        return range(move == Roll())

    def apply(self, state, move, thrown):
        if isinstance(move, Claim):
            return state.replace(claim=move.number).finish(), []
        own = {"cups": thrown[0]} if thrown else {"plans": move.number}
        return state.replace_own(**own), []

    def seen_by(self, state, player):
        def blanked(values):
            seats = zip(state.players, values, strict=True)
            return tuple(each if name == player else each and -1 for name, each in seats)

        return state.replace(cups=blanked(state.cups), plans=blanked(state.plans))


@pytest.mark.parametrize(("face", "plan"), [("3", 1), ("6", 1), ("6", 2)])
def test_a_secret_move_is_hidden_even_if_forced_and_a_public_one_is_told(face, plan):
    game = Game(Raid(), ["Ann", "Bob"])
    game.play("roll", face), game.play(Plan(plan)), game.play(Claim(2))
    told = ["Ann rolls.", "Ann moves.", "Ann claims 2."]
    assert Sitting(game).log("Bob")[:3] == Sitting(game).log()[:3] == told
    assert Sitting(game).log("Ann")[1] == f"Ann plans {plan}."


Lay = attrs.make_class("Lay", ["card"], (Move,), frozen=True)
Fold, Call = (attrs.make_class(name, [], (Move,), frozen=True) for name in ("Fold", "Call"))


@attrs.frozen
class Holding(State):
    hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    laid: Pile = Pile()
    stake: int = 1


class Showdown(RuleSet[Holding]):
    """Lay a card face up, fold, or call for the highest cards to be compared."""

    name = "showdown"

    def start(self, players):
        return Holding.new(self, players, hand=(Pile([71, 72]), Pile([84, 85])))

    def moves(self, state):
        hand = state.hand[state.seat]
        return [Fold(), Call(), *(Lay(card) for card in hand if card and len(hand) > 1)]

    def throws(self, state, move):
        return ()

    def apply(self, state, move, thrown):
        if isinstance(move, Lay):
            state = state.replace_own(hand=state.hand[state.seat].remove(move.card))
            return state.replace(laid=state.laid.add(move.card)).pass_turn(), []
        if move == Fold():
            return state.finish(state.players[1:]), []
        best = dict(zip(state.players, map(max, state.hand), strict=True))
        shown = [Said(f"{name} shows {card}.") for name, card in best.items()]
        return state.replace(stake=2).finish([max(best, key=best.get)]), shown


@pytest.mark.parametrize(
    ("move", "line"), [("fold", "Ann folds."), ("call", "Ann calls."), ("lay 72", "Ann lays 72.")]
)
def test_a_card_played_face_up_and_the_last_move_are_told_to_everyone(move, line):
    game = Game(Showdown(), ["Ann", "Bob"])
    game.play(move)
    assert {Sitting(game).log(reader)[0] for reader in ("Ann", "Bob", None)} == {line}


def test_the_check_finds_a_log_that_tells_more_than_the_view(monkeypatch):
    check_rules(Raid(), games=3)
    monkeypatch.setattr("dicekit.testing.leaks.sentences", lambda step, _: [str(step.thrown)])
    with pytest.raises(AssertionError, match="'log' differs"):
        check_rules(Raid())


def test_the_check_finds_a_board_that_shows_more_than_the_view():
    class Careless(Raid):
        name = "careless"

        def seen_by(self, state, player):
            return state

        def view(self, state):
            return {}

    with pytest.raises(AssertionError, match="'board' differs"):
        check_rules(Careless())
