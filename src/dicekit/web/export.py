"""One page that plays a game: its rules, dicekit and attrs, and what runs them in a browser."""

import ast
import base64
import html
import importlib.metadata
import importlib.resources
import io
import json
import re
import string
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import attr
import attrs

from dicekit.board.html import STYLE
from dicekit.bots.best import LEARNER
from dicekit.bots.general import has_solver
from dicekit.core.plain_data import plain_data
from dicekit.support.errors import warn
from dicekit.support.wording import join_words
from dicekit.table import Lineup
from dicekit.web.in_page import OWN_FOLDER
from dicekit.web.screen import form_for

__all__ = ["PYODIDE", "page_for"]

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

_BUNDLED = {"dicekit", "attr", "attrs"}
_SCRIPTS = "page.js", "board.js", "screen.js", "form.js", "export.js"  # joined into one module


def page_for(lineup: Lineup, pyodide: str) -> tuple[str, list[str]]:
    """Return the page, and the names of the user's own files that are in it."""
    rules, (game, own_files) = lineup.rules, _own_files(lineup)
    for path in lineup.learnt_files.paths:
        own_files[_beside(lineup, own_files, path)] = path
    if not has_solver():
        warn("the page gets its strongest bot only if numpy, platformdirs and tqdm are installed.")
    files = dict(_library()) | {f"{OWN_FOLDER}/{name}": path for name, path in own_files.items()}
    form = form_for(rules)
    settings = {
        "pyodide": pyodide.removesuffix("pyodide.mjs").rstrip("/") + "/",
        "game": game,
        "name": rules.name,
        "options": plain_data(rules.options),
        "form": form,
        "bots": list(lineup.bots),
        "players": lineup.usual_players(),
        "learner": {"name": LEARNER, "seats": [n for n in form["seats"] if lineup.learnt(n)]},
        "worker": _static("export_worker.js"),
        "code": base64.b64encode(_zipped(files)).decode(),
    }
    page = string.Template(_static("export.html")).substitute(
        title=html.escape(rules.title),
        licences=html.escape("\n".join(map(_licence, ["dicekit", "attrs"]))),
        style=STYLE + _static("style.css"),
        settings=json.dumps(settings).replace("<", "\\u003c"),  # so that no text ends the script
        script=re.sub("(?m)^import .*", "", "".join(map(_static, _SCRIPTS))),
    )
    return page, sorted(own_files)


def _static(name: str) -> str:
    return importlib.resources.files(__package__).joinpath("static", name).read_text("utf-8")


def _licence(package: str) -> str:
    return f"{package}\n\n{importlib.metadata.distribution(package).read_text('licenses/LICENSE')}"


def _library() -> Iterator[tuple[str, Path]]:
    ours = Path(__file__).parents[1]
    for folder in ours, Path(attr.__file__).parent, Path(attrs.__file__).parent:
        for path in sorted([*folder.rglob("*.py"), *folder.glob("board/*.css")]):
            yield path.relative_to(folder.parent).as_posix(), path


def _own_files(lineup: Lineup) -> tuple[str, dict[str, Path]]:
    """Return how the page names the game, and its file with those beside it that it imports."""
    if lineup.file is None:
        return lineup.rules.name, {}
    file, kind = lineup.file.resolve(), type(lineup.rules).__name__
    modules = [vars(module) for module in sys.modules.copy().values() if module]
    module = next((each for each in modules if each.get("__file__") == str(lineup.file)), {})
    package = module.get("__package__") or ""
    is_in_package = hasattr(sys.modules.get(package), "__path__")  # and no file like "pig.v2.py"
    root = file.parents[len(package.split(".")) if is_in_package else 0]
    paths, lacking = [file], set()
    for path in paths:  # which grow meanwhile
        for top, *rest in (name.split(".") for name in _imports(path, root)):
            if top in {*sys.stdlib_module_names, *_BUNDLED}:
                continue
            stems = [root.joinpath(top, *rest[:depth]) for depth in range(len(rest) + 1)]
            found = (p for stem in stems for p in (stem / "__init__.py", Path(f"{stem}.py")))
            paths += [each for each in found if each.is_file() and each not in paths]
            if not (stems[0].is_dir() or Path(f"{stems[0]}.py").is_file()):
                lacking.add(top)
    if lacking:
        warn(f"the page will lack {join_words(sorted(lacking), 'and')}, which the rules import.")
    game = module["__name__"] if is_in_package else f"{OWN_FOLDER}/{file.name}"
    return f"{game}:{kind}", {path.relative_to(root).as_posix(): path for path in paths}


def _imports(file: Path, root: Path) -> Iterator[str]:
    """Yield the dotted names that a file imports. `modulefinder` fails on a namespace package."""
    package = file.relative_to(root).parent.parts
    yield from [".".join(package)] if package else []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            for alias in node.names:
                yield ".".join(filter(None, [*above, node.module, alias.name]))


def _beside(lineup: Lineup, files: dict[str, Path], path: Path) -> str:
    """Return the name in the page of a file that lies beside the rules."""
    rules = (name for name, own in files.items() if lineup.file and own == lineup.file.resolve())
    return PurePosixPath(next(rules, "rules.py")).with_name(path.name).as_posix()


def _zipped(files: dict[str, Path]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, path in files.items():  # with no dates, so that the same game gives the same page
            zipped.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return archive.getvalue()
