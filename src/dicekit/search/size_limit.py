"""Stopping a graph that grows too large, and saying what to do about it."""

import itertools
import sys
from collections import defaultdict
from collections.abc import Sequence, Sized

import attrs

from dicekit.core.state import State
from dicekit.rules.referee import traits_of
from dicekit.search.graph import Graph
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance, no_progress
from dicekit.support.wording import join_words, rough_bytes, rough_count

__all__ = ["MAX_GRAPH_BYTES", "SizeLimit"]

MAX_GRAPH_BYTES = 1_600_000_000  # by an estimate, with room to spare below 2 GB
_MOVES_PER_POSITION = 25  # listed or applied, for each position allowed
_LEAST_MOVES = 40_000
_BYTES_PER_NODE, _BYTES_PER_EDGE = 250, 70  # in the graph and in the solver's arrays
_ENTRIES = "the cards' entries"


class SizeLimit:
    """Watches a graph grow for one question, and shows it by `advance`.

    Its *work* is the count of moves that are listed or applied. Without `max_work`, that may be in
    proportion to `max_positions`.
    """

    def __init__(
        self, graph: Graph, max_positions: int, bytes_left: int, max_work: int | None = None
    ) -> None:
        self._graph, self._bytes_left, self._max_positions = graph, bytes_left, max_positions
        self._max_work = max_work or max(_MOVES_PER_POSITION * max_positions, _LEAST_MOVES)
        self._listed_before = graph.transitions.listed
        self._first = self._counted = len(graph.states)
        self._applied_before, self._edges_before = graph.transitions.applied, len(graph.targets)
        self._node_bytes = 0
        self.advance: Advance = no_progress
        graph.check_limits = self._check

    @property
    def bytes(self) -> int:
        """An estimate of the memory that the new positions take."""
        return self._node_bytes + _BYTES_PER_EDGE * (len(self._graph.targets) - self._edges_before)

    @property
    def applied(self) -> int:
        """How many moves have been applied for this question."""
        return self._graph.transitions.applied - self._applied_before

    def _check(self, coming: int) -> None:
        states = self._graph.states
        if found := len(states) - self._counted:
            self.advance(found)
            self._counted = len(states)
            newest, other = (
                attrs.astuple(each, recurse=False) for each in (states[-1], states[-2:][0])
            )
            # Twice, as a node may have a twin.
            self._node_bytes += found * (_BYTES_PER_NODE + 2 * _own_bytes(newest, other))
        if len(states) - self._first > self._max_positions:
            raise self._refusal(f"{self._max_positions:,} positions (max_positions)")
        listed = self._graph.transitions.listed - self._listed_before
        if listed + self.applied + coming > self._max_work:
            work = f"{rough_count(self._max_work)} moves and outcomes to try"
            raise self._refusal(f"{work} (a limit that grows with max_positions)")
        if self.bytes > self._bytes_left:
            raise self._refusal(f"{rough_bytes(MAX_GRAPH_BYTES)} of positions")

    def _refusal(self, limit: str) -> InvalidInput:
        rules, growing = self._graph.transitions.rules, self._growing()
        advice = (
            "Leave out of search_key all that the rules do not read. That may include the totals. "
            "If one that counts has no bound, no key can help: give it one in the rules."
        )
        if not traits_of(rules).has_key:
            advice = (
                "Without a search_key, no two positions merge. Write one that returns the seat, "
                "the totals and just those fields that the rules read; the solver checks it."
            )
        found = f" These keep growing: {join_words(growing, 'and')}." if growing else ""
        return InvalidInput(
            f"{rules.title} is too large to solve from here: it has more than {limit}. Ask about a "
            f"later position, or get estimates from dicekit.solver.learn.{found} {advice}",
            "too_large",
        )

    def _growing(self) -> list[str]:
        """Name the parts of the key that are larger in the last positions than in the first."""
        states, key = self._graph.states[self._first :], self._graph.transitions.key
        if len(states) < 2:
            return []
        early, late = states[: len(states) // 10 + 1], states[len(states) // 2 :]
        before, after = (_mean_sizes(part[:: len(part) // 2000 + 1]) for part in (early, late))
        counts = {name: getattr(states[0], name) + 1 for name in ("turn", "throw")}
        unread = {n for n in counts if key(states[0]) == key(states[0].replace(**{n: counts[n]}))}
        if traits_of(states[0].rules).has_key:
            unread.add(_ENTRIES)
        return [name for name in after if after[name] > 1.05 * before[name] and name not in unread]


def _own_bytes(value: object, other: object) -> int:
    """Return the size of a value, less that of the parts which it shares with another."""
    if value is other:
        return 0
    if not isinstance(value, tuple):
        return sys.getsizeof(value)
    others = itertools.chain(other if isinstance(other, tuple) else (), itertools.repeat(None))
    return sys.getsizeof(value) + sum(map(_own_bytes, value, others))


def _mean_sizes(states: Sequence[State]) -> dict[str, float]:
    """Return how large each part of some states is: a number's size, or else a length."""
    own = [f.name for f in attrs.fields(type(states[0])) if f.name not in attrs.fields_dict(State)]
    sums: defaultdict[str, float] = defaultdict(float)
    for state in states:
        for name in "turn", "throw", *own:
            value = getattr(state, name)
            is_number = isinstance(value, int | float)
            sums[name] += abs(value) if is_number else len(value) if isinstance(value, Sized) else 0
        sums[_ENTRIES] += sum(len(card.entries) for card in state.cards)
        sums["the totals"] += max(abs(card.total) for card in state.cards)
    return {name: total / len(states) for name, total in sums.items()}
