"""The graph of all positions that can follow some position, merged by `search_key`."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from dicekit.core.moves import Move
from dicekit.core.state import State, is_plain
from dicekit.rules.ruleset import RuleSet
from dicekit.search.transitions import Branch, IsBest, Transitions, add_up, as_chances
from dicekit.support.errors import InvalidInput

__all__ = ["Graph"]

_MOVES_BETWEEN_CHECKS = 500
_FEW_OUTCOMES = 8  # up to here, merging the edges to one node costs more than it saves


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
    """

    def __init__(self, rules: RuleSet[Any], is_best: IsBest | None) -> None:
        self.transitions, self.is_best = Transitions(rules), is_best
        self._search_key = rules.search_key
        self.index: dict[Hashable, int] = {}
        self.states: list[State] = []
        self.twins: dict[int, State] = {}
        self.move_starts, self.moves = array("q", [0]), array("i")
        self.edge_starts, self.targets, self.weights = array("q", [0]), array("i"), array("d")
        self.check_limits: Callable[[int], None] = lambda _coming: None
        self._afterstates: dict[Hashable, int] = {}

    def node(self, state: State) -> int:
        """Return a position's node, which is added if it is new. `expand` gives it its edges."""
        return self.nodes([state])[0]

    def nodes(self, positions: Iterable[State]) -> list[int]:
        """Return the `node` of each position."""
        states, index, twins, nodes = self.states, self.index, self.twins, []
        plain_key, full_key = self._search_key, self.transitions.key
        for state in positions:
            key = plain_key(state) if is_plain(state) else full_key(state)
            try:
                node = index.get(key)
            except TypeError as error:
                raise InvalidInput(
                    f"a state and its search_key must be hashable ({error}). Use tuples, not "
                    "lists.",
                    "bad_rules",
                ) from error
            if node is None:
                node = index[key] = len(states)
                states.append(state)
            else:
                twins[node] = state
            nodes.append(node)
        return nodes

    def options(self, state: State) -> list[tuple[Move, dict[int, float]]]:
        """Return each legal move of this very position, with the chance of each node after it."""
        options = []
        for branch in self.transitions.branches(state):
            if branch.afterstate is None:
                self.check_limits(branch.throw.outcome_count)
                chances = self.transitions.chances(state, branch, self.node)
            else:
                chances = self.chances(self._chance_node(state, branch))
            options.append((branch.move, chances))
        return options

    def chances(self, chance_node: int) -> dict[int, float]:
        """Return the chance of each node that a chance node leads to."""
        edges = slice(self.edge_starts[chance_node], self.edge_starts[chance_node + 1])
        return as_chances(self.targets[edges], self.weights[edges])

    def chance_nodes(self, node: int) -> Sequence[int]:
        """Return a node's chance nodes."""
        return self.moves[self.move_starts[node] : self.move_starts[node + 1]]

    def expand(self) -> None:
        """Give every node its edges, breadth first, until no new node is found."""
        transitions, states, moves = self.transitions, self.states, self.moves
        starts, next_check = self.move_starts, 0
        while len(starts) <= len(states):
            state = states[len(starts) - 1]
            if not state.over:
                for branch in transitions.branches(state, self.is_best):
                    moves.append(self._chance_node(state, branch))
            starts.append(len(moves))
            if (work := transitions.applied + transitions.listed) >= next_check:
                next_check = work + _MOVES_BETWEEN_CHECKS
                self.check_limits(0)
        self.check_limits(0)

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that forgets all that is added from now on."""
        lists: list[Any] = [self.states, self.moves]
        lists += [self.move_starts, self.edge_starts, self.targets, self.weights]
        sizes = [(each, len(each)) for each in (*lists, self.index, self._afterstates)]

        def roll_back() -> None:
            self.twins.clear()
            for each, size in sizes:
                if isinstance(each, dict):
                    while len(each) > size:
                        each.popitem()
                else:
                    del each[size:]

        return roll_back

    def _chance_node(self, state: State, branch: Branch) -> int:
        throw, after, afterstate = branch.throw, branch.after, branch.afterstate
        number = len(self.edge_starts) - 1
        if afterstate is not None and self._afterstates.setdefault(afterstate, number) != number:
            return self._afterstates[afterstate]
        if after is not None:
            self.targets.fromlist(self.nodes((after,)))
            self.weights.append(1)
        else:
            if throw.outcome_count > _MOVES_BETWEEN_CHECKS:
                self.check_limits(throw.outcome_count)
            afters, weights = self.transitions.outcomes(
                state, branch.move, throw.outcomes, throw.weights
            )
            if len(afters) <= _FEW_OUTCOMES:
                self.targets.fromlist(self.nodes(afters))
                self.weights.fromlist([*weights])
            else:
                merged = add_up(self.nodes(afters), weights)
                self.targets.extend(merged)
                self.weights.extend(merged.values())
        self.edge_starts.append(len(self.targets))
        return number
