"""Solo play, for Gymnasium."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from dicekit.core.goal import goal_of
from dicekit.core.moves import Move
from dicekit.envs.encoding import Observation, Observe
from dicekit.envs.episodes import MAX_TURNS, RENDER_MODES, Episodes
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet

__all__ = ["SoloEnv"]


class SoloEnv(Episodes, gymnasium.Env[Observation, Any]):
    """One player of any game. The rewards add up to the rules' `payoffs`: by default, the total.

    An episode is a game, truncated after `max_turns`. Moves with no choice, such as a turn's first
    roll, are played for the agent. A masked action changes nothing, and `info["refused"]` gives the
    error's code. `rules` may also be the name of a game that comes with dicekit.

    `moves` lists every move there can be, and `observe` turns a state and a seat into numbers.
    By default the moves are those that random play finds, and the numbers the rules'
    `features_for`. Scorecard games and Farkle bring their own.

    >>> from dicekit import FiveDice, Score
    >>> env = SoloEnv(FiveDice())
    >>> observation, info = env.reset(seed=7)
    >>> print(env.game.dice)
    3 5 2 4 2
    >>> env.step(env.moves.index(Score("small straight")))[1]
    30.0
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RuleSet[Any] | str,
        *,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        moves: Iterable[Move] | None = None,
        observe: Observe | None = None,
    ) -> None:
        super().__init__(rules, 1, max_turns, render_mode, moves, observe)
        self.action_space = self._encoding.action_space()
        self.observation_space = self._encoding.observation_space()
        self._paid: float = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. With a `seed`, it has the dice of a `Game` with that seed."""
        super().reset(seed=seed)
        self._start(seed, self.np_random)
        self._paid = 0
        return self._seen({})

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action. Return the observation, reward, terminated, truncated and info."""
        observation, info = self._seen(self._act(action))
        state, goal = self.game.state, goal_of(self.game.rules)
        # Points are paid as they come. Any other payoff is known only at the end.
        is_known = state.over or not (goal.teams or goal.has_own_payoffs)
        earned = traits_of(state.rules).payoffs(state)[0] if is_known else 0
        reward, self._paid = earned - self._paid, earned
        return observation, float(reward), self.game.over, self._is_cut_off(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal now, as maskable learners ask for it."""
        return self._observe(0)["action_mask"].astype(bool)

    def _seen(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        observation = self._observe(0)
        return observation, {**info, "action_mask": observation["action_mask"].copy()}
