"""The application: the API, the page, and the answers to requests that fail."""

import asyncio
import contextlib
import os
import signal
from collections.abc import AsyncIterator
from pathlib import Path
from types import FrameType

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from dicekit import DicekitError, IllegalMove
from web.bot_players import BotPlayers
from web.routes import router
from web.store import Store
from web.table import Refusal

STATIC = Path(__file__).parent / "static"
MOST_BODY_BYTES = 4096
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}


def create_app() -> FastAPI:
    store = Store(Path(os.environ["DICEKIT_WEB_DATABASE"]))
    bot_players = BotPlayers(store, float(os.environ["DICEKIT_WEB_PACE"]))

    @contextlib.asynccontextmanager
    async def with_bots_playing(app: FastAPI) -> AsyncIterator[None]:
        for number in signal.SIGINT, signal.SIGTERM:
            tell_of_signal(app, number)
        playing = asyncio.create_task(bot_players.run())
        yield
        playing.cancel()

    app = FastAPI(lifespan=with_bots_playing, openapi_url=None)  # its docs fetch from elsewhere
    app.state.store, app.state.bot_players = store, bot_players
    app.state.is_stopping = False
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BODY_BYTES)
    for kind in Refusal, DicekitError, RequestValidationError:
        app.add_exception_handler(kind, refuse)
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/")(lambda: FileResponse(STATIC / "lobby.html", headers=PAGE_HEADERS))
    app.get("/t/{table_id}")(lambda: FileResponse(STATIC / "table.html", headers=PAGE_HEADERS))
    return app


def tell_of_signal(app: FastAPI, number: signal.Signals) -> None:
    """Let the event streams end when uvicorn is to stop, as it waits for every response."""

    def stop(_number: int, frame: FrameType | None) -> None:
        app.state.is_stopping = True
        if callable(uvicorns_handler):
            uvicorns_handler(number, frame)

    uvicorns_handler = signal.signal(number, stop)


def refuse(_request: Request, error: Exception) -> JSONResponse:
    """Answer with a sentence for people, and for programs dicekit's own code if there is one."""
    status, detail = 409 if isinstance(error, IllegalMove) else 422, str(error)
    if isinstance(error, Refusal):
        status = error.status
    elif isinstance(error, RequestValidationError):
        detail = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    return JSONResponse({"detail": detail, "code": getattr(error, "code", None)}, status)
