"""The public ways to get a bot. A family's own bots are in its folder, in `bots.py`."""

from typing import Any

from dicekit.bots.bot import Opponent
from dicekit.bots.general import OPTIMAL, RANDOM
from dicekit.core.ruleset import RuleSet
from dicekit.family import family_of

__all__ = ["ladder", "optimal", "random_bot"]


def ladder(rules: RuleSet[Any]) -> tuple[Opponent, ...]:
    """Return a game's opponents, weakest first. Nothing is solved until one of them needs it.

    The top rung is left out without the `solver` extra. So is any rung that cannot work a game of
    your own out, because it is too large or played in its own way. A game that is neither a
    scorecard game nor Farkle gets the random bot.

    >>> from dicekit import Farkle
    >>> ladder(Farkle())[0].name
    'Billy the Kid'
    """
    return family_of(rules).ladder() or (RANDOM,)


def optimal(rules: RuleSet[Any]) -> Opponent:
    """Return the bot that follows `solve(rules)`, which it calls when it first moves.

    It plays for points, whatever the others have. It needs the `solver` extra.
    """
    from dicekit.solver.solving import require_solvable

    require_solvable(rules)
    return OPTIMAL


def random_bot() -> Opponent:
    """Return the bot that plays any rule set at all, by picking a legal move at random."""
    return RANDOM
