"""Reading the real cards that were dealt."""

from collections.abc import Iterable

from dicekit.core.pile import Pile, card_name, place_of
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items
from dicekit.support.limits import MAX_PILE
from dicekit.support.wording import pluralize, quoted

__all__ = ["RealCards"]


class RealCards:
    """Picks the cards that a user has named, in their order: each as itself, or by its name."""

    def __init__(self, given: Iterable[object]) -> None:
        cards = None if isinstance(given, str) else ordered_items(given, MAX_PILE)
        if cards is None:
            raise InvalidInput(
                f"dealt= takes a list of cards in their order, not {quoted(given)}.", "bad_argument"
            )
        self._cards, self._used = cards, 0

    def __call__(self, pile: Pile) -> int:
        """Return the index in a pile of the next card."""
        if self._used == len(self._cards):
            raise self._wrong_count("more")
        given = self._cards[self._used]
        self._used += 1
        if given in pile:
            return place_of(pile, given)
        named = {card for card in pile if _plain(card_name(card)) == _plain(card_name(given))}
        if len(named) == 1:
            return place_of(pile, *named)
        why = "names several cards of" if named else "is not in"
        raise InvalidInput(f"{quoted(given)} {why} the pile that is dealt from.", "no_such_card")

    def require_all_dealt(self) -> None:
        """Refuse cards that were left over."""
        if self._used < len(self._cards):
            raise self._wrong_count(f"only {self._used}")

    def _wrong_count(self, dealt: str) -> InvalidInput:
        named = pluralize(len(self._cards), "card", "cards")
        return InvalidInput(f"dealt= names {named}, but this deals {dealt}.", "wrong_card_count")


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
