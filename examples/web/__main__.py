"""A game table for the browser: python examples/web"""

import argparse
import os
import sqlite3
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="web", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines join")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1, help="how many processes serve")
    parser.add_argument("--database", type=Path, help="the SQLite file that keeps the tables")
    parser.add_argument("--pace", type=float, default=0.9, help="seconds between a bot's moves")
    arguments = parser.parse_args()
    sys.path[0] = str(Path(__file__).resolve().parent.parent)  # so that this folder is a package
    try:
        import uvicorn
        from platformdirs import user_state_path

        from web.app import create_app
        from web.store import Store
    except ModuleNotFoundError as error:
        parser.error(f'this needs {error.name}. In the checkout, run: pip install ".[web]"')
    database = arguments.database or user_state_path("dicekit") / "web.sqlite"
    try:
        Store(database).create()
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot use {database} ({error}). Name another file with --database.")
    # Each worker is a new process, which makes its own app from these.
    os.environ.update(DICEKIT_WEB_DATABASE=str(database), DICEKIT_WEB_PACE=str(arguments.pace))
    uvicorn.run(
        f"{create_app.__module__}:{create_app.__name__}",
        factory=True,
        host=arguments.host,
        port=arguments.port,
        workers=arguments.workers,
        access_log=False,
    )


if __name__ == "__main__":
    main()
