"""Holding and rolling, for many positions at once: a row for each hand, a column for each."""

import itertools
from collections.abc import Sequence

import numpy as np

from dicekit.scorecard.holds import HoldGraph, orders
from dicekit.solver.arrays import Floats, Ints

__all__ = ["HoldValues", "as_layers", "best_of"]


def as_layers(choices: Sequence[Sequence[int]]) -> list[Ints]:
    """Return everyone's first choice, then the second choices, and so on.

    A layer ends after the last who has so many; those before with fewer repeat their last.
    """
    layers = []
    for depth in range(max(map(len, choices))):
        end = max(n for n, own in enumerate(choices, 1) if len(own) > depth)
        layers.append(np.array([own[min(depth, len(own) - 1)] for own in choices[:end]]))
    return layers


def best_of(values: Floats, layers: list[Ints]) -> Floats:
    """Return, for each chooser, the best of the rows that it may choose."""
    best = values.take(layers[0], axis=0)
    for layer in layers[1:]:
        some = best[: len(layer)]
        np.maximum(some, values.take(layer, axis=0), out=some)
    return best


class HoldValues:
    """The links between hands, as arrays.

    All arithmetic is element by element, in a fixed order. A position therefore gets the very
    same values alone as in any block, and a bot and its fast path break ties alike.
    """

    def __init__(self, hands: HoldGraph) -> None:
        self.hands = hands
        self.chances = np.array([orders(r) / hands.sides**hands.dice_count for r in hands.rolls])
        self._grown = [np.array(grown).T.copy() for grown in hands.grown]
        self._shrunk = [as_layers(shrunk) for shrunk in hands.shrunk[1:]]
        self._starts = [0, *itertools.accumulate(map(len, hands.by_size))]

    def row(self, hand: tuple[int, ...]) -> int:
        """Return a hold's row, once the means of all sizes are put one below the other."""
        return self._starts[len(hand)] + self.hands.number[hand]

    def roll_numbers(self, faces: Ints) -> Ints:
        """Return the number of the roll that each row of faces makes."""
        numbers = np.zeros(len(faces), np.intp)
        for grown, face in zip(self._grown, faces.T, strict=True):
            numbers = grown[face - 1, numbers]
        return numbers

    def means(self, rolls: Floats) -> list[Floats]:
        """From the value of each roll, return the value of each hold, by its size."""
        means = [rolls]
        for grown in reversed(self._grown):
            total = means[-1].take(grown[0], axis=0)
            for with_face in grown[1:]:
                total += means[-1].take(with_face, axis=0)
            total *= 1 / self.hands.sides
            means.append(total)
        return means[:0:-1]

    def best(self, means: list[Floats]) -> Floats:
        """Return the value of each roll's best hold."""
        best = means[0]
        for layers, own in zip(self._shrunk, means[1:], strict=False):
            best = best_of(best, layers)
            np.maximum(best, own, out=best)
        return best_of(best, self._shrunk[-1])
