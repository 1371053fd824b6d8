"""Running the application under uvicorn."""

import json
import os
import sqlite3
from pathlib import Path

import attrs
import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from dicekit.support.errors import InvalidInput
from dicekit.web.app import create_app
from dicekit.web.games import Games
from dicekit.web.settings import Settings, public_host
from dicekit.web.store import Store
from dicekit.web.thinking import exit_with_parent

__all__ = ["serve", "workers_app"]

_SETTINGS = "DICEKIT_SERVE"


class _Connection(H11Protocol):
    """Tells the event streams when uvicorn is to stop, since it waits for every response."""

    def shutdown(self) -> None:
        self.app_state["stopping"].set()
        super().shutdown()


def serve(settings: Settings) -> None:
    """Serve until told to stop. A mistake in the settings shows before any worker starts."""
    games = Games(settings)
    for lineup in games.lineups.values():
        if tip := lineup.tip(len(lineup.usual_players())):
            print(tip, flush=True)
    try:
        Store(Path(settings.database), games).close()
    except (OSError, sqlite3.Error) as error:
        raise InvalidInput(
            f"cannot use {settings.database} ({error}). Name another file with --database.",
            "bad_argument",
        ) from error
    if (host := public_host(settings.host)) and host != settings.host:
        print(f"Friends on your network open http://{host}:{settings.port or 'PORT'}", flush=True)
    os.environ[_SETTINGS] = json.dumps(attrs.asdict(settings))
    uvicorn.run(
        f"{__name__}:{workers_app.__name__}",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers or 1,
        http=_Connection,
        access_log=False,
        timeout_graceful_shutdown=5,
    )


def workers_app() -> FastAPI:
    """Make the application in a worker, which may be a new process."""
    exit_with_parent()
    return create_app(Settings(**json.loads(os.environ[_SETTINGS])))
