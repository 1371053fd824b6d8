"""Making frozen attrs instances several times faster than their own `__init__` can.

A frozen class sets each field through `object.__setattr__`. The functions generated here fill in an
instance of an unfrozen subclass, which Python does quickly, and then give it the real class.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

__all__ = ["fast_astuple", "fast_constructor", "fast_replace", "fast_replace_method", "fast_setter"]

_T = TypeVar("_T")
_UNCHANGED = object()


def fast_astuple(instance: Any) -> tuple[Any, ...]:
    """Return an instance's fields, as `attrs.astuple` does with `recurse=False`."""
    return _field_reader(instance.__class__)(instance)


@functools.lru_cache(maxsize=1024)
def _field_reader(kind: Any) -> Callable[[object], tuple[Any, ...]]:
    names = [field.name for field in _fields(kind)]
    if len(names) > 1:  # for which alone `attrgetter` gives a tuple
        return operator.attrgetter(*names)
    return lambda instance: tuple([getattr(instance, name) for name in names])


def fast_constructor(kind: type[_T]) -> Callable[..., _T]:
    """Return a function that takes all fields by position. It converts and validates nothing."""
    names = [field.name for field in _fields(kind)]
    return _generate(kind, ", ".join(names), {name: name for name in names})


def fast_replace(kind: type[_T]) -> Callable[..., _T]:
    """Return `attrs.evolve` for one class. An unknown keyword is a `TypeError`."""
    if not _only_stores_its_fields(kind):
        return attrs.evolve
    return _generate(kind, *_replacing(kind))


def _replacing(kind: type) -> tuple[str, dict[str, str]]:
    fields = _fields(kind)
    keywords = ", ".join(f"{field.alias}=__unchanged" for field in fields)
    values = {f.name: f"__old.{f.name} if {f.alias} is __unchanged else {f.alias}" for f in fields}
    return f"__old, /, {keywords}", values


def fast_replace_method(kind: type[_T], otherwise: Callable[..., _T]) -> Callable[..., _T]:
    """Return `fast_replace` as a method. It leaves subclasses and unknown keywords `otherwise`."""
    if not _only_stores_its_fields(kind):
        return otherwise

    def hand_over(old: _T, given: dict[str, object]) -> _T:
        return otherwise(old, **{k: v for k, v in given.items() if v is not _UNCHANGED})

    given = ", ".join(f"{field.alias}={field.alias}" for field in _fields(kind))
    guard = "if __more or __old.__class__ is not __kind: "
    guard += f"return __hand_over(__old, __dict({given}, **__more))"
    parameters, values = _replacing(kind)
    return _generate(kind, f"{parameters}, **__more", values, guard, __hand_over=hand_over)


def fast_setter(kind: type[_T], *names: str, **fixed: object) -> Callable[..., _T]:
    """Return `attrs.evolve` that takes the fields `names` by position, and sets `fixed` ones."""
    if not _only_stores_its_fields(kind):
        return lambda old, *new: attrs.evolve(old, **dict(zip(names, new, strict=True)), **fixed)
    changed = {*names, *fixed}
    values = {f.name: f.alias if f.alias in changed else f"__old.{f.name}" for f in _fields(kind)}
    make = _generate(kind, ", ".join(["__old", *names, *fixed]), values)
    make.__defaults__ = tuple(fixed.values())
    return make


def _fields(kind: Any) -> tuple["attrs.Attribute[Any]", ...]:
    return tuple(attrs.fields(kind))


def _only_stores_its_fields(kind: Any) -> bool:
    hooks, init = ("__attrs_pre_init__", "__attrs_post_init__"), kind.__init__.__code__
    return (
        init.co_filename.startswith("<attrs")
        and "_attrs_cached_hash" not in init.co_names + init.co_consts
        and not any(hasattr(kind, hook) for hook in hooks)
        and not any("__init_subclass__" in vars(base) for base in kind.__mro__[:-1])
        and all(f.init and not (f.converter or f.validator) for f in _fields(kind))
    )


def _generate(
    kind: type[_T], parameters: str, values: dict[str, str], guard: str = "", **helpers: object
) -> Callable[..., _T]:
    unfrozen = {
        "__slots__": (),
        "__new__": object.__new__,
        "__init__": object.__init__,
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    names: dict[str, Any] = {
        "__unfrozen": type(f"_Unfrozen{kind.__name__}", (kind,), unfrozen),
        "__kind": kind,
        "__unchanged": _UNCHANGED,
        "__dict": dict,
        **helpers,
    }
    lines = [
        f"def make({parameters}):",
        guard,
        "__new = __unfrozen()",
        *(f"__new.{name} = {value}" for name, value in values.items()),
        "__new.__class__ = __kind",
        "return __new",
    ]
    exec("\n    ".join(lines), names)
    make: Callable[..., _T] = names["make"]
    return make
