"""Working something out once: for an object, or for a whole process.

Nothing here waits on a lock that another process took, so a pool may fork at any moment.
"""

import functools
import os
import threading
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from dicekit.support.errors import InvalidInput

__all__ = [
    "OnceCache",
    "ProcessLock",
    "cached_on_instance",
    "cached_property",
    "overridable_property",
    "without_caches",
]

_Owner = TypeVar("_Owner")
_T = TypeVar("_T")

if TYPE_CHECKING:
    from functools import cached_property

    overridable_property = property
else:

    class cached_property:
        """`functools.cached_property` without the lock that it has before Python 3.12."""

        def __init__(self, build: Callable[[Any], Any]) -> None:
            self._build, self.__doc__ = build, build.__doc__

        def __get__(self, instance: object, _owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self._build.__name__, self._build(instance))

    class overridable_property:
        """A property that gives way to a subclass's field of the same name."""

        def __init__(self, get: Callable[[Any], Any]) -> None:
            self._get, self.__doc__ = get, get.__doc__

        def __get__(self, instance: object, _owner: type | None = None) -> Any:
            return self if instance is None else self._get(instance)


def without_caches(instance: object) -> dict[str, Any]:
    """Return an object's attributes less its cached properties, for pickling."""
    return {
        name: value
        for name, value in vars(instance).copy().items()
        if not isinstance(getattr(type(instance), name, None), cached_property)
    }


def cached_on_instance(build: Callable[[_Owner], _T]) -> Callable[[_Owner], _T]:
    """Make a function of one object keep its result in that object, as a cached property does."""
    key = f"_cached {build.__qualname__} {id(build)}"

    @functools.wraps(build)
    def cached(instance: _Owner) -> _T:
        try:
            return instance.__dict__[key]  # type: ignore[no-any-return]
        except (KeyError, AttributeError):
            pass
        built = build(instance)
        return cast(_T, vars(instance).setdefault(key, built))

    return cached


class ProcessLock:
    """A lock among the threads of one process. A forked process finds it free."""

    def __init__(self) -> None:
        self._locks: dict[int, threading.RLock] = {}

    def __call__(self) -> "threading.RLock":
        """Return this process's lock, for a `with`."""
        return self._locks.setdefault(os.getpid(), threading.RLock())


class OnceCache:
    """The last few results of slow work, each worked out once however many threads ask."""

    def __init__(self, size: int) -> None:
        self._finding = ProcessLock()
        self._slot: Callable[[Hashable], _Slot[Any]] = functools.lru_cache(maxsize=size)(
            lambda _key: _Slot()
        )

    def get(self, key: Hashable, work: Callable[[], _T]) -> _T:
        """Return the result of `work` for this key. A refusal is kept like any other result."""
        with self._finding():
            slot: _Slot[_T] = self._slot(key)
        with slot.working():
            if slot.result is None:
                try:
                    slot.result = work()
                except InvalidInput as refusal:
                    slot.result = refusal
        if isinstance(slot.result, InvalidInput):
            raise slot.result.with_traceback(None)
        return slot.result


class _Slot(Generic[_T]):
    def __init__(self) -> None:
        self.working = ProcessLock()
        self.result: _T | InvalidInput | None = None
