"""The HTTP API. A seat's token travels in a cookie that is sent to its own table alone."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote

import attrs
from fastapi import APIRouter, Body, Depends, Header, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from dicekit.board.html import as_html
from dicekit.support.background import in_background
from dicekit.table import how_to_play
from dicekit.web.bot_players import POLL_SECONDS
from dicekit.web.games import DAILY
from dicekit.web.limits import Limits, client_at
from dicekit.web.store import Store
from dicekit.web.table import Refusal, Seat, Table, hash_of, refusing_errors, today
from dicekit.web.view import Visitor, view_of

__all__ = ["router"]

_SEAT_SECONDS = 365 * 24 * 60 * 60
_STREAM_SECONDS = 30  # so that no server waits long for a stream to end. A browser opens it again.
_COOKIE, _FIRST_COOKIE = "dicekit_seat_", "token"
_LOOPBACK = ("127.0.0.1", "::1", "localhost", "0.0.0.0", "::")


@attrs.frozen
class _Call:
    """What every route needs of a request."""

    store: Store
    limits: Limits
    client: str
    visitor: Visitor

    def view(self, table: Table, since: int) -> dict[str, Any]:
        return view_of(table, self.visitor, since, self.store.games)

    def add(self, table: Table) -> dict[str, str]:
        self.limits.tables.take(self.client)
        self.store.add(table)
        return {"id": table.id}


async def _call(request: Request, name: Annotated[str | None, Query(alias="as")] = None) -> _Call:
    state, host = request.app.state, request.client.host if request.client else ""
    state.limits.requests.take(client := client_at(host))
    # Not `request.cookies`, which keeps one of each name: another local app may have a "token".
    header = ";".join(request.headers.getlist("cookie"))
    pairs = (cookie.strip().partition("=") for cookie in header.split(";"))
    tokens = [value for key, _, value in pairs if key == _FIRST_COOKIE or key.startswith(_COOKIE)]
    is_host = host in _LOOPBACK and request.url.hostname in _LOOPBACK
    return _Call(state.store, state.limits, client, Visitor(tokens, name, is_host))


Call = Annotated[_Call, Depends(_call)]


def _table(table_id: str, call: Call) -> Table:
    return call.store.read(table_id)


async def _counted_stream(call: Call) -> AsyncIterator[None]:
    with call.limits.streams.borrow(call.client):
        yield


ThisTable = Annotated[Table, Depends(_table)]
Text = Annotated[str, Body(embed=True, max_length=100)]
MaybeText = Annotated[str | None, Body(embed=True, max_length=100)]
Number = Annotated[int, Body(ge=0, strict=True)]

router = APIRouter(prefix="/api")


@router.get("/lobby")
def lobby(call: Call) -> dict[str, Any]:
    """List the games, and the best scores of the daily one."""
    games, day = call.store.games, today()
    best = call.store.best_scores(day)
    return {"games": games.offers(), "day": day, "best": best, "daily": DAILY in games.lineups}


@router.post("/tables", status_code=201)
def make_table(
    call: Call,
    game: Text,
    seats: Number,
    options: Annotated[dict[str, bool | int | float | str] | None, Body()] = None,
) -> dict[str, str]:
    """Make a table for one of the games on offer."""
    return call.add(
        Table(call.store.games.choose(game, seats, options or {}), seats, options or {})
    )


@router.post("/daily", status_code=201)
def make_daily_table(call: Call) -> dict[str, str]:
    """Make a table with today's dice."""
    lineup, day = call.store.games.choose(DAILY, 1, {}), today()
    return call.add(Table(lineup, 1, day=day, secret=call.store.secret_of(day)))


@router.post("/tables/{table_id}/seats", status_code=204)
def sit_down(
    call: Call,
    table_id: str,
    response: Response,
    name: Text,
    contribution: Text,
    key: Annotated[str | None, Body(min_length=32, max_length=100)] = None,
    another: Annotated[bool, Body()] = False,
) -> None:
    """Take a seat. The same random `key` gets the same seat again, if the answer was lost."""
    token = hash_of(f"{table_id} {key!a}") if key else secrets.token_urlsafe(32)

    def seated(table: Table) -> Table:
        if table.players_with([token]):
            return table
        if call.visitor.player_at(table) and not another:
            raise Refusal(409, "You have a seat at this table already.")
        return table.with_seat(Seat(name, None, hash_of(token), contribution))

    table = call.store.change(table_id, seated)
    cookie, path = _COOKIE + hash_of(token)[:8], f"/api/tables/{table.id}"
    response.set_cookie(cookie, token, _SEAT_SECONDS, path=path, httponly=True, samesite="lax")
    response.headers["Dicekit-Seat"] = quote(table.players_with([token])[0])  # the name, tidied
    # Visitors' own options wait for a first hint, so that making tables starts no solves.
    if not table.day and call.store.games.is_hosts(table.lineup):
        in_background(lambda: table.lineup.warm_up(table.seat_count))  # an error waits for its move


@router.post("/tables/{table_id}/bots", status_code=204)
def add_bot(call: Call, table: ThisTable, bot: Text) -> None:
    """Fill a seat with a bot."""
    call.visitor.require_seat(table)
    call.store.change(table.id, lambda latest: latest.with_bot(bot))


@router.post("/tables/{table_id}/leave", status_code=204)
def leave(call: Call, table_id: str, name: MaybeText = None, bot: MaybeText = None) -> None:
    """Leave, or free the seat or go on without the player of a `name`. A `bot` plays on there."""
    patience = call.store.games.settings.patience

    def left(table: Table) -> Table:
        you = call.visitor.require_seat(table)
        who, by = name or you, None if name in (None, you) else you
        if not bot and who in [*table.removable_by(you, patience), *[you] * (not table.game)]:
            return table.with_free_seat(who)
        if by:
            if table.game and you in table.game.state.left:
                raise Refusal(403, "You have left this game, so you can only watch.")
            if name not in table.overdue(patience):
                raise Refusal(409, f"The table has not waited long for {name}.")
        return table.with_stand_in(who, bot, by) if bot else table.without(who, by)

    call.store.change(table_id, left)


@router.post("/tables/{table_id}/back", status_code=204)
def come_back(call: Call, table_id: str) -> None:
    """Take one's seat back from the bot that stands in."""

    def back(table: Table) -> Table:
        you = call.visitor.require_seat(table)
        return table.with_stand_in(you, None) if table.seat_of(you).bot else table

    call.store.change(table_id, back)


@router.post("/tables/{table_id}/again")
def play_again(call: Call, table_id: str) -> dict[str, str | None]:
    """Name the table for the next game, which is the same one for all who ask."""

    def continued(table: Table) -> Table:
        call.visitor.require_seat(table)
        if table.day or not table.sitting().game.over:
            raise Refusal(409, "Play again comes when a game is over, and not for the daily one.")
        if table.next_id and call.store.version(table.next_id) is not None:
            return table
        return attrs.evolve(table, next_id=call.add(table.sequel())["id"])

    return {"id": call.store.change(table_id, continued).next_id}


@router.post("/tables/{table_id}/moves")
def play(
    call: Call, table_id: str, move: Annotated[str, Body(max_length=1000)], revision: Number
) -> dict[str, Any]:
    """Play a move only at the revision that its player saw, so that a repeat is refused."""

    def moved(table: Table) -> Table:
        you = call.visitor.require_seat(table)
        if table.seat_of(you).bot:
            raise Refusal(409, "A bot plays for you. Take your seat back first.")
        return table.with_move(move, you, revision)

    return call.view(call.store.change(table_id, moved), revision)


@router.get("/tables/{table_id}")
def look(call: Call, table: ThisTable, since: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
    """Send the table, with what happened after a revision."""
    return call.view(table, since)


@router.get(
    "/tables/{table_id}/events",
    response_class=EventSourceResponse,
    dependencies=[Depends(_counted_stream)],
)
async def watch(
    request: Request,
    call: Call,
    table: ThisTable,
    since: Annotated[int, Query(ge=0)] = 0,
    last_event_id: Annotated[int, Header(ge=0)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Send the table whenever it changes. A browser that reconnects says how far it had got."""
    since = max(since, last_event_id)
    deadline = time.monotonic() + _STREAM_SECONDS
    while True:
        since = min(since, table.game.revision if table.game else 0)
        view = await asyncio.to_thread(call.view, table, since)
        since = table.game.revision if table.game else 0
        yield ServerSentEvent(data=view, id=str(since), retry=250)
        if table.game and table.game.over:
            return
        version: int | None = table.version
        while version == table.version:  # another worker may change it, so ask the store
            await asyncio.sleep(POLL_SECONDS)
            version = await asyncio.to_thread(call.store.version, table.id)
            if version is None or request.state.stopping.is_set() or time.monotonic() > deadline:
                return
        table = await asyncio.to_thread(call.store.read, table.id)


@router.get("/tables/{table_id}/hint")
async def hint(request: Request, call: Call, table: ThisTable) -> dict[str, Any]:
    """Advise a player who is to move."""
    player, sitting = call.visitor.require_seat(table), table.sitting()
    if table.day:
        raise Refusal(403, "The daily game has no hints.")
    if player not in sitting.game.to_move:
        raise Refusal(409, "A hint is for your own turn.")
    with call.limits.hints.borrow(call.client), refusing_errors("this hint"):
        return dict(await request.app.state.bots.hint(table, player))


@router.get("/tables/{table_id}/rules")
def rules(table: ThisTable) -> dict[str, str]:
    """Tell how the game is played under this table's options, as HTML."""
    return {"html": as_html(how_to_play(table.lineup.rules))}


@router.get("/tables/{table_id}/record")
def record(table: ThisTable) -> Response:
    """Send a finished game, without its seed."""
    if not table.is_revealed:
        raise Refusal(409, "The record comes when the game is over, and a daily game's day too.")
    download = {"Content-Disposition": f'attachment; filename="{table.record_name}"'}
    return Response(table.sitting().game.to_json(seed=False), 200, download, "application/json")
