import attrs
import pytest

from dicekit.support.fast_attrs import fast_constructor, fast_replace


@attrs.frozen
class Plain:
    a: int
    _b: int = attrs.field(default=2, kw_only=True)


class Undecorated(Plain):
    pass


@attrs.frozen
class Converting(Plain):
    a: int = attrs.field(converter=abs)


@attrs.frozen(cache_hash=True)
class Hashing(Plain):
    pass


@pytest.mark.parametrize("kind", [Plain, Undecorated, Converting, Hashing])
def test_a_quick_copy_is_what_attrs_makes(kind):
    made, expected = fast_replace(kind)(kind(1, b=5), a=-3), kind(-3, b=5)
    assert (type(made), made, hash(made)) == (kind, expected, hash(expected))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made.a = 1


def test_a_quick_constructor():
    assert fast_constructor(Plain)(1, 5) == Plain(1, b=5)
