"""A `Graph`'s edges as arrays, cut into stages that can be solved one after the other."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicekit.search.graph import Graph
from dicekit.solver.arrays import Floats, Ints
from dicekit.solver.solution import TIE

__all__ = ["Edges", "row_items"]

_STAGE = 1500  # nodes. A sweep of fewer costs hardly less, and more need more sweeps
_WIDE = 10  # times as many make a stage in a wide graph, where they add few sweeps


def row_items(starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Return the indexes of all items in some sparse rows, and where each row starts among them."""
    lengths = starts[rows + 1] - starts[rows]
    new_starts = np.concatenate([[0], np.cumsum(lengths)])
    offsets = np.repeat(starts[rows] - new_starts[:-1], lengths)
    return offsets + np.arange(new_starts[-1]), new_starts


class Edges(NamedTuple):
    """The edges of some unfinished nodes, laid out as in `Graph`."""

    nodes: Ints
    move_starts: Ints
    moves: Ints
    edge_starts: Ints
    targets: NDArray[np.int32]
    chances: Floats
    shifts: Floats  # by (seat, chance node), what is added to the mean value; without rows if none

    @classmethod
    def of(cls, graph: Graph, first: int, point_value: int = 0) -> "Edges":
        """Return those of a graph's nodes from `first` on, given what a shifted point is worth."""
        move_starts, starts = (np.array(x, np.intp) for x in (graph.move_starts, graph.edge_starts))
        nodes, chances = np.arange(len(graph.states)), np.array(graph.weights)
        chances /= np.repeat(np.add.reduceat(chances, starts[:-1]), np.diff(starts))
        moves, targets = np.array(graph.moves), np.array(graph.targets)
        seats = len(graph.states[0].players) if graph.shifts and point_value else 0
        shifts = np.zeros((seats, len(starts) - 1))
        if seats:
            shifts[:, list(graph.shifts)] = point_value * np.array(list(graph.shifts.values())).T
        every = cls(nodes, move_starts, moves, starts, targets, chances, shifts)
        return every.only(np.flatnonzero((nodes >= first) & (np.diff(move_starts) > 0)))

    def stages(self) -> list["Edges"]:
        """Split the nodes so that no part leads to a later one. A long game is then no slower."""
        if not (count := len(self.nodes)):
            return []
        # Nodes are numbered breadth first, so a step forward is about as long as the graph is wide.
        steps = (
            self.targets[self.edge_starts[self.moves[self.move_starts[:-1]] + 1] - 1] - self.nodes
        )
        size = _STAGE * (_WIDE if steps.max() > _STAGE / 2 else 1)
        if count <= size:
            return [self]
        # The vertices are the nodes, then the chance nodes, and last one for all that is solved.
        solved = count + len(self.edge_starts) - 1
        vertex = np.full(max(self.nodes[-1], self.targets.max()) + 1, solved, np.int32)
        vertex[self.nodes] = np.arange(count)
        heads = np.concatenate([self.moves + count, vertex[self.targets]], dtype=np.int32)
        starts = np.concatenate([self.move_starts[:-1], self.edge_starts + len(self.moves), [0]])
        if np.array_equal(self.moves, np.arange(len(self.edge_starts) - 1)):
            # No chance node is shared, so the search can go straight from node to node.
            heads = np.minimum(vertex[self.targets], count)
            starts = np.append(self.edge_starts[self.move_starts], 0)
        parts: list[list[int]] = [[]]
        for component in _components(starts.data, heads.data, count):
            if len(parts[-1]) >= size:
                parts.append([])
            parts[-1] += [each for each in component if each < count]
        return [self.only(np.array(rows)) for rows in parts if rows]

    def only(self, rows: Ints) -> "Edges":
        """Return those of some of the nodes, given by their places in `nodes`."""
        items, move_starts = row_items(self.move_starts, rows)
        used, moves = np.unique(self.moves[items], return_inverse=True)
        edges, edge_starts = row_items(self.edge_starts, used)
        targets, chances = self.targets[edges], self.chances[edges]
        shifts = self.shifts[:, used]
        return Edges(self.nodes[rows], move_starts, moves, edge_starts, targets, chances, shifts)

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


def _components(starts: Sequence[int], heads: Sequence[int], roots: int) -> Iterator[list[int]]:
    """Yield the strongly connected components, each after all that it leads to (Gabow's method)."""
    done = len(starts)
    depths, stack, bounds = [0] * done, [0], list[int]()  # depths count from 1, along the stack
    path: list[tuple[int, Iterator[int]]] = [(-1, iter(range(roots)))]
    while path:
        vertex, following = path[-1]
        for head in following:
            if not depths[head]:
                depths[head] = len(stack)
                bounds.append(len(stack))
                stack.append(head)
                path.append((head, iter(heads[starts[head] : starts[head + 1]])))
                break
            while bounds and depths[head] < bounds[-1]:
                bounds.pop()
        else:
            path.pop()
            if path and depths[vertex] == bounds[-1]:
                component = stack[bounds[-1] :]
                del stack[bounds.pop() :]
                for each in component:
                    depths[each] = done
                yield component
