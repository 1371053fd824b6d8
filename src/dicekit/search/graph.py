"""The graph of all positions that can follow some position, merged by `search_key`."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State
from dicekit.search.transitions import Branch, IsBest, Transitions
from dicekit.support.errors import InvalidInput

__all__ = ["Graph", "chance_signature", "node_signature"]


def chance_signature(chances: dict[int, float]) -> int:
    """Return a hash of the nodes that a move leads to, with their chances."""
    return hash(frozenset(chances.items()))


def node_signature(state: State, chance_signatures: Iterable[int]) -> int:
    """Return a hash of all that positions with one key must have in common."""
    return hash((state.seat, frozenset(chance_signatures), *[card.total for card in state.cards]))


class Graph:
    """Nodes, numbered as they are found, and their edges as compressed sparse rows.

    Each node has some *chance nodes*, one for each move, and each of those has the nodes that it
    leads to. A finished game has none.

    Attributes:
        index: The node of each key.
        states: For each node, the first position found with its key.
        twins: For some nodes, the last position that was merged into them, for `key_check.py`.
        signatures: For each node, its `node_signature`.
        move_starts: Node n has the chance nodes `moves[move_starts[n] : move_starts[n + 1]]`.
        edge_starts: The same for a chance node's part of `targets` and `chances`.
    """

    def __init__(self, rules: RuleSet[Any], is_best: IsBest | None) -> None:
        self.transitions, self.is_best = Transitions(rules), is_best
        self.index: dict[Hashable, int] = {}
        self.states: list[State] = []
        self.twins: dict[int, State] = {}
        self.signatures, self._chance_signatures = array("q"), array("q")
        self.move_starts, self.moves = array("q", [0]), array("i")
        self.edge_starts, self.targets, self.chances = array("q", [0]), array("i"), array("d")
        self._afterstates: dict[Hashable, int] = {}

    def node(self, state: State) -> int:
        """Return a position's node, which is added if it is new. `expand` gives it its edges."""
        key, states = self.transitions.key(state), self.states
        try:
            node = self.index.setdefault(key, len(states))
        except TypeError as error:
            raise InvalidInput(
                f"a state and its search_key must be hashable ({error}). Use tuples, not lists.",
                "bad_rules",
            ) from error
        if node == len(states):
            states.append(state)
        else:
            self.twins[node] = state
        return node

    def options(self, state: State) -> list[tuple[Move, dict[int, float]]]:
        """Return each legal move of this very position, with the chance of each node after it."""
        options = []
        for branch in self.transitions.branches(state):
            if branch.afterstate is None:
                chances = self.transitions.chances(state, branch, self.node)
            else:
                number = self._chance_node(state, branch)
                edges = slice(self.edge_starts[number], self.edge_starts[number + 1])
                chances = dict(zip(self.targets[edges], self.chances[edges], strict=True))
            options.append((branch.move, chances))
        return options

    def expand(self, after_each: Callable[[], None]) -> None:
        """Give every node its edges, breadth first, until no new node is found."""
        branches, signatures = self.transitions.branches, self._chance_signatures
        while (node := len(self.signatures)) < len(self.states):
            state, numbers = self.states[node], []
            if not state.over:
                numbers = [self._chance_node(state, each) for each in branches(state, self.is_best)]
            self.moves.extend(dict.fromkeys(numbers))
            self.move_starts.append(len(self.moves))
            self.signatures.append(node_signature(state, [signatures[n] for n in numbers]))
            after_each()

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that forgets all that is added from now on."""
        lists: list[Any] = [self.states, self.signatures, self._chance_signatures, self.moves]
        lists += [self.move_starts, self.edge_starts, self.targets, self.chances]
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
        afterstate = branch.afterstate
        if afterstate is not None and afterstate in self._afterstates:
            return self._afterstates[afterstate]
        chances = self.transitions.chances(state, branch, self.node)
        number = len(self._chance_signatures)
        self._chance_signatures.append(chance_signature(chances))
        self.targets.extend(chances)
        self.chances.extend(chances.values())
        self.edge_starts.append(len(self.targets))
        if afterstate is not None:
            self._afterstates[afterstate] = number
        return number
