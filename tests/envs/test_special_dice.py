import numpy as np
import pytest
from pettingzoo.test import api_test

from dicekit import Bank, Category, Farkle, Roll
from dicekit.envs import SoloEnv, TableEnv
from tests.helpers import define
from tests.special_dice import DEVIL, ELM, PIE, Forage

BOXES = Category("a", sum), Category("b", sum, opens_after="a"), Category("c", max)
every_game = pytest.mark.parametrize(
    "rules",
    [
        Forage(),
        Farkle(
            target=1500,
            triple_farkle=0,
            dice=[DEVIL, PIE],
            dice_by_seat=[None, []],
            add_on=True,
            piggyback=True,
        ),
        Farkle(target=500, dice_count=3, triple_farkle=0),
        define(dice_count=2, die=ELM, carry_rolls=True, categories=BOXES),
    ],
    ids=["bag", "house rules", "three dice", "scorecard"],
)


def encoding(rules):
    if not isinstance(rules, Forage):
        return {}
    return {"moves": [Roll(), Bank()], "observe": lambda state, _: list(state.dice or [0] * 3)}


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_the_mask_is_the_legal_moves(rules, seed):
    env, over = SoloEnv(rules, **encoding(rules)), False
    observation, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    while not over:
        mask = observation["action_mask"]
        assert {env.moves[action] for action in np.flatnonzero(mask)} == set(env.game.moves())
        observation, _, over, _, _ = env.step(env.action_space.sample(mask))
        assert observation in env.observation_space


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_checker(rules):
    api_test(TableEnv(rules, 2, **encoding(rules)), num_cycles=100)
