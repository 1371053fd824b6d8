"""Small random games whose secrets matter, and a best reply by brute force."""

import random
from collections import defaultdict
from typing import NamedTuple

import attrs

from dicekit import Game, Pile, Roll, RuleSet, Said, State, hidden, per_player
from tests.matrix.games import Pick

DECK = 1, 1, 2


class Kind(NamedTuple):
    cards: bool  # the secrets are dealt, and otherwise rolled
    sealed: bool  # the first two picks are made at once, and shown together
    stakes: bool
    rounds: int
    forgets: str  # "", the first "pick", or a "peek" that only an event tells
    seed: int

    def __str__(self):
        return "-".join(map(str, self))


def _kinds():
    rng = random.Random(2)
    for seed in range(12):
        flags = [rng.random() < 0.5 for _ in range(3)]
        forgets = ["", "pick", "", "peek"][seed % 4]
        yield Kind(*flags, 2 if seed in (0, 2) else 1, forgets, seed)


KINDS = list(_kinds())


@attrs.frozen
class Bluff(State):
    deck: Pile = hidden(Pile(DECK))
    hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    sealed: tuple[tuple[int, ...], ...] = per_player((), private=True)
    picks: tuple[int, ...] = ()
    count: int = 0  # of the picks
    paid: tuple[int, ...] = ()  # to the first player, in each round so far


class Bluffing(RuleSet[Bluff]):
    """Each gets a secret, and three picks follow. A random table says what a round pays."""

    name, sides, kind = "bluffing", 2, None
    min_players = max_players = 2

    def start(self, players):
        return Bluff.new(self, players)

    def moves(self, state):
        return [Pick(0), Pick(1)] if all(state.hand) else [Roll()]

    def throws(self, state, move):
        return range(move == Roll() and not self.kind.cards)

    def apply(self, state, move, thrown):
        if move == Roll():
            if self.kind.cards:
                return state.deal("deck", "hand"), []
            return self.after_deal(state.replace_own(hand=Pile(thrown.faces)))
        if state.waiting:
            state = state.replace_own(sealed=(move.number,)).answered()
            if state.waiting:
                return state, []
            return state.replace(picks=sum(state.sealed, ()), sealed=((), ()), count=2), []
        state = state.replace(picks=(*state.picks, move.number), count=state.count + 1)
        if state.count == 3:
            return self.paid(state), []
        return state.pass_turn(), []

    def after_deal(self, state):
        state = state.pass_turn()
        if not all(state.hand):
            return state, []
        peek = Said(f"The other has {max(state.hand[1])}.", to=state.player)
        return state.ask() if self.kind.sealed else state, [peek] * (self.kind.forgets == "peek")

    def paid(self, state):
        row = self.kind.seed, state.paid, state.picks, [max(hand) for hand in state.hand]
        paid = (*state.paid, random.Random(str(row)).choice([-2, -1, 1, 3]))
        if len(paid) < self.kind.rounds and paid[-1] > 0:
            return self.start(state.players).replace(paid=paid)
        return state.replace(paid=paid).finish([state.players[paid[-1] < 0]])

    def seen_by(self, state, player):
        if self.kind.forgets == "pick" and state.count == 2:
            state = state.replace(picks=state.picks[-1:])
        return super().seen_by(state, player)


def rules_of(kind):
    body = {"kind": kind, "name": f"bluffing_{kind.seed}"}
    if kind.stakes:
        body["payoffs"] = lambda self, state: (sum(state.paid), -sum(state.paid))
    return type("Bluffing", (Bluffing,), body)()


def outcomes(state, move):
    """List each position after a move, with its events and chance."""
    rules = state.rules
    if move != Roll():
        return [(*rules.step(state, move), 1)]
    if rules.kind.cards:
        return [(*rules.step(state, move, dealt=[c]), 1 / len(state.deck)) for c in state.deck]
    return [(*rules.step(state, move, [face]), 1 / 2) for face in (1, 2)]


def value(rules, strategy, seat, replies):
    """Return a seat's mean payoff against a strategy: by its best reply, or by that strategy."""
    start = Game(rules, ["Ann", "Bob"]).state
    name = start.players[seat]

    def after(choices):
        """Add up what follows, over each group of worlds that the seat cannot tell apart."""
        groups = defaultdict(list)
        for state, move, weight in choices:
            for following, events, chance in outcomes(state, move):
                told = tuple(str(rules.event_seen_by(event, name)) for event in events)
                own = move if state.seat == seat else None
                groups[own, rules.seen_by(following, name), told].append(
                    (following, weight * chance)
                )
        return sum(map(worth, groups.values()))

    def worth(worlds):
        first, total = worlds[0][0], 0
        if first.over:
            return sum(weight * rules.payoffs(state)[seat] for state, weight in worlds)
        movers = [first.players.index(each) for each in first.waiting] or [first.seat]
        for mover in movers:
            own = [(state.replace(seat=mover), weight / len(movers)) for state, weight in worlds]
            if mover == seat and replies:
                moves = rules.moves(own[0][0])
                total += max(after([(s, move, weight) for s, weight in own]) for move in moves)
            else:
                total += after([(s, m, w * p) for s, w in own for m, p in strategy(s).items()])
        return total

    return worth([(start, 1.0)])
