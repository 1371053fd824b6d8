"""What a caller can reach, whichever class or file it is written in.

`api/current.txt` lists it, and `api/released.txt` what the last release documented.
`python -m tests.test_public_api` prints the list.
"""

import ast
import importlib
import inspect
import re

import attrs
import pytest

from tests.helpers import ROOT

PUBLIC = re.findall("^::: (.*)", (ROOT / "docs/reference/api.md").read_text("utf-8"), re.MULTILINE)
LISTS = ROOT / "tests" / "api"
MADE_BY_US = {"Solution", "DuelSolution", "Opponent", "Review", "Decision", "Account", "Bot"}
MADE_BY_US |= {"Results", "BotResult", "BotFailed", "Step", "BonusStatus", "Advice"}
MADE_BY_US |= {"LearntSolution", "BalanceReport"}


def is_ours(value):
    return getattr(value, "__module__", "").startswith("dicekit")


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    plain = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in parameters
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def reachable(name, value):
    """Go through the lines that say what a program may use of one public name."""
    if not (is_ours(value) and callable(value)):
        yield name
        return
    assert inspect.getdoc(value), f"{name} has no docstring"
    yield name + (arguments(value) if name.split(".")[-1] not in MADE_BY_US else "")
    if inspect.isclass(value):
        fields = {field.name for field in attrs.fields(value)} if attrs.has(value) else set()
        members = {key for base in value.__mro__ if is_ours(base) for key in vars(base)}
        for member in sorted(members | fields):
            found = getattr(value, member, None)
            if not member.startswith("_"):
                yield from reachable(
                    f"{name}.{member}", found if inspect.isroutine(found) else None
                )


def public_api():
    for module in map(importlib.import_module, PUBLIC):
        for name in module.__all__:
            yield from reachable(f"{module.__name__}.{name}", getattr(module, name))


def parameters(signature):
    """Return the names by position, those by keyword, those that must be given, and any stars."""
    found = ast.parse(f"def f{signature}: ...").body[0].args
    by_position = [each.arg for each in found.posonlyargs + found.args]
    required = set(by_position[: len(by_position) - len(found.defaults)])
    required |= {k.arg for k, d in zip(found.kwonlyargs, found.kw_defaults, strict=True) if not d}
    stars = {star for star, given in (("*", found.vararg), ("**", found.kwarg)) if given}
    return by_position, {each.arg for each in found.args + found.kwonlyargs}, required, stars


def accepts_every_call_of(old, new):
    (places, keywords, required, stars), now = parameters(old), parameters(new)
    same_places = now[0][: len(places)] == places
    return same_places and keywords <= now[1] and now[2] <= required and stars <= now[3]


def by_name(lines):
    return {name: bracket + rest for name, bracket, rest in (x.partition("(") for x in lines)}


def test_nothing_becomes_public_by_accident():
    assert list(public_api()) == (LISTS / "current.txt").read_text().splitlines()


def test_a_documented_name_breaks_only_with_an_upgrade_step():
    now, newest = (
        by_name(public_api()),
        (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1],
    )
    for name, signature in by_name((LISTS / "released.txt").read_text().splitlines()).items():
        fits = name in now and (not signature or accepts_every_call_of(signature, now[name]))
        assert fits or re.search(rf"[`.]{name.split('.')[-1]}[`(]", newest), name


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("(a, b=..., d=..., *, c=..., e=...)", True),
        ("(a, d=..., b=..., *, c=...)", False),
        ("(a, b, *, c=...)", False),
        ("(a, b=...)", False),
        ("(a, /, b=..., *, c=...)", False),
        ("(a, b=..., *, c=..., e)", False),
    ],
)
def test_which_changes_of_a_signature_break_a_caller(new, fits):
    assert accepts_every_call_of("(a, b=..., *, c=...)", new) == fits


if __name__ == "__main__":
    print(*public_api(), sep="\n")
