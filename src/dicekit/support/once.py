"""Solutions that bots and the coach share, so that a process loads each table once."""

import functools
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from dicekit.support.errors import InvalidInput

__all__ = ["shared"]

_Rules = TypeVar("_Rules")
_Solved = TypeVar("_Solved")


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
