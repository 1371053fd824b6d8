"""Reading the command line, and turning a usage error into a message."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence

from dicekit.board.text import wrapped
from dicekit.cli import balance, check, export, learn, play, serve
from dicekit.support.errors import DicekitError

__all__ = ["main"]

_COMMANDS = (play, serve, check, export, learn, balance)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, by default the program's, and return its status."""
    about = "Play, host, learn, balance and share dice games, built in or your own."
    parser = argparse.ArgumentParser(prog="dicekit", description=about)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    parsers = {}
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        parsers[name] = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(parsers[name])
        parsers[name].set_defaults(run=module.run)
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or given[0] not in parsers:
        parser.parse_args(given or ["--help"])  # which exits
    options = parsers[given[0]].parse_intermixed_args(given[1:])
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")  # a console may lack a character of a name
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_: print(wrapped(f"Note: {text}"), file=sys.stderr)
            return int(options.run(options) or 0)
    except BrokenPipeError:
        return 1
    except (DicekitError, OSError) as error:
        print(f"dicekit {given[0]}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
