"""How far a policy is from perfect."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from dicekit.core.moves import Move
from dicekit.envs.encoding import Observation, Observe
from dicekit.envs.episodes import MAX_TURNS
from dicekit.envs.solo import SoloEnv
from dicekit.review import review
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import IllegalMove
from dicekit.support.inputs import read_count, require_instance, whole_number

__all__ = ["regret"]

_TURNS_JUDGED = 20  # about a game's, and an end to that of a policy that never banks


def regret(
    rules: RuleSet[Any],
    policy: Callable[[Observation], SupportsIndex],
    episodes: int = 100,
    seed: int = 0,
    *,
    moves: Iterable[Move] | None = None,
    observe: Observe | None = None,
) -> float:
    """Return the points that a policy gives up against perfect play: a game, or in Farkle a turn.

    The policy turns an observation of `SoloEnv` into an action. The solver prices each decision,
    so luck drops out: perfect play gets exactly 0, and few episodes are needed. `moves` and
    `observe` are as for `SoloEnv`.

    >>> from dicekit import Farkle
    >>> def first_allowed(observation):
    ...     return observation["action_mask"].argmax()
    >>> regret(Farkle(), first_allowed, episodes=2) > 100
    True
    """
    from dicekit.solver import solve
    from dicekit.solver.sharing import shared
    from dicekit.solver.solution import PerTurnSolution

    hint = "To price a bot's play, review its games."
    require_instance(
        policy, Callable, "a policy is a function from an observation to an action", hint
    )
    read_count(episodes, "episodes")
    whole_number(seed, "seed", 0, 2**63, "bad_seed")
    solution = shared(solve, rules)
    _ = solution.expected  # a game whose start is out of reach is refused, not judged in part
    by_turn = isinstance(solution, PerTurnSolution)
    env = SoloEnv(
        rules, max_turns=_TURNS_JUDGED if by_turn else MAX_TURNS, moves=moves, observe=observe
    )
    loss, turns = 0.0, 0
    for episode in range(episodes):
        _play(env, policy, None if episode else int(seed))
        loss += sum(decision.loss for decision in review(env.game, solution))
        turns += len(env.game.state.card.entries)
    return loss / (turns if by_turn else episodes)


def _play(env: SoloEnv, policy: Callable[[Observation], SupportsIndex], seed: int | None) -> None:
    observation, done = env.reset(seed=seed)[0], False
    while not done:
        action = policy(observation)
        observation, _, terminated, truncated, info = env.step(action)
        if "refused" in info:
            raise IllegalMove(
                f"the policy chose action {action}, '{env.moves[action]}', with the dice "
                f"{env.game.dice}. Choose only where observation['action_mask'] is 1.",
                info["refused"],
            )
        done = terminated or truncated
