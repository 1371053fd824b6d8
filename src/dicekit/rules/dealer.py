"""Carrying out a position's deals for the referee: with given cards, or in every possible way."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias

from dicekit.core.dealing import Deal, next_draw, pending_deals, pile_of, with_drawn
from dicekit.core.events import Dealt, Event
from dicekit.core.pile import Pile, card_at, draw_count, draws
from dicekit.core.state import State, StateT
from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_OUTCOMES, MAX_PILE

__all__ = ["Dealer", "Pick"]

Pick: TypeAlias = Callable[[Pile], int]
"""Chooses the next card of a deal, by its index in a pile."""

_NEGLIGIBLE = 1e-15  # a chance that dealing still goes on, where it is repeated until it fits


class Dealer(Generic[StateT]):
    """Deals for one rule set, given what follows the last deal, and what each player sees."""

    def __init__(
        self,
        after_deal: Callable[[StateT], tuple[StateT, Sequence[Event]]],
        seen_by: Callable[[StateT, str | None], StateT],
    ) -> None:
        self._after_deal, self._seen_by = after_deal, seen_by

    def deal(self, state: StateT, pick: Pick, events: list[Event] | None = None) -> StateT:
        """Carry out all deals with the cards that are picked, and add to the `events`, if any."""
        for _ in range(MAX_PILE):
            if not (deals := pending_deals(state)):
                return state
            cards, refill = list[Any](), None
            while len(pending_deals(state)) == len(deals):
                deal = pending_deals(state)[0]
                if deal.refill and not pile_of(state, deal.source, deal.seat):
                    refill = self._seen(state, deal.refill, deal.seat, None)
                state, pile, count = next_draw(state)
                drawn = [card_at(pile, pick(pile))] if count else []
                state, cards = with_drawn(state, drawn), cards + drawn
            if cards and events is not None:
                events.append(self._event(state, deals[0], tuple(cards), refill))
            if len(deals) == 1:
                state, own = self._after_deal(state)
                if events is not None:
                    events += own
        raise _endless(state)

    def _seen(self, state: StateT, name: str, seat: int, reader: str | None) -> Any:
        seen = getattr(self._seen_by(state, reader), name)
        return seen[seat] if isinstance(seen, tuple) and len(seen) == len(state.players) else seen

    def _event(self, state: StateT, deal: Deal, cards: tuple[Any, ...], refill: Any) -> Dealt:
        def sees(reader: str | None) -> bool:
            return bool(self._seen(state, deal.target, deal.seat, reader) == pile)

        pile = pile_of(state, deal.target, deal.seat)
        owner = None if pile is getattr(state, deal.target) else state.players[deal.seat]
        hidden_from = tuple([each for each in (*state.players, None) if not sees(each)])
        return Dealt(owner, deal.target, cards, hidden_from, refill=tuple(refill or ()))

    def outcomes(
        self, states: Sequence[StateT], weights: Sequence[float]
    ) -> tuple[list[StateT], list[float]]:
        """Return all that the deals of some positions can lead to, with their weights."""
        done: defaultdict[StateT, float] = defaultdict(float)
        level, tried = list(zip(states, weights, strict=True)), 0
        least = _NEGLIGIBLE * sum(weights)
        for _ in range(MAX_PILE):
            following: defaultdict[StateT, float] = defaultdict(float)
            for state, weight in level:
                if not pending_deals(state):
                    done[state] += weight
                    continue
                state, pile, count = next_draw(state)
                tried += draw_count([(n, 1) for n in Counter(pile).values()], count, False)
                if tried > MAX_OUTCOMES:
                    raise _too_many(state)
                ways = draws(pile, count, ordered=False)
                total = sum(own for _, own in ways)
                for cards, own in ways:
                    after = with_drawn(state, cards)
                    after = after if pending_deals(after) else self._after_deal(after)[0]
                    following[after] += weight * (own / total)
            if sum(following.values()) <= least:
                return list(done), list(done.values())
            level = list(following.items())
        raise _endless(states[0])


def _endless(state: State) -> InvalidInput:
    return InvalidInput(
        f"{type(state.rules).__name__}.after_deal has dealt again {MAX_PILE:,} times in a row. Let "
        "it stop when the pile is empty.",
        "bad_rules",
    )


def _too_many(state: State) -> InvalidInput:
    return InvalidInput(
        f"a deal in {state.rules.title} has more than {MAX_OUTCOMES:,} outcomes, which is the "
        "limit. dicekit.solver.learn and bots.search take a game of any size.",
        "too_large",
    )
