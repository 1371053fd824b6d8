"""The general exact solver: expectimax over the graph of positions, for any rules.

From the position asked, `search/graph.py` explores all that can follow through the real rules, and
merges positions by `search_key`. `search/key_check.py` checks the merging, and
`value_iteration.py` works out the values. All of it is kept for the next question, in memory only:
nothing on disk could tell that the rules' code has been edited.
"""

import contextlib
import functools
import gc
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from dicekit.core.goal import Ending, Goal, ending_of, goal_of
from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State, StateT
from dicekit.rules.ruleset import RuleSet
from dicekit.search.graph import Graph
from dicekit.search.key_check import KeyCheck, merges_positions
from dicekit.search.size_limit import MAX_GRAPH_BYTES, SizeLimit
from dicekit.search.transitions import IsBest
from dicekit.solver.cache import cached_method
from dicekit.solver.distribution import Distribution
from dicekit.solver.edges import Edges
from dicekit.solver.solution import TIE, Advice, DuelSolution, Solution, ranked
from dicekit.solver.value_iteration import endless_node, follow_best, solve_by_seat, solve_opposed
from dicekit.support.caching import ProcessLock, cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import progress_bar

__all__ = ["GeneralDuel", "GeneralSolution", "GeneralTarget", "GeneralWins", "general_solver"]


class _Question(NamedTuple):
    """What is maximized."""

    payoff: Callable[[Ending, int], float]  # of an ending, for a seat
    is_best: IsBest | None = None
    opposed: bool = False  # two sides, whose payoffs add up to 1


def _points(sign: int, ending: Ending, seat: int) -> float:
    return sign * ending.totals[seat]


def _own_payoff(ending: Ending, seat: int) -> float:
    return ending.own_payoffs[seat]


def _reaches(sign: int, total: int, ending: Ending, seat: int) -> float:
    return float(sign * ending.totals[seat] >= sign * total)


def _share(goal: Goal, if_nobody_wins: float, ending: Ending, seat: int) -> float:
    """Return the share of a seat's side, which goes on playing if the seat has left."""
    won = [each for each in ending.winners if goal.side(each) == goal.side(seat)]
    return ending.share(won[0]) if won else 0.0 if ending.winners else if_nobody_wins


def _wins_outright(ending: Ending, seat: int) -> bool:
    return ending.share(seat) == 1


class _Solver:
    """All that is known about the games of one number of players."""

    def __init__(self, rules: RuleSet[Any], question: _Question, players: int) -> None:
        self._rules, self._question, self._players = rules, question, players
        self._forget()

    def _forget(self) -> None:
        self.graph, self._bytes = Graph(self._rules, self._question.is_best), 0
        self.values = np.zeros((self._players, 0))  # by (seat, node)

    def learn(
        self, state: State, max_positions: int, progress: bool | None
    ) -> tuple[int, list[tuple[Move, dict[int, float]]]]:
        """Solve all that can follow a position. Return its node, and where its moves lead."""
        is_full = self._bytes > MAX_GRAPH_BYTES * 0.8
        if is_full and self.graph.transitions.key(state) not in self.graph.index:
            self._forget()
        graph, first = self.graph, len(self.graph.states)
        roll_back = graph.checkpoint()
        limit = SizeLimit(graph, max_positions, MAX_GRAPH_BYTES - self._bytes)
        try:
            node, options = graph.node(state), graph.options(state)
            if len(graph.states) > first:
                with _without_cycle_collection():
                    self._solve_new_nodes(state, node, first, limit, progress)
            elif merges_positions(self._rules):
                KeyCheck(graph).position(state, node)
        except BaseException:  # Ctrl-C too: half a graph would give wrong answers later
            roll_back()
            self.values = self.values[:, :first]
            raise
        graph.twins.clear()
        return node, options

    def _solve_new_nodes(
        self, root: State, node: int, first: int, limit: SizeLimit, progress: bool | None
    ) -> None:
        graph, title = self.graph, self._rules.title
        with progress_bar(progress, f"Exploring {title}", "positions") as limit.advance:
            graph.expand()
        new = graph.states[first:]
        if merges_positions(self._rules):
            with progress_bar(progress, f"Checking the keys of {title}") as advance:
                check = KeyCheck(graph)
                check.position(root, node)
                check.new_nodes(root, first, limit.applied, lambda done: advance(done / len(new)))
        graph.twins.clear()
        stages = Edges.of(graph, first).stages()
        if (endless := endless_node(stages, len(graph.states))) is not None:
            raise InvalidInput(
                f"{title} might never end: some way of playing goes on for ever from "
                f"{graph.states[endless]!r}. Let the rules end it, or let bots.search play it.",
                "never_ends",
            )
        values = np.hstack([self.values, np.zeros((self._players, len(new)))])
        for number, state in enumerate(new, first):
            if state.over:
                ending = ending_of(state)
                values[:, number] = [self._question.payoff(ending, s) for s in range(len(values))]
        seats = np.array([0] * first + [state.seat for state in new])
        opposed = self._question.opposed
        signs = 1.0 - 2 * (seats % 2) * opposed
        with progress_bar(progress, f"Solving {title}") as advance:
            # One value serves all seats if they are opposed, or always get the same.
            if not opposed and (values != values[0]).any():
                solve_by_seat(stages, values, seats, lambda done: advance(done / len(new)))
            elif stages:
                solve_opposed(stages, values[0], signs, lambda done: advance(done / len(new)))
                values[1:] = values[0]
        if opposed:
            values[1::2] = 1 - values[0]
        self.values, self._bytes = values, self._bytes + limit.bytes


@contextlib.contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Pause the collector, which would walk the growing graph again and again to no purpose.

    It is the whole process's, so it stays on wherever another thread may be making garbage.
    """
    pauses = gc.isenabled() and threading.active_count() == 1
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            gc.enable()


class GeneralSolution(Solution[StateT]):
    """Each player's best points, or else payoffs. Nothing is solved until it is asked."""

    def __init__(self, rules: RuleSet[StateT], max_positions: int, progress: bool | None) -> None:
        super().__init__(rules)
        self._max_positions, self._progress = max_positions, progress
        self._question = self._ask(goal_of(rules))

    def _ask(self, goal: Goal) -> _Question:
        if goal.has_own_payoffs:
            return _Question(_own_payoff)
        if goal.teams:
            self._units = "chance"
            return _Question(functools.partial(_share, goal, 0.0), _wins_outright)
        self._sign = goal.sign
        return _Question(functools.partial(_points, goal.sign))

    @property
    def expected(self) -> float:
        """The first player's value at the start, with the fewest players that the rules allow."""
        return self._value_for(self._start(), 0)

    @cached_property
    def _solvers(self) -> dict[tuple[int, int], _Solver]:
        return {}

    @cached_property
    def _lock(self) -> ProcessLock:
        return ProcessLock()

    @contextlib.contextmanager
    def _solver(self, state: State) -> Iterator[_Solver]:
        with self._lock():
            key = len(state.players), os.getpid()  # a fork may have caught a graph half built
            if key not in self._solvers:
                self._solvers[key] = _Solver(self._rules, self._question, len(state.players))
            yield self._solvers[key]

    def _advise(self, state: StateT) -> list[Advice]:
        return list(self._recent_advice(state))

    @cached_method(4096)
    def _recent_advice(self, state: StateT) -> list[Advice]:
        with self._solver(state) as solver:
            options = dict(solver.learn(state, self._max_positions, self._progress)[1])
            values, graph = solver.values[state.seat], solver.graph
            # The graph may know only a move that wins at once, so that goes before its equals.
            first = graph.transitions.branches(state, graph.is_best)[0].move
            options = {first: options[first], **options}
        means = (
            (move, float(np.dot(values[list(chances)], list(chances.values()))))
            for move, chances in options.items()
            if (twin := with_leftmost_hold(move, state.dice)) is move
            or options.get(twin) != chances
        )
        return [Advice(each.move, self._sign * each.expected) for each in ranked(means, tie=TIE)]

    def _value_for(self, state: StateT, seat: int) -> float:
        if state.over:
            return self._sign * self._question.payoff(ending_of(state), seat)
        with self._solver(state) as solver:
            node = solver.learn(state, self._max_positions, self._progress)[0]
            return self._sign * float(solver.values[seat, node])

    def _endings(self, state: StateT) -> list[tuple[Ending, float]]:
        """Return the chance of each way that the game can end."""
        if state.over:
            return [(ending_of(state), 1.0)]
        best = self._advise(state)[0].move
        with self._solver(state) as solver:
            after = dict(solver.learn(state, self._max_positions, self._progress)[1])[best]
            states = solver.graph.states
            mass = np.zeros(len(states))
            mass[list(after)] = list(after.values())
            seats = np.array([each.seat for each in states])
            mass = follow_best(Edges.of(solver.graph, 0).stages(), solver.values, seats, mass)
            return [(ending_of(states[n]), float(mass[n])) for n in np.flatnonzero(mass).tolist()]

    def _distribution(self, state: StateT) -> Distribution:
        return Distribution(
            (end.totals[state.seat], chance) for end, chance in self._endings(state)
        )

    def _win_chances(self, state: StateT) -> Sequence[float]:
        endings, seats = self._endings(state), range(len(state.players))
        return [sum(end.share(seat) * chance for end, chance in endings) for seat in seats]

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, worked out on demand>"


class GeneralTarget(GeneralSolution[StateT]):
    """The best chance of a total or a better one, for each player."""

    _units = "chance"

    def __init__(
        self, rules: RuleSet[StateT], total: int, max_positions: int, progress: bool | None
    ) -> None:
        self._total = total
        super().__init__(rules, max_positions, progress)

    def _ask(self, goal: Goal) -> _Question:
        return _Question(functools.partial(_reaches, goal.sign, self._total))


class GeneralDuel(GeneralSolution[StateT], DuelSolution[StateT]):
    """The best chance to win, for two sides. A game that nobody wins counts as a tie."""

    def _ask(self, goal: Goal) -> _Question:
        return _Question(functools.partial(_share, goal, 0.5), _wins_outright, opposed=True)


class GeneralWins(GeneralSolution[StateT]):
    """Each side's best share of the win. With three or more it is one equilibrium of several."""

    _units = "chance"

    def _ask(self, goal: Goal) -> _Question:
        return _Question(functools.partial(_share, goal, 0.0), _wins_outright)


def general_solver(state: State) -> type[GeneralSolution[Any]]:
    """Return the kind of solution that fits the goal: a duel for two sides, else `solve`'s."""
    return (
        GeneralDuel if goal_of(state.rules).side_count(len(state.players)) == 2 else GeneralSolution
    )
