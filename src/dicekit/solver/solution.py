"""What every solver answers with."""

import abc
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal

import attrs

from dicekit.core.definition.overriding import fingerprint_of
from dicekit.core.goal import ending_of, goal_of
from dicekit.core.moves import Move
from dicekit.core.state import State, StateT, require_state
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.distribution import Distribution
from dicekit.support.caching import without_caches
from dicekit.support.errors import InvalidInput
from dicekit.support.players import ByPlayer

__all__ = [
    "TIE",
    "Advice",
    "DuelSolution",
    "PerTurnSolution",
    "Solution",
    "openings_of",
    "ranked",
    "sign_of",
    "value_for",
]

TIE = 1e-9
"""Values that differ by no more than this are equal, and such moves keep their order."""


@attrs.frozen
class Advice:
    """A legal move, and what the mover can expect after it with best play."""

    move: Move
    expected: float


class Solution(abc.ABC, Generic[StateT]):
    """Best play under one set of rules, as every solver returns it. It can be pickled.

    Attributes:
        exact: False if it was learnt, so that all its figures are estimates.
        exploitability: What a best reply gains over the game's value, on average over two seats.
            It is 0 without secrets, and None if it was learnt.
    """

    exact = True
    exploitability: float | None = 0.0
    _units: Literal["points", "chance"] = "points"
    _sign = 1  # -1 if less is better

    def __init__(self, rules: RuleSet[StateT]) -> None:
        self._rules, self._fingerprint = rules, fingerprint_of(rules)

    @property
    def rules(self) -> RuleSet[StateT]:
        """The rules that were solved."""
        return self._rules

    @property
    def units(self) -> Literal["points", "chance"]:
        """What `expected` counts, here and in advice: points, or a chance from 0 to 1."""
        return self._units

    @property
    @abc.abstractmethod
    def expected(self) -> float:
        """The value of the start: from `solve_target` a chance, from `solve` the mean final total.

        In Farkle that is the points a turn in the long run, once broken in.
        """

    def advise(self, state: StateT) -> list[Advice]:
        """Rank the legal moves, best first. Holds that come to the same appear once.

        From `solve`, `expected` is the mover's mean final total; in Farkle, the turn's mean points,
        allowing for the run of farkles. With teams or `payoffs`, it is those. From the other
        solvers it is the mover's chance. A game that is over has no advice.
        """
        self._require_position(state)
        return [] if state.over else self._advise(state)

    def strategy(self, state: StateT) -> dict[Move, float]:
        """Return the moves that this solution plays, each with its chance.

        Without secrets that is the best move, with chance 1. A game that is over has none.
        """
        return {each.move: 1.0 for each in self.advise(state)[:1]}

    def distribution(self, state: StateT | None = None) -> Distribution:
        """Return the exact spread of the mover's final total, when all follow this solution.

        It counts from a position, or from the start. In Farkle it is that of the turn's points.
        """
        if state is not None:
            self._require_position(state)
            return self._distribution(state)
        return Distribution(
            (total, chance * share)
            for opening, chance in self._openings(self._players)
            for total, share in self._distribution(opening).items()
        )

    def win_chances(self, state: StateT) -> dict[str, float]:
        """Return each player's exact chance to win, when all follow this solution.

        A shared win is split.
        """
        self._require_position(state)
        seats = range(len(state.players))
        shares = map(ending_of(state).share, seats) if state.over else self._win_chances(state)
        return ByPlayer(
            zip(state.players, (min(max(each, 0.0), 1.0) for each in shares), strict=True)
        )

    @property
    def _players(self) -> int:
        """How many play the game that `expected` is about."""
        return traits_of(self._rules).fewest_players

    def _openings(self, players: int) -> list[tuple[StateT, float]]:
        states, weights = referee_for(self._rules).openings(players)
        total = sum(weights)
        return [(state, weight / total) for state, weight in zip(states, weights, strict=True)]

    def _opening_value(self) -> float:
        openings = self._openings(self._players)
        return sum(chance * self._value_for(state, 0) for state, chance in openings)

    @abc.abstractmethod
    def _distribution(self, state: StateT) -> Distribution: ...

    @abc.abstractmethod
    def _win_chances(self, state: StateT) -> Sequence[float]: ...

    @abc.abstractmethod
    def _advise(self, state: StateT) -> list[Advice]: ...

    @abc.abstractmethod
    def _value_for(self, state: StateT, seat: int) -> float:
        """Return what any seat can expect from a position, which may be a finished game."""

    def _require_position(self, state: State) -> None:
        require_state(state, "a solution")
        if state.rules != self._rules:
            raise InvalidInput(
                f"this solution is for {self._rules!r}, but the position is from "
                f"{state.rules!r}. Solve those rules.",
                "other_rules",
            )
        # Ours are asked again too, since unpickling makes them anew.
        if not fingerprint_of(state.rules) == fingerprint_of(self._rules) == self._fingerprint:
            raise InvalidInput(
                f"{state.rules!r} was changed between this solution and this game. Make the "
                "rules again, and use them for both.",
                "other_rules",
            )

    def __getstate__(self) -> dict[str, Any]:
        return without_caches(self)

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, expected {self.expected:.6f}>"


class PerTurnSolution(Solution[StateT]):
    """A solution whose values are those of the turn in progress, not of the whole game."""

    @abc.abstractmethod
    def value_of_lost_turn(self, state: StateT) -> float:
        """Return what losing this turn is worth, with what that costs in later turns."""

    @abc.abstractmethod
    def is_endgame(self, before: StateT, after: StateT) -> bool:
        """Say whether a move was about winning, so that points are no measure of it."""

    def _value_for(self, state: StateT, seat: int) -> float:
        return self._advise(state)[0].expected if seat == state.seat and not state.over else 0.0


class DuelSolution(Solution[StateT]):
    """Best play for two who want to win, as `solve_duel` returns it.

    `expected` is a chance to win: the first player's, and in advice the mover's. Where the rules
    have their own `payoffs`, it is the mean of those.
    """

    _units: Literal["points", "chance"] = "chance"

    @property
    def first_player_wins(self) -> float:
        """The chance of the player who begins, when both play best."""
        if self.units == "chance":
            return self.expected
        openings = self._openings(self._players)
        return sum(chance * self.win_chances(s)[s.players[0]] for s, chance in openings)

    @property
    def _players(self) -> int:
        return max(super()._players, 2)

    def _win_chances(self, state: StateT) -> Sequence[float]:
        goal, first = goal_of(self._rules), self._value_for(state, 0)
        return [1 - first if goal.side(seat) else first for seat in range(len(state.players))]

    def _require_position(self, state: State) -> None:
        super()._require_position(state)
        if goal_of(self._rules).side_count(len(state.players)) != 2:
            raise InvalidInput(
                f"a duel has two players, and this game has {len(state.players)}. Use solve.",
                "bad_players",
            )

    def __repr__(self) -> str:
        return f"<DuelSolution of {self._rules!r}, first player wins {self.first_player_wins:.6f}>"


def openings_of(solution: Solution[StateT], players: int) -> list[tuple[StateT, float]]:
    """Return each position that a game can begin in, with its chance, ready to be asked about."""
    return solution._openings(players)


def sign_of(solution: Solution[Any]) -> int:
    """Return 1 if a solution's higher values are the better ones, and -1 if its lower are."""
    return solution._sign


def value_for(solution: Solution[StateT], state: StateT, seat: int) -> float:
    """Return what any seat can expect from a position, in the solution's units."""
    solution._require_position(state)
    return solution._value_for(state, seat)


def ranked(
    values: Iterable[tuple[Move, float]], base: float = 0.0, tie: float = 0.0
) -> list[Advice]:
    """Sort moves by value, and add `base` to each.

    Equals keep the order given, and so do those within `tie` of the best.
    """
    given = list(values)
    good_enough = max(value for _, value in given) - tie
    order = sorted(given, key=lambda pair: -min(pair[1], good_enough))
    return [Advice(move, float(base + value)) for move, value in order]
