"""What a solver answers with."""

import abc
from collections.abc import Iterable
from typing import Any, Generic

import attrs

from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State, StateT, require_state
from dicekit.support.caching import without_caches
from dicekit.support.errors import InvalidInput

__all__ = ["Advice", "DuelSolution", "PerTurnSolution", "Solution", "ranked"]


@attrs.frozen
class Advice:
    """A legal move, and what the mover can expect after it with best play."""

    move: Move
    expected: float


class _Solved(abc.ABC, Generic[StateT]):
    """What all solutions share. They can be pickled, which leaves their cached properties out."""

    def __init__(self, rules: RuleSet[StateT]) -> None:
        self._rules = rules

    @abc.abstractmethod
    def _plays_alike(self, rules: Any) -> bool:
        """Say whether rules equal to those solved also play so: their class may have changed."""

    def _require_position(self, state: State) -> None:
        require_state(state, "advise")
        if state.rules != self._rules:
            raise InvalidInput(
                f"this solution is for {self._rules!r}, but the position is from "
                f"{state.rules!r}. Solve those rules.",
                "other_rules",
            )
        if not self._plays_alike(state.rules):
            raise InvalidInput(
                f"{state.rules!r} was changed between this solution and this game. Make the "
                "rules again, and use them for both.",
                "other_rules",
            )

    def __getstate__(self) -> dict[str, Any]:
        return without_caches(self)


class Solution(_Solved[StateT]):
    """Best play under one set of rules, as `solve` returns it."""

    @property
    @abc.abstractmethod
    def expected(self) -> float:
        """The mean final total; in Farkle the points a turn in the long run, once broken in."""

    def advise(self, state: StateT) -> list[Advice]:
        """Rank the legal moves, best first. Holds of the same faces appear once.

        `expected` is the mover's mean final total. In Farkle it is the turn's mean points,
        allowing for the run of farkles. A game that is over has no advice.
        """
        self._require_position(state)
        return [] if state.over else self._advise(state)

    @abc.abstractmethod
    def _advise(self, state: StateT) -> list[Advice]: ...

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, expected {self.expected:.6f}>"


class PerTurnSolution(Solution[StateT]):
    """A solution whose values are the points of the turn in progress, not a final total."""

    @abc.abstractmethod
    def value_of_lost_turn(self, state: StateT) -> float:
        """Return what losing this turn is worth, with what that costs in later turns."""

    @abc.abstractmethod
    def is_endgame(self, before: StateT, after: StateT) -> bool:
        """Say whether a move was about winning, so that points are no measure of it."""


class DuelSolution(_Solved[StateT]):
    """Best play for two who want to win, as `solve_duel` returns it."""

    @property
    @abc.abstractmethod
    def first_player_wins(self) -> float:
        """The chance of the player who begins, when both play best."""

    def advise(self, state: StateT) -> list[Advice]:
        """Rank the legal moves, best first. `expected` is the mover's chance to win."""
        self._require_position(state)
        if len(state.players) != 2:
            raise InvalidInput(
                f"a duel has two players, and this game has {len(state.players)}. Use solve.",
                "bad_players",
            )
        return [] if state.over else self._advise(state)

    @abc.abstractmethod
    def _advise(self, state: StateT) -> list[Advice]: ...

    def __repr__(self) -> str:
        return f"<DuelSolution of {self._rules!r}, first player wins {self.first_player_wins:.6f}>"


def ranked(values: Iterable[tuple[Move, float]], base: float = 0.0) -> list[Advice]:
    """Sort moves by value, equals in the order given, and add `base` to each."""
    order = sorted(values, key=lambda pair: -pair[1])
    return [Advice(move, float(base + value)) for move, value in order]
