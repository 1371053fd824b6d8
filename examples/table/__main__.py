"""A game table for the terminal: python examples/table"""

import argparse
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="table", description=__doc__)
    parser.add_argument("--folder", type=Path, help="where the last game and score pad are kept")
    parser.add_argument("--pace", type=float, default=0.9, help="seconds between a bot's moves")
    parser.add_argument("--seed", help="the same seed gives the same dice")
    arguments = parser.parse_args()
    sys.path[0] = str(Path(__file__).resolve().parent.parent)  # so that this folder is a package
    try:
        from platformdirs import user_state_path

        from table.app import TableApp
    except ModuleNotFoundError as error:
        parser.error(f'this needs {error.name}. In the checkout, run: pip install ".[examples]"')
    TableApp(arguments.folder or user_state_path("dicekit"), arguments.pace, arguments.seed).run()


if __name__ == "__main__":
    main()
