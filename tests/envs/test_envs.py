import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from dicekit import Bank, Farkle, FiveDice, Game, GDice, Roll, Score, bots
from dicekit.envs import SoloEnv, TableEnv, regret
from dicekit.simulation import simulate
from dicekit.solver import solve
from tests.helpers import Mini, error_of
from tests.own_games import Race, TopDown, Twelve

every_game = pytest.mark.parametrize(
    "rules", [FiveDice(), GDice(), Farkle(target=2000), Mini()], ids=str
)


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker(rules):
    check_env(gymnasium.make("dicekit/FiveDice-v0", rules=rules).unwrapped)


@pytest.mark.parametrize("kind", [FiveDice, GDice, Farkle])
def test_the_registered_games(kind):
    env = gymnasium.make(f"dicekit/{kind.__name__}-v0", render_mode="ansi")
    env.reset(seed=7)
    assert env.unwrapped.game.rules == kind()
    (game := Game(kind(), seed=7)).play(Roll())
    assert env.render() == str(game) and str(game.dice) in env.render()


@every_game
# It says this of every game with a mask in its observation, unless the game is its own.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_checkers(rules):
    api_test(TableEnv(rules, 3), num_cycles=200)
    seed_test(lambda: TableEnv(rules))
    render_test(lambda render_mode=None: TableEnv(rules, render_mode=render_mode))


@every_game
def test_the_mask_is_the_legal_moves_and_the_rewards_are_the_total(rules):
    env, gained, over = SoloEnv(rules), 0, False
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    while not over:
        mask = observation["action_mask"]
        assert observation in env.observation_space
        assert {env.moves[action] for action in np.flatnonzero(mask)} == set(env.game.moves())
        assert mask.tolist() == info["action_mask"].tolist() == env.action_masks().tolist()
        observation, reward, over, cut_off, info = env.step(env.action_space.sample(mask))
        gained += reward
        assert not cut_off
    assert gained == env.game.totals["Player 1"]
    assert error_of(env.step, 0).code == "game_over"


def test_the_observation_is_laid_out_as_documented():
    env = TableEnv(Mini(), 2)
    env.reset(seed=1)
    total = env.game.dice.total
    env.step(env.moves.index(Score("chance")))
    dice = np.eye(8)[np.array(env.game.dice) - 1].ravel().tolist()
    turn, written, empty = [0.5, 1], [0, 1, 0, 1, 0, 0], [0] * 6
    first, second = (env.observe(agent) for agent in env.agents)
    assert first["observation"] == pytest.approx(
        [*dice, 0, 1, *turn, *written, *empty, total / 100, 0]
    )
    assert second["observation"] == pytest.approx(
        [*dice, 1, 0, *turn, *empty, *written, 0, total / 100]
    )
    assert not first["action_mask"].any()


@every_game
def test_the_winners_share_the_reward(rules):
    env, rewards, bot = TableEnv(rules, 3), {}, bots.ladder(rules)[1]
    env.reset(seed=2)
    for agent in env.agent_iter():
        _, rewards[agent], over, _, _ = env.last()
        env.step(None if over else env.moves.index(bot.choose(env.game.state)))
    winners = [f"player_{env.game.players.index(name)}" for name in env.game.winners]
    assert rewards == {agent: (agent in winners) / len(winners) for agent in env.possible_agents}


def test_a_masked_action_changes_nothing_and_cannot_go_on_for_ever():
    env = SoloEnv(Farkle())
    env.reset(seed=7)
    before = env.game.state
    steps = [env.step(0) for _ in range(100)]
    assert steps[0][1:4] == (0, False, False) and steps[0][4]["refused"] == "nothing_held"
    assert (steps[-1][3], env.game.state) == (True, before)
    for action in -1, len(env.moves), 1.5, None:
        assert error_of(env.step, action).code == "bad_move"


def test_max_turns_truncates():
    env, cut_off = SoloEnv(Farkle(break_in=10**9), max_turns=3), False
    observation, _ = env.reset(seed=1)
    while not cut_off:
        observation, _, _, cut_off, _ = env.step(observation["action_mask"].argmax())
    assert len(env.game.state.card.entries) == 3


def test_later_episodes_differ_but_follow_the_seed_and_a_copy_goes_on_alike():
    def dice(env):
        env.reset()
        return env.game.dice

    env = SoloEnv(FiveDice())
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    series = [dice(env) for _ in range(5)]
    assert series == [dice(twin) for _ in range(5)]
    assert len(set(series)) == 5


def as_policy(rules, bot):
    """Turn a bot into a policy, by reading the position back out of the observation."""
    moves = SoloEnv(rules).moves

    def policy(observation):
        vector = observation["observation"]
        faces = vector[:32].reshape(4, 8).argmax(axis=1) + 1
        state = rules.step(rules.start(("Ann",)), Roll(), faces)[0]
        card = state.card
        if vector[35]:
            card = card.enter("eights", round(vector[39] * 16))
        if vector[36]:
            card = card.strike("chance")
        return moves.index(bot.choose(state.with_card(card).replace(throw=round(vector[33] * 2))))

    return policy


@pytest.mark.slow
def test_regret_is_the_gap_to_the_solver():
    rules = Mini()
    novice, *_, master = bots.ladder(rules)
    assert regret(rules, as_policy(rules, master), 50) == 0
    gap = solve(rules).expected - simulate(rules, [novice], 3000, seed=1).by_bot[0].mean
    assert regret(rules, as_policy(rules, novice), 500) == pytest.approx(gap, rel=0.1)


def test_regret_in_farkle_is_for_a_turn():
    never_banks = regret(Farkle(triple_farkle=0), lambda seen: seen["action_mask"].argmax(), 20)
    assert never_banks == pytest.approx(587.9, rel=0.2)


def test_slips():
    assert "action_mask" in error_of(regret, Mini(), lambda seen: 0).message
    assert error_of(regret, Mini(), bots.random_bot()).code == "bad_argument"
    assert error_of(SoloEnv, Mini(), render_mode="video").code == "bad_argument"
    assert error_of(TableEnv, GDice(), 5).code == "bad_players"


def test_what_training_libraries_ask_for():
    env = gymnasium.make("dicekit/Farkle-v0", render_mode="rgb_array")
    again = gymnasium.make(gymnasium.envs.registration.EnvSpec.from_json(env.spec.to_json()))
    frames = []
    for each, seed in (env, 1), (again, 1), (env, 2):
        each.reset(seed=seed)
        frames.append(each.render())
    assert (frames[0].dtype, frames[0].shape[2]) == (np.uint8, 3)
    assert (frames[0] == frames[1]).all() and (frames[0] != frames[2]).any()


def test_a_table_of_one_pays_the_total():
    (env := TableEnv(Mini(), 1)).reset(seed=1)
    while not env.game.over:
        env.step(env.last()[0]["action_mask"].argmax())
    assert env.rewards["player_0"] == env.game.state.card.total > 1


@pytest.mark.parametrize("players", [2, 3])
def test_an_agent_that_stalls_forfeits(players):
    env, rewards = TableEnv(Mini(), players), {}
    env.reset(seed=1)
    for agent in env.agent_iter(1000):
        observation, rewards[agent], over, cut_off, _ = env.last()
        mask = observation["action_mask"]
        assert not cut_off
        env.step(None if over else mask.argmin() if agent == "player_1" else mask.argmax())
    assert env.game.state.left == ("Player 2",)
    assert (rewards["player_1"], sum(rewards.values())) == (0, 1)


OWN = {
    "moves": [Roll(), Bank()],
    "observe": lambda state, seat: [state.points, state.cards[seat].total],
}


@pytest.mark.filterwarnings("ignore")
def test_any_game_passes_the_checkers():
    check_env(SoloEnv(Twelve(), **OWN), skip_render_check=True)
    check_env(SoloEnv(TopDown()), skip_render_check=True)
    api_test(TableEnv(Race(), **OWN), num_cycles=100)


def test_every_step_of_ones_own_game_is_a_choice():
    env, gained, over = SoloEnv(Race(), **OWN), 0, False
    observation, _ = env.reset(seed=1)
    while not over:
        assert observation["action_mask"].tolist() == [1, 1]
        assert observation["observation"].tolist() == [env.game.state.points, gained]
        observation, reward, over, _, _ = env.step(1)
        gained += reward
    assert gained == env.game.state.card.total >= 20
    assert regret(Twelve(), lambda _: 1, 1, **OWN) == pytest.approx(9.158308)


@pytest.mark.parametrize(
    "wrong",
    [
        {"moves": [Roll()]},
        {"moves": ["roll"]},
        {"observe": lambda *_: "a"},
        {"observe": lambda s, _: [0] * (1 + s.points)},
    ],
)
def test_wrong_moves_or_observations(wrong):
    assert (
        error_of(lambda: SoloEnv(Race(), **{**OWN, **wrong}).reset(seed=1)).code == "bad_argument"
    )


def test_a_forced_keep_in_farkle_is_no_step():
    env = SoloEnv(Farkle(min_bank=1000))
    for seed in range(30):
        observation, _ = env.reset(seed=seed)
        assert observation["action_mask"].sum() > 1
