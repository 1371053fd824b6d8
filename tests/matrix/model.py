"""The games of `games.py` again, on plain tuples, with values by brute force."""

import functools
import statistics
from typing import NamedTuple

from dicekit import Game
from tests.matrix.games import DECK, MOST_POINTS, SPOTS, Pick, rules_of, tables_of


class Node(NamedTuple):
    seat: int
    spot: int
    totals: tuple
    waiting: tuple
    picks: tuple
    out: int | None = None


class End(NamedTuple):
    totals: tuple
    shares: tuple
    payoffs: tuple


class Model:
    """`options[node][move]` lists each (chance, node or end). `states` has a position for each."""

    def __init__(self, kind):
        self.kind, self.seats = kind, range(kind.players)
        self.options, self.states, self.openings = {}, {}, []
        for card in DECK if kind.cards else [1]:
            node = Node(0, card - 1, (0,) * kind.players, (*self.seats,) * bool(kind.asks), ())
            self.openings.append(node)
            self._explore(node, Game(rules_of(kind), kind.players, dealt=[card] * kind.cards).state)
        self.start = self.openings[0]
        self.ends = [node for node in self.states if isinstance(node, End)]

    def _explore(self, node, state):
        if node in self.states:
            return
        self.states[node] = state
        if isinstance(node, End):
            return
        for seat in node.waiting:
            self._explore(node._replace(seat=seat), state.replace(seat=seat))
        self.options[node] = {}
        for number in range(2 if node.waiting else 3):
            afters = self._afters(node, number)
            is_dealt = self.kind.cards and number == 1 and not node.waiting
            faces = DECK if is_dealt else range(1, len(afters) + 1)
            self.options[node][Pick(number)] = [(1 / len(faces), afters[n - 1]) for n in faces]
            for face, after in enumerate(afters, 1):
                thrown, dealt = [face] * (len(afters) > 1 and not is_dealt), [face] * is_dealt
                self._explore(after, state.rules.step(state, Pick(number), thrown, dealt=dealt)[0])

    def _afters(self, node, number):
        if not node.waiting:
            return [self._after(node, each) for each in tables_of(self.kind)[node.spot][number]]
        picks, waiting = (*node.picks, number), tuple(s for s in node.waiting if s != node.seat)
        spot = picks[0] if self.kind.asks == "first counts" else node.spot
        return [Node((*waiting, 0)[0], spot, node.totals, waiting, picks * bool(waiting))]

    def _after(self, node, effect):
        kind, totals = self.kind, list(node.totals)
        totals[node.seat] = min(totals[node.seat] + effect.gain, MOST_POINTS)
        if effect.spot < SPOTS:
            out = node.seat if effect.knocks_out and node.out is None else node.out
            seat = (node.seat + effect.passes) % kind.players
            return Node((seat + (seat == out)) % kind.players, effect.spot, (*totals,), (), (), out)
        sign = -1 if kind.goal == "lowest" else 1
        sums = [sign * sum(totals[side :: kind.sides]) for side in range(kind.sides)]
        if node.out is not None:
            sums[node.out] = -99
        won = {
            "totals": {s for s, own in enumerate(sums) if own == max(sums) or kind.has_payoffs},
            "mover": {node.seat % kind.sides},
            "next": {(node.seat + 1) % kind.sides},
            "all": set(range(kind.sides)),
            "nobody": set(),
        }[effect.winner]
        shares = tuple(1 / len(won) if seat % kind.sides in won else 0 for seat in self.seats)
        return End((*totals,), shares, effect.payoffs)

    @property
    def has_points(self):
        return any(any(end.totals) for end in self.ends)

    def goal(self, end):
        """Return what each seat plays for."""
        if self.kind.has_payoffs:
            return end.payoffs
        is_for_points = self.kind.players == 1 and not self.kind.teams and self.has_points
        return self.points(end) if is_for_points else end.shares

    def points(self, end):
        return [-total if self.kind.goal == "lowest" else total for total in end.totals]

    @functools.cached_property
    def has_cycles(self):
        left = dict(self.options)
        while ready := [
            node
            for node, moves in left.items()
            if not any(after in left for outcomes in moves.values() for _, after in outcomes)
        ]:
            left = {node: moves for node, moves in left.items() if node not in ready}
        return bool(left)

    @property
    def is_solvable(self):
        """Whether the manual promises exact play for the goal."""
        are_alike = all(len(set(self.goal(end))) == 1 for end in self.ends)
        if self.kind.secrets:  # which, once there, stay until the end
            return self.is_opposed and not self.has_cycles
        return not self.has_cycles or are_alike or self.is_opposed

    @property
    def is_opposed(self):
        sums = {round(sum(self.goal(end)[:2]), 9) for end in self.ends}
        return self.kind.sides == 2 and len(sums) == 1

    def values(self, choose, payoffs, any_order=False):
        """Return each seat's mean payoff from every node, if all play `choose(state)`."""
        moves = {node: self.options[node][choose(self.states[node])] for node in self.options}
        values = {node: [0] * len(self.seats) for node in self.options}
        values |= {end: list(payoffs(end)) for end in self.ends}
        change = 1
        while change > 1e-11:
            change = 0
            for node in reversed(self.options):
                movers = node.waiting if any_order and node.waiting else [node.seat]
                outcomes = [
                    (chance / len(movers), after)
                    for seat in movers
                    for chance, after in moves[node._replace(seat=seat)]
                ]
                new = [sum(p * values[after][seat] for p, after in outcomes) for seat in self.seats]
                change = max(change, *(abs(a - b) for a, b in zip(new, values[node], strict=True)))
                values[node] = new
        return values

    def at_start(self, values):
        """Return each seat's mean over the openings."""
        return [statistics.fmean(values[node][s] for node in self.openings) for s in self.seats]

    def by_move(self, node, values):
        """Return what the mover gets from each move."""
        return {
            move: sum(chance * values[after][node.seat] for chance, after in outcomes)
            for move, outcomes in self.options[node].items()
        }

    def regret(self, choose, payoffs):
        """Return the most that any player could gain by leaving `choose` for one move."""
        values = self.values(choose, payoffs)
        return max(max(self.by_move(n, values).values()) - values[n][n.seat] for n in self.options)


model_of = functools.cache(Model)
