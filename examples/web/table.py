"""One table: its seats, its game and what each visitor may know. It is never changed in place."""

import copy
import datetime
import hashlib
import itertools
import secrets
from typing import Any

import attrs

from dicekit import Game, InvalidInput, Move, fair
from web.games import DAILY, GAMES, aids, bots_for


class Refusal(Exception):
    """A request that cannot be met, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def today() -> str:
    return datetime.datetime.now(datetime.UTC).date().isoformat()  # one day for the whole world


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@attrs.frozen
class Seat:
    name: str
    bot: str | None = None
    token_hash: str | None = None  # not the token, so that a copy of the database takes no seat
    contribution: str = ""  # to the seed


@attrs.frozen
class Table:
    game_name: str
    seat_count: int
    day: str | None = None  # of a daily game
    id: str = attrs.Factory(lambda: secrets.token_urlsafe(12))
    secret: str = attrs.field(factory=fair.new_secret, repr=False)
    seats: tuple[Seat, ...] = ()
    game: Game[Any] | None = None  # once every seat is taken
    version: int = 0  # the one that was read from the store

    @property
    def contributions(self) -> list[str]:
        return [self.day] if self.day else [seat.contribution for seat in self.seats]

    @property
    def bot_to_move(self) -> str | None:
        return self.seats[self.game.state.seat].bot if self.game and not self.game.over else None

    @property
    def is_revealed(self) -> bool:
        """Say whether the dice may be told. A daily game's are in use until its day is over."""
        return bool(self.game and self.game.over) and self.day != today()

    def player_with(self, token: str | None) -> str | None:
        """Return who holds a token, or None for an onlooker."""
        return next((s.name for s in self.seats if token and s.token_hash == hash_of(token)), None)

    def require_player(self, token: str | None) -> str:
        if (player := self.player_with(token)) is None:
            raise Refusal(403, "You have no seat at this table, so you can only watch.")
        return player

    def require_game(self) -> Game[Any]:
        if self.game is None:
            raise Refusal(409, "The game starts when every seat is taken.")
        return self.game

    def with_seat(self, seat: Seat) -> "Table":
        if self.game:
            raise Refusal(409, "Every seat is taken, but you can watch.")
        # Any game checks and tidies names in the same way, and this one starts with one player.
        names = Game(GAMES[DAILY], [each.name for each in (*self.seats, seat)]).players
        table = attrs.evolve(self, seats=(*self.seats, attrs.evolve(seat, name=names[-1])))
        if len(names) < self.seat_count:
            return table
        seed = fair.seed(self.secret, table.contributions)
        return attrs.evolve(table, game=Game(GAMES[self.game_name], names, seed))

    def with_bot(self, bot: str) -> "Table":
        if bot not in (known := bots_for(self.game_name)):
            raise Refusal(422, f"Choose one of these bots: {', '.join(known)}.")
        taken = {seat.name.casefold() for seat in self.seats}
        names = (f"{bot} {n}" if n > 1 else bot for n in itertools.count(1))
        return self.with_seat(Seat(next(n for n in names if n.casefold() not in taken), bot))

    def with_move(self, move: Move | str, player: str | None, revision: int) -> "Table":
        game = copy.copy(self.require_game())
        game.play(move, player=player, expect=revision)
        return attrs.evolve(self, game=game)

    def view(self, token: str | None, since: int) -> dict[str, Any]:
        """Return all that a visitor is sent. The game's part is its own view, which hides dice."""
        you, game = self.player_with(token), self.game
        return {
            "game_name": self.game_name,
            "title": GAMES[self.game_name].title,
            "day": self.day,
            "you": you,
            "seat_count": self.seat_count,
            "seats": [{"name": seat.name, "bot": seat.bot} for seat in self.seats],
            "bots": list(bots_for(self.game_name)),
            "commitment": fair.commit(self.secret),
            "game": game and game.view(you, since=since) | aids(game),
            "fairness": self.fairness() if self.is_revealed else None,
        }

    def fairness(self) -> dict[str, Any]:
        fault = None
        try:
            commitment = fair.commit(self.secret)
            fair.verify(self.require_game(), commitment, self.secret, self.contributions)
        except InvalidInput as error:
            fault = str(error)
        return {"secret": self.secret, "contributions": self.contributions, "fault": fault}
