"""One page that plays a game: its rules, dicekit and attrs, and what runs them in a browser."""

import base64
import html
import importlib.resources
import io
import json
import modulefinder
import string
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import attr
import attrs

from dicekit.board.html import STYLE
from dicekit.bots.general import has_solver
from dicekit.bots.learnt_files import LEARNER, LearntFiles
from dicekit.core.plain_data import plain_data
from dicekit.rules.referee import traits_of
from dicekit.support.warning import warn
from dicekit.support.wording import join_words
from dicekit.table import Lineup
from dicekit.web.screen import option_fields

__all__ = ["PYODIDE", "page_for"]

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

_MOST_SEATS = 8
_BUNDLED = {"dicekit", "attr", "attrs"}


def page_for(lineup: Lineup, pyodide: str) -> tuple[str, list[str]]:
    """Return the page, and the names of the user's own files that are in it."""
    rules, (game, own_files) = lineup.rules, _own_files(lineup)
    for path in LearntFiles(rules, lineup.file).paths:
        own_files[_beside(lineup, own_files, path)] = path
    if not has_solver():
        warn("the page gets its strongest bot only if numpy, platformdirs and tqdm are installed.")
    settings = {
        "pyodide": pyodide.removesuffix("pyodide.mjs").rstrip("/") + "/",
        "game": game,
        "name": rules.name,
        "options": plain_data(rules.options),
        "fields": option_fields(rules),
        "bots": list(lineup.bots),
        "seats": [
            traits_of(rules).fewest_players,
            max(min(rules.max_players, _MOST_SEATS), traits_of(rules).fewest_players),
        ],
        "players": lineup.usual_players(),
        "has_learner": LEARNER in lineup.bots,
        "worker": _static("export_worker.js"),
        "code": base64.b64encode(_zipped({**dict(_library()), **own_files})).decode(),
    }
    page = string.Template(_static("export.html")).substitute(
        title=html.escape(rules.title),
        style=STYLE + _static("style.css"),
        settings=json.dumps(settings).replace("<", "\\u003c"),  # so that no text ends the script
        script=_static("board.js") + _static("export.js"),
    )
    return page, sorted(own_files)


def _static(name: str) -> str:
    return importlib.resources.files(__package__).joinpath("static", name).read_text("utf-8")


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
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    is_in_package = "." in type(lineup.rules).__module__ or file.name == "__init__.py"
    root = root if is_in_package else file.parent
    finder = modulefinder.ModuleFinder([str(root)], excludes=list(_BUNDLED))
    if is_in_package:
        finder.import_hook(module)
    else:
        finder.run_script(str(file))
    paths = [Path(name) for each in finder.modules.values() if (name := vars(each)["__file__"])]
    lacking = {name.partition(".")[0] for name in finder.badmodules}
    lacking -= {*sys.stdlib_module_names, *_BUNDLED, *finder.modules}
    if lacking:
        warn(f"the page will lack {join_words(sorted(lacking), 'and')}, which the rules import.")
    files = {path.relative_to(root).as_posix(): path for path in paths}
    return f"{module if is_in_package else file.name}:{kind}", files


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
