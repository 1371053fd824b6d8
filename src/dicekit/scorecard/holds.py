"""How holding and rolling lead from one set of dice to another, and the best play of one turn.

A *group* here is a multiset of faces, kept as a sorted tuple: a whole roll, or the part held.
"""

import functools
import itertools
import math
import operator
from fractions import Fraction

from dicekit.core.chances import reduced_weights, sorted_throws
from dicekit.core.dice import Faces
from dicekit.core.die import Die
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import pluralize, rough_bytes, rough_count

__all__ = ["HoldGraph", "TurnPlanner", "hold_graph", "most_saved_rolls", "turn_work"]

_MAX_TURN_WORK = 20_000_000
_MAX_ROLLS = 100
_BYTES_PER_LINK = 50


class HoldGraph:
    """All groups of 0 to `dice_count` dice, each with an index within its size.

    A hold's mean is the mean of the groups one die larger, and a roll's best hold is the best of
    the groups one die smaller: far less work than weighing every roll against every hold.

    Attributes:
        by_size: The groups of each size, those of most different faces first.
        rolls: The groups of all the dice.
        weights: The weight of each roll, when all the dice are thrown.
        face_weights: The weight of each face of one die.
        number: Each group's index among those of its size.
        grown: For each size and group, the index of the group that each further face makes of it.
        shrunk: For each size and group, the indexes of the different groups with one die less.
    """

    def __init__(self, dice_count: int, die: Die) -> None:
        self.dice_count, self.face_weights = dice_count, reduced_weights(die)
        faces = range(1, die.sides + 1)
        self.by_size = [
            sorted(sorted_throws(size, die), key=lambda group: -len(set(group)))
            for size in range(dice_count + 1)
        ]
        self.rolls = self.by_size[-1]
        self.weights = [sorted_throws(dice_count, die)[roll] for roll in self.rolls]
        self.number = {group: n for groups in self.by_size for n, group in enumerate(groups)}
        self.grown = [
            [[self.number[tuple(sorted((*group, face)))] for face in faces] for group in groups]
            for groups in self.by_size[:-1]
        ]
        self.shrunk = [
            [[self.number[less] for less in _parts(group, len(group) - 1)] for group in groups]
            for groups in self.by_size
        ]
        self.holds = functools.lru_cache(maxsize=4096)(self._holds)

    def _holds(self, roll: Faces) -> tuple[Faces, ...]:
        """Return the different groups that may be held from a roll, the largest first."""
        return tuple(group for size in reversed(range(len(roll))) for group in _parts(roll, size))


def _parts(group: Faces, size: int) -> list[Faces]:
    return list(dict.fromkeys(itertools.combinations(group, size))) if group else []


class TurnPlanner:
    """The expected payoff of each hold, for a player who may stop at any roll and take its payoff.

    `payoffs` has a number for each of `graph.rolls`, and `rolls` is the most rolls that can be
    left. It works by backward induction in whole numbers, and so without rounding: values with r
    rolls left are kept as numerators over (the weight of all rolls) ** r.
    """

    def __init__(self, graph: HoldGraph, payoffs: list[int], rolls: int) -> None:
        self._graph = graph
        self._throws: int = sum(graph.weights)
        values = payoffs
        self._means: list[list[list[int]]] = []
        self._best_holds: list[list[int]] = []
        for left in range(1, rolls + 1):
            self._means.append(self._hold_means(values))
            self._best_holds.append(self._best_hold(self._means[-1]))
            stays = (payoff * self._throws**left for payoff in payoffs)
            values = list(map(max, stays, self._best_holds[-1]))

    def hold_value(self, group: Faces, rolls_left: int) -> Fraction:
        """Return the mean payoff for holding this group and rolling the rest."""
        mean = self._means[rolls_left - 1][len(group)][self._graph.number[group]]
        return Fraction(mean, self._throws**rolls_left)

    def best_hold(self, roll: Faces, rolls_left: int) -> Faces:
        """Return the best group to hold from this roll; of equals, the largest."""
        means, number = self._means[rolls_left - 1], self._graph.number
        return max(self._graph.holds(roll), key=lambda group: means[len(group)][number[group]])

    def reroll_value(self, roll: Faces, rolls_left: int) -> Fraction:
        """Return the mean payoff of the best hold from this roll."""
        best = self._best_holds[rolls_left - 1][self._graph.number[roll]]
        return Fraction(best, self._throws**rolls_left)

    def _hold_means(self, values: list[int]) -> list[list[int]]:
        means, sums, weights = [], values, self._graph.face_weights
        for size in reversed(range(self._graph.dice_count)):
            sum_of = sums.__getitem__
            terms = (map(sum_of, grown) for grown in self._graph.grown[size])
            if max(weights) > 1 or not min(weights):
                terms = (map(operator.mul, own, weights) for own in terms)
            sums = list(map(sum, terms))
            scale = sum(weights) ** size
            means.append([total * scale for total in sums])
        return means[::-1]

    def _best_hold(self, means: list[list[int]]) -> list[int]:
        best = means[0]
        for size, shrunk in enumerate(self._graph.shrunk[1:], 1):
            best_of = best.__getitem__
            best = [max(map(best_of, smaller)) for smaller in shrunk]
            if size < self._graph.dice_count:
                best = list(map(max, best, means[size]))
        return best


def most_saved_rolls(scoring: ScoringTable, turns: int | None = None) -> int:
    """Return the most rolls that `carry_rolls` can gather in some turns; by default, in all."""
    turns = len(scoring.names) if turns is None else turns
    return (scoring.rolls - 1) * turns if scoring.carry_rolls else 0


def turn_work(scoring: ScoringTable) -> int:
    """Return the steps that it takes to plan one turn, or refuse if they are too many."""
    links = math.comb(scoring.dice_count - 1 + scoring.sides, scoring.sides) * scoring.sides
    work = links * scoring.rolls
    if work > _MAX_TURN_WORK or scoring.rolls > _MAX_ROLLS:
        raise InvalidInput(
            f"{scoring.title} is too large to work out: "
            f"{pluralize(scoring.rolls, 'roll', 'rolls')} of {pluralize(scoring.dice_count)} with "
            f"{scoring.sides} sides take {rough_count(work)} steps and "
            f"{rough_bytes(links * _BYTES_PER_LINK)} for one turn. The limits are "
            f"{rough_count(_MAX_TURN_WORK)} steps and {_MAX_ROLLS} rolls.",
            "too_large",
        )
    scoring.every_roll()  # which has a limit of its own
    return work


def hold_graph(scoring: ScoringTable) -> HoldGraph:
    """Return the hold graph of a game's dice, unless it would be too large."""
    turn_work(scoring)
    return _shared_graph(scoring.dice_count, scoring.die)


_shared_graph = functools.lru_cache(maxsize=8)(HoldGraph)
