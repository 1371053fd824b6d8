"""The manual's algorithm gives the dice of answers too, by the numbers that its text names."""

import random
import re
from collections import Counter

import pytest

from dicekit import Die, Draw, Game, Roll, Rolled, RuleSet, State
from tests.helpers import ROOT

PAGE = (ROOT / "docs/reference/seeded-dice.md").read_text("utf-8")


class Asks(RuleSet[State]):
    """A high throw asks everyone, and each then throws until a die is even."""

    name = "asks"

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Roll()]

    def throws(self, state, move):
        return [0, 7]

    def apply(self, state, move, thrown):
        if state.waiting:
            return state if thrown[0] % 2 else state.answered(), []
        return state.pass_turn() if thrown[0] < 3 else state.ask(), []


@pytest.mark.parametrize("seed", "abc")
def test_the_page_gives_every_throw(seed):
    page = {}
    exec(re.search("```python\n(.*?)```", PAGE, re.DOTALL)[1], page)
    turn_of_answer = re.search(r"is `(state\.turn .*?)`", PAGE)[1]
    game, rng, answers = Game(Asks(), 3, seed), random.Random(seed), Counter()
    for _ in range(150):
        state, name = game.state, rng.choice(game.to_move)
        seat, asker = game.players.index(name), game.players.index(state.asker)
        turn, throw = state.turn, state.throw
        if state.waiting:
            turn = eval(turn_of_answer, {"state": state, "asker": asker})
            throw = answers[seat, turn]
            answers[seat, turn] += 1
        game.play(Roll(), player=name)
        faces = [page["face"](seed, seat, turn, throw, place) for place in (0, 7)]
        assert list(game.history[-1].thrown) == faces
    assert len(answers) > 6


LOADED = Die(weights=[20, 2, 0, 2, 2, 4])
CUP = [LOADED, Die(4), Die(4), Die(20)]


class OneThrow(RuleSet[State]):
    name = "one_throw"

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Roll()]

    def throws(self, state, move):
        return range(3)

    def dice_for(self, state, move):
        return [LOADED, Draw(CUP, 2)]

    def apply(self, state, move, thrown):
        return state.finish(), [Rolled(state.player, thrown)]


def test_the_page_gives_weighted_and_drawn_dice():
    page = {}
    exec("".join(re.findall("```python\n(.*?)```", PAGE, re.DOTALL)), page)
    for seed in map(str, range(100)):
        kinds = [LOADED, *page["drawn"](seed, 0, 0, 0, range(1, 3), CUP)]
        faces = [page["weighted_face"](seed, 0, 0, 0, *each) for each in enumerate(kinds)]
        dice = Game(OneThrow(), seed=seed).play(Roll())[0].dice
        assert (list(dice.kinds), list(dice)) == (kinds, faces)
