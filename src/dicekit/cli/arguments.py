"""The arguments that several commands take."""

import argparse
import math
from pathlib import Path

from dicekit.support.errors import InvalidInput
from dicekit.support.files import require_writable
from dicekit.support.wording import quoted
from dicekit.table import Lineup, load_game

__all__ = [
    "GAME_HELP",
    "add_game",
    "add_settings",
    "file_named",
    "game_of",
    "pairs_of",
    "require_page",
    "seconds",
]

GAME_HELP = "five-dice, gdice, farkle, file.py, file.py:Class or module:Class"
_PAGE_START = b"<!doctype html"


def add_settings(parser: argparse.ArgumentParser) -> None:
    """Add `--set`."""
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="set an option of the game"
    )


def add_game(parser: argparse.ArgumentParser) -> None:
    """Add GAME and `--set`."""
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    add_settings(parser)


def game_of(arguments: argparse.Namespace) -> Lineup:
    """Return the game that GAME and `--set` name."""
    return load_game(arguments.game, pairs_of(arguments.set))


def pairs_of(settings: list[str]) -> dict[str, str]:
    """Read some `name=value`."""
    pairs = {}
    for setting in settings:
        name, equals, pairs[name] = setting.partition("=")
        if not equals:
            raise InvalidInput(f"write {quoted(setting)} as name=value.", "bad_option")
    return pairs


def file_named(text: str) -> Path:
    """Read a typed path. Only a lone ~ is the home folder: ~game.json is a name like any other."""
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def require_page(path: Path) -> None:
    """Refuse to write a page over any other kind of file, such as the rules or what they import."""
    if require_writable(path).is_file():
        with path.open("rb") as file:
            if file.read(len(_PAGE_START)).lower() not in (b"", _PAGE_START):
                message = f"{path} exists and is not a web page. Give another file with -o."
                raise InvalidInput(message, "bad_argument")


def seconds(text: str) -> float:
    """Read a time, for argparse."""
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)
