"""Bots for the tests, in a module that worker processes can import."""

import os
from unittest import mock

import attrs

from dicekit import Roll, Score, bots
from dicekit.scorecard.solver import solution as card_solution


@attrs.frozen
class Clumsy:
    """Plays its first turn, and fails in its second."""

    name = "Clumsy"
    fault: str = "illegal"

    def choose(self, state, rng=None):
        if state.dice is None:
            return Roll()
        if state.turn and self.fault == "raise":
            return 1 / 0
        return None if state.turn and self.fault == "none" else Score("chance")


@attrs.frozen
class CountingLoads:
    """Plays best, and notes each table that its process loads."""

    name = "Counting"
    folder: os.PathLike

    def choose(self, state, rng=None):
        real = card_solution.cached_table

        def noted(*arguments):
            with (self.folder / str(os.getpid())).open("a") as file:
                file.write("x")
            return real(*arguments)

        with mock.patch.object(card_solution, "cached_table", noted):
            return bots.optimal(state.rules).choose(state)
