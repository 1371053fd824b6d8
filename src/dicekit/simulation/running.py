"""A numbered series of games, played in batches here or on an executor with the same result."""

import collections
import contextlib
import secrets
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

import attrs

from dicekit.bots import Bot
from dicekit.bots.general import OPTIMAL
from dicekit.core.goal import Ending, ending_of
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.seeds import SeededDice, numbered_seed, read_seed
from dicekit.rules.family import PlayBatch
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.match import play_game, seat_bots
from dicekit.simulation.results import ResultCounter, Results
from dicekit.support.caching import OnceCache
from dicekit.support.inputs import read_count, require_instance
from dicekit.support.limits import MAX_MOVES
from dicekit.support.players import read_players
from dicekit.support.progress import progress_bar

__all__ = ["Series", "game_rows", "in_batches", "require_runnable", "simulate"]

_BY_TOKEN = OnceCache(2)
_T = TypeVar("_T")

_BATCHES_AHEAD = 256  # keeps a large cluster busy, and bounds what waits in memory
_BATCHES_WANTED = 32  # so that a short series is shared out too
_MOST_GAMES, _MOST_GAMES_AT_ONCE = 50, 2000  # in a batch: about a second of work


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


def simulate(
    rules: RuleSet[Any],
    bots: Iterable[Bot],
    games: int,
    seed: int | str | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    *,
    max_moves: int = MAX_MOVES,
    start: State | None = None,
) -> Results:
    """Play many games with a seat for each bot, rotating the seats, and sum them up.

    Args:
        rules: The game.
        bots: Who plays. One bot may have several seats.
        games: How many games.
        seed: One seed gives the same results on any executor and any number of workers.
        executor: A pool of threads or processes, or Dask's; without one, games are played here.
        progress: Show a progress bar; by default on a terminal, if tqdm is installed.
        max_moves: Give up, with `InvalidInput`, on a game that needs more than this for each seat.
        start: Play on from this position, with the bots in the seats given and not rotated.

    Raises:
        BotFailed: A bot raised an error or chose an illegal move.

    >>> from dicekit import FiveDice, bots
    >>> novice, collector = bots.ladder(FiveDice())[:2]
    >>> simulate(FiveDice(), [novice, collector], games=100, seed=1).by_bot[1].win_rate > 0.5
    True
    """
    series = Series(rules, seat_bots(rules, bots, start), read_seed(seed), max_moves, start)
    require_runnable(games, max_moves, executor)
    by_bot, by_seat = ([ResultCounter() for _ in series.bots] for _ in range(2))
    with contextlib.closing(_outcomes(series, games, executor, progress)) as outcomes:
        for number, ending in enumerate(outcomes):
            for seat, bot in enumerate(series.seating(number)):
                by_bot[bot].add(ending, seat)
                by_seat[seat].add(ending, seat)
    players = start.players if start else read_players(len(by_seat))
    return Results(
        int(games),
        series.seed,
        tuple(each.result(bot.name) for each, bot in zip(by_bot, series.bots, strict=True)),
        tuple(each.result(name) for each, name in zip(by_seat, players, strict=True)),
    )


def game_rows(
    rules: RuleSet[Any],
    bots: Iterable[Bot],
    games: int,
    seed: int | str | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    *,
    max_moves: int = MAX_MOVES,
    start: State | None = None,
) -> Iterator[dict[str, Any]]:
    """Play the games of `simulate`, and yield a plain row for each seat of each as they end.

    A row has the `game`'s number and `seed`, the `seat`, the `bot`'s name and its `index` among the
    bots, its `total`, and its share of the `win`.

    >>> from dicekit import FiveDice, bots
    >>> next(game_rows(FiveDice(), [bots.random_bot()], games=1, seed=7))
    {'game': 0, 'seed': '7/0', 'seat': 0, 'bot': 'Random', 'index': 0, 'total': ..., 'win': 1.0}
    """
    series = Series(rules, seat_bots(rules, bots, start), read_seed(seed), max_moves, start)
    require_runnable(games, max_moves, executor)
    return (
        {
            "game": number,
            "seed": numbered_seed(series.seed, number),
            "seat": seat,
            "bot": series.bots[bot].name,
            "index": bot,
            "total": ending.totals[seat],
            "win": ending.share(seat),
        }
        for number, ending in enumerate(_outcomes(series, games, executor, progress))
        for seat, bot in enumerate(series.seating(number))
    )


def require_runnable(games: int, max_moves: int, executor: Executor | None) -> None:
    """Refuse arguments that no series can be played with."""
    read_count(max_moves, "max_moves")
    read_count(games, "games")
    hint = "Give one such as ProcessPoolExecutor(), or with Dask client.get_executor()."
    require_instance(
        executor, Executor | None, "executor= takes a concurrent.futures.Executor", hint
    )


def _outcomes(
    series: Series, games: int, executor: Executor | None, progress: bool | None
) -> Generator[Ending, None, None]:
    most = _MOST_GAMES_AT_ONCE if series.batch_player else _MOST_GAMES
    return in_batches(series.play, games, executor, progress, f"Playing {series.rules.title}", most)


def in_batches(
    play: Callable[[range], list[_T]],
    games: int,
    executor: Executor | None,
    progress: bool | None,
    title: str,
    most: int = _MOST_GAMES,
) -> Generator[_T, None, None]:
    """Yield what `play` makes of the games 0, 1, 2 and so on, `most` at a time."""
    # The first game goes alone: a table that it needs is then solved once, and cached for all.
    for outcomes in _played(play, [range(1)], executor):
        yield from outcomes
    size = most if executor is None else min(most, 1 + games // _BATCHES_WANTED)
    batches = (range(first, min(first + size, games)) for first in range(1, games, size))
    with (
        progress_bar(progress, title) as advance,
        contextlib.closing(_played(play, batches, executor)) as played,
    ):
        for outcomes in played:
            advance(len(outcomes) / games)
            yield from outcomes


def _played(
    play: Callable[[range], list[_T]], batches: Iterable[range], executor: Executor | None
) -> Generator[list[_T], None, None]:
    """Play batches in order. Unlike `executor.map`, this never holds more than a few hundred."""
    if executor is None:
        yield from map(play, batches)
        return
    waiting: collections.deque[Future[list[_T]]] = collections.deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(play, batch))
            if len(waiting) >= _BATCHES_AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
