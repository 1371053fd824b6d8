"""The log of rules that have no events."""

import attrs
import pytest

from dicekit import Game, Move, Pile, Roll, RuleSet, Said, State, per_player, per_turn
from dicekit.table import Sitting
from tests.own_games import variant

Go, Buy = (attrs.make_class(name, ["what"], (Move,), frozen=True) for name in ("Go", "Buy"))
Hop, Fold, Call = (attrs.make_class(x, [], (Move,), frozen=True) for x in ("Hop", "Fold", "Call"))


@attrs.frozen
class Fair(State):
    men: tuple = ()
    bets: tuple = per_player((0, 5, 0))
    gold: tuple = per_player(4)
    stall: Pile = Pile(["hat", "pie"])
    crown: str | None = None
    pot: int = per_turn(0)


class Silent(RuleSet):
    name = "silent"

    def start(self, players):
        return Fair.new(self, players, men=((-1, 3),) * len(players), pot=9)

    def moves(self, state):
        return []

    def throws(self, state, move):
        return range(isinstance(move, Roll))

    def apply(self, state, move, thrown):
        return state, []


def log_of(move, change, events=()):
    apply = lambda self, state, move, thrown: (change(state), events)  # noqa: E731
    game = Game(variant(Silent, moves=lambda *_: [move], apply=apply)(), ["Ann", "Bob", "Cy"])
    game.play(move, "1" if isinstance(move, Roll) else None)
    return Sitting(game).log()


CASES = {
    "Ann moves: men from -1 to 0.": (Go(-1), lambda s: s.replace_own(men=(0, 3))),
    "Ann moves: men from 3 to 8. Bob: men from 3 to -1.": (
        Go(3),
        lambda s: s.replace(men=((-1, 8), (-1, -1), (-1, 3))).pass_turn(),
    ),
    "Ann buys hat: gold from 4 to 1.": (
        Buy("hat"),
        lambda s: s.replace_own(gold=1).replace(stall=Pile(["pie"])),
    ),
    "Ann folds. Stall gets cake and crown from none to Cy.": (
        Fold(),
        lambda s: s.replace(stall=s.stall.add("cake"), crown="Cy"),
    ),
    "Ann calls: bets #3 from 0 to 2.": (Call(), lambda s: s.replace_own(bets=(0, 5, 2))),
    'Ann chooses "hop". Ann loses 1 point.': (Hop(), lambda s: s.with_card(s.card.add("x", -1))),
    "Ann rolls 1. Ann's turn ends: pot from 9 to 0.": (Roll(), State.pass_turn),
    "Ann calls. The turn goes to Cy.": (Call(), lambda s: s.pass_turn(to="Cy")),
    "Ann calls. Ann has another turn.": (Call(), lambda s: s.pass_turn(to="Ann")),
    "Ann calls. Bob is out.": (Call(), lambda s: s.eliminate("Bob").pass_turn()),
}


@pytest.mark.parametrize("line", CASES)
def test_a_move_is_told_by_what_it_changed(line):
    assert log_of(*CASES[line]) == [line]


def test_an_event_takes_the_place_of_the_changes_and_of_the_move_if_it_names_the_player():
    def pay(state):
        return state.replace_own(gold=0)

    assert log_of(Call(), pay, [Said("Ann pays up.")]) == ["Ann pays up."]
    assert log_of(Call(), pay, [Said("It rains.")]) == ["Ann calls.", "It rains."]


def test_a_move_that_changes_everything_takes_two_lines_at_most():
    def upset(state):
        everyone = {"men": ((7, 8),) * 3, "bets": ((1, 2, 1),) * 3, "gold": (0,) * 3}
        return state.replace(**everyone, stall=Pile(range(50)), crown="x" * 500)

    [line] = log_of(Call(), upset)
    assert line.startswith("Ann calls: men from -1 and 3 to 7 and 8") and len(line) <= 200
