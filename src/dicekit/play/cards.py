"""The cards that one step of a game deals: seeded, real or saved."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dicekit.core.notation.cards import RealCards
from dicekit.core.pile import Pile, card_at, card_name
from dicekit.play.seeds import SeededDice
from dicekit.support.errors import BadSave
from dicekit.support.wording import quoted

__all__ = ["NO_CARDS", "CardSource", "Dealing", "DealtCard"]


class DealtCard(NamedTuple):
    """A card, its place in the pile's fixed order, and that pile's size. A save has its name."""

    card: Any
    place: int
    size: int


class Dealing(NamedTuple):
    """The cards of one step, and whether they were real ones, not the seed's."""

    cards: tuple[DealtCard, ...] = ()
    real: bool = False

    def by_name(self) -> "Dealing":
        """Return this as it is saved."""
        cards = (each._replace(card=card_name(each.card)) for each in self.cards)
        return Dealing(tuple(cards), self.real)


NO_CARDS = Dealing()


class CardSource:
    """Picks and notes the cards of one step. `count` cards have been dealt before it.

    `given` are real cards, or the `Dealing` of a saved step that is played again.
    """

    def __init__(self, seeded: SeededDice, count: int, given: Iterable[object] | None) -> None:
        self._seeded, self._count, self._cards = seeded, count, list[DealtCard]()
        self._saved = given if isinstance(given, Dealing) else None
        self._real = None if given is None or self._saved is not None else RealCards(given)

    def __call__(self, pile: Pile) -> int:
        """Return the place in a pile of the next card."""
        number = len(self._cards)
        if self._real:
            place = self._real(pile)
        elif self._saved and self._saved.real and self._saved.cards[number:]:
            place = min(self._saved.cards[number].place, len(pile) - 1)
        else:
            place = self._seeded.card(self._count + number, len(pile))
        self._cards.append(DealtCard(card_at(pile, place), place, len(pile)))
        return place

    def finish(self) -> Dealing:
        """Return what was dealt, or refuse it if other cards were given."""
        if self._real:
            self._real.require_all_dealt()
        is_real = bool(self._real or (self._saved and self._saved.real))
        dealing = Dealing(tuple(self._cards), is_real) if self._cards else NO_CARDS
        if self._saved is not None and (now := dealing.by_name().cards) != self._saved.cards:
            raise BadSave(
                f'"dealt" is {_listed(self._saved.cards)}, but the game deals {_listed(now)}.'
            )
        return dealing


def _listed(cards: Sequence[DealtCard]) -> str:
    return quoted(list(map(list, cards)))
