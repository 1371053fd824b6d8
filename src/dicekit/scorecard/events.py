"""What happens only in scorecard games."""

import attrs

from dicekit.core.events import Event

__all__ = ["BonusEarned", "Scored"]


@attrs.frozen
class Scored(Event):
    """A box was filled or struck out. `points` leaves bonuses out."""

    player: str
    category: str
    points: int

    def __str__(self) -> str:
        return f"{self.player} scores {self.points} in {self.category.replace('_', ' ')}."


@attrs.frozen
class BonusEarned(Event):
    """The box just filled brought a bonus."""

    player: str
    name: str
    points: int

    def __str__(self) -> str:
        return f"{self.player} earns the {self.name.replace('_', ' ')} bonus of {self.points}."
