"""Solutions that bots and the coach share, so that a process loads each table once."""

from collections.abc import Callable
from typing import Any, TypeVar

from dicekit.core.definition.overriding import fingerprint_of
from dicekit.core.state import State
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.general import GeneralDuel, GeneralSolution, general_solver
from dicekit.solver.solution import Solution
from dicekit.solver.solving import solve, solve_duel
from dicekit.support.caching import OnceCache, cached_on_instance
from dicekit.support.limits import MAX_POSITIONS

__all__ = ["SMALL_WITH_SECRETS", "shared", "usual_solution"]

_Solved = TypeVar("_Solved")

SMALL_WITH_SECRETS = 200_000
"""The `max_positions` of an equilibrium that takes a few seconds."""

_BY_FINGERPRINT = OnceCache(8)


def shared(solver: Callable[..., _Solved], rules: RuleSet[Any], **keywords: Any) -> _Solved:
    """Return `solver(rules, **keywords)`, worked out once.

    Equal rules are not enough to share by, since their class may have been edited in between.
    So they share only if their family describes them in full. Other rules each have their own.
    """
    fingerprint = None if not traits_of(rules).follows_tables else fingerprint_of(rules)
    cache = _own_cache(rules) if fingerprint is None else _BY_FINGERPRINT
    key = solver, rules, fingerprint, *keywords.items()
    return cache.get(key, lambda: solver(rules, **keywords))


def usual_solution(state: State, max_positions: int = MAX_POSITIONS) -> Solution[Any]:
    """Return what `bots.optimal` and the coach go by.

    That is `solve`, but a duel for two sides under the general solver, as points may mean nothing.
    With secrets it is the equilibrium.
    """
    rules, players = state.rules, len(state.players)
    if traits_of(rules).has_secrets:
        if traits_of(rules).goal.side_count(players) != 2:
            traits_of(rules).require_no_secrets("Unless it has two sides, a solver")
        return shared(solve_duel, rules, max_positions=max(max_positions, SMALL_WITH_SECRETS))
    solution = shared(solve, rules)
    if not isinstance(solution, GeneralSolution):
        return solution
    kind = GeneralDuel if general_solver(rules, players) is GeneralDuel else GeneralSolution
    return shared(kind, rules, max_positions=max_positions, progress=None)


@cached_on_instance
def _own_cache(_rules: RuleSet[Any]) -> OnceCache:
    return OnceCache(8)
