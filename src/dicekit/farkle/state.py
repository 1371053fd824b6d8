"""A position in Farkle."""

from typing import TYPE_CHECKING, cast

import attrs

from dicekit.core.dice import Dice
from dicekit.core.state import State, per_turn

if TYPE_CHECKING:
    from dicekit.farkle.rules import Farkle

__all__ = ["FarkleState"]


@attrs.frozen
class FarkleState(State):
    """A position in Farkle. Its `dice` are the last throw only.

    Attributes:
        farkles: The run of farkles, by seat, since the last bank or penalty.
        broken_in: Whether a player has banked yet, by seat.
        final_seat: The seat that reached the target and began the final round, or None.
        turn_points: The points set aside so far in this turn.
        kept: The dice set aside from each earlier throw of this turn.
    """

    farkles: tuple[int, ...]
    broken_in: tuple[bool, ...]
    final_seat: int | None = None
    turn_points: int = per_turn(0)
    kept: tuple[Dice, ...] = per_turn(())

    @property
    def rules(self) -> "Farkle":
        """The rules that this position is played under."""
        return cast("Farkle", self.cards[0].rules)

    @property
    def final_round(self) -> bool:
        """Whether someone has reached the target, so that this turn is the player's last."""
        return self.final_seat is not None
