"""The public ways to get a bot. A family's own bots are in its folder, in `bots.py`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from dicekit.bots.best import MASTER, has_master
from dicekit.bots.bot import Bot, Opponent, require_bot
from dicekit.bots.general import OPTIMAL, RANDOM, SEARCHERS, Follow, Search
from dicekit.rules.referee import require_rules, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.mcts import Budget
from dicekit.support.inputs import read_count, read_seconds, require_instance

if TYPE_CHECKING:
    from dicekit.solver.solution import Solution

__all__ = ["following", "ladder", "optimal", "random_bot", "search", "to_win"]

_PLAYOUTS = 200


def ladder(rules: RuleSet[Any]) -> tuple[Opponent, ...]:
    """Return a game's opponents, weakest first.

    Every game has at least three, and nothing is solved until one of them needs it. But a game with
    secrets and no `imagine` has only Random, and the Master if its equilibrium is found in seconds.
    The top rung is left out without the `solver` extra.

    >>> from dicekit import Farkle
    >>> ladder(Farkle())[0].name
    'Billy the Kid'
    """
    traits = traits_of(rules)
    searchers = SEARCHERS if traits.can_imagine else ()
    return traits.family.ladder() or (RANDOM, *searchers, *[MASTER] * has_master(rules))


def optimal(rules: RuleSet[Any]) -> Opponent:
    """Return the bot that follows `solve(rules)`, which it calls when it first moves.

    It plays for points, whatever the others have. Between two sides, in a game that only the
    general solver can solve or that has secrets, it follows `solve_duel` instead. It needs the
    `solver` extra.
    """
    import dicekit.solver  # noqa: F401 (so that a missing extra shows now)

    traits = traits_of(rules)
    if traits.goal.side_count(traits.usual_players) != 2:
        traits.require_no_secrets("bots.optimal")
    traits.family.require_solvable()
    return OPTIMAL


def to_win(rules: RuleSet[Any]) -> Opponent:
    """Return the strongest opponent that needs no learning. Alone, it plays for points.

    It plays exactly where that takes about a second, once its tables are there. Before that, in a
    scorecard game, it plays against the spread of the others' totals, and earlier still for points.
    Without the `solver` extra it is the best bot that needs none.

    >>> from dicekit import FiveDice
    >>> to_win(FiveDice())
    <Opponent 'Champion'>
    """
    policy = traits_of(rules).family.to_win() or ladder(rules)[-1].choose
    return Opponent("Champion", "Watches the score, and plays only to win.", policy)


def following(solution: Solution[Any]) -> Opponent:
    """Return a bot that plays any solution's `strategy`.

    >>> from dicekit import Farkle
    >>> from dicekit.solver import solve_duel
    >>> following(solve_duel(Farkle.preset("basic", target=500)))
    <Opponent 'Follower'>
    """
    from dicekit.solver.solution import Solution

    require_instance(solution, Solution, "following takes a solution, such as solve(rules)")
    return Opponent("Follower", "Always plays as a solution does.", Follow(solution))


def search(
    rules: RuleSet[Any],
    playouts: int | None = None,
    policy: Bot | None = None,
    *,
    seconds: float | None = None,
    evaluate: Solution[Any] | Callable[[Any], Sequence[float]] | None = None,
) -> Opponent:
    """Return a bot that plays any rules by Monte Carlo tree search. It needs no extra.

    It plays for the rules' `payoffs`: by default points alone, and wins in company. With secrets it
    sees only what its player may, and has the rules `imagine` the rest.

    Args:
        rules: The game.
        playouts: How many games it tries out for each move; 200, unless `seconds` is given.
        policy: The bot that plays those games to their end. Without one, moves are random.
        seconds: A time limit for each move. With it, a seed no longer repeats the game.
        evaluate: What judges a position in place of playing it out: a learnt solution, or a
            function from a state, finished or not, to a number for each seat that wants the most.

    >>> from dicekit import Farkle, Game
    >>> search(Farkle(), playouts=50).choose(Game(Farkle()).state)
    Roll(hold=Hold())
    """
    require_rules(rules)
    if policy is not None:
        require_bot(policy)
    if seconds is not None:
        read_seconds(seconds)
    if not (evaluate is None or callable(evaluate)):
        from dicekit.solver.solution import Solution

        require_instance(evaluate, Solution, "evaluate= takes a solution or a function")
    most: float = math.inf if seconds else _PLAYOUTS
    if playouts is not None:
        most = read_count(playouts, "playouts")
    policy_of_search = Search(Budget(most, seconds or math.inf), policy, evaluate)
    return Opponent(
        "Search", "Tries games out, and plays the move that does best.", policy_of_search
    )


def random_bot() -> Opponent:
    """Return the bot that plays any rule set at all, by picking a legal move at random."""
    return RANDOM
