"""The deals that a state has asked for, and carrying them out a few cards at a time."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from dicekit.core.fields import fields_of
from dicekit.core.pile import Pile
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted, suggestion

if TYPE_CHECKING:
    from dicekit.core.state import State, StateT

__all__ = ["Deal", "next_draw", "pending_deals", "pile_of", "require_dealable", "with_drawn"]


class Deal(NamedTuple):
    """Cards that are yet to be moved between two fields. `seat` picks the part of one by seat."""

    source: str
    target: str
    cards: int
    seat: int
    refill: str | None


pending_deals: Callable[[State], tuple[Deal, ...]] = operator.attrgetter("_deals")
"""Return the deals that a position has asked for, in their order."""


def require_dealable(state: State, deal: Deal, is_to_players: bool) -> None:
    """Refuse a deal whose fields are no piles, or that would give a secret away."""
    fields, kind = fields_of(type(state)), type(state).__name__
    for name in deal.source, deal.target, deal.refill or deal.source:
        if not (isinstance(name, str) and _holds_piles(state, name)):
            hint = suggestion(name, [each for each in fields.keywords if _holds_piles(state, each)])
            raise InvalidInput(f"{kind} has no Pile in a field {quoted(name)}. {hint}", "bad_rules")
    if deal.source in (deal.target, deal.refill):
        why = f"{deal.source!r} cannot be dealt into itself, or be refilled from itself."
    elif deal.target in fields.secrets and deal.source not in fields.secrets:
        why = (
            f"what is left in {deal.source!r} would give {deal.target!r} away. Declare "
            f"{kind}.{deal.source} with hidden(...)."
        )
    elif is_to_players and all(isinstance(getattr(state, name), Pile) for name in deal[:2]):
        why = (
            f"to= needs a per_player field, and neither {deal.source!r} nor {deal.target!r} is one."
        )
    else:
        return
    raise InvalidInput(why, "bad_rules")


def _holds_piles(state: State, name: str) -> bool:
    value = getattr(state, name, None)
    is_by_seat = isinstance(value, tuple) and len(value) == len(state.players)
    return isinstance(value, Pile) or (is_by_seat and all(isinstance(x, Pile) for x in value or ()))


def pile_of(state: State, name: str, seat: int) -> Pile:
    """Return the pile in a field; of one by seat, that seat's."""
    value = getattr(state, name)
    pile: Pile = value if isinstance(value, Pile) else value[seat]
    return pile


def _with_piles(
    state: StateT, deals: tuple[Deal, ...], seat: int, piles: dict[str, Pile]
) -> StateT:
    changes: dict[str, Any] = {}
    for name, pile in piles.items():
        old = getattr(state, name)
        changes[name] = pile if isinstance(old, Pile) else (*old[:seat], pile, *old[seat + 1 :])
    return state.replace(_deals=deals, **changes)


def next_draw(state: StateT) -> tuple[StateT, Pile, int]:
    """Refill the first deal's source if it is empty. Return it, and how many cards it gives now."""
    deal = pending_deals(state)[0]
    source = pile_of(state, deal.source, deal.seat)
    if deal.refill and not source:
        source = pile_of(state, deal.refill, deal.seat)
        piles = {deal.source: source, deal.refill: Pile()}
        # Only once, or cards that are dealt into the refill would go round for ever.
        deals = (deal._replace(refill=None), *pending_deals(state)[1:])
        state = _with_piles(state, deals, deal.seat, piles)
    return state, source, min(deal.cards, len(source))


def with_drawn(state: StateT, cards: Sequence[Any]) -> StateT:
    """Move some cards for the first deal. It is done when it has all, or when none were left."""
    deal, *later = pending_deals(state)
    if cards and len(cards) < deal.cards:
        later.insert(0, deal._replace(cards=deal.cards - len(cards)))
    piles = {
        deal.source: pile_of(state, deal.source, deal.seat).remove(*cards),
        deal.target: pile_of(state, deal.target, deal.seat).add(*cards),
    }
    return _with_piles(state, tuple(later), deal.seat, piles)
