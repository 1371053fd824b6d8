"""Solutions that bots and the coach share, so that a process loads each table once."""

from collections.abc import Callable
from typing import Any, TypeVar

from dicekit.core.ruleset import RuleSet
from dicekit.family import family_of
from dicekit.support.caching import OnceCache, cached_on_instance

__all__ = ["shared"]

_Rules = TypeVar("_Rules", bound=RuleSet[Any])
_Solved = TypeVar("_Solved")

_BY_FINGERPRINT = OnceCache(8)


def shared(solver: Callable[[_Rules], _Solved], rules: _Rules) -> _Solved:
    """Return `solver(rules)`, worked out once.

    Equal rules are not enough to share by, since their class may have been edited in between.
    So they share only if their family vouches for it, and otherwise each instance has its own.
    """
    fingerprint = _fingerprint(rules)
    cache = _own_cache(rules) if fingerprint is None else _BY_FINGERPRINT
    return cache.get((solver, rules, fingerprint), lambda: solver(rules))


@cached_on_instance
def _fingerprint(rules: RuleSet[Any]) -> object:
    return family_of(rules).fingerprint()


@cached_on_instance
def _own_cache(_rules: RuleSet[Any]) -> OnceCache:
    return OnceCache(4)
