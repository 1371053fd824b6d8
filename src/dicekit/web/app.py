"""The application, with its API and its pages, and running it under uvicorn."""

import asyncio
import contextlib
import importlib.resources
import json
import os
import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path

import attrs
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from uvicorn.protocols.http.h11_impl import H11Protocol

from dicekit.board.html import STYLE
from dicekit.support.errors import DicekitError, IllegalMove, InvalidInput
from dicekit.web.bot_players import BotPlayers
from dicekit.web.games import Games
from dicekit.web.limits import Limits
from dicekit.web.routes import router
from dicekit.web.settings import Settings, public_host
from dicekit.web.store import Store
from dicekit.web.table import LOG, Refusal
from dicekit.web.thinking import Thinking, exit_with_parent

__all__ = ["create_app", "serve", "workers_app"]

_MOST_BODY_BYTES = 4096
_TIDY_SECONDS = 3600
# Not from `mimetypes`, which on Windows reads the registry, where .js may be plain text.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_SETTINGS = "DICEKIT_SERVE"


def create_app(settings: Settings) -> FastAPI:
    """Make the web table, for any ASGI server."""
    games = Games(settings)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, asyncio.Event]]:
        store, thinking = Store(Path(settings.database), games), Thinking(settings)
        with contextlib.closing(store), contextlib.closing(thinking):
            store.retry_bots()  # the rules may have been mended
            app.state.store, app.state.bots = store, BotPlayers(store, settings.pace, thinking)
            chores = app.state.bots.run(), _tidy(store, settings.keep_days)
            tasks = [asyncio.create_task(chore) for chore in chores]
            yield {"stopping": asyncio.Event()}
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    app = FastAPI(lifespan=lifespan, openapi_url=None)  # its docs fetch from elsewhere
    app.state.limits = Limits(settings)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=_MOST_BODY_BYTES)
    for kind in Refusal, DicekitError, RequestValidationError:
        app.add_exception_handler(kind, _refuse)
    app.include_router(router)
    _add_pages(app)
    return app


def _add_pages(app: FastAPI) -> None:
    folder = importlib.resources.files("dicekit.web").joinpath("static")
    files = {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
    files["board.css"] = STYLE.encode()

    def send(name: str) -> Response:
        if name not in files or (kind := name.rpartition(".")[2]) not in _TYPES:
            raise Refusal(404, "There is no such file.")
        return Response(files[name], headers=_HEADERS, media_type=_TYPES[kind])

    app.add_api_route("/page/{name}", send, methods=["GET", "HEAD"])
    app.add_api_route("/", lambda: send("lobby.html"), methods=["GET", "HEAD"])
    app.add_api_route("/t/{table_id}", lambda: send("table.html"), methods=["GET", "HEAD"])


async def _tidy(store: Store, keep_days: int) -> None:
    while keep_days:
        try:
            await asyncio.to_thread(store.delete_older, keep_days)
        except sqlite3.Error:
            LOG.exception("Old tables could not be deleted.")
        await asyncio.sleep(_TIDY_SECONDS)


def _refuse(_request: Request, error: Exception) -> JSONResponse:
    """Answer with a sentence for people, and for programs dicekit's own code if there is one."""
    status, detail = 409 if isinstance(error, IllegalMove) else 422, str(error)
    code = getattr(error, "code", None)
    if isinstance(error, Refusal):
        status, detail = error.status, error.message
    elif isinstance(error, RequestValidationError):
        detail = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    elif code == "stale_move":
        detail = "The game had moved on, so that was not played."
    return JSONResponse({"detail": detail.encode(errors="replace").decode(), "code": code}, status)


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
