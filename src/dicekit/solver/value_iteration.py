"""The values of a `Graph`'s nodes, in NumPy.

Alone, or for two with opposed interests, a node has one value, which is found by interval
iteration: value iteration from a lower and an upper bound at once, until they meet. That works
where positions can come again, and bounds the error. Otherwise a node has a value for each seat,
found by backward induction (max^n), which needs a game in which no position comes again.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicekit.search.graph import Graph
from dicekit.solver.arrays import Floats, Ints
from dicekit.solver.solution import TIE
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance

__all__ = ["Edges", "endless_node", "follow_best", "solve_by_seat", "solve_opposed"]

_FEW_MOVES = 4
_NEGLIGIBLE = 1e-14  # a chance of a game that is still going on
_PRECISION = 1e-11  # of the spread of the payoffs. Errors add up, to less than a hundred times this
_MAX_SWEEPS, _MAX_EDGE_VISITS = 1_000_000, 3 * 10**10


def _rows(starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Return the indexes of all items in some sparse rows, and where each row starts among them."""
    lengths = starts[rows + 1] - starts[rows]
    new_starts = np.concatenate([[0], np.cumsum(lengths)])
    return np.repeat(starts[rows] - new_starts[:-1], lengths) + np.arange(
        new_starts[-1]
    ), new_starts


class Edges(NamedTuple):
    """The edges of some unfinished nodes, laid out as in `Graph`."""

    nodes: Ints
    move_starts: Ints
    moves: Ints
    edge_starts: Ints
    targets: NDArray[np.int32]
    chances: Floats

    @classmethod
    def of(cls, graph: Graph, first: int) -> "Edges":
        """Return those of a graph's nodes from `first` on."""
        parts = graph.move_starts, graph.moves, graph.edge_starts, graph.targets, graph.weights
        every = cls(np.arange(len(graph.states)), *(np.array(part) for part in parts))
        totals = np.add.reduceat(every.chances, every.edge_starts[:-1])
        every = every._replace(
            chances=every.chances / np.repeat(totals, np.diff(every.edge_starts))
        )
        return every.only((every.nodes >= first) & (np.diff(every.move_starts) > 0))

    def only(self, kept: NDArray[np.bool_]) -> "Edges":
        """Return those of some of the nodes."""
        rows = np.flatnonzero(kept)
        items, move_starts = _rows(self.move_starts, rows)
        is_used = np.zeros(len(self.edge_starts) - 1, bool)
        is_used[self.moves[items]] = True
        used, moves = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[self.moves[items]]
        edges, edge_starts = _rows(self.edge_starts, used)
        targets, chances = self.targets[edges], self.chances[edges]
        return Edges(self.nodes[rows], move_starts, moves, edge_starts, targets, chances)

    def means(self, values: NDArray[Any]) -> NDArray[Any]:
        """Given a value for every node of the graph, return the mean after each move."""
        weighed = values.take(self.targets)
        weighed *= self.chances
        return np.add.reduceat(weighed, self.edge_starts[:-1]).take(self.moves)

    def most(self, by_move: Floats) -> Floats:
        """Return the highest value among each node's moves."""
        return np.maximum.reduceat(by_move, self.move_starts[:-1])

    def by_move(self, by_node: NDArray[Any]) -> NDArray[Any]:
        """Repeat each node's value for each of its moves."""
        return np.repeat(by_node, np.diff(self.move_starts))

    def first_best(self, by_move: Floats) -> Ints:
        """Return the index of each node's best move, which among equals is the first."""
        is_best = by_move >= self.by_move(self.most(by_move)) - TIE
        indexes = np.where(is_best, np.arange(len(by_move)), len(by_move))
        return np.minimum.reduceat(indexes, self.move_starts[:-1])


def endless_node(edges: Edges, count: int) -> int | None:
    """Return a node from which some way of playing never ends, if there is one among `count`."""
    may_end = np.ones(count)
    may_end[edges.nodes] = 0
    while len(edges.nodes):
        found = edges.most(-edges.means(may_end)) < 0  # every move may lead to such a node
        if (found == may_end[edges.nodes]).all():
            return int(edges.nodes[found.argmin()])
        may_end[edges.nodes] = found
        if found.mean() > 0.25:
            edges = edges.only(~found)
    return None


class _Chooser:
    """Takes each node's best move, for both bounds at once."""

    def __init__(self, edges: Edges, signs: Floats) -> None:
        self._signs = signs[edges.nodes]
        self._move_signs = edges.by_move(self._signs)
        self._firsts, counts = edges.move_starts[:-1], np.diff(edges.move_starts)
        # With few moves, a pass for each node's nth is much quicker than `reduceat`.
        few = range(counts.max() if counts.max() <= _FEW_MOVES else 0)
        self._nths = [self._firsts + np.minimum(n, counts - 1) for n in few]

    def __call__(self, by_move: NDArray[np.complex128]) -> NDArray[np.complex128]:
        by_move *= self._move_signs
        if self._nths:
            pairs = functools.reduce(np.maximum, (by_move.take(n).view(float) for n in self._nths))
        else:
            pairs = np.maximum.reduceat(by_move.view(float).reshape(-1, 2), self._firsts)
        best: NDArray[np.complex128] = pairs.ravel().view(complex) * self._signs
        return best


def solve_opposed(edges: Edges, values: Floats, signs: Floats, advance: Advance) -> None:
    """Fill in `values` for the edges' nodes, which maximize if their sign is 1, else minimize."""
    known = np.delete(values, edges.nodes)
    tolerance = _PRECISION * max(np.ptp(known), np.abs(known).max() / 100)
    # The real part is the lower bound and the imaginary part the upper, so one pass serves both.
    bounds = values * (1 + 1j)
    bounds[edges.nodes] = complex(known.min(), known.max())
    best, visits = _Chooser(edges, signs), 0
    for _ in range(_MAX_SWEEPS):
        bounds[edges.nodes] = new = best(edges.means(bounds))
        settled = new.imag - new.real <= tolerance
        if settled.mean() > 0.25:
            nodes = edges.nodes[settled]
            values[nodes] = (new.real + new.imag)[settled] / 2
            bounds[nodes] = values[nodes] * (1 + 1j)
            advance(len(nodes))
            if settled.all():
                return
            edges = edges.only(~settled)
            best = _Chooser(edges, signs)
        if (visits := visits + len(edges.targets)) > _MAX_EDGE_VISITS:
            break
    raise InvalidInput(
        "this game cannot be solved precisely, because it can take very long to end. "
        "bots.search plays it.",
        "unsupported",
    )


def solve_by_seat(edges: Edges, values: Floats, seats: Ints, advance: Advance) -> None:
    """Fill in `values`, by (seat, node), for players who each maximize their own."""
    unknown = np.zeros(values.shape[1])
    unknown[edges.nodes] = 1
    while len(edges.nodes):
        is_ready = edges.most(edges.means(unknown)) == 0
        if not is_ready.any():
            raise InvalidInput(
                "positions can come again in this game, so it is solved only for one player, or by "
                "solve_duel for two. bots.search plays it with any number.",
                "unsupported",
            )
        ready, edges = edges.only(is_ready), edges.only(~is_ready)
        means = np.array([ready.means(row) for row in values])
        own = means[ready.by_move(seats[ready.nodes]), np.arange(means.shape[1])]
        values[:, ready.nodes], unknown[ready.nodes] = means[:, ready.first_best(own)], 0
        advance(len(ready.nodes))


def follow_best(edges: Edges, values: Floats, seats: Ints, mass: Floats) -> Floats:
    """Move the chances of being at each node on by the best moves, until the games have ended."""
    means = np.array([edges.means(row) for row in values])
    own = means[edges.by_move(seats[edges.nodes]), np.arange(means.shape[1])]
    items, starts = _rows(edges.edge_starts, edges.moves[edges.first_best(own)])
    sources, targets = np.repeat(edges.nodes, np.diff(starts)), edges.targets[items]
    chances = edges.chances[items]
    while mass[edges.nodes].sum() > _NEGLIGIBLE:
        moved = np.bincount(targets, mass[sources] * chances, len(mass))
        mass[edges.nodes] = 0
        mass += moved
    mass[edges.nodes] = 0
    return mass
