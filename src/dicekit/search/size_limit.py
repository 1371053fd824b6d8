"""Stopping a graph that grows too large, and saying what to do about it."""

import gc
import sys
import types
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any

import attrs

from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State
from dicekit.search.graph import Graph
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance
from dicekit.support.wording import join_words, rough_bytes, rough_count

__all__ = ["MAX_GRAPH_BYTES", "SizeLimit"]

MAX_GRAPH_BYTES = 1_600_000_000  # by an estimate, with room to spare below 2 GB
_MOVES_PER_POSITION = 20  # applied, for each position allowed
_LEAST_MOVES = 40_000
_BYTES_PER_NODE, _BYTES_PER_EDGE = 300, 70  # in the graph and in the solver's arrays
_SAMPLE, _NODES_BETWEEN_SAMPLES = 20, 10_000
_ENTRIES = "the cards' entries"
_SHARED = (type, types.ModuleType, types.FunctionType, RuleSet)


class SizeLimit:
    """Watches a graph grow for one question. `bytes` estimates the memory of what is new."""

    def __init__(self, graph: Graph, max_positions: int, bytes_left: int, advance: Advance) -> None:
        self._graph, self._bytes_left, self._advance = graph, bytes_left, advance
        self._max_positions = max_positions
        self._max_applied = max(_MOVES_PER_POSITION * max_positions, _LEAST_MOVES)
        self._first = self._measured = self._shown = len(graph.states)
        self._applied_before, self._edges_before = graph.transitions.applied, len(graph.targets)
        self._node_bytes = 0

    @property
    def bytes(self) -> int:
        """The estimate so far."""
        return self._node_bytes + _BYTES_PER_EDGE * (len(self._graph.targets) - self._edges_before)

    @property
    def applied(self) -> int:
        """How many moves have been applied for this question."""
        return self._graph.transitions.applied - self._applied_before

    def __call__(self) -> None:
        """Refuse to go on, if the graph has passed a limit."""
        states = self._graph.states
        if len(states) - self._first > self._max_positions:
            raise self._refusal(f"{self._max_positions:,} positions (max_positions)")
        self._advance(len(states) - self._shown)
        found, self._shown = len(states) - self._measured, len(states)
        if found > max(2 * _SAMPLE, min(self._measured - self._first, _NODES_BETWEEN_SAMPLES)):
            self._node_bytes += found * self._bytes_per_node(states)
            self._measured = len(states)
        if self.applied > self._max_applied:
            limit = f"{_MOVES_PER_POSITION} for each of max_positions"
            raise self._refusal(f"{rough_count(self._max_applied)} outcomes to try ({limit})")
        if self.bytes > self._bytes_left:
            raise self._refusal(f"{rough_bytes(MAX_GRAPH_BYTES)} of positions")

    def _bytes_per_node(self, states: Sequence[State]) -> int:
        """Measure what the newest positions add to earlier ones, with which they share parts."""
        seen: set[int] = set()
        _deep_size(states[-2 * _SAMPLE : -_SAMPLE], seen)
        newest = states[-_SAMPLE:]
        state_bytes = _deep_size(newest, seen)
        key_bytes = _deep_size(list(map(self._graph.transitions.key, newest)), seen)
        return _BYTES_PER_NODE + (2 * state_bytes + key_bytes) // _SAMPLE  # a node may have a twin

    def _refusal(self, limit: str) -> InvalidInput:
        rules, states = self._graph.transitions.rules, self._graph.states[self._first :]
        early, late = states[: len(states) // 10 + 1], states[len(states) // 2 :]
        early, late = (part[:: len(part) // 2000 + 1] for part in (early, late))
        growing = [
            name
            for name, size in _measures(states[0]).items()
            if sum(map(size, late)) / len(late) > 1.05 * sum(map(size, early)) / len(early)
        ]
        if type(rules).search_key is RuleSet.search_key:
            advice = _suggested_key(states[0], growing)
        else:
            growing = [name for name in growing if self._is_in_key(states[0], name)]
            advice = (
                "Leave out of search_key all that the rules do not read. If a total has no bound, "
                "no key can help, from any position: give it one in the rules."
            )
        found = f" These keep growing: {join_words(growing, 'and')}." if growing else ""
        return InvalidInput(
            f"{rules.title} is too large to solve from here: it has more than {limit}. Ask about a "
            f"later position, or let bots.search play it.{found} {advice}",
            "too_large",
        )

    def _is_in_key(self, state: State, name: str) -> bool:
        if name not in ("turn", "throw"):
            return name != _ENTRIES
        key = self._graph.transitions.key
        return key(state) != key(state.replace(**{name: getattr(state, name) + 1}))


def _deep_size(objects: Iterable[object], seen: set[int]) -> int:
    size, waiting = 0, list(objects)
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, _SHARED):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return size


def _own_names(state: State) -> list[str]:
    return [f.name for f in attrs.fields(type(state)) if f.name not in attrs.fields_dict(State)]


def _measures(state: State) -> dict[str, Callable[[State], float]]:
    """Return a function for each part of a state that tells how large it is."""

    def size_of(name: str) -> Callable[[State], float]:
        def size(state: State) -> float:
            value: Any = getattr(state, name)
            if isinstance(value, Sized):
                return len(value)
            return abs(value) if isinstance(value, int | float) else 0

        return size

    return {
        **{name: size_of(name) for name in ("turn", "throw", *_own_names(state))},
        _ENTRIES: lambda state: sum(len(card.entries) for card in state.cards),
        "the totals": lambda state: max(abs(card.total) for card in state.cards),
    }


def _suggested_key(state: State, growing: list[str]) -> str:
    logs = [name for name in _own_names(state) if isinstance(getattr(state, name), Sized)]
    dropped = {"turn", "throw", *logs} & set(growing)
    kept = [f"state.{n}" for n in ("turn", "throw", "dice", *_own_names(state)) if n not in dropped]
    return (
        "Without a search_key, no two positions merge. Start from this one, leave out all else "
        "that the rules do not read, and put back what they do (the solver checks it):\n"
        "    def search_key(self, state):\n"
        f"        return {', '.join(['state.seat', 'tuple(state.totals.values())', *kept])}"
    )
