"""The tables in SQLite. It is all that workers share, and all that a restart needs."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from dicekit import fair
from dicekit.web.games import Games
from dicekit.web.table import Refusal, Seat, Table, today

__all__ = ["Store"]

# The statements that lead to each format from the one before. A file without a number is in the
# first, or empty.
_FORMATS = (
    (
        "CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game_name TEXT,"
        " seat_count INTEGER, day TEXT, secret TEXT, version INTEGER DEFAULT 0,"
        " seats TEXT DEFAULT '[]', save TEXT, changed REAL, bot_to_move TEXT, daily_score INTEGER)",
        "CREATE INDEX IF NOT EXISTS waiting ON tables (changed) WHERE bot_to_move IS NOT NULL",
        "CREATE INDEX IF NOT EXISTS scores ON tables (day, daily_score)"
        " WHERE daily_score IS NOT NULL",
        "CREATE TABLE IF NOT EXISTS days (day TEXT PRIMARY KEY, secret TEXT)",
    ),
    (
        "ALTER TABLE tables ADD COLUMN options TEXT DEFAULT '{}'",
        "ALTER TABLE tables ADD COLUMN next_id TEXT",
        "UPDATE tables SET changed = strftime('%s', 'now') WHERE changed IS NULL",
    ),
    (
        "ALTER TABLE tables ADD COLUMN steps TEXT DEFAULT ''",
        "ALTER TABLE tables ADD COLUMN bot_moves INTEGER DEFAULT 0",
        "ALTER TABLE tables ADD COLUMN bot_error TEXT",
    ),
)
# The fields of a `Table` that are stored as they are.
_FIELDS: tuple[str, ...] = ("id", "seat_count", "day", "secret", "version", "next_id")
_FIELDS += ("save", "steps", "bot_moves", "bot_error")
_DAY_SECONDS = 24 * 60 * 60


class Store:
    """One connection, which a worker's threads take in turn. Each statement is a transaction."""

    def __init__(self, path: Path, games: Games) -> None:
        self.games, self._lock = games, threading.Lock()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds every table's secret
        self._database = sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
        try:
            self._upgrade()
        except sqlite3.Error:
            self.close()
            raise

    def _upgrade(self) -> None:
        # Not WAL, which keeps changes in a second file, and in SQLite before 3.51.3 can lose them
        # when two connections write at once: https://sqlite.org/wal.html#walresetbug
        self.run("PRAGMA journal_mode = DELETE")
        self.run("BEGIN IMMEDIATE")
        ((found,),) = self.run("PRAGMA user_version")
        for number, statements in enumerate(_FORMATS[found:], found + 1):
            for statement in (*statements, f"PRAGMA user_version = {number}"):
                self.run(statement)
        self.run("COMMIT")

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._database.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        """Run a statement, and return its rows."""
        with self._lock:
            return self._database.execute(statement, values).fetchall()

    def add(self, table: Table) -> None:
        """Store a new table, whose game has not begun."""
        row = _row(table)
        marks = ", ".join("?" * len(row))
        self.run(f"INSERT INTO tables ({', '.join(row)}) VALUES ({marks})", *row.values())

    def version(self, table_id: str) -> int | None:
        """Return a number that grows with every change of a table, or None if it is gone."""
        rows = self.run("SELECT version FROM tables WHERE id = ?", table_id)
        return int(rows[0][0]) if rows else None

    def read(self, table_id: str) -> Table:
        """Return a table, or refuse."""
        columns = f"game_name, options, seats, coalesce(changed, 0), {', '.join(_FIELDS)}"
        rows = self.run(f"SELECT {columns} FROM tables WHERE id = ?", table_id)
        if not rows:
            raise Refusal(404, "There is no such table. Check the link, or make a new one.")
        name, options, seats, changed, *rest = rows[0]
        fields = dict(zip(_FIELDS, rest, strict=True))
        options, seats = json.loads(options), tuple(Seat(**seat) for seat in json.loads(seats))
        game = self.games.open(name, fields["save"], fields["steps"]) if fields["save"] else None
        lineup = self.games.lineup(name, game.rules.options if game else options)
        return Table(lineup, options=options, seats=seats, game=game, changed=changed, **fields)

    def write(self, table: Table) -> bool:
        """Store a table only if nobody has changed it since it was read, and say whether."""
        row = _row(table) | {"version": table.version + 1}
        changes = ", ".join(f"{column} = ?" for column in row)
        statement = f"UPDATE tables SET {changes} WHERE id = ? AND version = ?"
        with self._lock:
            cursor = self._database.execute(statement, (*row.values(), table.id, table.version))
            return cursor.rowcount == 1

    def change(self, table_id: str, change: Callable[[Table], Table]) -> Table:
        """Read, change and write. If another request came between, start again from its result."""
        while (table := change(read := self.read(table_id))) is not read:
            if self.write(table):
                return attrs.evolve(table, version=table.version + 1, changed=time.time())
        return read

    def waiting_for_bots(self, seconds: float) -> list[str]:
        """Return the id of each table of a served game where a bot has been to move for so long."""
        query = "SELECT id, game_name FROM tables WHERE bot_to_move IS NOT NULL AND changed <= ?"
        rows = self.run(f"{query} AND bot_error IS NULL", time.time() - seconds)
        return [table_id for table_id, name in rows if name in self.games.lineups]

    def retry_bots(self) -> None:
        """Let the bots that met an error try again."""
        self.run("UPDATE tables SET bot_error = NULL WHERE bot_to_move IS NOT NULL")

    def delete_older(self, days: int) -> None:
        """Delete the tables of served games that nobody has changed for this number of days."""
        before = time.time() - days * _DAY_SECONDS
        for name in self.games.lineups:
            self.run("DELETE FROM tables WHERE game_name = ? AND changed < ?", name, before)

    def secret_of(self, day: str) -> str:
        """Return the secret that all daily games of a day share."""
        self.run("INSERT OR IGNORE INTO days VALUES (?, ?)", day, fair.new_secret())
        return str(self.run("SELECT secret FROM days WHERE day = ?", day)[0][0])

    def best_scores(self, day: str) -> list[dict[str, Any]]:
        """Return the ten best daily games of a day."""
        rows = self.run(
            "SELECT seats, daily_score FROM tables WHERE day = ? AND daily_score IS NOT NULL"
            " ORDER BY daily_score DESC, changed LIMIT 10",
            day,
        )
        return [{"name": json.loads(seats)[0]["name"], "score": score} for seats, score in rows]


def _row(table: Table) -> dict[str, object]:
    game, bot = table.game, table.bot_to_move
    is_scored = game and game.over and not game.state.left and table.day == today()
    return {name: getattr(table, name) for name in _FIELDS} | {
        "game_name": table.lineup.rules.name,
        "options": json.dumps(table.options),
        "seats": json.dumps([attrs.asdict(seat) for seat in table.seats]),
        "changed": time.time(),
        "bot_to_move": bot and bot.bot,
        "daily_score": game.state.card.total if game and is_scored else None,
    }
