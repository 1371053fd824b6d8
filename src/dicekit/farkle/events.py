"""The move and the events that only Farkle has."""

import attrs

from dicekit.core.dice import Dice
from dicekit.core.events import Event
from dicekit.core.moves import Move

__all__ = ["Farkled", "FinalRound", "HotDice", "Piggyback"]


@attrs.frozen
class Piggyback(Move):
    """Start the turn with the points just banked by another, and throw the dice that they left."""


@attrs.frozen
class HotDice(Event):
    """Every die was set aside, so all are thrown again."""

    player: str
    headline = "Hot dice!"

    def __str__(self) -> str:
        return f"{self.player} has hot dice!"


@attrs.frozen
class Farkled(Event):
    """Nothing in `dice` scored. The turn's points are `lost`; `penalty` comes off the total."""

    player: str
    dice: Dice
    lost: int
    penalty: int
    headline = "Farkle!"

    def __str__(self) -> str:
        lost = f" and loses {self.lost}" if self.lost else ""
        penalty = f" The run of farkles costs {self.penalty}." if self.penalty else ""
        return f"{self.player} farkles{lost}.{penalty}"


@attrs.frozen
class FinalRound(Event):
    """`player` reached the target, and each other player gets one more turn."""

    player: str
    headline = "Final round!"

    def __str__(self) -> str:
        return f"{self.player} reaches the target: final round!"
