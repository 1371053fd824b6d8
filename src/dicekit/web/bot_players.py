"""The bots' moves and hints, worked out apart from the threads that answer requests."""

import asyncio
import functools
import sqlite3
from collections import defaultdict
from typing import Any

import attrs

from dicekit.support.background import in_background
from dicekit.table import Sitting
from dicekit.web.screen import moments_of
from dicekit.web.store import Store
from dicekit.web.table import LOG, Refusal, Seat, Table
from dicekit.web.thinking import Thinking

__all__ = ["POLL_SECONDS", "BotPlayers"]

POLL_SECONDS = 0.1
_RETRY_SECONDS = 5
_GUESS = " A better answer"  # how a quick hint goes on


class BotPlayers:
    """Each bot thinks for one table at a time, so its solve holds up only those who wait for it."""

    def __init__(self, store: Store, pace: float, thinking: Thinking) -> None:
        self._store, self._pace, self._thinking = store, pace, thinking
        self._turns: dict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._busy: set[str] = set()

    async def hint(self, table: Table, player: str) -> dict[str, Any]:
        """Advise a player who is to move."""
        if self._store.games.is_hosts(table.lineup):
            return await asyncio.to_thread(_hint, table.sitting(), player, 2)
        for seconds in None, 0:  # the best hint, and if that is too slow, a quick one
            work = functools.partial(_hint, player=player, seconds=seconds)
            if hint := await self._thinking.answer(table, seconds, work):
                return {**hint, "text": hint["text"].partition(_GUESS)[0]}
        raise Refusal(409, "With this table's options, a hint takes too long.")

    async def run(self) -> None:
        """Look in the store for bots that are to move, so that they go on after a restart too."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                for table_id in set(await self._waiting_tables()) - self._busy:
                    self._busy.add(table_id)
                    tasks.create_task(self._attend(table_id))
                await asyncio.sleep(POLL_SECONDS)

    async def _waiting_tables(self) -> list[str]:
        try:
            return await asyncio.to_thread(self._store.waiting_for_bots, self._pace)
        except sqlite3.Error:
            LOG.exception("The bots could not read the store.")
            await asyncio.sleep(_RETRY_SECONDS)
            return []

    async def _attend(self, table_id: str) -> None:
        try:
            table = await asyncio.to_thread(self._store.read, table_id)
            if table.game and (seat := table.bot_to_move):
                if moments_of(table.game, None):  # people need time to read them
                    await asyncio.sleep(2 * self._pace)
                await asyncio.to_thread(self._store.write, await self._tried(table, seat))
        except Refusal:  # the table is gone, or its rules have changed for as long as this runs
            return
        except Exception:  # one table's fault must not stop the bots at all the others
            LOG.exception("A bot's move at table %s was not stored.", table_id)
            await asyncio.sleep(_RETRY_SECONDS)
        self._busy.discard(table_id)

    async def _tried(self, table: Table, seat: Seat) -> Table:
        try:
            return await self._after_move(table, seat)
        except Exception as error:
            LOG.exception("A bot could not move at table %s.", table.id)
            why = "The game's rules or the bot have an error, which the host's log shows."
            why = error.message if isinstance(error, Refusal) else why
            return attrs.evolve(table, bot_error=f"{seat.name} cannot move. {why}")

    async def _after_move(self, table: Table, seat: Seat) -> Table:
        sitting, is_hosts = table.sitting(), self._store.games.is_hosts(table.lineup)
        bot, work = sitting.bots[seat.name].name, functools.partial(_move, player=seat.name)
        has_people = any(name not in sitting.bots for name in sitting.game.state.playing)
        # Tables of bots alone have queues of their own, so that people do not wait behind them.
        async with self._turns[table.lineup.rules.name, bot, is_hosts, has_people]:
            move = await (
                asyncio.wrap_future(in_background(lambda: work(sitting)))
                if is_hosts
                else self._thinking.answer(table, bot, work)
            )
        if move is not None:
            return table.with_move(move, seat.name, sitting.game.revision)
        bots = list(table.lineup.bots)
        weaker = bots[: bots.index(bot)][-1]
        return table.with_stand_in(seat.name, weaker, seat.ousted_by)


def _move(sitting: Sitting, player: str) -> str:
    return str(sitting.bot_move(player))


def _hint(sitting: Sitting, player: str, seconds: float | None) -> dict[str, Any]:
    hint = sitting.hint(player, seconds)
    answer = {"move": str(hint.move), "text": hint.text, "revision": sitting.game.revision}
    return answer | {"is_guess": bool(seconds) and _GUESS in hint.text}
