"""What `solve_duel` returns for a game with secrets."""

import functools
import itertools
import random
from collections.abc import Callable, Sequence

import attrs
import numpy as np

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.goal import Ending, ending_of, goal_of
from dicekit.core.moves import Move
from dicekit.core.state import StateT
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet
from dicekit.search.graph import Graph
from dicekit.search.key_check import KeyCheck, merges_positions
from dicekit.solver.arrays import Floats
from dicekit.solver.distribution import Distribution
from dicekit.solver.equilibrium.cfr import UNPLAYED, Equilibrium
from dicekit.solver.equilibrium.steps import Steps
from dicekit.solver.equilibrium.tree import Tree
from dicekit.solver.general import constant_sum, without_cycle_collection
from dicekit.solver.solution import TIE, Advice, DuelSolution, ranked
from dicekit.support.caching import OnceCache, cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.players import read_players
from dicekit.support.progress import progress_bar

__all__ = ["EquilibriumSolution"]

_CHECKED_POSITIONS = 600  # of random games, for the check of the key
_WAY_OUT = "dicekit.solver.learn learns it as it is."


def _payoff(ending: Ending, seat: int) -> float:
    return ending.own_payoffs[seat] if ending.own_payoffs else ending.share(seat)


def _has_total(total: int, ending: Ending, seat: int) -> float:
    return ending.totals[seat] == total


def _renamed(state: StateT, players: tuple[str, ...]) -> StateT:
    """Return a position with other names, in each field that is a name or a tuple with names."""
    names = dict(zip(state.players, players, strict=True))

    def renamed(value: object) -> object:
        if type(value) is tuple:
            return tuple(map(renamed, value))
        return names.get(value, value) if type(value) is str else value

    fields = (field for field in attrs.fields(type(state)) if field.init)
    return state.replace(**{field.alias: renamed(getattr(state, field.name)) for field in fields})


class _Solved:
    """The equilibrium of the games of some players."""

    def __init__(self, steps: Steps, progress: bool | None) -> None:
        self.steps, title = steps, steps.rules.title
        steps.require_small()
        if merges_positions(steps.rules):
            check, rng = KeyCheck(Graph(steps.rules, None, int)), random.Random(0)
            games = steps.referee.random_play(len(steps.players), rng, _CHECKED_POSITIONS)
            for state, moves in itertools.islice(games, _CHECKED_POSITIONS):
                if moves:
                    check.played(state, moves[0])
        bar = progress_bar(progress, f"Exploring {title}", "positions")
        with bar as advance, without_cycle_collection():
            self.tree = tree = Tree(steps, advance)
        seats = range(len(steps.players))
        payoffs = np.array([[_payoff(end, seat) for end in tree.endings] for seat in seats])
        if not tree.endings or constant_sum(payoffs) is None:
            raise InvalidInput(
                f"in a duel one side gains just what the other loses, but in {title} the two do "
                f"not always get the same sum. {_WAY_OUT}",
                "unsupported",
            )
        self.equilibrium = Equilibrium(tree, payoffs[0])
        if not self.equilibrium.is_found:
            raise InvalidInput(f"{title} has {self._obstacle()} {_WAY_OUT}", "unsupported")
        self.means: Callable[..., Floats] = functools.lru_cache(64)(self._means)

    def _obstacle(self) -> str:
        if self.tree.forgotten:
            return (
                f"a state that forgets what a player would remember: {self.tree.forgotten}. Keep "
                "that in the state where the player sees it, and in search_key."
            )
        if len(self.steps.players) > 2:
            return "partners who would gain from each other's secrets, so no equilibrium is found."
        return "no equilibrium that can be found precisely. It may be able to go on for ever."

    def _means(self, side: int, payoff: Callable[..., float], seat: int, *given: int) -> Floats:
        payoffs = np.array([payoff(*given, end, seat) for end in self.tree.endings], float)
        return self.equilibrium.means(payoffs, side)


class EquilibriumSolution(DuelSolution[StateT]):
    """Mixed strategies for two sides. Every answer goes only by what the mover sees."""

    def __init__(self, rules: RuleSet[StateT], max_positions: int, progress: bool | None) -> None:
        super().__init__(rules)
        self._max_positions, self._progress = max_positions, progress
        self._units = "points" if goal_of(rules).has_own_payoffs else "chance"
        self.exploitability = self._solved(read_players(self._players)).equilibrium.exploitability

    @property
    def expected(self) -> float:
        """The first side's chance to win, or its mean payoff."""
        return self._opening_value()

    def strategy(self, state: StateT) -> dict[Move, float]:
        """Return the moves that this solution plays, each with its chance, likeliest first."""
        self._require_position(state)
        if state.over:
            return {}
        solved, moves, slots = self._find(state)
        chances = solved.equilibrium.policies[state.seat % 2][slots]
        played = np.where(chances > UNPLAYED, chances, 0)
        order = np.argsort(-played, kind="stable")
        return {moves[n]: float(played[n] / played.sum()) for n in order if played[n]}

    @cached_property
    def _by_players(self) -> OnceCache:
        return OnceCache(4)

    def _solved(self, players: tuple[str, ...]) -> _Solved:
        return self._by_players.get(
            players,
            lambda: _Solved(Steps(self._rules, players, self._max_positions), self._progress),
        )

    def _find(self, state: StateT) -> tuple[_Solved, tuple[Move, ...], slice]:
        """Return the moves of the mover's view, and their slots."""
        referee, usual = referee_for(self._rules), read_players(len(state.players))
        seen = referee.seen_by_mover(state)
        moves = tuple(referee.playable(seen))
        tries = [(state.players, seen)]  # which solves the game again, for these names
        if set(usual).isdisjoint(state.players):
            tries[:0] = [(usual, _renamed(seen, usual)), (usual, seen)]
        for players, view in tries:
            solved = self._solved(players)
            views = solved.tree.sides[state.seat % 2].views
            if (first := views.get((solved.steps.key(view), moves))) is not None:
                return solved, moves, slice(first, first + len(moves))
        raise InvalidInput(
            f"the equilibrium of {self._rules.title} covers the positions that moves can lead to, "
            "and this is none of them. If nobody has left, check search_key.",
            "unsupported",
        )

    def _mean(self, state: StateT, payoff: Callable[..., float], seat: int, *given: int) -> float:
        if state.over:
            return payoff(*given, ending_of(state), seat)
        (solved, _, slots), side = self._find(state), state.seat % 2
        means = solved.means(side, payoff, seat, *given)
        return float(means[slots] @ solved.equilibrium.policies[side][slots])

    def _openings(self, players: int) -> list[tuple[StateT, float]]:
        self._solved(read_players(players))
        return [
            (as_mover(state, seat), chance / len(movers))
            for state, chance in super()._openings(players)
            for movers in [seats_to_move(state) or (state.seat,)]
            for seat in movers
        ]

    def _advise(self, state: StateT) -> list[Advice]:
        solved, moves, slots = self._find(state)
        means = solved.means(state.seat % 2, _payoff, state.seat)[slots]
        return ranked(zip(moves, means.tolist(), strict=True), tie=TIE)

    def _value_for(self, state: StateT, seat: int) -> float:
        return self._mean(state, _payoff, seat)

    def _win_chances(self, state: StateT) -> Sequence[float]:
        return [self._mean(state, Ending.share, seat) for seat in range(len(state.players))]

    def _distribution(self, state: StateT) -> Distribution:
        endings = [ending_of(state)] if state.over else self._find(state)[0].tree.endings
        totals = {ending.totals[state.seat] for ending in endings}
        return Distribution((n, self._mean(state, _has_total, state.seat, n)) for n in totals)
