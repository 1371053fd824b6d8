"""Finding the game that a command line names. This runs the file, so never give it a stranger's."""

import importlib
import importlib.machinery
import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from dicekit.core.definition.options import from_plain_options, read_options
from dicekit.play.replay import BUILT_IN
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import join_words, quoted, suggestion
from dicekit.table.lineup import Lineup

__all__ = ["fault_in", "load_game"]


def load_game(name: str, options: Mapping[str, object] | None = None) -> Lineup:
    """Find a game by a built-in name, `file.py`, `file.py:Class` or `module:Class`.

    `options` may be typed text. A tuple `OPPONENTS` beside the class adds bots of your own.

    >>> load_game("Five Dice", {"extra-bonus": "50"}).rules
    FiveDice(extra_bonus=50)
    """
    where, _, wanted = name.rpartition(":")
    if not (where and wanted.isidentifier()):
        where, wanted = name, ""
    module = None
    if where.lower().endswith(".py"):
        module = _run_file(Path(where).expanduser())
    elif wanted:
        module = _import(where)
    kind = _class_in(module, wanted, where) if module else _built_in(name)
    try:
        rules = from_plain_options(kind, read_options(kind, options or {}))
    except TypeError as error:
        raise InvalidInput(f"cannot make {kind.__name__}: {error}", "bad_option") from error
    file = module and module.__file__ and kind not in BUILT_IN.values() and Path(module.__file__)
    return Lineup(rules, getattr(module, "OPPONENTS", ()), file or None)


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _built_in(name: str) -> type[RuleSet[Any]]:
    for own, kind in BUILT_IN.items():
        if _squeezed(own) == _squeezed(name):
            return kind
    hint = (
        f"Did you mean {name}.py?" if Path(f"{name}.py").is_file() else suggestion(name, BUILT_IN)
    )
    raise InvalidInput(
        f"there is no built-in game {quoted(name)}. {hint} A game of your own is given as file.py, "
        "file.py:Class or module:Class.",
        "unknown_rules",
    )


def _run_file(path: Path) -> ModuleType:
    if not path.is_file():
        others = sorted(file.name for file in path.parent.glob("*.py"))
        hint = suggestion(path.name, others[:30]) if others else ""
        raise InvalidInput(f"there is no file {path}. {hint}".strip(), "unknown_rules")
    path, name = path.resolve(), re.sub(r"\W", "_", path.stem)
    if str(path.parent) not in sys.path:  # for its neighbours, and for worker processes
        sys.path.append(str(path.parent))
    while not _is_name_for(path, name):
        name += "_"
    if name in sys.modules:
        return sys.modules[name]
    loader = importlib.machinery.SourceFileLoader(name, str(path))  # whatever the suffix's case
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except Exception as error:
        del sys.modules[name]
        raise InvalidInput(fault_in(error, path), "bad_rules") from error
    return module


def _is_name_for(path: Path, name: str) -> bool:
    """Say whether a file may be this module without hiding another, in worker processes too."""
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None) or ""
    else:
        spec = importlib.util.find_spec(name)
        origin = spec.origin or "" if spec else path
    return name not in sys.stdlib_module_names and Path(origin).resolve() == path


def _import(name: str) -> ModuleType:
    if "" not in sys.path:
        sys.path.append("")
    try:
        return importlib.import_module(name)
    except Exception as error:
        raise InvalidInput(f"cannot import {name}: {error}", "unknown_rules") from error


def fault_in(error: Exception, file: Path) -> str:
    """Describe an error by the last line of a user's file that it came through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename) == file]
    place = f"{file.name}, line {frames[-1].lineno}" if frames else file.name
    return f"{place}: {type(error).__name__}: {error}"


def _class_in(module: ModuleType, wanted: str, where: str) -> type[RuleSet[Any]]:
    games = {
        name: kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, RuleSet) and "name" in vars(kind)
    }
    if wanted:
        if wanted not in games:
            hint = suggestion(wanted, games)
            raise InvalidInput(f"{where} has no game {wanted}. {hint}", "unknown_rules")
        return games[wanted]
    own = {name: kind for name, kind in games.items() if kind.__module__ == module.__name__}
    playable = {name: kind for name, kind in own.items() if not inspect.isabstract(kind)} or own
    namesakes = [kind for n, kind in playable.items() if _squeezed(n) == _squeezed(module.__name__)]
    if namesakes or len(playable) == 1:
        return (namesakes or list(playable.values()))[0]
    if not playable:
        raise InvalidInput(
            f'{where} has no game: a subclass of RuleSet or ScorecardRules, with a name = "...".',
            "unknown_rules",
        )
    raise InvalidInput(
        f"{where} has the games {join_words(playable, 'and')}. Name one, as in "
        f"{where}:{next(iter(playable))}.",
        "unknown_rules",
    )
