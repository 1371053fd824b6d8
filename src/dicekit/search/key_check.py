"""Checking `search_key` and `order_matters`, by comparing the positions that they merge.

Positions that share a key are *twins*. Comparing all of them would undo the gain of merging them,
so this compares a sample. The solver and `check_rules` both use it.
"""

import functools
import itertools
import math
import operator
import random
from collections.abc import Callable, Hashable
from typing import Any, NoReturn

import attrs

from dicekit.core.boxes import boxes_of
from dicekit.core.dice import Dice
from dicekit.core.moves import Move
from dicekit.core.scorecard import Scorecard
from dicekit.core.state import State
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.graph import Graph
from dicekit.search.transitions import Transitions, as_chances, totals_of, with_points
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance, no_progress
from dicekit.support.wording import quoted

__all__ = ["KeyCheck", "merges_positions"]

# The least work for random games, in moves applied. The author has not checked an inherited key.
_PLAYOUT_WORK, _INHERITED_PLAYOUT_WORK = 1_000, 50_000
_PLAYOUTS_PER_NODE = 4
_PLAYED_WORK = 15_000  # the most for the games of `check_rules`, for each number of players
# Under the author's own key, twins that differ only in their past are all compared for this many
# moves, and then this share of them.
_THOROUGH_WORK, _SAMPLED = 2_000, 0.05
_PROBING_WORK, _PROBES_PER_NODE = 10_000, 200  # for positions with points added


def merges_positions(rules: RuleSet[Any]) -> bool:
    """Say whether the rules make any claim that needs checking."""
    return traits_of(rules).has_key or not rules.order_matters


def _compare_twins(transitions: Transitions, one: State, other: State) -> None:
    """Refuse two positions with one key, if their seats or moves differ, or totals that count."""
    are_level = totals_of(one) == totals_of(other)
    futures = [_future(transitions, state, are_level) for state in (one, other)]
    unmatched = [
        move for a, b in (futures, futures[::-1]) for key, move in a.items() if key not in b
    ]
    if one.seat != other.seat:
        fault = "another seat is to move"
    elif not (are_level or transitions.merges_totals):
        fault = "their totals differ"
    elif unmatched:
        fault = f"{quoted(unmatched[0])} in one has no match in the other"
        fault += "" if are_level else ", which has other totals"
    else:
        return
    raise _wrong_key(transitions.rules, one, other, fault)


def _compare_orders(transitions: Transitions, state: State, rng: random.Random) -> None:
    """Refuse rules that claim that order does not matter, if a move here shows that it does."""
    for branch in transitions.branches(state):
        for thrown in branch.throw.outcomes if branch.throw.count > 1 else ():
            _compare_order(
                transitions, state, branch.move, thrown, branch.throw.shuffled(thrown, rng)
            )


def _compare_order(
    transitions: Transitions, state: State, move: Move, *throws: Dice
) -> list[State]:
    """Return the positions after one throw in two orders, which must have one key."""
    rules = transitions.rules
    spreads = [transitions.outcomes(state, move, [thrown], [1]) for thrown in throws]
    one, other = afters = [states[0] for states, _ in spreads]
    if len(spreads[0][0]) == len(spreads[1][0]) == 1:  # as without cards, and much quicker
        keys = set(map(transitions.key, afters))
    else:
        keys = {_rounded(as_chances(map(transitions.key, s), weights)) for s, weights in spreads}
    if len(keys) > 1:
        raise InvalidInput(
            f"{type(rules).__name__} has order_matters = False, but {quoted(str(move))} with "
            f"{throws[0]} and with {throws[1]} leads to different keys: {_contrast(one, other)}. "
            "Set order_matters = True, or sort the dice in search_key.",
            "bad_rules",
        )
    return afters


class KeyCheck:
    """Compares positions with the nodes of a graph that they are merged into."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._transitions = graph, graph.transitions
        self._rules = graph.transitions.rules
        self._rng = random.Random(0)
        self._shuffle = None if self._rules.order_matters else self._rng
        self._afterstates: dict[Hashable, int] = {}
        self._stored_signature = functools.lru_cache(4096)(lambda n: _signature(graph.chances(n)))

    def new_nodes(self, root: State, first: int, work: int, advance: Advance = no_progress) -> None:
        """Check twins of the nodes from `first` on, and then random games from `root`."""
        graph, twins, transitions = self._graph, self._graph.twins, self._transitions
        inherited = traits_of(self._rules).inherits_key
        sample_from = math.inf if inherited else transitions.applied + _THOROUGH_WORK
        # What follows a twin becomes a twin in turn, so that another past is followed to the end.
        for node in [*sorted(n for n in twins if n < first), *range(first, len(graph.states))]:
            state = twins.pop(node, graph.states[node] if self._shuffle else None)
            if state is not None and not state.over:
                is_due = transitions.applied < sample_from or self._rng.random() < _SAMPLED
                if is_due or not self._differ_only_in_their_past(state, graph.states[node]):
                    self.position(state, node)
            if not node % 1024:
                advance(1024)
        least = min(_INHERITED_PLAYOUT_WORK, 10 * work) if inherited else _PLAYOUT_WORK
        end = transitions.applied + max(least, work // 50)
        for _ in range(_PLAYOUTS_PER_NODE * (len(graph.states) - first)):
            if self._transitions.applied < end:
                self._play_out(root, end)
        self.other_totals(work)

    def other_totals(self, work: int = 0) -> None:
        """Refuse a key that has merged different totals, if the rules play otherwise with more."""
        graph, transitions, rng = self._graph, self._transitions, self._rng
        if not graph.has_shifted or boxes_of(self._rules):
            return
        states = [state for state in graph.states[graph.probed :] if not state.over]
        rng.shuffle(states)
        end, signs = transitions.applied + _PROBING_WORK + work // 10, sorted(graph.gain_signs)
        for state in itertools.chain.from_iterable([states] * _PROBES_PER_NODE):
            if transitions.applied > end:
                break
            for points in rng.randint(1, 30), 10 ** rng.randint(0, 3), 10**6:
                seat = rng.randrange(len(state.players))
                probe = with_points(state, seat, points * rng.choice(signs or [1]))
                if transitions.key(probe) == transitions.key(state):
                    _compare_twins(transitions, state, probe)
        graph.probed = len(graph.states)

    def position(self, state: State, node: int) -> None:
        """Refuse a position that differs from the first one of its node."""
        first = self._graph.states[node]
        if self._graph.shift(state, node):
            _compare_twins(self._transitions, first, state)
            return
        is_level = state.seat == first.seat and totals_of(state) == totals_of(first)
        if not (self._has_same_edges(state, node) and is_level):
            self._explain(first, state)
        if self._graph.has_shifted and state is not first:
            _compare_twins(self._transitions, first, state)  # which also compares the gains

    def _has_same_edges(self, state: State, node: int) -> bool:
        graph, transitions, found = self._graph, self._transitions, set[int]()
        branches, numbers = transitions.branches(state, graph.is_best), graph.chance_nodes(node)
        signatures = set[int]()
        for place, branch in enumerate(branches):
            signature = self._afterstates.get(branch.afterstate)
            if signature is None:
                afters, weights = transitions.following(state, branch, self._shuffle)
                nodes = list(map(self._twin, afters))
                if len(numbers) == len(branches) and graph.has_edges(
                    numbers[place], nodes, weights
                ):
                    found.add(numbers[place])
                    continue
                signature = _signature(as_chances(nodes, weights))
                if branch.afterstate is not None:
                    self._afterstates[branch.afterstate] = signature
            signatures.add(signature)
        if not signatures:
            return True  # every move has the very edges of the first position's
        expected = set(map(self._stored_signature, numbers))
        return signatures | set(map(self._stored_signature, found)) == expected

    def played(self, state: State, move: Move) -> None:
        """Check a move of a random game, against the positions that earlier calls have met."""
        graph, transitions = self._graph, self._transitions
        throw, states = referee_for(self._rules).throw_for(state, move), [state]
        if throw.count > 1 and self._shuffle:
            thrown = throw.sample(self._rng)
            states += _compare_order(
                transitions, state, move, thrown, throw.shuffled(thrown, self._rng)
            )
        for each in (each for each in states if not each.over):
            first = graph.states[graph.node(each)]
            outcomes = sum(branch.throw.outcome_count for branch in transitions.branches(each))
            if transitions.applied + 10 * outcomes > _PLAYED_WORK:
                return
            if first != each:
                _compare_twins(transitions, first, each)
            if self._shuffle and (each.dice is None or self._rng.random() < 0.1):
                _compare_orders(transitions, each, self._rng)

    def _twin(self, state: State) -> int:
        node = self._graph.index.get(self._transitions.key(state), -1)
        if node >= 0:
            self._graph.twins[node] = state
            if self._transitions.merges_totals:
                self._graph.shift(state, node)
        return node

    def _play_out(self, state: State, end: int) -> None:
        transitions, referee = self._transitions, referee_for(self._rules)
        while not state.over and transitions.applied < end:
            branch = self._rng.choice(transitions.branches(state, self._graph.is_best))
            thrown = branch.throw.sample(self._rng)
            before, state = state, referee.afterstate(state, branch.move, thrown)
            state, transitions.applied = referee.settled(state, self._rng), transitions.applied + 1
            node = self._graph.index.get(transitions.key(state))
            if node is None and state.over and self._graph.has_shifted:
                return  # with other totals than any ending of the graph
            if node is None:
                _compare_order(
                    transitions, before, branch.move, branch.throw.sorted(thrown), thrown
                )
                self._explain(
                    self._graph.states[self._graph.index[transitions.key(before)]], before
                )
            elif not state.over:
                self.position(state, node)

    def _explain(self, first: State, twin: State) -> NoReturn:
        _compare_twins(self._transitions, first, twin)
        for _ in range(20 if self._shuffle else 0):
            _compare_orders(self._transitions, twin, self._rng)
        raise _wrong_key(
            self._rules, first, twin, "their moves do not always lead to the same keys"
        )

    def _differ_only_in_their_past(self, one: State, other: State) -> bool:
        """Say whether only the turn, the throw, the dice or what the key omits of cards differs."""
        kind: Any = type(one)
        fields = _seat_and_own_fields(kind)
        if kind is not type(other) or fields(one) != fields(other):
            return False
        shares_cards = one.cards is other.cards  # as many do, which is quick to tell
        return shares_cards or self._graph.has_shifted or totals_of(one) == totals_of(other)


@functools.lru_cache(maxsize=256)
def _seat_and_own_fields(kind: Any) -> Callable[[State], object]:
    return operator.attrgetter("seat", *attrs.fields_dict(kind).keys() - attrs.fields_dict(State))


def _signature(chances: dict[int, float]) -> int:
    return hash(_rounded(chances))


def _rounded(chances: dict[Any, float]) -> Hashable:
    # The weights of deals and of the graph are floats, which depend on the order of adding.
    return frozenset([(name, round(chance * 1e11)) for name, chance in chances.items()])


def _future(transitions: Transitions, state: State, with_winners: bool) -> dict[Hashable, str]:
    """Return the text of a move for each spread of keys and gains that a move here leads to."""

    def name(after: State) -> Hashable:
        key = transitions.key(after) if with_winners or not after.over else None
        return key, *map(operator.sub, totals_of(after), before)

    before, future = totals_of(state), {}
    for branch in transitions.branches(state):
        afters, weights = transitions.following(state, branch)
        future[_rounded(as_chances(map(name, afters), weights))] = str(branch.move)
    return future


def _wrong_key(rules: RuleSet[Any], one: State, other: State, fault: str) -> InvalidInput:
    way_out = "Put what the rules read into the key."
    if traits_of(rules).inherits_key:
        way_out = "It is inherited: override it, and add what your rule reads to super()'s key."
    if not rules.order_matters:
        way_out += " If a rule reads the order of the dice, set order_matters = True."
    return InvalidInput(
        f"{type(rules).__name__}.search_key is the same for two positions, but {fault}. They are "
        f"{_contrast(one, other)}. {way_out}",
        "bad_rules",
    )


def _contrast(one: State, other: State) -> str:
    """Name two positions by the fields in which they differ."""
    names = [
        f.name for f in attrs.fields(type(one)) if getattr(one, f.name) != getattr(other, f.name)
    ]
    if not names:
        return "equal, so the rules are not the same every time"
    first, second = (
        ", ".join(f"{name}={_brief(getattr(state, name))}" for name in names)
        for state in (one, other)
    )
    return f"one with {first}, and one with {second}"


def _brief(value: object) -> str:
    if isinstance(value, tuple) and value and all(isinstance(each, Scorecard) for each in value):
        lines = (
            [f"{e.label} {e.points}" + f" ({e.dice})" * bool(e.dice) for e in c.entries]
            for c in value
        )
        return " | ".join(f"[{', '.join(own[-15:])}]" for own in lines)
    return quoted(value)
