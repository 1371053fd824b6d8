"""A position in Farkle."""

from typing import TYPE_CHECKING, cast

import attrs

from dicekit.core.dice import Dice
from dicekit.core.die import Die
from dicekit.core.fields import per_turn
from dicekit.core.state import State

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
        open_set: With `add_on`, the face and the count of the dice alike that may be added to.
        offered_points: With `piggyback`, the points that the mover may start from; else 0.
        offered_dice: The dice that they would then throw.
    """

    farkles: tuple[int, ...]
    broken_in: tuple[bool, ...]
    final_seat: int | None = None
    turn_points: int = per_turn(0)
    kept: tuple[Dice, ...] = per_turn(())
    open_set: tuple[int, int] | None = per_turn(None, kw_only=True)
    offered_points: int = per_turn(0, kw_only=True)
    offered_dice: tuple[Die, ...] = per_turn((), kw_only=True)

    @property
    def rules(self) -> "Farkle":
        """The rules that this position is played under."""
        return cast("Farkle", self.cards[0].rules)

    @property
    def final_round(self) -> bool:
        """Whether someone has reached the target, so that this turn is the player's last."""
        return self.final_seat is not None
