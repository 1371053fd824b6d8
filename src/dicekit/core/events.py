"""What happens in a game. `player` is always a name."""

from collections.abc import Iterable
from typing import Any

import attrs

from dicekit.core.dice import Dice
from dicekit.core.moves import kind_of
from dicekit.core.pile import card_name
from dicekit.support.caching import overridable_property
from dicekit.support.wording import join_words, pluralize

__all__ = ["Banked", "Dealt", "Event", "GameOver", "Left", "Rolled", "Said", "as_told"]

_HANDS = ("hand", "hands")  # where cards go without saying


@attrs.frozen
class Event:
    """The base of every event. Subclass it for an event of your own.

    Events are fit for `match`, and each prints as a sentence.

    >>> print(Banked("Ann", 350))
    Ann banks 350.
    """

    @overridable_property
    def headline(self) -> str | None:
        """A few words that screens show on the table, if this is a big moment."""
        return None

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


def _names(given: str | Iterable[str] | None) -> tuple[str, ...] | None:
    return None if given is None else (given,) if isinstance(given, str) else tuple(given)


@attrs.frozen
class Said(Event):
    """A sentence. With `to`, only those players get it, and the rest get `others`, or nothing.

    A `headline` makes it a big moment for those who get the `text`.

    >>> print(Said("Ann lays a 5.", to="Ann", others="Ann lays a card."))
    Ann lays a 5.
    """

    text: str = attrs.field(converter=str)
    to: tuple[str, ...] | None = attrs.field(default=None, kw_only=True, converter=_names)
    others: str | None = attrs.field(default=None, kw_only=True)
    headline: str | None = attrs.field(default=None, kw_only=True)

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Dealt(Event):
    """Cards were dealt into the field `target`, which is a player's or else shared (None).

    For those who may not see them, each of the `cards` is None. `refill` has the cards that went
    back into the source during the deal, as an onlooker saw them.
    """

    player: str | None
    target: str
    cards: tuple[Any, ...]
    _hidden_from: tuple[str | None, ...] = attrs.field(default=(), repr=False)
    refill: tuple[Any, ...] = attrs.field(default=(), kw_only=True, repr=False)

    def __str__(self) -> str:
        cards, place = join_words(map(card_name, self.cards), "and"), self.target.replace("_", " ")
        if None in self.cards:
            cards = pluralize(len(self.cards), "card", "cards")
        cards += " after a reshuffle" * bool(self.refill)
        if self.player is None:
            return f"Dealt to the {place}: {cards}."
        return f"{self.player} is dealt {cards}" + ("." if place in _HANDS else f" ({place}).")


def as_told(event: Event, player: str | None) -> Event | None:
    """Return a `Said` or a `Dealt` as a player, or an onlooker (None), is told it."""
    if isinstance(event, Said) and event.to is not None and player not in event.to:
        return Said(event.others) if event.others else None
    if isinstance(event, Dealt):
        cards = (None,) * len(event.cards) if player in event._hidden_from else event.cards
        return Dealt(event.player, event.target, cards, refill=event.refill)
    return event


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

    @property
    def headline(self) -> str:
        """Who has won."""
        verb = "win" if len(self.winners) > 1 else "wins"
        return f"{join_words(self.winners, 'and') or 'Nobody'} {verb}!"

    def __str__(self) -> str:
        verb = "share the win" if len(self.winners) > 1 else "wins"
        return f"Game over: {join_words(self.winners, 'and') or 'nobody'} {verb}."
