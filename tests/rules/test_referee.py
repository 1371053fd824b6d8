import pytest

from dicekit import Farkle, FiveDice, Game, IllegalMove, Roll
from dicekit.core.definition.overriding import overrides_play
from pig import Pig
from tests.helpers import Mini, refusal


def explaining(self, state, move):
    super(type(self), self).check(state, move)


@pytest.mark.parametrize("base", [Pig, FiveDice, Farkle])
@pytest.mark.parametrize("more", [{}, {"check": explaining}])
def test_a_users_moves_is_called_once_for_a_move_played(base, more):
    asked = []

    def moves(self, state):
        asked.append(state)
        return base.moves(self, state)

    game = Game(type("Counting", (base,), {"name": "counting", "moves": moves, **more})(), seed=1)
    for _ in range(6):
        game.play(game.parse_move(str(base.moves(game.rules, game.state)[0])))
    assert asked == [step.before for step in game.history]


def test_a_check_is_obeyed_whatever_module_it_claims():
    def check(self, state, move):
        raise IllegalMove("closed today.", "closed")

    def moves(self, state):
        return []

    moves.__module__ = "dicekit.plugin"
    for methods, code in ({"check": check}, "closed"), ({"moves": moves}, "wrong_move"):
        assert refusal(Game(type("Odd", (Mini,), {"name": "odd", **methods})()), Roll()) == code


def test_which_methods_of_play_are_overridden():
    class Mild(Farkle):
        name = "mild"

        def penalty(self, state):
            return 0

    assert overrides_play(Mini()) == overrides_play(Farkle()) == []
    assert overrides_play(Mild()) == ["penalty"]
    assert overrides_play(Pig()) == ["start", "moves", "throws", "apply"]
