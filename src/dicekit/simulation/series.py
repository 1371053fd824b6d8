"""A numbered series of games, any stretch of which can be played anywhere with the same result."""

import secrets
from typing import Any

import attrs

from dicekit.bots import Bot
from dicekit.bots.general import OPTIMAL
from dicekit.core.goal import Ending, ending_of
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.seeds import SeededDice, numbered_seed
from dicekit.rules.family import PlayBatch
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.match import play_game
from dicekit.support.caching import OnceCache

__all__ = ["Series"]

_BY_TOKEN = OnceCache(2)


@attrs.frozen
class Series:
    """Games 0, 1, 2 and so on, in which the bots take it in turns to begin."""

    rules: RuleSet[Any]
    bots: tuple[Bot, ...]
    seed: str
    max_moves: int
    start: State | None
    # Tells two equal studies apart, whose tasks Dask would otherwise share, and cancel together.
    token: str = attrs.field(factory=secrets.token_hex)

    def seating(self, number: int) -> list[int]:
        """Return which bot has each seat in a game. From a `start`, they keep their seats."""
        number = 0 if self.start else number
        return [(number + seat) % len(self.bots) for seat in range(len(self.bots))]

    @property
    def batch_player(self) -> PlayBatch | None:
        """What plays many seats at once, where each just plays its own card for most points."""
        if self.start or any(bot != OPTIMAL for bot in self.bots):
            return None
        return traits_of(self.rules).family.batch_player(self.max_moves)

    def play(self, numbers: range) -> list[Ending]:
        """Play these games. This is what a worker does."""
        if play_batch := self.batch_player:
            return self._play_at_once(numbers, play_batch)
        return [ending_of(self.game(number).state) for number in numbers]

    def game(self, number: int) -> Game[Any]:
        """Play one game."""
        bots = [self.bots[bot] for bot in self.seating(number)]
        seed = numbered_seed(self.seed, number)
        return play_game(self.rules, bots, seed, max_moves=self.max_moves, start=self.start)

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (type(self), *attrs.astuple(self, recurse=False))

    def _play_at_once(self, numbers: range, play_batch: PlayBatch) -> list[Ending]:
        seats = range(len(self.bots))
        games = (SeededDice(numbered_seed(self.seed, number)) for number in numbers)
        totals = play_batch([(dice, seat) for dice in games for seat in seats])
        by_game = (totals[at : at + len(seats)] for at in range(0, len(totals), len(seats)))
        return list(map(_by_totals, by_game))


def _by_totals(totals: list[int]) -> Ending:
    winners = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    return Ending(tuple(totals), winners, len(winners))


def _in_worker(kind: type[Series], *fields: Any) -> Series:
    """Unpickle a series as the copy that this process already has, with all that it has solved."""
    return _BY_TOKEN.get(fields[-1], lambda: kind(*fields))
