"""The graph of all positions that can follow some position, merged by `search_key`."""

import itertools
import operator
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from dicekit.core.moves import Move
from dicekit.core.state import State, is_plain
from dicekit.rules.ruleset import RuleSet
from dicekit.search.transitions import (
    Branch,
    IsBest,
    KeptTotal,
    Transitions,
    add_up,
    as_chances,
    totals_of,
)
from dicekit.support.errors import InvalidInput

__all__ = ["Graph", "Option"]

_MOVES_BETWEEN_CHECKS = 1000
_FEW_OUTCOMES = 8  # up to here, merging the edges to one node costs more than it saves

_Shift: TypeAlias = tuple[float, ...]


class Option(NamedTuple):
    """Where a move leads: the chance of each node, and its mean shift as in `Graph.shifts`."""

    chances: dict[int, float]
    shift: _Shift


class Graph:
    """Nodes, numbered as they are found, and their edges as compressed sparse rows.

    Each node has some *chance nodes*, one for each move, and each of those has the nodes that it
    leads to. A finished game has none.

    Attributes:
        index: The node of each key.
        states: For each node, the first position found with its key.
        twins: For some nodes, the last position that was merged into them, for `key_check.py`.
        check_limits: Called now and then, and before a large throw with its count of outcomes. It
            may stop the work by raising.
        move_starts: Node n has the chance nodes `moves[move_starts[n] : move_starts[n + 1]]`.
        edge_starts: The same for a chance node's part of `targets` and `weights`.
        shifts: Where a key leaves totals out, a node has those of its first position. For a chance
            node, this is by how much each seat's real total exceeds that on average, if at all.
        has_shifted: Whether any position had other totals than its node.
        gain_signs: Under such a key, 1 if a total has risen, and -1 if one has fallen.
        probed: How many nodes `key_check.py` has tried with other totals.
    """

    def __init__(self, rules: RuleSet[Any], is_best: IsBest | None, kept: KeptTotal = None) -> None:
        self.transitions, self.is_best = Transitions(rules, kept), is_best
        self.shifts: dict[int, _Shift] = {}
        self.gain_signs: set[int] = set()
        self.has_shifted, self.probed = False, 0
        self.index: dict[Hashable, int] = {}
        self.states: list[State] = []
        self.twins: dict[int, State] = {}
        self.move_starts, self.moves = array("q", [0]), array("i")
        self.edge_starts, self.targets, self.weights = array("q", [0]), array("i"), array("d")
        self.check_limits: Callable[[int], None] = lambda _coming: None
        self._afterstates: dict[Hashable, int] = {}

    def node(self, state: State) -> int:
        """Return a position's node, which is added if it is new. `expand` gives it its edges."""
        return self.nodes((state,))[0]

    def nodes(self, positions: Iterable[State]) -> list[int]:
        """Return the `node` of each position."""
        states, index, twins, nodes = self.states, self.index, self.twins, []
        plain_key, full_key = self.transitions.search_key, self.transitions.key
        count = len(states)
        for state in positions:
            key = plain_key(state) if is_plain(state) else full_key(state)
            try:
                node = index.setdefault(key, count)
            except TypeError as error:
                raise InvalidInput(
                    f"a state and its search_key must be hashable ({error}). Use tuples, not "
                    "lists.",
                    "bad_rules",
                ) from error
            if node == count:
                states.append(state)
                count += 1
            else:
                twins[node] = state
            nodes.append(node)
        return nodes

    def shift(self, state: State, node: int) -> _Shift:
        """Return by how much a position's totals exceed its node's; nothing if they are equal."""
        if not self.transitions.merges_totals:
            return ()
        own, first = totals_of(state), totals_of(self.states[node])
        self.has_shifted |= own != first
        return () if own == first else tuple(map(operator.sub, own, first))

    def options(self, state: State) -> dict[Move, Option]:
        """Return each legal move of this very position, with where it leads."""
        options = {}
        for branch in self.transitions.branches(state):
            if branch.afterstate is None:
                self.check_limits(branch.throw.outcome_count)
                afters, weights = self.transitions.following(state, branch)
                nodes = self.nodes(afters)
                shift = self._mean_shift(state, afters, nodes, weights)
                options[branch.move] = Option(as_chances(nodes, weights), shift)
            else:
                number = self._chance_node(state, branch)
                options[branch.move] = Option(self.chances(number), self.shifts.get(number, ()))
        return options

    def chances(self, chance_node: int) -> dict[int, float]:
        """Return the chance of each node that a chance node leads to."""
        edges = slice(self.edge_starts[chance_node], self.edge_starts[chance_node + 1])
        return as_chances(self.targets[edges], self.weights[edges])

    def has_edges(self, chance_node: int, nodes: list[int], weights: Sequence[float]) -> bool:
        """Say whether a chance node has just these edges, in this order."""
        edges = slice(self.edge_starts[chance_node], self.edge_starts[chance_node + 1])
        return self.targets[edges].tolist() == nodes and self.weights[edges].tolist() == [*weights]

    def chance_nodes(self, node: int) -> Sequence[int]:
        """Return a node's chance nodes."""
        return self.moves[self.move_starts[node] : self.move_starts[node + 1]]

    def expand(self) -> None:
        """Give every node its edges, breadth first, until no new node is found."""
        transitions, moves, starts, next_check = self.transitions, self.moves, self.move_starts, 0
        # The list grows meanwhile.
        for state in itertools.islice(self.states, len(starts) - 1, None):
            if not state.over:
                for branch in transitions.branches(state, self.is_best):
                    moves.append(self._chance_node(state, branch))
            starts.append(len(moves))
            if transitions.applied + transitions.listed >= next_check:
                next_check = transitions.applied + transitions.listed + _MOVES_BETWEEN_CHECKS
                self.check_limits(0)
        self.check_limits(0)

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that forgets all that is added from now on."""
        lists: list[Any] = [self.states, self.moves]
        lists += [self.move_starts, self.edge_starts, self.targets, self.weights]
        sizes = [(each, len(each)) for each in (*lists, self.index, self._afterstates, self.shifts)]
        has_shifted, probed = self.has_shifted, self.probed

        def roll_back() -> None:
            self.twins.clear()
            self.has_shifted, self.probed = has_shifted, probed
            for each, size in sizes:
                if isinstance(each, dict):
                    while len(each) > size:
                        each.popitem()
                else:
                    del each[size:]

        return roll_back

    def _chance_node(self, state: State, branch: Branch) -> int:
        afterstate, number = branch.afterstate, len(self.edge_starts) - 1
        if afterstate is not None and self._afterstates.setdefault(afterstate, number) != number:
            return self._afterstates[afterstate]
        transitions, throw = self.transitions, branch.throw
        if branch.after is not None and not transitions.merges_totals:
            self.targets.fromlist(self.nodes((branch.after,)))
            self.weights.append(1.0)
        else:
            if throw.outcome_count > _MOVES_BETWEEN_CHECKS:
                self.check_limits(throw.outcome_count)
            afters, weights = transitions.following(state, branch)
            nodes = self.nodes(afters)
            if transitions.merges_totals and (
                shift := self._mean_shift(state, afters, nodes, weights)
            ):
                self.shifts[number] = shift
            if len(nodes) > _FEW_OUTCOMES:
                merged = add_up(nodes, weights)
                nodes, weights = [*merged], [*merged.values()]
            self.targets.fromlist(nodes)
            self.weights.fromlist([*weights])
        self.edge_starts.append(len(self.targets))
        return number

    def _mean_shift(
        self, state: State, afters: Sequence[State], nodes: list[int], weights: Sequence[float]
    ) -> _Shift:
        if not self.transitions.merges_totals:
            return ()
        before, sums = totals_of(state), [0.0] * len(state.cards)
        for after, node, weight in zip(afters, nodes, weights, strict=True):
            if after.cards is not state.cards:
                pairs = zip(before, totals_of(after), strict=True)
                self.gain_signs.update(1 if new > old else -1 for old, new in pairs if new != old)
            if after.cards is not self.states[node].cards:
                for seat, points in enumerate(self.shift(after, node)):
                    sums[seat] += weight * points
        return tuple([each / sum(weights) for each in sums]) if any(sums) else ()
