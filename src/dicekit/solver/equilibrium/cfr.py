"""Discounted counterfactual regret minimization (Brown and Sandholm, 2019), in NumPy.

All rounds are solved at once, each with the latest values of the rounds that can follow it. Regrets
are kept by view. That is sure to converge only if views forget nothing, so the result counts only
once a best reply, which goes by memories, gains next to nothing against it.
"""

import itertools
from typing import NamedTuple

import numpy as np

from dicekit.solver.arrays import Floats, Ints
from dicekit.solver.equilibrium.tree import Side, Tree

__all__ = ["UNPLAYED", "Equilibrium"]

UNPLAYED = 1e-9
"""The most chance that a move keeps if it is not played. It gives beliefs after such a move."""

_TOLERANCE = 1e-4  # of the payoffs' range
_TREMBLE = 1e-6  # with which a side reaches every view, so that it plays well after its own slip
_PATIENCE = 400  # iterations, before it is asked whether they still help
_MAX_ITERATIONS, _MAX_LEAF_VISITS, _MAX_SWEEPS = 100_000, 3 * 10**9, 5000


class _Level(NamedTuple):
    """The sequences of one length."""

    rows: Ints
    parents: Ints
    slots: Ints
    firsts: Ints  # where each memory's moves begin, among these


class _Player:
    """One side's sequences as arrays, and its regrets. A *policy* is a chance for each slot."""

    def __init__(self, side: Side, leaves: Ints) -> None:
        lists = side.parents, side.slots, side.depths, side.is_first, side.roots
        parents, slots, depths, is_first, self.roots = (np.array(x, np.intp) for x in lists)
        order = np.argsort(depths, kind="stable")
        by_depth = np.split(order, np.cumsum(np.bincount(depths))[:-1])[1:]
        self._levels = [
            _Level(rows, parents[rows], slots[rows], np.flatnonzero(is_first[rows]))
            for rows in by_depth
        ]
        self._leaves, self._count, self._moves = leaves, len(parents), np.flatnonzero(depths)
        self._parents, self._slots = parents[self._moves], slots[self._moves]
        sizes = np.array([len(moves) for _, moves in side.views], np.intp)
        self._views = np.repeat(np.arange(len(sizes)), sizes)  # by slot
        self._regrets, self._sums = np.zeros((2, side.slot_count))
        self.policy = self._normalized(self._regrets)

    def _view_sums(self, by_slot: Floats) -> Floats:
        return np.asarray(np.bincount(self._views, by_slot), float).take(self._views)

    def _slot_sums(self, by_move: Floats) -> Floats:
        return np.asarray(np.bincount(self._slots, by_move, len(self._views)), float)

    def _normalized(self, weights: Floats) -> Floats:
        weights = np.maximum(weights, 1e-100)
        return weights / self._view_sums(weights)

    def _reach(self, policy: Floats) -> Floats:
        reach = np.ones(self._count)
        for rows, parents, slots, _ in self._levels:
            reach[rows] = reach.take(parents) * policy.take(slots)
        return reach

    def leaf_reach(self, policy: Floats) -> Floats:
        """Return this side's part in the chance of each leaf."""
        return self._reach(policy).take(self._leaves)

    def values(self, by_leaf: Floats, policy: Floats | None) -> Floats:
        """Add up weighted payoffs by sequence, under a policy or else under the best reply."""
        values = np.asarray(np.bincount(self._leaves, by_leaf, self._count), float)
        for rows, parents, slots, firsts in reversed(self._levels):
            if policy is None:
                np.add.at(values, parents[firsts], np.maximum.reduceat(values.take(rows), firsts))
            else:
                np.add.at(values, parents, values.take(rows) * policy.take(slots))
        return values

    def slot_values(self, by_leaf: Floats, policy: Floats) -> Floats:
        """Add up weighted payoffs by slot, each memory by how often this side gets there."""
        reach = self._reach(policy).take(self._parents)
        return self._slot_sums(reach * self.values(by_leaf, policy).take(self._moves))

    def update(self, by_leaf: Floats, iteration: int) -> None:
        """Add the regrets of the policy, and match a new one to them."""
        values = self._slot_sums(self.values(by_leaf, self.policy).take(self._moves))
        self._regrets += values - self._view_sums(values * self.policy)
        self._regrets *= np.where(self._regrets > 0, 1 - 1 / (iteration**1.5 + 1), 0.5)
        reach = self._slot_sums(self._reach(self.policy).take(self._parents) + _TREMBLE)
        self._sums += float(iteration) ** 3 * reach * self.policy
        self.policy = self._normalized(self._regrets)

    def average(self, iteration: int) -> Floats:
        """Return the average policy, without what is left in it of the first iterations."""
        mean = self._normalized(self._sums)
        is_rare = mean < min(1e-3, 30 / iteration**2)
        return self._normalized(np.where(is_rare, UNPLAYED * mean, mean))


class Equilibrium:
    """Both sides' policies, given the first side's payoff for each ending.

    Attributes:
        exploitability: What a best reply gains, on average over the two sides.
        is_found: Whether that is within the tolerance, from the start of every round.
    """

    def __init__(self, tree: Tree, payoffs: Floats) -> None:
        first, second, following = np.array(tree.leaves, np.intp).reshape(-1, 3).T.copy()
        self._players = _Player(tree.sides[0], first), _Player(tree.sides[1], second)
        self._following: Ints = np.where(following < 0, len(payoffs) + ~following, following)
        self._chances: Floats = np.array(tree.chances)
        self._round_count = len(tree.sides[0].roots)
        span = float(np.ptp(payoffs)) or 1.0
        self._solve((payoffs - payoffs.min()) / span - 0.5)
        self.exploitability *= span

    def _solve(self, payoffs: Floats) -> None:
        most = min(_MAX_ITERATIONS, _MAX_LEAF_VISITS // len(self._chances))
        self.policies = [player.policy for player in self._players]
        gaps, next_check = dict[int, float](), 5
        by_leaf = self._chances * self._by_leaf(payoffs, self._round_values(payoffs, 0))
        for iteration in itertools.count(1):
            for side, (own, other) in enumerate([self._players, self._players[::-1]]):
                weighted = by_leaf * other.leaf_reach(other.policy)
                own.update(-weighted if side else weighted, iteration)
            if iteration < next_check:
                continue
            next_check = iteration + 5 + iteration // 8
            self.policies = [player.average(iteration) for player in self._players]
            gains = self._round_values(payoffs, 0, True) + self._round_values(-payoffs, 1, True)
            self.exploitability, gaps[iteration] = max(float(gains[0]) / 2, 0.0), gains.max() / 2
            self.is_found = bool(gaps[iteration] <= _TOLERANCE)
            earlier = [gap for when, gap in gaps.items() if when <= iteration / 4]
            has_stalled = iteration > _PATIENCE and min(gaps.values()) > 0.7 * min(earlier)
            if self.is_found or has_stalled or iteration > most:
                return
            by_leaf = self._chances * self._by_leaf(payoffs, self._round_values(payoffs, 0))

    def _by_leaf(self, payoffs: Floats, round_values: Floats) -> Floats:
        return np.append(payoffs, round_values).take(self._following)

    def _weights(self, side: int) -> Floats:
        return self._chances * self._players[1 - side].leaf_reach(self.policies[1 - side])

    def _round_values(self, payoffs: Floats, side: int, replies: bool = False) -> Floats:
        """Return each round's mean payoff under the policies, or if a side `replies` at its best.

        Rounds may come again, so this is value iteration. It starts from above, so that a best
        reply is never underrated, and a game that can go on for ever is not taken for solved.
        """
        player, weights = self._players[side], self._weights(side)
        policy = None if replies else self.policies[side]
        values = np.full(self._round_count, payoffs.max(initial=0))
        for _ in range(_MAX_SWEEPS):
            old, by_leaf = values, weights * self._by_leaf(payoffs, values)
            values = player.values(by_leaf, policy).take(player.roots)
            if np.abs(values - old).max() <= 1e-12 * np.abs(payoffs).max():
                break
        return values

    def means(self, payoffs: Floats, side: int) -> Floats:
        """Return by slot the mean payoff after a side's move, given only what its mover sees."""
        player, weights, policy = self._players[side], self._weights(side), self.policies[side]
        by_leaf = weights * self._by_leaf(payoffs, self._round_values(payoffs, 0))
        mass = player.slot_values(weights, policy)
        return player.slot_values(by_leaf, policy) / np.maximum(mass, np.finfo(float).tiny)
