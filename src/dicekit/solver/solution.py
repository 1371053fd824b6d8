"""What a solver answers with."""

import abc
from collections.abc import Iterable
from typing import Any, Generic

import attrs

from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet, StateT
from dicekit.core.state import State, require_state
from dicekit.support.errors import InvalidInput

__all__ = ["Advice", "Solution", "ranked", "require_solved"]


@attrs.frozen
class Advice:
    """A legal move, and what the mover can expect after it with best play."""

    move: Move
    expected: float


class Solution(abc.ABC, Generic[StateT]):
    """Best play under one set of rules, as `solve` returns it."""

    def __init__(self, rules: RuleSet[StateT]) -> None:
        self._rules = rules

    @property
    @abc.abstractmethod
    def expected(self) -> float:
        """The mean final total; in Farkle the points a turn in the long run, once broken in."""

    def advise(self, state: StateT) -> list[Advice]:
        """Rank the legal moves, best first. Holds of the same faces appear once.

        `expected` is the mover's mean final total. In Farkle it is the turn's mean points,
        allowing for the run of farkles. A game that is over has no advice.
        """
        require_solved(state, self._rules)
        return [] if state.over else self._advise(state)

    @abc.abstractmethod
    def _advise(self, state: StateT) -> list[Advice]: ...

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, expected {self.expected:.6f}>"


def require_solved(state: State, rules: RuleSet[Any]) -> None:
    """Refuse anything but a position under the rules that were solved."""
    require_state(state, "advise")
    if state.rules != rules:
        raise InvalidInput(
            f"this solution is for {rules!r}, but the position is from {state.rules!r}. "
            "Solve those rules.",
            "other_rules",
        )


def ranked(values: Iterable[tuple[Move, float]], base: float = 0.0) -> list[Advice]:
    """Sort moves by value, equals in the order given, and add `base` to each."""
    order = sorted(values, key=lambda pair: -pair[1])
    return [Advice(move, float(base + value)) for move, value in order]
