"""Environments for reinforcement learning. This needs the `rl` extra.

Importing it registers `dicekit/FiveDice-v0`, `dicekit/GDice-v0` and `dicekit/Farkle-v0` with
Gymnasium.
"""

from dicekit.play.replay import BUILT_IN
from dicekit.support.errors import requires_extra

with requires_extra("dicekit.envs", "gymnasium", "pettingzoo", "numpy"):
    import gymnasium

    from dicekit.envs.encoding import Observation
    from dicekit.envs.regret import regret
    from dicekit.envs.solo import SoloEnv
    from dicekit.envs.table import TableEnv

__all__ = ["Observation", "SoloEnv", "TableEnv", "regret"]

for _kind in BUILT_IN.values():
    gymnasium.register(
        f"dicekit/{_kind.__name__}-v0", "dicekit.envs:SoloEnv", kwargs={"rules": _kind.name}
    )
