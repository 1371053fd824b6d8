"""Choosing the box for each roll, for many positions at once."""

import numpy as np

from dicekit.scorecard.solver.hold_values import as_layers, best_of
from dicekit.scorecard.solver.score_arrays import ScoreArrays
from dicekit.solver.arrays import Floats, Ints

__all__ = ["BoxChooser"]


class BoxChooser:
    """The best way to fill a box with each roll, on a turn's first roll or on the others.

    Attributes:
        outcomes: By row of `scores` and box, the index of the outcome that scoring there has.
    """

    def __init__(
        self, scores: ScoreArrays, numbers: dict[tuple[int, int], int], strikes: Ints, rolls: int
    ) -> None:
        self.scores = scores
        self.outcomes = np.array(
            [[numbers[outcome] for outcome in enumerate(row)] for row in scores.points.tolist()]
        )
        self._strikes = strikes
        # Writing 0 is the same for every roll, so it is weighed once, not for each.
        self._layers = as_layers(
            [row[row != strikes].tolist() or row[:1] for row in self.outcomes[:rolls]]
        )
        self._specials = [self._choices(s.start, len(s.patterns)) for s in scores.specials]

    def _choices(self, start: int, patterns: int) -> tuple[Ints, Floats]:
        """Return a special roll's outcomes, and each one's gain by pattern: -inf if closed."""
        gains = np.full((max(self.outcomes.max(), self._strikes.max()) + 1, patterns), -np.inf)
        for pattern, row in enumerate(range(start, start + patterns)):
            allowed = ~self.scores.barred[row]
            gains[self._strikes[allowed], pattern] = 0
            scored = self.outcomes[row, allowed]
            gains[scored, pattern] = np.maximum(
                gains[scored, pattern], self.scores.extra[row, allowed]
            )
        used = np.flatnonzero(np.isfinite(gains).any(axis=1))
        return used, gains[used]

    def best(self, outcomes: Floats, card_bits: Ints) -> Floats:
        """Given values by (outcome, position), return the best box's by (roll, position)."""
        best = best_of(outcomes, self._layers)
        np.maximum(best, outcomes.take(self._strikes, axis=0).max(axis=0), out=best)
        for special, (choices, gains) in zip(self.scores.specials, self._specials, strict=True):
            values = gains.take(special.pattern(card_bits), axis=1)
            values += outcomes.take(choices, axis=0)
            values.max(axis=0, out=best[special.roll])
        return best
