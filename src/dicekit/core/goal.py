"""What the players play for. Solvers, bots, the coach, studies and environments all read this."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from dicekit.core.definition.overriding import defines
from dicekit.support.caching import cached_on_instance
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items
from dicekit.support.wording import quoted

if TYPE_CHECKING:
    from dicekit.core.state import State

__all__ = ["Ending", "Goal", "ending_of", "goal_of"]


class Ending(NamedTuple):
    """How a game ended."""

    totals: tuple[int, ...]  # by seat
    winners: tuple[int, ...]  # their seats
    sides: int  # how many share the win
    own_payoffs: tuple[float, ...] = ()  # where the rules have their own

    def share(self, seat: int) -> float:
        """Return a seat's share of the win, which is that of its whole team."""
        return 1 / self.sides if seat in self.winners else 0.0


class Goal(NamedTuple):
    """One rule set's goal. A *side* is a team, or without teams a player."""

    sign: int  # -1 if the lowest total wins, else 1
    teams: int | None
    has_own_payoffs: bool

    @property
    def is_usual(self) -> bool:
        """Whether each plays alone for the highest total, as the families' tools take it."""
        return self == (1, None, False)

    def side(self, seat: int) -> int:
        """Return the side that a seat is on."""
        return seat % self.teams if self.teams else seat

    def side_count(self, players: int) -> int:
        """Return how many sides this number of players makes."""
        return self.teams or players

    def leading_sides(self, totals: Sequence[int], seats: Iterable[int]) -> set[int]:
        """Return those of some seats' sides whose sum is the best."""
        sums = dict.fromkeys(map(self.side, seats), 0)
        for seat, total in enumerate(totals):
            if self.side(seat) in sums:
                sums[self.side(seat)] += self.sign * total
        best = max(sums.values(), default=0)
        return {side for side, own in sums.items() if own == best}

    def own_payoffs(self, state: State) -> tuple[float, ...]:
        """Return what the rules' own `payoffs` gives each seat of a finished game."""
        given = state.rules.payoffs(state)
        payoffs = ordered_items(given, len(state.players)) or ()
        are_numbers = all(isinstance(x, numbers.Real) and math.isfinite(x) for x in payoffs)
        if len(payoffs) != len(state.players) or not are_numbers:
            raise InvalidInput(
                f"{type(state.rules).__name__}.payoffs must return a number for each seat, not "
                f"{quoted(given)}.",
                "bad_rules",
            )
        return tuple(map(float, payoffs))

    def ending(self, state: State) -> Ending:
        """Return how a finished game ended."""
        return self.winning(state, self.own_payoffs(state) if self.has_own_payoffs else ())

    def winning(self, state: State, own_payoffs: tuple[float, ...] = ()) -> Ending:
        """Return how a finished game ended, without asking the rules for their payoffs."""
        winners = tuple(map(state.players.index, state.winners))
        sides = len(set(map(self.side, winners)) if self.teams else winners)
        return Ending(tuple([card.total for card in state.cards]), winners, sides, own_payoffs)


@cached_on_instance
def goal_of(rules: Any) -> Goal:
    """Return the goal that a rule set declares."""
    return Goal(-1 if rules.lowest_wins else 1, rules.team_count, defines(rules, "payoffs"))


def ending_of(state: State) -> Ending:
    """Return how a finished game ended."""
    return goal_of(state.rules).ending(state)
