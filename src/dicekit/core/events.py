"""What happens in a game. `player` is always a name."""

import attrs

from dicekit.core.dice import Dice
from dicekit.core.moves import kind_of
from dicekit.support.wording import join_words

__all__ = [
    "Banked",
    "BonusEarned",
    "Event",
    "Farkled",
    "FinalRound",
    "GameOver",
    "HotDice",
    "Left",
    "Rolled",
    "Scored",
]


@attrs.frozen
class Event:
    """The base of every event. Subclass it for an event of your own.

    Events are fit for `match`, and each prints as a sentence.

    >>> print(Scored("Ann", "full_house", 25))
    Ann scores 25 in full house.
    """

    def __str__(self) -> str:
        values = ", ".join(map(str, attrs.astuple(self, recurse=False)))
        return kind_of(self, " ").capitalize() + (f": {values}." if values else ".")


@attrs.frozen
class Rolled(Event):
    """Dice were thrown. `dice` is all that then lies on the table."""

    player: str
    dice: Dice

    def __str__(self) -> str:
        return f"{self.player} rolls {self.dice}."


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


@attrs.frozen
class HotDice(Event):
    """Every die was set aside, so all are thrown again."""

    player: str

    def __str__(self) -> str:
        return f"{self.player} has hot dice!"


@attrs.frozen
class Banked(Event):
    """A turn's points were added to the player's total."""

    player: str
    points: int

    def __str__(self) -> str:
        return f"{self.player} banks {self.points}."


@attrs.frozen
class Farkled(Event):
    """Nothing in `dice` scored. The turn's points are `lost`; `penalty` comes off the total."""

    player: str
    dice: Dice
    lost: int
    penalty: int

    def __str__(self) -> str:
        lost = f" and loses {self.lost}" if self.lost else ""
        penalty = f" The run of farkles costs {self.penalty}." if self.penalty else ""
        return f"{self.player} farkles{lost}.{penalty}"


@attrs.frozen
class FinalRound(Event):
    """`player` reached the target, and each other player gets one more turn."""

    player: str

    def __str__(self) -> str:
        return f"{self.player} reaches the target: final round!"


@attrs.frozen
class Left(Event):
    """A player left the game."""

    player: str

    def __str__(self) -> str:
        return f"{self.player} leaves."


@attrs.frozen
class GameOver(Event):
    """The game ended. Players who tie share the win."""

    winners: tuple[str, ...]

    def __str__(self) -> str:
        verb = "share the win" if len(self.winners) > 1 else "wins"
        return f"Game over: {join_words(self.winners, 'and') or 'nobody'} {verb}."
