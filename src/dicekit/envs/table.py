"""Play for several, for PettingZoo."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from dicekit.core.goal import goal_of
from dicekit.core.moves import Move
from dicekit.core.state import eliminated_of
from dicekit.envs.encoding import Observation, Observe
from dicekit.envs.episodes import MAX_TURNS, RENDER_MODES, Episodes
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet

__all__ = ["TableEnv"]


class TableEnv(Episodes, AECEnv[str, Observation, Any]):
    """Agents `player_0`, `player_1` and so on, who move one at a time, also when all are asked.

    The rewards, at the end, are the rules' `payoffs`: by default, the winners share 1. An agent
    that is eliminated is terminated at once, unless teams or `payoffs` may still pay it.

    Actions, observations and the keywords are as for `SoloEnv`; each agent sees its own card
    first, and then the others in their order. An agent that plays 100 masked actions in a row
    forfeits: it leaves the game, and `info["forfeited"]` is set.

    >>> from dicekit import Farkle
    >>> env = TableEnv(Farkle(), players=3)
    >>> env.reset(seed=7)
    >>> env.agent_selection, env.num_agents
    ('player_0', 3)
    """

    metadata = {"name": "dicekit_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: RuleSet[Any] | str,
        players: int = 2,
        *,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        moves: Iterable[Move] | None = None,
        observe: Observe | None = None,
    ) -> None:
        super().__init__(rules, players, max_turns, render_mode, moves, observe)
        agents = self.possible_agents = [f"player_{seat}" for seat in range(len(self.game.players))]
        self.action_spaces = {agent: self._encoding.action_space() for agent in agents}
        self.observation_spaces = {agent: self._encoding.observation_space() for agent in agents}
        self._rng = np.random.default_rng()

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """Return an agent's actions."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """Return an agent's observations."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. With a `seed`, it has the dice of a `Game` with that seed."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._start(seed, self._rng)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {}
        self._catch_up({}, None)

    def step(self, action: Any) -> None:
        """Play the selected agent's action, which must be None once it is done."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._catch_up(self._act(action), self.agent_selection)

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees. Out of turn, its mask allows nothing."""
        return self._observe(self.possible_agents.index(agent))

    def close(self) -> None:
        """Do nothing: there is nothing to release."""

    def _catch_up(self, info: dict[str, Any], actor: str | None) -> None:
        game, agents = self.game, self.possible_agents
        self.agent_selection = agents[game.state.seat]
        payoffs = traits_of(game.rules).payoffs(game.state) if game.over else [0.0] * len(agents)
        self.rewards = {agent: payoffs[agents.index(agent)] for agent in self.agents}
        self._accumulate_rewards()
        goal = goal_of(game.rules)
        is_settled = not (goal.teams or goal.has_own_payoffs)  # else they may yet be paid
        out = {agents[game.players.index(name)] for name in eliminated_of(game.state) if is_settled}
        self.terminations = {agent: game.over or agent in out for agent in self.agents}
        self.truncations = dict.fromkeys(self.agents, self._is_cut_off())
        # Who forfeits is next selected at the end, so their info waits until then.
        kept = {agent: own for agent, own in self.infos.items() if "forfeited" in own}
        self.infos = {a: info if a == actor else kept.get(a, {}) for a in self.agents}
        if out & {*self.agents}:
            self._deads_step_first()
