"""The values of a `Graph`'s nodes, in NumPy.

Alone, or for two with opposed interests, a node has one value, which is found by interval
iteration: value iteration from a lower and an upper bound at once, until they meet. That works
where positions can come again, and bounds the error. Otherwise a node has a value for each seat,
found by backward induction (max^n), which needs a game in which no position comes again.

For example, in Pig to 2 the mover wins unless they throw a 1, so p = 5/6 + (1 - p)/6. The bounds
start at 0 and 1. A sweep makes them 5/6 and 1, the next 5/6 and 31/36, and so they close on 6/7.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit.solver.arrays import Floats, Ints
from dicekit.solver.edges import Edges, row_items
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance

__all__ = ["NEGLIGIBLE", "endless_node", "follow_best", "solve_by_seat", "solve_opposed"]

_Bounds: TypeAlias = NDArray[np.complexfloating[Any, Any]]

_SWEEPS_PER_CHECK = 3
NEGLIGIBLE = 1e-14  # a chance of a game that is still going on
_PRECISION = 1e-11  # of the spread of the payoffs. Errors add up, to less than a hundred times this
_PATIENCE = 5000  # sweeps, after which a game that seldom ends needs another way
_MOST_TO_INVERT = 4000  # nodes
_MAX_SWEEPS, _MAX_EDGE_VISITS = 1_000_000, 3 * 10**10


def endless_node(stages: Sequence[Edges], count: int) -> int | None:
    """Return a node from which some way of playing never ends, if there is one among `count`."""
    may_end = np.ones(count)
    for edges in stages:
        may_end[edges.nodes] = 0
        while len(edges.nodes):
            found = edges.most(-edges.means(may_end)) < 0  # every move may lead to such a node
            if (found == may_end[edges.nodes]).all():
                return int(edges.nodes[found.argmin()])
            may_end[edges.nodes] = found
            if found.mean() > 0.25:
                edges = edges.only(np.flatnonzero(~found))
    return None


def _blocks(starts: Ints) -> tuple[list[tuple[Ints, NDArray[np.bool_]]], Ints]:
    """Lay sparse rows of about one length side by side, which is much quicker than `reduceat`.

    Return each block's items by (place, row), with whether they are no padding; and where each row
    is among those of all blocks.
    """
    lengths, blocks = np.diff(starts), []
    sizes = np.ceil(2 * np.log2(lengths)).astype(np.int8)
    for size in np.flatnonzero(np.bincount(sizes)):
        rows = np.flatnonzero(sizes == size)
        places = np.arange(lengths[rows].max())[:, None]
        blocks.append((starts[rows] + places % lengths[rows], places < lengths[rows]))
    order = np.empty_like(lengths)
    order[sizes.argsort(kind="stable")] = np.arange(len(lengths))
    return blocks, order


class _Sweep:
    """Gives some nodes the mean of their best move, for both bounds at once."""

    def __init__(self, edges: Edges, signs: Floats) -> None:
        blocks, order = _blocks(edges.edge_starts)
        self._edges = [
            (edges.targets[items].astype(np.intp), (edges.chances[items] * is_real).repeat(2, 1))
            for items, is_real in blocks
        ]
        self._moves = order[edges.moves]
        self._shifts = edges.shifts[0, edges.moves] * (1 + 1j) if len(edges.shifts) else None
        self._signs = signs[edges.nodes]
        self._move_signs = edges.by_move(self._signs)
        self._choices, self._nodes = _blocks(edges.move_starts)

    def __call__(self, bounds: _Bounds) -> _Bounds:
        means = [np.einsum("ij,ij->j", bounds.take(to).view(float), p) for to, p in self._edges]
        by_move = np.concatenate(means).view(complex).take(self._moves)
        if self._shifts is not None:
            by_move += self._shifts
        by_move *= self._move_signs
        most = [by_move.take(moves).view(float).max(axis=0) for moves, _ in self._choices]
        best: _Bounds = np.concatenate(most).view(complex).take(self._nodes) * self._signs
        return best


def solve_opposed(stages: Sequence[Edges], values: Floats, signs: Floats, advance: Advance) -> None:
    """Fill in `values` for the stages' nodes, which maximize if their sign is 1, else minimize."""
    unknown = np.concatenate([edges.nodes for edges in stages])
    known = np.delete(values, unknown)
    shifts = [np.abs(edges.shifts).max(initial=0) for edges in stages]
    scale = max(np.ptp(known), np.abs(known).max() / 100, *shifts)
    pairs = zip(shifts, stages, strict=True)
    slack = sum(shift * _most_steps(edges, len(values)) for shift, edges in pairs if shift)
    # The real part is the lower bound and the imaginary part the upper, so one pass serves both.
    bounds = values * (1 + 1j)
    bounds[unknown] = complex(known.min() - slack, known.max() + slack)
    for edges in stages:
        _close_bounds(edges, bounds, signs, _PRECISION * scale / min(len(stages), 30))
        advance(len(edges.nodes))
    values[:] = bounds.real


def _most_steps(edges: Edges, count: int) -> float:
    """Return a bound on the mean number of moves that a game makes within a stage."""
    stays = np.zeros(count)  # the greatest chance to be there still, after `steps` more moves
    stays[edges.nodes] = 1
    for steps in range(1, min(_MAX_SWEEPS // 10, _MAX_EDGE_VISITS // len(edges.targets))):
        stays[edges.nodes] = edges.most(edges.means(stays))
        if stays.max() <= 0.5:
            return 2 * steps
    raise _seldom_ends()


def _close_bounds(edges: Edges, bounds: _Bounds, signs: Floats, tolerance: float) -> None:
    best, visits, last_gap = _Sweep(edges, signs), 0, np.inf
    patience = _PATIENCE + len(edges.nodes)
    for sweep in range(1, _MAX_SWEEPS):
        bounds[edges.nodes] = new = best(bounds)
        if sweep % _SWEEPS_PER_CHECK and sweep % patience:
            continue
        settled = new.imag - new.real <= tolerance
        if 2 * np.count_nonzero(settled) > len(settled):
            bounds[edges.nodes[settled]] = (new.real + new.imag)[settled] * (0.5 + 0.5j)
            if settled.all():
                return
            edges = edges.only(np.flatnonzero(~settled))
            best = _Sweep(edges, signs)
        if (visits := visits + _SWEEPS_PER_CHECK * len(edges.targets)) > _MAX_EDGE_VISITS:
            break
        if not sweep % patience:
            gap = (new.imag - new.real).max()
            if gap * (gap / last_gap) ** (10 * _MAX_SWEEPS / patience) > tolerance:
                break  # at this rate they would not meet in time
            last_gap = gap
    raise _seldom_ends()


def _seldom_ends() -> InvalidInput:
    return InvalidInput(
        "this game cannot be solved precisely, because it can take very long to end. "
        "bots.search plays it.",
        "unsupported",
    )


def solve_by_seat(stages: Sequence[Edges], values: Floats, seats: Ints, advance: Advance) -> None:
    """Fill in `values`, by (seat, node), for players who each maximize their own."""
    unknown = np.zeros(values.shape[1])
    for edges in stages:
        unknown[edges.nodes] = 1
        while len(edges.nodes):
            is_ready = edges.most(edges.means(unknown)) == 0
            if not is_ready.any():
                raise InvalidInput(
                    "positions can come again in this game, so it is solved only for one side, or "
                    "by solve_duel for two of which one gains just what the other loses. "
                    "bots.search plays it, and dicekit.solver.learn learns it.",
                    "unsupported",
                )
            ready, edges = (edges.only(np.flatnonzero(each)) for each in (is_ready, ~is_ready))
            means, best = _best_moves(ready, values, seats)
            values[:, ready.nodes], unknown[ready.nodes] = means[:, best], 0
            advance(len(ready.nodes))


def _best_moves(edges: Edges, values: Floats, seats: Ints) -> tuple[Floats, Ints]:
    """Return the means by (seat, move), and the move that each node's mover takes."""
    means = np.array([edges.means(row) for row in values])
    if len(edges.shifts):
        means += edges.shifts[:, edges.moves]
    own = means[edges.by_move(seats[edges.nodes]), np.arange(means.shape[1])]
    return means, edges.first_best(own)


def follow_best(stages: Sequence[Edges], values: Floats, seats: Ints, mass: Floats) -> Floats:
    """Move the chances of being at each node on by the best moves, until the games have ended."""
    places = np.full(len(mass), -1)
    for edges in reversed(stages):
        best = edges.moves[_best_moves(edges, values, seats)[1]]
        items, starts = row_items(edges.edge_starts, best)
        sources = np.repeat(np.arange(len(edges.nodes)), np.diff(starts))
        targets, chances = edges.targets[items], edges.chances[items]
        places[edges.nodes] = np.arange(len(edges.nodes))
        visits = _visits(mass[edges.nodes], sources, places[targets], chances)
        np.add.at(mass, targets, visits[sources] * chances)
        places[edges.nodes], mass[edges.nodes] = -1, 0
    if abs(mass.sum() - 1) > 1e-7:
        raise _seldom_ends()
    return mass


def _visits(mass: Floats, sources: Ints, targets: Ints, chances: Floats) -> Floats:
    """Return how often each node of a stage is passed. A target of -1 lies outside the stage."""
    count, stays = len(mass), targets >= 0
    inner, to, chance = sources[stays], targets[stays], chances[stays]
    visits, now = mass.copy(), mass
    for _ in range(_PATIENCE + count if count <= _MOST_TO_INVERT else 20 * _PATIENCE):
        if now.sum() <= NEGLIGIBLE:
            return visits
        now = np.bincount(to, now[inner] * chance, count).astype(float)
        visits += now
    if count > _MOST_TO_INVERT:
        raise _seldom_ends()
    # The diagonal is summed from the chances of moving on, since 1 less that of staying is rounded.
    system = np.diag(np.bincount(sources, chances * (sources != targets), count))
    np.subtract.at(system, (to, inner), chance * (to != inner))
    return np.asarray(np.linalg.solve(system, mass), float)
