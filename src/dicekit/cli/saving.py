"""Saving a game over nothing but what this program last read or wrote of that same game."""

import errno
import itertools
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from dicekit.play.game import Game
from dicekit.support.files import write_atomically
from dicekit.support.inputs import read_path

__all__ = ["default_file", "note_content", "save"]

_contents: WeakKeyDictionary[Game[Any], dict[Path, bytes]] = WeakKeyDictionary()


def note_content(game: Game[Any], path: Path, content: bytes) -> None:
    """Remember that a file holds this game."""
    _contents.setdefault(game, {})[path.resolve()] = content


def save(game: Game[Any], path: Path) -> None:
    """Write a game, or raise `OSError` if that fails or would destroy something else."""
    if not _may_replace(game, read_path(path)):
        cause = "The file holds something else, or another program has changed it"
        raise FileExistsError(errno.EEXIST, cause, str(path))
    write_atomically(path, content := game.to_json().encode())
    note_content(game, path, content)


def default_file(game: Game[Any]) -> Path:
    """Return the first of the usual names that is free, or is this game's already."""
    paths = (Path(f"dicekit-game{f'-{n}' if n > 1 else ''}.json") for n in itertools.count(1))
    return next(path for path in paths if _may_replace(game, path))


def _may_replace(game: Game[Any], path: Path) -> bool:
    known = _contents.get(game, {}).get(path.resolve())
    return not path.is_file() or (known is not None and path.read_bytes() == known)
