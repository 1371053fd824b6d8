"""Write a game as one page that plays it in any browser."""

import argparse
from pathlib import Path

from dicekit.cli.arguments import add_game, file_named, game_of, require_page
from dicekit.cli.prompt import say
from dicekit.rules.referee import traits_of
from dicekit.support.files import write_atomically
from dicekit.web.export import PYODIDE, page_for

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_game(parser)
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=file_named, help="NAME.html by default"
    )
    parser.add_argument("--pyodide", metavar="URL", default=PYODIDE, help="where Pyodide is served")


def run(arguments: argparse.Namespace) -> None:
    """Write the page."""
    lineup = game_of(arguments)
    path = arguments.output or Path(f"{lineup.rules.name}.html")
    require_page(path)
    page, files = page_for(lineup, arguments.pyodide)
    write_atomically(path, page.encode())
    source = f" Anyone who has it can read {', '.join(files)}." if files else ""
    say(f"Wrote {path} ({len(page) / 1000:,.0f} kB).{source}")
    if tip := lineup.tip(traits_of(lineup.rules).usual_players):
        say(tip)
