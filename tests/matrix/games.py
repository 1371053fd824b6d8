"""Small random games of every kind. A `Kind` says which, and its seed draws the tables."""

import functools
import random
from typing import NamedTuple

import attrs

from dicekit import Dice, Move, Pile, RuleSet, State, per_player

SIDES, SPOTS, MOST_POINTS = 3, 3, 2
DECK = 1, 1, 2, 3


class Kind(NamedTuple):
    players: int
    goal: str  # highest, lowest, teams, cooperation, stakes (which add up to 0) or payoffs
    points: bool
    unwon: bool  # some games have no winner
    repeats: bool  # positions can come again
    asks: str  # "", "any order" or "first counts"
    secrets: bool
    cards: bool  # a deal takes the place of one throw, and picks the first spot
    knockouts: bool
    seed: int

    def __str__(self):
        flags = [name for name in self._fields if getattr(self, name) is True]
        return "-".join(map(str, [self.players, self.goal, *flags, *self.asks.split()[:1]]))

    @property
    def teams(self):
        return {"teams": 2, "cooperation": 1}.get(self.goal)

    @property
    def sides(self):
        return self.teams or self.players

    @property
    def has_payoffs(self):
        return self.goal in ("stakes", "payoffs")


def _kinds():
    rng = random.Random(1)
    tables = [(n, goal) for n in (1, 2, 3) for goal in ("highest", "lowest", "payoffs")]
    tables += [(2, "stakes"), (3, "stakes"), (4, "teams"), (4, "highest")]
    tables += [(1, "cooperation"), (2, "cooperation"), (2, "highest"), (2, "stakes")]
    for players, goal in tables:
        # Four games for each, among which each trait is both there and not.
        columns = [rng.sample([False, True] * 2, 4) for _ in range(4)]
        asks = rng.sample(["", "", "any order", "first counts"], 4)
        for number, (points, unwon, repeats, cards) in enumerate(zip(*columns, strict=True)):
            must_lose = goal == "cooperation" or (players == 1 and not points)
            own = points, unwon or must_lose, repeats, asks[number] * (players > 1)
            secrets, knockouts = number == 0 and players > 1, number == 1 and players == 3
            yield Kind(players, goal, *own, secrets, cards, knockouts, rng.randrange(10**6))


KINDS = list(_kinds())


class Effect(NamedTuple):
    """What one face does after one move."""

    gain: int
    passes: bool
    spot: int  # SPOTS ends the game
    winner: str  # totals, mover, next, all or nobody
    payoffs: tuple[int, ...]
    knocks_out: bool  # the mover, if all three are still in


@functools.cache
def tables_of(kind):
    """Return the effects by spot, move and face. A move with one effect throws nothing."""
    rng = random.Random(kind.seed)
    winners = ["totals"] * 3 if kind.points else ["mover", "next", "next", "all"]

    def effect(spot, may_return):
        payoffs = [rng.randint(-5, 9) for _ in range(kind.players)]
        payoffs[-1] -= sum(payoffs) * (kind.goal == "stakes")
        target = rng.randint(0 if may_return else spot + 1, SPOTS)
        winner = rng.choice(winners + ["nobody"] * 2 * kind.unwon)
        return Effect(
            rng.randint(0, 2) * kind.points,
            rng.random() < 0.7,
            target,
            winner,
            (*payoffs,),
            kind.knockouts and rng.random() < 0.3,
        )

    return [
        [[effect(spot, kind.repeats and face > 0) for face in range(n)] for n in (SIDES, SIDES, 1)]
        for spot in range(SPOTS)
    ]


@attrs.frozen
class Pick(Move):
    number: int


@attrs.frozen
class Position(State):
    spot: int = 0
    picks: tuple[int, ...] = ()  # the answers to the opening question, as they came
    pay: tuple[int, ...] = ()
    deck: Pile = Pile(DECK)
    top: Pile = Pile()
    has_begun: bool = False


@attrs.frozen
class WithSecrets(Position):
    last_face: tuple[Dice, ...] = per_player(Dice(()), private=True)  # on which nothing depends


class Tabled(RuleSet[Position]):
    name, sides, kind = "tabled", SIDES, None

    def start(self, players):
        state = (WithSecrets if self.kind.secrets else Position).new(self, players)
        return state.deal("deck", "top") if self.kind.cards else self.begin(state)

    def begin(self, state):
        return (
            state.replace(has_begun=True).ask() if self.kind.asks else state.replace(has_begun=True)
        )

    def after_deal(self, state):
        (card,), state = state.top, state.replace(top=Pile(), deck=Pile(DECK))
        if not state.has_begun:
            return self.begin(state.replace(spot=card - 1)), []
        return self.after(state, tables_of(self.kind)[state.spot][1][card - 1])

    def moves(self, state):
        return [Pick(n) for n in range(2 if state.waiting else 3)]

    def throws(self, state, move):
        return range(not state.waiting and move.number < 2 - self.kind.cards)

    def apply(self, state, move, thrown):
        if state.waiting:
            picks = (*state.picks, move.number)
            spot = picks[0] if self.kind.asks == "first counts" else state.spot
            state = state.answered()
            return state.replace(picks=picks if state.waiting else (), spot=spot), []
        if self.kind.cards and move.number == 1:
            return state.deal("deck", "top"), []
        if thrown and self.kind.secrets:
            state = state.replace_own(last_face=thrown)
        effects = tables_of(self.kind)[state.spot][move.number]
        return self.after(state, effects[thrown[0] - 1 if thrown else 0])

    def after(self, state, effect):
        if gain := min(effect.gain, MOST_POINTS - state.card.total):
            state = state.with_card(state.card.add("gain", gain))
        if effect.spot < SPOTS:
            state = state.replace(spot=effect.spot)
            if effect.knocks_out and len(state.playing) == 3:
                return state.eliminate(state.player), []
            return state.pass_turn() if effect.passes else state, []
        following = state.players[(state.seat + 1) % len(state.players)]
        named = {"mover": [state.player], "next": [following], "all": state.players, "nobody": []}
        state = state.replace(pay=effect.payoffs)
        if effect.winner == "totals" and self.kind.has_payoffs:
            return state.finish(state.players), []
        return state.finish(named.get(effect.winner)), []

    def search_key(self, state):
        return (
            state.seat,
            state.spot,
            state.picks,
            getattr(state, "last_face", ()),
            tuple(state.totals.values()),
        )


@functools.cache
def rules_of(kind):
    body = {"kind": kind, "name": f"tabled_{kind.seed}", "team_count": kind.teams}
    body |= {"min_players": kind.players, "max_players": kind.players}
    body["lowest_wins"] = kind.goal == "lowest"
    if kind.has_payoffs:
        body["payoffs"] = lambda self, state: state.pay
    return type("Tabled", (Tabled,), body)()
