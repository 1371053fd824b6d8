"""What happens only in scorecard games."""

import attrs

from dicekit.core.dice import Dice
from dicekit.core.events import Event

__all__ = ["BonusEarned", "Scored"]

_ALL_ALIKE = {5: "Five of a kind!", 6: "Six of a kind!"}


@attrs.frozen
class Scored(Event):
    """A box was filled, or `struck` out. `points` leaves bonuses out.

    `label` is what people are shown for the box. It, `struck` and `dice` are not compared.
    """

    player: str
    category: str
    points: int
    label: str = attrs.field(default="", kw_only=True, eq=False, repr=False)
    struck: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    dice: Dice | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    @property
    def headline(self) -> str | None:
        """Five or six dice that are all alike, and score, are a big moment."""
        if self.struck or not self.points or not self.dice or len(set(self.dice)) > 1:
            return None
        return _ALL_ALIKE.get(len(self.dice))

    def __str__(self) -> str:
        label = self.label or self.category.replace("_", " ")
        deed = "strikes out" if self.struck else f"scores {self.points} in"
        cost = f" for {self.points}" if self.struck and self.points else ""
        return f"{self.player} {deed} {label}{cost}."


@attrs.frozen
class BonusEarned(Event):
    """The box just filled brought a bonus."""

    player: str
    name: str
    points: int

    @property
    def headline(self) -> str:
        """The bonus and its points."""
        return f"Bonus {self.points:+}!"

    def __str__(self) -> str:
        return f"{self.player} earns the {self.name.replace('_', ' ')} bonus of {self.points}."
