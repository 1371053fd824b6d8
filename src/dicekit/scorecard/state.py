"""A position in a scorecard game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, cast

import attrs

from dicekit.core.dice import Dice
from dicekit.core.scorecard import Scorecard
from dicekit.core.state import State

if TYPE_CHECKING:
    from dicekit.scorecard.rules import ScorecardRules

__all__ = ["ScorecardState", "within_turn"]


@attrs.frozen
class ScorecardState(State):
    """A position in a scorecard game. A subclass may add fields; `start` then makes one."""

    @property
    def rules(self) -> ScorecardRules:
        """The rules that this position is played under."""
        return cast("ScorecardRules", self.cards[0].rules)

    @property
    def rolls_left(self) -> int:
        """How many more times the dice may be rolled in this turn."""
        return 0 if self.over else self.rules.rolls - self.throw

    @property
    def first_roll(self) -> bool:
        """Whether the dice are those of the turn's first roll, which some boxes reward."""
        return self.throw == 1

    def _fresh_turn(self, seat: int, turn: int) -> Self:
        if type(self) is not ScorecardState:
            return super()._fresh_turn(seat, turn)
        # What `replace` would do, spelled out for speed.
        return type(self)(
            self.players, self.cards, seat, turn, 0, None, self.left, self.winners, self.over
        )


def within_turn(
    state: ScorecardState, cards: tuple[Scorecard, ...], throw: int, dice: Dice
) -> ScorecardState:
    """Return `state.replace` of these fields, spelled out because every move comes through here."""
    if type(state) is not ScorecardState:
        return state.replace(cards=cards, throw=throw, dice=dice)
    return ScorecardState(
        state.players, cards, state.seat, state.turn, throw, dice, state.left, (), False
    )
