"""The bots' moves and hints, worked out apart from the threads that answer requests."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from dicekit import Game, Move
from web.games import bots_for
from web.store import Store

POLL_SECONDS = 0.1
RETRY_SECONDS = 5


class BotPlayers:
    """Each bot has a thread of its own, so that its solve holds up only those who wait for it."""

    def __init__(self, store: Store, pace: float) -> None:
        self.store, self.pace = store, pace
        self.threads: dict[object, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
        self.busy: set[str] = set()

    async def choose(self, game: Game[Any], bot: str) -> Move:
        name, seen = game.rules.name, game.rules.seen_by(game.state, game.player)
        thinking = self.threads[name, bot].submit(bots_for(name)[bot].choose, seen)
        return await asyncio.wrap_future(thinking)

    async def run(self) -> None:
        """Look in the store for bots that are to move, so that they go on after a restart too."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                for table_id in await self.waiting_tables():
                    if table_id not in self.busy:
                        self.busy.add(table_id)
                        tasks.create_task(self.move_at(table_id))
                await asyncio.sleep(POLL_SECONDS)

    async def waiting_tables(self) -> list[str]:
        try:
            return await asyncio.to_thread(self.store.waiting_for_bots, self.pace)
        except sqlite3.Error:
            logging.exception("The bots could not read the store.")
            await asyncio.sleep(RETRY_SECONDS)
            return []

    async def move_at(self, table_id: str) -> None:
        try:
            table = await asyncio.to_thread(self.store.read, table_id)
            if table.game and table.bot_to_move:
                move = await self.choose(table.game, table.bot_to_move)
                # If another worker was quicker, this is not stored.
                moved = table.with_move(move, table.game.player, table.game.revision)
                await asyncio.to_thread(self.store.write, moved)
        except Exception:  # one table's fault must not stop the bots at all the others
            logging.exception("A bot could not move at table %s.", table_id)
            await asyncio.sleep(RETRY_SECONDS)
        self.busy.discard(table_id)
