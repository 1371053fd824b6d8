"""Host games at a table that friends join in their browsers."""

import argparse
from collections.abc import Callable
from pathlib import Path

import attrs

from dicekit.cli.arguments import GAME_HELP, add_settings, file_named, pairs_of, seconds
from dicekit.support.errors import requires_extra
from dicekit.web.settings import Settings

__all__ = ["add_arguments", "run"]


def count(text: str) -> int:
    """Read a whole number that is not negative, for argparse."""
    if not 0 <= int(text) <= 10**9:
        raise ValueError(text)
    return int(text)


def port(text: str) -> int:
    """Read a port's number, for argparse."""
    if count(text) > 65535:
        raise ValueError(text)
    return int(text)


_FLAGS: dict[str, tuple[Callable[[str], object], str]] = {
    "host": (str, "0.0.0.0 lets other machines join"),
    "port": (port, "0 takes any that is free"),
    "workers": (count, "how many processes serve"),
    "pace": (seconds, "seconds between a bot's moves"),
    "patience": (seconds, "seconds until the others may go on without a player"),
    "max_tables": (count, "new tables an hour for each client; 0 for no limit"),
    "max_streams": (count, "open event streams for each client; 0 for no limit"),
    "max_rate": (count, "requests a second for each client; 0 for no limit"),
    "keep_days": (count, "delete a table this many days after its last change; 0 for never"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("games", nargs="*", metavar="GAME", help=GAME_HELP)
    add_settings(parser)
    parser.add_argument("--fixed-options", action="store_true", help="let visitors set no option")
    parser.add_argument("--database", type=file_named, help="the SQLite file that keeps the tables")
    for name, (kind, about) in _FLAGS.items():
        default = attrs.fields_dict(Settings)[name].default
        flag = f"--{name.replace('_', '-')}"
        parser.add_argument(flag, type=kind, default=default, help=f"{about} (default: {default})")


def run(arguments: argparse.Namespace) -> None:
    """Serve until Ctrl-C."""
    with requires_extra("The web table", "fastapi", "starlette", "uvicorn", "platformdirs"):
        from platformdirs import user_state_path

        from dicekit.web.app import serve
    database: Path = arguments.database or user_state_path("dicekit") / "web.sqlite"
    settings = Settings(
        database=str(database),
        games=arguments.games,
        options=pairs_of(arguments.set),
        fixed_options=arguments.fixed_options,
        **{name: getattr(arguments, name) for name in _FLAGS},
    )
    serve(settings)
