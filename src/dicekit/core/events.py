"""What happens in a game. `player` is always a name."""

import attrs

from dicekit.core.dice import Dice
from dicekit.core.moves import kind_of
from dicekit.support.wording import join_words

__all__ = ["Banked", "Event", "GameOver", "Left", "Rolled"]


@attrs.frozen
class Event:
    """The base of every event. Subclass it for an event of your own.

    Events are fit for `match`, and each prints as a sentence.

    >>> print(Banked("Ann", 350))
    Ann banks 350.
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
class Banked(Event):
    """A turn's points were added to the player's total."""

    player: str
    points: int

    def __str__(self) -> str:
        return f"{self.player} banks {self.points}."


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
