"""Working something out once: for an object, or for a whole process."""

import functools
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from dicekit.support.errors import InvalidInput

__all__ = ["cached_on_instance", "shared"]

_Rules = TypeVar("_Rules")
_Solved = TypeVar("_Solved")


def cached_on_instance(build: Callable[[_Rules], _Solved]) -> Callable[[_Rules], _Solved]:
    """Make a function of one object keep its result in that object, as a cached property does."""
    key = f"_cached {build.__qualname__} {id(build)}"

    @functools.wraps(build)
    def cached(instance: _Rules) -> _Solved:
        try:
            return instance.__dict__[key]  # type: ignore[no-any-return]
        except (KeyError, AttributeError):
            pass
        built = build(instance)
        return cast(_Solved, vars(instance).setdefault(key, built))

    return cached


def shared(solver: Callable[[_Rules], _Solved], rules: _Rules) -> _Solved:
    """Return `solver(rules)`, worked out once however many threads ask. So is a refusal."""
    with _FINDING:
        once = _once(solver, rules)
    return cast(_Solved, once.answer())


class _Once(Generic[_Rules, _Solved]):
    def __init__(self, solver: Callable[[_Rules], _Solved], rules: _Rules) -> None:
        self._solve = functools.partial(solver, rules)
        self._solving = threading.Lock()
        self._result: _Solved | InvalidInput | None = None

    def answer(self) -> _Solved:
        with self._solving:
            if self._result is None:
                try:
                    self._result = self._solve()
                except InvalidInput as refusal:
                    self._result = refusal
        if isinstance(self._result, InvalidInput):
            raise self._result.with_traceback(None)
        return self._result


_FINDING = threading.Lock()
_once: Callable[[Any, Any], _Once[Any, Any]] = functools.lru_cache(maxsize=8)(_Once)
