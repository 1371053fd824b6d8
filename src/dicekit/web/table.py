"""One table: its seats and its game. It is never changed in place."""

import contextlib
import copy
import datetime
import hashlib
import json
import logging
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import attrs

from dicekit import fair
from dicekit.core.pile import card_name
from dicekit.play.game import Game
from dicekit.support.errors import BadSave, DicekitError
from dicekit.support.limits import MAX_MOVES
from dicekit.support.players import read_players
from dicekit.support.wording import quoted
from dicekit.table import Lineup, Sitting

__all__ = [
    "LOG",
    "Refusal",
    "Seat",
    "Table",
    "hash_of",
    "line_for",
    "refusing_errors",
    "replayed",
    "today",
]

LOG = logging.getLogger("dicekit.web")
_MOST_BOT_MOVES = 1000  # in a row


def line_for(game: Game[Any], player: str, move: str | None) -> str:
    """Return the line of a game's last move, or with None departure, with its results and cards.

    A table's steps are stored as such lines, so that a move replays and saves no earlier move.
    """
    results = [list(game.totals.values()), game.over, game.winners]
    return json.dumps([player, move, *results, *map(card_name, game.history[-1].dealt)]) + "\n"


@attrs.define
class Refusal(Exception):
    """A request that cannot be met, with its HTTP status."""

    status: int
    message: str


@contextlib.contextmanager
def refusing_errors(what: str) -> Iterator[None]:
    """Log an error in the rules, and refuse without its message, which may tell hidden dice."""
    try:
        yield
    except (DicekitError, Refusal):
        raise
    except Exception as error:
        LOG.exception(message := f"An error in the game's rules stopped {what}.")
        raise Refusal(409, f"{message} The host's log shows it.") from error


def today() -> str:
    """Return the day of the daily game, which is one for the whole world."""
    return datetime.datetime.now(datetime.UTC).date().isoformat()


def hash_of(token: str) -> str:
    """Return what is stored of a token, so that a copy of the database takes no seat."""
    return hashlib.sha256(token.encode()).hexdigest()


@attrs.frozen
class Seat:
    """A person's seat has a token, a bot's has a bot, and both mean that the bot stands in."""

    name: str
    bot: str | None = None
    token_hash: str | None = None
    contribution: str = ""  # to the seed
    ousted_by: str | None = None  # who removed this person, or seated the bot for them
    bot_steps: Sequence[int] = ()  # the steps that a bot has played for this person


@attrs.frozen
class Table:
    """A table, as it was read from the store or is to be written."""

    lineup: Lineup
    seat_count: int
    options: Mapping[str, object] = attrs.Factory(dict)  # those that its maker chose
    day: str | None = None  # of a daily game
    id: str = attrs.Factory(lambda: secrets.token_urlsafe(12))
    secret: str = attrs.field(factory=fair.new_secret, repr=False)
    seats: tuple[Seat, ...] = ()
    game: Game[Any] | None = None  # once every seat is taken
    version: int = 0
    changed: float = attrs.Factory(time.time)
    next_id: str | None = None  # of the table at which its players play again
    save: str | None = attrs.field(default=None, repr=False)  # the game before its `steps`
    steps: str = attrs.field(default="", repr=False)
    bot_moves: int = 0  # since a person last did anything
    bot_error: str | None = None

    @property
    def why_stopped(self) -> str | None:
        """Why the bots wait for a person to do something, if they do."""
        if self.bot_moves >= _MOST_BOT_MOVES:
            return f"The bots have stopped after {_MOST_BOT_MOVES:,} moves without a person."
        return self.bot_error

    @property
    def contributions(self) -> list[str]:
        """What goes into the seed besides the secret."""
        return [self.day] if self.day else [seat.contribution for seat in self.seats]

    @property
    def bot_to_move(self) -> Seat | None:
        """The seat of a bot that may move now."""
        names = self.game.to_move if self.game and self.bot_moves < _MOST_BOT_MOVES else ()
        return next((seat for seat in map(self.seat_of, names) if seat.bot), None)

    @property
    def is_revealed(self) -> bool:
        """Whether the dice may be told. A daily game's are in use until its day is over."""
        return bool(self.game and self.game.over) and self.day != today()

    @property
    def record_name(self) -> str:
        """The name of the file with the finished game, which no other table's has."""
        return f"{quote(self.lineup.rules.name, safe='')}-{self.id[:6]}.json"

    def sitting(self) -> Sitting:
        """Return a sitting at a copy of the game, or refuse if that has not begun."""
        if self.game is None:
            raise Refusal(409, "The game starts when every seat is taken.")
        known = self.lineup.bots
        strongest = list(known.values())[-1]  # stands in for a bot that is no longer on offer
        bots = {seat.name: known.get(seat.bot, strongest) for seat in self.seats if seat.bot}
        return Sitting(copy.copy(self.game), self.lineup, bots=bots)

    def seat_of(self, name: str) -> Seat:
        """Return a player's seat."""
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise Refusal(422, f"Nobody here is called {quoted(name)}.")

    def players_with(self, tokens: Iterable[str]) -> list[str]:
        """Return whose seats these tokens hold."""
        hashes = set(map(hash_of, tokens))
        return [seat.name for seat in self.seats if seat.token_hash in hashes]

    def overdue(self, patience: float) -> list[str]:
        """Return the people, and any stopped bots, for whom the table has waited for `patience`."""
        if not self.game or time.time() - self.changed < patience:
            return []
        return [
            name for name in self.game.to_move if self.why_stopped or not self.seat_of(name).bot
        ]

    def with_seat(self, seat: Seat) -> "Table":
        """Fill a seat. The last one starts the game."""
        if self.game:
            raise Refusal(409, "Every seat is taken, but you can watch.")
        seat = attrs.evolve(seat, name=read_players([s.name for s in (*self.seats, seat)])[-1])
        # Bots that wait alone, as they do for a second game, let the person begin.
        goes_first = not seat.bot and all(each.bot for each in self.seats)
        table = attrs.evolve(self, seats=(seat, *self.seats) if goes_first else (*self.seats, seat))
        if len(table.seats) < self.seat_count:
            return table
        names, seed = [s.name for s in table.seats], fair.seed(self.secret, table.contributions)
        game = Game(self.lineup.rules, names, seed)
        return attrs.evolve(table, game=game, save=game.to_json())

    def with_bot(self, bot: str) -> "Table":
        """Fill a seat with a bot."""
        return self.with_seat(Seat(self.lineup.name_for(bot, [s.name for s in self.seats]), bot))

    def with_move(self, move: str, player: str, revision: int) -> "Table":
        """Play a move that was meant for a revision."""
        game = self.sitting().game
        if game.revision >= MAX_MOVES:
            raise Refusal(409, f"A table takes at most {MAX_MOVES:,} moves. Leave to end the game.")
        with refusing_errors("this move"):
            move = _play_text(game, move, player, revision)
        line = line_for(game, player, move)
        seat, table = self.seat_of(player), self
        if seat.bot and seat.token_hash:
            table = self._with(player, bot_steps=(*seat.bot_steps, revision))
        bot_moves = self.bot_moves + 1 if seat.bot else 0
        return table._resumed(bot_moves, game=game, steps=self.steps + line)

    def removable_by(self, you: str, patience: float) -> list[str]:
        """Return whose seats a person may free: bots', later arrivals', and after a wait anyone's.

        A bot can still be exchanged in a game in which no die or card has been seen.
        """
        if self.game and (self.game.revision or self.game.opening_events):
            return []
        own = self.seats.index(self.seat_of(you))
        first = 0 if time.time() - self.changed >= patience else own
        return [
            seat.name
            for place, seat in enumerate(self.seats)
            if place != own and (not seat.token_hash or (place >= first and not self.game))
        ]

    def with_free_seat(self, name: str) -> "Table":
        """Free a seat, and so wait again for the game to start."""
        seats = tuple(seat for seat in self.seats if seat.name != name)
        return self._resumed(seats=seats, game=None, save=None)

    def without(self, name: str, by: str | None = None) -> "Table":
        """Take a player out of the game, at their own wish or `by` another's."""
        game = self.sitting().game
        game.leave(name)
        steps = self.steps + line_for(game, name, None)
        return self._with(name, ousted_by=by)._resumed(game=game, steps=steps)

    def with_stand_in(self, name: str, bot: str | None, by: str | None = None) -> "Table":
        """Let a bot play a seat, or with None give it back."""
        game = self.sitting().game
        if self.day:
            raise Refusal(403, "No bot plays the daily game.")
        if game.over or name not in game.state.playing:
            raise Refusal(409, f"{name} is no longer playing.")
        if bot is not None:
            self.lineup.name_for(bot, ())  # which refuses an unknown one
        return self._with(name, bot=bot, ousted_by=by)._resumed()

    def sequel(self) -> "Table":
        """Return a new table with the same options and bots, and free seats for the people."""
        bots = tuple(seat for seat in self.seats if not seat.token_hash)
        return Table(self.lineup, self.seat_count, self.options, seats=bots)

    def _with(self, name: str, **changes: Any) -> "Table":
        seats = (attrs.evolve(s, **changes) if s.name == name else s for s in self.seats)
        return attrs.evolve(self, seats=tuple(seats))

    def _resumed(self, bot_moves: int = 0, **changes: Any) -> "Table":
        return attrs.evolve(self, bot_moves=bot_moves, bot_error=None, **changes)


def _play_text(game: Game[Any], text: str, player: str, revision: int) -> str:
    """Play a move as typed, and return its own text, which needs no `parse_move` to be read."""
    move = next((move for move in game.moves(player) if str(move) == text), text)
    game.play(move, player=player, expect=revision)
    return str(game.history[-1].move) if move is text else text


def replayed(game: Game[Any], lines: str) -> Game[Any]:
    """Return a copy of a game after these steps, each of which must have its stored results."""
    game = copy.copy(game)
    for line in lines.splitlines(keepends=True):
        player, move, *_ = json.loads(line)
        if move is None:
            game.leave(player)
        else:
            _play_text(game, move, player, game.revision)
        if line_for(game, player, move) != line:
            raise BadSave(f"step {game.revision} has other results now.", "bad_replay")
    return game
