"""Learning a game, and the solution that comes of it."""

import copy
import math
import os
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dicekit.core.moves import Move
from dicekit.core.state import State, StateT
from dicekit.play.seeds import read_seed
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet, require_seats
from dicekit.solver.distribution import Distribution
from dicekit.solver.learning import file, training
from dicekit.solver.learning.bluffing import Bluffing
from dicekit.solver.learning.fingerprint import hash_of_code, hash_of_play
from dicekit.solver.learning.method import Method
from dicekit.solver.learning.self_play import SelfPlay
from dicekit.solver.solution import Advice, Solution
from dicekit.support.caching import cached_property
from dicekit.support.errors import BadSave, DicekitError, InvalidInput, warn
from dicekit.support.inputs import read_count, read_path, read_seconds, require_instance
from dicekit.support.players import read_players
from dicekit.support.progress import progress_bar
from dicekit.support.wording import pluralize

__all__ = ["LearntSolution", "learn", "load", "load_fresh"]

_SECONDS = 180
_OPENINGS = 200  # over which `expected` is averaged, where cards are dealt


class LearntSolution(Solution[StateT]):
    """Good play that was learnt, as `learn` and `load` return it. All its figures are estimates."""

    exact, exploitability = False, None

    def __init__(self, rules: RuleSet[StateT], learnt: file.Learnt) -> None:
        super().__init__(rules)
        self._learnt, self._network = learnt, learnt.network
        self._units = "chance" if self._method.is_for_the_win else "points"
        self._sign = self._method.sign

    @property
    def expected(self) -> float:
        """The first seat's payoff at the start; alone, or in a scorecard game, its total."""
        referee, rng = referee_for(self._rules), random.Random(0)
        openings = Counter(referee.opening(self._learnt.players, rng) for _ in range(_OPENINGS))
        return sum(self._value_for(each, 0) * openings[each] for each in openings) / _OPENINGS

    @property
    def games(self) -> int:
        """How many games it was learnt from."""
        return self._learnt.games

    @property
    def players(self) -> int | None:
        """How many players it is for; None if it serves any number, as a scorecard game's does."""
        return self._method.players

    def strategy(self, state: StateT) -> dict[Move, float]:
        """Return the moves that it plays, each with its chance. With secrets it mixes them."""
        self._require_position(state)
        return {} if state.over else self._method.strategy(self._network, state)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file of numbers and text, atomically. `load` opens that."""
        file.write(read_path(path), self._rules, self._learnt)

    @cached_property
    def _method(self) -> Method:
        return _method_for(self._rules, self._learnt.players, self._learnt.details)

    def _is_stale(self) -> bool:
        """Say whether the rules play differently now."""
        if self._learnt.play is None:
            return self._learnt.code != hash_of_code(self._rules)
        try:
            return self._learnt.play != hash_of_play(
                self._rules, self._learnt.players, self._method
            )
        except DicekitError:  # they no longer take these players, or give other features
            return True

    def _continued(self, rules: RuleSet[Any], players: int) -> file.Learnt:
        """Return what has been learnt, if learning can go on from it under these rules."""
        if rules != self._rules or self.players not in (None, players):
            raise InvalidInput(
                f"start= was learnt for {self._rules!r} with {self._learnt.players} at the table, "
                f"not for {rules!r} with {players}. Leave it out, to learn afresh.",
                "other_rules",
            )
        return self._learnt

    def _require_position(self, state: State) -> None:
        super()._require_position(state)
        if self.players not in (None, count := len(state.players)):
            raise InvalidInput(
                f"this was learnt for {pluralize(self._learnt.players, 'player', 'players')}, and "
                f"the game has {count}. Learn it with players={count}.",
                "bad_players",
            )

    def _advise(self, state: StateT) -> list[Advice]:
        values = self._method.by_move(self._network, state)
        order = sorted(values, key=lambda move: -self._sign * values[move])
        return [Advice(move, values[move]) for move in order]

    def _value_for(self, state: StateT, seat: int) -> float:
        return self._method.by_seat(self._network, state)[seat]

    def _win_chances(self, state: StateT) -> Sequence[float]:
        return self._method.win_chances(self._network, state)

    def _distribution(self, state: StateT) -> Distribution:
        raise InvalidInput(
            "a learnt solution knows no spread. dicekit.simulation.simulate measures that of "
            "bots.following(solution).",
            "unsupported",
        )

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, an estimate learnt from {self.games:,} games>"


def _method_for(rules: RuleSet[Any], players: int, details: dict[str, Any] | None) -> Method:
    if details is None or "card" in details:
        if method := traits_of(rules).family.learning_method(details):
            return method
        if details:
            raise BadSave(
                "this was learnt as a plain scorecard game. Learn it again.", "other_rules"
            )
    if details and ("moves" in details) != traits_of(rules).has_secrets:
        raise BadSave("the rules have gained or lost secrets. Learn the game again.", "other_rules")
    return (Bluffing if traits_of(rules).has_secrets else SelfPlay)(rules, players, details)


def learn(
    rules: RuleSet[StateT],
    players: int | None = None,
    *,
    games: int | None = None,
    seconds: float | None = None,
    seed: int | str | None = None,
    progress: bool | None = None,
    start: LearntSolution[StateT] | None = None,
) -> LearntSolution[StateT]:
    """Learn a game that is too large to solve, by playing it against itself. Ctrl-C ends it early.

    The solution's `save` keeps it, for `load`.

    Args:
        rules: The game. With secrets, it learns a mixed strategy from what each player sees.
        players: How many play; by default as for `start`, or else the fewest that can.
        games: How many games to learn from. With these alone and a `seed`, the result repeats.
        seconds: How long to learn; three minutes, unless `games` is given.
        seed: For the dice of self-play.
        progress: Show a progress bar; by default only on a terminal.
        start: An earlier solution of these rules to go on from. It stays as it is.

    >>> from dicekit import GDice
    >>> learn(GDice(), games=20, seed=1).exact
    False
    """
    begun = training.clock()
    require_instance(start, LearntSolution | None, "start= takes a solution from learn or load")
    if players is None:
        players = start._learnt.players if start else traits_of(rules).fewest_players
    require_seats(rules, read_players(read_count(players, "players")))
    most_games = math.inf if games is None else read_count(games, "games")
    if seconds is None:
        seconds = _SECONDS if games is None else math.inf
    else:
        seconds = read_seconds(seconds)
    earlier = start._continued(rules, players) if start else None
    method = _method_for(rules, players, copy.deepcopy(earlier.details) if earlier else None)
    play, shown = hash_of_play(rules, players, method), 0.0
    run = training.Run(most_games, begun + seconds, earlier.games if earlier else 0)
    with progress_bar(progress, f"Learning {rules.title}") as advance:

        def show(done: float, played: int, result: float) -> None:
            nonlocal shown
            strength = (
                f"the first seat wins {result:.0%}"
                if method.is_for_the_win
                else f"mean {result:.1f}"
            )
            advance(done - shown, f"{played:,} games, {strength}")
            shown = done

        network, played = training.train(
            method, earlier.network if earlier else None, run, read_seed(seed), show
        )
    if not (played := played + run.earlier_games):
        raise InvalidInput(
            f"no game of {rules.title} came to an end in {seconds:g} seconds. Give it more.",
            "never_ends",
        )
    return LearntSolution(rules, file.Learnt(players, played, play, None, method.details, network))


def load(path: str | os.PathLike[str], rules: RuleSet[StateT]) -> LearntSolution[StateT]:
    """Open what `learn` has saved, or raise `BadSave`. It warns if the rules have changed."""
    solution = _opened(read_path(path), rules)
    if solution._is_stale():
        warn(_stale(path, rules))
    return solution


def load_fresh(path: Path, rules: RuleSet[StateT]) -> LearntSolution[StateT]:
    """Open a file as `load` does, but refuse a stale one."""
    solution = _opened(path, rules)
    if solution._is_stale():
        raise BadSave(_stale(path, rules), "other_rules")
    return solution


def _opened(path: Path, rules: RuleSet[StateT]) -> LearntSolution[StateT]:
    solution = LearntSolution(rules, file.read(path, rules))
    if solution._network.arrays["scales"].shape[1] != len(solution._method.weights):
        raise BadSave(_stale(path, rules), "other_rules")  # the goal has changed
    return solution


def _stale(path: str | os.PathLike[str], rules: RuleSet[Any]) -> str:
    return f"{os.fspath(path)} is stale: the rules of {rules.title} have changed. Learn it again."
