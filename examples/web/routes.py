"""The HTTP API. A seat's token travels in a cookie that is sent to its own table alone."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Body, Cookie, Depends, Header, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from web.bot_players import POLL_SECONDS, BotPlayers
from web.games import DAILY, GAMES, bots_for, seat_counts
from web.store import Store
from web.table import Refusal, Seat, Table, hash_of, today

SEAT_SECONDS = 365 * 24 * 60 * 60

router = APIRouter(prefix="/api")


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Tables = Annotated[Store, Depends(store_of)]


def table_of(table_id: str, store: Tables) -> Table:
    return store.read(table_id)


ThisTable = Annotated[Table, Depends(table_of)]
Token = Annotated[str | None, Cookie()]
Text = Annotated[str, Body(embed=True, max_length=100)]
Number = Annotated[int, Body(ge=0, strict=True)]


@router.get("/lobby")
def lobby(store: Tables) -> dict[str, Any]:
    games = [
        {"name": name, "title": rules.title, "seats": list(seat_counts(name))}
        for name, rules in GAMES.items()
    ]
    return {"games": games, "day": today(), "best": store.best_scores(today())}


@router.post("/tables", status_code=201)
def make_table(store: Tables, game: Text, seats: Number) -> dict[str, str]:
    if game not in GAMES:
        raise Refusal(422, f"Choose one of these games: {', '.join(GAMES)}.")
    if seats not in (counts := seat_counts(game)):
        raise Refusal(422, f"{GAMES[game].title} takes {counts[0]} to {counts[-1]} seats.")
    store.add(table := Table(game, seats))
    return {"id": table.id}


@router.post("/daily", status_code=201)
def make_daily_table(store: Tables) -> dict[str, str]:
    day = today()
    store.add(table := Table(DAILY, 1, day, secret=store.secret_of(day)))
    return {"id": table.id}


@router.post("/tables/{table_id}/seats", status_code=204)
def sit_down(
    store: Tables,
    table_id: str,
    response: Response,
    name: Text,
    contribution: Text,
    token: Token = None,
) -> None:
    def seated(table: Table) -> Table:
        if table.player_with(token):
            raise Refusal(409, "You have a seat at this table already.")
        return table.with_seat(Seat(name, None, hash_of(new_token), contribution))

    new_token = secrets.token_urlsafe(32)
    path = f"/api/tables/{store.change(table_id, seated).id}"
    response.set_cookie("token", new_token, SEAT_SECONDS, path=path, httponly=True, samesite="lax")


@router.post("/tables/{table_id}/bots", status_code=204)
def add_bot(store: Tables, table: ThisTable, bot: Text, token: Token = None) -> None:
    table.require_player(token)
    store.change(table.id, lambda latest: latest.with_bot(bot))


@router.post("/tables/{table_id}/moves")
def play(
    store: Tables, table_id: str, move: Text, revision: Number, token: Token = None
) -> dict[str, Any]:
    """Play a move only at the revision that its player saw, so that a repeat is refused."""
    moved = store.change(table_id, lambda t: t.with_move(move, t.require_player(token), revision))
    return moved.view(token, revision)


@router.get("/tables/{table_id}")
def look(table: ThisTable, token: Token = None, since: Annotated[int, Query(ge=0)] = 0) -> Any:
    return table.view(token, since)


@router.get("/tables/{table_id}/events", response_class=EventSourceResponse)
async def watch(
    request: Request,
    store: Tables,
    table: ThisTable,
    token: Token = None,
    last_event_id: Annotated[int, Header(ge=0)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Send the table whenever it changes. A browser that reconnects says how far it had got."""
    since = min(last_event_id, table.game.revision if table.game else 0)
    while True:
        view = await asyncio.to_thread(table.view, token, since)
        since = table.game.revision if table.game else 0
        yield ServerSentEvent(data=view, id=str(since), retry=1000)
        if table.game and table.game.over:
            return
        # The change may come from another worker, so only the store can tell.
        while await asyncio.to_thread(store.version, table.id) == table.version:
            if request.app.state.is_stopping:
                return
            await asyncio.sleep(POLL_SECONDS)
        table = await asyncio.to_thread(store.read, table.id)


@router.get("/tables/{table_id}/hint")
async def hint(request: Request, table: ThisTable, token: Token = None) -> dict[str, Any]:
    player, game = table.require_player(token), table.require_game()
    if table.day:
        raise Refusal(403, "The daily game has no hints.")
    if game.over or game.player != player:
        raise Refusal(409, "A hint is for your own turn.")
    bot_players: BotPlayers = request.app.state.bot_players
    *_, best = bots_for(table.game_name)
    move = await bot_players.choose(game, best)
    text = f"{best} would play: {game.rules.describe(move, game.state)}."
    return {"move": str(move), "text": text, "revision": game.revision}


@router.get("/tables/{table_id}/record")
def record(table: ThisTable) -> Response:
    if not table.is_revealed:
        raise Refusal(409, "The record comes when the game is over, and a daily game's day too.")
    download = {"Content-Disposition": f'attachment; filename="{table.game_name}.json"'}
    return Response(table.require_game().to_json(seed=False), 200, download, "application/json")
