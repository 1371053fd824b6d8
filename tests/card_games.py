"""Small games with cards."""

import attrs

from dicekit import Move, Pile, RuleSet, State, hidden, option, per_player


@attrs.frozen
class Lay(Move):
    card: object


@attrs.frozen
class Bury(Move):
    card: object


@attrs.frozen
class Hands(State):
    deck: Pile = hidden(Pile(range(1, 41)))
    hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    table: Pile = Pile()


class Shedding(RuleSet[Hands]):
    """Lay a card face up for its points, or bury it unseen, and draw another. It has no events."""

    name = "shedding"
    min_players, max_players = 2, 3

    def start(self, players):
        return Hands.new(self, players).deal("deck", "hand", 2, to=players)

    def moves(self, state):
        return [
            kind(card) for kind in (Lay, Bury) for card in dict.fromkeys(state.hand[state.seat])
        ]

    def throws(self, state, move):
        return ()

    def apply(self, state, move, thrown):
        state = state.replace_own(hand=state.hand[state.seat].remove(move.card))
        if isinstance(move, Lay):
            state = state.replace(table=state.table.add(move.card))
            state = state.with_card(state.card.add("laid", 1))
        state = self.end_turn(state)
        return state.finish() if state.turn == 3 else state, []

    def end_turn(self, state):
        return state.deal("deck", "hand").pass_turn()


@attrs.frozen
class Bag(State):
    bag: Pile = Pile()
    out: Pile = Pile()
    used: Pile = Pile()


@attrs.frozen(kw_only=True)
class Drawing(RuleSet[Bag]):
    """The opening deal is the whole game."""

    name = "drawing"
    bag: tuple = option((1, 1, 2))
    used: tuple = option(())
    count: int = option(2)

    def start(self, players):
        state = Bag.new(self, players, bag=Pile(self.bag), used=Pile(self.used))
        return state.deal("bag", "out", self.count, refill="used")

    def moves(self, state):
        return [Lay(0)]

    def throws(self, state, move):
        return ()

    def apply(self, state, move, thrown):
        return state.with_card(state.card.add("sum", sum(state.out))).finish(), []
