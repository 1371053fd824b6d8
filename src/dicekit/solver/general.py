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
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.goal import Ending, Goal, ending_of, goal_of
from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State, StateT
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.graph import Graph, Option
from dicekit.search.key_check import KeyCheck, merges_positions
from dicekit.search.size_limit import MAX_GRAPH_BYTES, SizeLimit
from dicekit.search.transitions import IsBest, KeptTotal, Transitions
from dicekit.solver.arrays import Floats
from dicekit.solver.cache import cached_method
from dicekit.solver.distribution import Distribution
from dicekit.solver.edges import Edges
from dicekit.solver.solution import TIE, Advice, DuelSolution, Solution, ranked
from dicekit.solver.value_iteration import (
    NEGLIGIBLE,
    endless_node,
    follow_best,
    solve_by_seat,
    solve_opposed,
)
from dicekit.support.caching import ProcessLock, cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import progress_bar

__all__ = [
    "GeneralDuel",
    "GeneralSolution",
    "GeneralTarget",
    "GeneralWins",
    "constant_sum",
    "general_solver",
    "without_cycle_collection",
]


_ROUNDING = 1e-12
_MAX_FOLLOWED = 2_000_000  # moves applied, for the spread of totals that the key leaves out
_ADVICE_WORK = 20  # about how many of them each listed move costs in advice


class _Question(NamedTuple):
    """What is maximized."""

    payoff: Callable[[Ending, int], float]  # of an ending, for a seat
    is_best: IsBest | None = None
    needs_constant_sum: bool = False
    point_value: int = 0  # if the payoff is the total, or its negative. The key may then omit it
    target: int | None = None  # if all that matters is whether a total is beyond this


class _MixedGainsError(Exception):
    """Totals that were merged as being beyond the target can come back to it."""


def _clamped(target: int, sign: int, total: int) -> int:
    return min(sign * total, sign * target + 1)


def _points(sign: int, ending: Ending, seat: int) -> float:
    return sign * ending.totals[seat]


def _own_payoff(ending: Ending, seat: int) -> float:
    return ending.own_payoffs[seat]


def _reaches(sign: int, total: int, ending: Ending, seat: int) -> float:
    return float(sign * ending.totals[seat] >= sign * total)


def _share(goal: Goal, ending: Ending, seat: int) -> float:
    """Return the share of a seat's side, which goes on playing if the seat has left."""
    won = [each for each in ending.winners if goal.side(each) == goal.side(seat)]
    return ending.share(won[0]) if won else 0.0


def _wins_outright(ending: Ending, seat: int) -> bool:
    return ending.share(seat) == 1


class _Solver:
    """All that is known about the games of one number of players."""

    def __init__(
        self, rules: RuleSet[Any], question: _Question, players: int, max_work: int | None
    ) -> None:
        self._rules, self._question, self._players = rules, question, players
        self._max_work = max_work
        self._gain_signs = [] if question.target is None else [1, -1]  # that are still possible
        self._forget()

    def _forget(self) -> None:
        kept: KeptTotal = None if self._question.point_value else int
        if self._gain_signs and self._question.target is not None:
            kept = functools.partial(_clamped, self._question.target, self._gain_signs[0])
        self.graph, self._bytes = Graph(self._rules, self._question.is_best, kept), 0
        self.values = np.zeros((self._players, 0))  # by (seat, node)

    def learn(
        self, states: Sequence[State], max_positions: int, progress: bool | None
    ) -> tuple[list[int], dict[Move, Option]]:
        """Solve all that can follow some positions. Return their nodes, and the first's options."""
        while True:
            try:
                return self._learn(states, max_positions, progress)
            except _MixedGainsError:
                del self._gain_signs[0]
                self._forget()

    def value(self, state: State, node: int) -> Floats:
        """Return a position's value for each seat, given its node."""
        shift = np.array(self.graph.shift(state, node) or 0)
        return np.asarray(self.values[:, node] + self._question.point_value * shift)

    def _check_limits(self, check_size: Callable[[int], None], coming: int) -> None:
        if self._gain_signs and -self._gain_signs[0] in self.graph.gain_signs:
            raise _MixedGainsError
        check_size(coming)

    def _learn(
        self, states: Sequence[State], max_positions: int, progress: bool | None
    ) -> tuple[list[int], dict[Move, Option]]:
        is_full, root = self._bytes > MAX_GRAPH_BYTES * 0.8, states[0]
        if is_full and self.graph.transitions.key(root) not in self.graph.index:
            self._forget()
        graph, first = self.graph, len(self.graph.states)
        roll_back = graph.checkpoint()
        limit = SizeLimit(graph, max_positions, MAX_GRAPH_BYTES - self._bytes, self._max_work)
        graph.check_limits = functools.partial(self._check_limits, graph.check_limits)
        try:
            nodes = graph.nodes(states)
            options = {} if root.over else graph.options(root)
            if len(graph.states) > first:
                with without_cycle_collection():
                    self._solve_new_nodes(root, nodes[0], first, limit, progress)
            elif merges_positions(self._rules) and not root.over:
                (check := KeyCheck(graph)).position(root, nodes[0])
                check.other_totals()
        except BaseException:  # Ctrl-C too: half a graph would give wrong answers later
            roll_back()
            self.values = self.values[:, :first]
            raise
        graph.twins.clear()
        return nodes, options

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
                if not root.over:
                    check.position(root, node)
                check.new_nodes(root, first, limit.applied, lambda done: advance(done / len(new)))
        graph.twins.clear()
        stages = Edges.of(graph, first, self._question.point_value).stages()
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
        known = values[:, [True] * first + [state.over for state in new]]
        shifts = np.hstack([known[:, :0], *(each.shifts for each in stages if len(each.shifts))])
        known = np.hstack([known, known[:, :1] + shifts])
        sides = goal_of(self._rules).side_count(self._players)
        pot = constant_sum(known) if sides == 2 else None
        if pot is None and self._question.needs_constant_sum:
            raise InvalidInput(
                f"in a duel one side gains just what the other loses, but the payoffs of {title} "
                "do not always have the same sum. Use solve.",
                "unsupported",
            )
        with progress_bar(progress, f"Solving {title}") as advance:
            # One value serves all seats if they are opposed, or always get the same.
            if pot is None and (known != known[0]).any():
                solve_by_seat(stages, values, seats, lambda done: advance(done / len(new)))
            elif stages:
                signs = 1.0 - 2 * (seats % 2) * (pot is not None)
                solve_opposed(stages, values[0], signs, lambda done: advance(done / len(new)))
                values[1:] = values[0]
        if pot is not None:
            values[1::2] = pot - values[0]
        self.values, self._bytes = values, self._bytes + limit.bytes


def constant_sum(values: Floats) -> float | None:
    """Return what two sides always get together, if one loses just what the other gains."""
    sums, tolerance = values[0] + values[1], _ROUNDING * np.abs(values).max()
    are_teams = (values[::2] == values[0]).all() and (values[1::2] == values[1]).all()
    return float(sums[-1]) if are_teams and np.ptp(sums) <= tolerance else None


@contextlib.contextmanager
def without_cycle_collection() -> Iterator[None]:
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
    """Each player's best points, payoffs or, without points, share of the win.

    Nothing is solved until it is asked."""

    def __init__(
        self,
        rules: RuleSet[StateT],
        max_positions: int,
        progress: bool | None,
        max_work: int | None = None,
    ) -> None:
        super().__init__(rules)
        self._max_positions, self._progress, self._max_work = max_positions, progress, max_work
        self._question = self._ask(goal_of(rules))

    def _ask(self, goal: Goal) -> _Question:
        if goal.has_own_payoffs:
            self._units = "points"
            return _Question(_own_payoff, needs_constant_sum=isinstance(self, DuelSolution))
        if goal.teams or self._units == "chance" or not traits_of(self._rules).has_points:
            self._units = "chance"
            return _Question(functools.partial(_share, goal), _wins_outright)
        self._sign = goal.sign
        return _Question(functools.partial(_points, goal.sign), point_value=goal.sign)

    @property
    def expected(self) -> float:
        """The first player's value at the start, with the fewest players that the rules allow."""
        return self._opening_value()

    def depends_on_answer_order(self, players: int) -> bool:
        """Say whether a seat could do better or worse if others answered `ask` in another order."""
        self._openings(players)
        with self._solver(players) as solver:
            graph, checked = solver.graph, 0
            while others := [
                (node, as_mover(state, seat))
                for node, state in enumerate(graph.states[checked:], checked)
                for seat in seats_to_move(state)
                if seat != state.seat
            ]:
                checked, (nodes, states) = len(graph.states), zip(*others, strict=True)
                twins = solver.learn(states, self._max_positions, self._progress)[0]
                values = np.array([solver.value(*pair) for pair in zip(states, twins, strict=True)])
                if not np.allclose(solver.values[:, nodes], values.T):
                    return True
        return False

    def _openings(self, players: int) -> list[tuple[StateT, float]]:
        openings = super()._openings(players)
        self._require_position(openings[0][0])
        with self._solver(players) as solver:  # all at once is much quicker than one by one
            solver.learn([state for state, _ in openings], self._max_positions, self._progress)
        return openings

    def _require_position(self, state: State) -> None:
        super()._require_position(state)
        lacks_points = self._units != type(self)._units and not goal_of(self._rules).teams
        if lacks_points and self._units == "chance" and len(state.players) == 2:
            raise InvalidInput(
                f"{self._rules.title} has no points to solve for. solve_duel gives the best play "
                "of two who want to win.",
                "unsupported",
            )

    @cached_property
    def _solvers(self) -> dict[tuple[int, int], _Solver]:
        return {}

    @cached_property
    def _lock(self) -> ProcessLock:
        return ProcessLock()

    @contextlib.contextmanager
    def _solver(self, players: int) -> Iterator[_Solver]:
        with self._lock():
            key = players, os.getpid()  # a fork may have caught a graph half built
            if key not in self._solvers:
                self._solvers[key] = _Solver(self._rules, self._question, players, self._max_work)
            yield self._solvers[key]

    def _advise(self, state: StateT) -> list[Advice]:
        return list(self._recent_advice(state))

    @cached_method(4096)
    def _recent_advice(self, state: StateT) -> list[Advice]:
        with self._solver(len(state.players)) as solver:
            options = solver.learn([state], self._max_positions, self._progress)[1]
            values, graph = solver.values[state.seat], solver.graph
            # The graph may know only a move that wins at once, so that goes before its equals.
            first = graph.transitions.branches(state, graph.is_best)[0].move
            options = {first: options[first], **options}

        def mean(option: Option) -> float:
            shift = self._question.point_value * option.shift[state.seat] if option.shift else 0
            return shift + float(np.dot(values[list(option.chances)], [*option.chances.values()]))

        means = (
            (move, mean(option))
            for move, option in options.items()
            if (twin := with_leftmost_hold(move, state.dice)) is move or options.get(twin) != option
        )
        return [Advice(each.move, self._sign * each.expected) for each in ranked(means, tie=TIE)]

    def _value_for(self, state: StateT, seat: int) -> float:
        if state.over:
            return self._sign * self._question.payoff(ending_of(state), seat)
        with self._solver(len(state.players)) as solver:
            (node,) = solver.learn([state], self._max_positions, self._progress)[0]
            return self._sign * float(solver.value(state, node)[seat])

    def _endings(self, state: StateT) -> list[tuple[Ending, float]]:
        """Return the chance of each way that the game can end."""
        if state.over:
            return [(ending_of(state), 1.0)]
        (best,) = self.strategy(state)
        with self._solver(len(state.players)) as solver:
            after = solver.learn([state], self._max_positions, self._progress)[1][best].chances
            if solver.graph.has_shifted:
                return self._endings_by_totals(state)
            states = solver.graph.states
            mass = np.zeros(len(states))
            mass[list(after)] = list(after.values())
            seats = np.array([each.seat for each in states])
            mass = follow_best(Edges.of(solver.graph, 0).stages(), solver.values, seats, mass)
            return [(ending_of(states[n]), float(mass[n])) for n in np.flatnonzero(mass).tolist()]

    def _endings_by_totals(self, start: StateT) -> list[tuple[Ending, float]]:
        """Play on from a position with the totals in the key, until next to no game is left."""
        transitions, endings = Transitions(self._rules, int), []
        level: dict[Hashable, tuple[Any, float]] = {None: (start, 1.0)}
        most = min(self._max_work or _MAX_FOLLOWED, _MAX_FOLLOWED)
        while sum(chance for _, chance in level.values()) > NEGLIGIBLE:
            before, level = level, {}
            for state, chance in before.values():
                if transitions.applied + _ADVICE_WORK * transitions.listed > most:
                    raise InvalidInput(
                        f"the totals of {self._rules.title} can differ in too many ways to follow "
                        "them all. dicekit.simulation.simulate estimates their spread.",
                        "too_large",
                    )
                (move,) = self.strategy(state)
                branch = next(each for each in transitions.branches(state) if each.move == move)
                afters, weights = transitions.following(state, branch)
                scale = chance / sum(weights)
                for after, weight in zip(afters, weights, strict=True):
                    if after.over:
                        endings.append((ending_of(after), scale * weight))
                    else:
                        first, mass = level.get(key := transitions.key(after), (after, 0.0))
                        level[key] = first, mass + scale * weight
        return endings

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
        return _Question(functools.partial(_reaches, goal.sign, self._total), target=self._total)


class GeneralDuel(GeneralSolution[StateT], DuelSolution[StateT]):
    """Best play for two sides. A game that nobody wins is a loss for both."""


class GeneralWins(GeneralSolution[StateT]):
    """Each side's best share of the win. With three or more it is one equilibrium of several."""

    _units = "chance"


def general_solver(rules: RuleSet[Any], players: int) -> type[GeneralSolution[Any]]:
    """Return the kind of solution that plays for the game's goal."""
    traits = traits_of(rules)
    if not traits.is_for_the_win(players):
        return GeneralSolution
    return GeneralDuel if traits.goal.side_count(players) == 2 else GeneralWins
