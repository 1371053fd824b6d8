"""A position in a scorecard game."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

import attrs

from dicekit.core.state import State

if TYPE_CHECKING:
    from dicekit.scorecard.rules import ScorecardRules

__all__ = ["ScorecardState"]


@attrs.frozen
class ScorecardState(State):
    """A position in a scorecard game. A subclass may add fields; `start` then makes one.

    Attributes:
        saved_rolls: With `carry_rolls`, the rolls that each seat left unused in its last turn.
    """

    saved_rolls: tuple[int, ...] = attrs.field(default=(), kw_only=True)

    @property
    def rules(self) -> ScorecardRules:
        """The rules that this position is played under."""
        return cast("ScorecardRules", self.cards[0].rules)

    @property
    def rolls_left(self) -> int:
        """How many more times the dice may be rolled in this turn."""
        saved = self.saved_rolls[self.seat] if self.saved_rolls else 0
        return 0 if self.over else self.rules.rolls + saved - self.throw

    @property
    def first_roll(self) -> bool:
        """Whether the dice are those of the turn's first roll, which some boxes reward."""
        return self.throw == 1
