"""Choosing the box for each roll, for many positions at once."""

import numpy as np
from numpy.typing import NDArray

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
        self,
        scores: ScoreArrays,
        numbers: dict[tuple[int, int, int], int],
        strikes: Ints,
        rolls: int,
    ) -> None:
        self.scores = scores
        self.outcomes = np.array([[numbers[each] for each in row] for row in scores.outcomes()])
        self._strikes = strikes
        # Writing 0 is the same for every roll, so it is weighed once, not for each.
        self._layers = as_layers(
            [row[row != strikes].tolist() or row[:1] for row in self.outcomes[:rolls]]
        )
        self._specials = [self._choices(s.start, len(s.patterns)) for s in scores.specials]

    def _choices(self, start: int, patterns: int) -> tuple[Ints, Floats]:
        """Return a special roll's outcomes, and by pattern 0 if they are allowed, else -inf."""
        penalties = np.full((max(self.outcomes.max(), self._strikes.max()) + 1, patterns), -np.inf)
        for pattern, row in enumerate(range(start, start + patterns)):
            allowed = ~self.scores.barred[row]
            penalties[self._strikes[allowed], pattern] = 0
            penalties[self.outcomes[row, allowed], pattern] = 0
        used = np.flatnonzero(np.isfinite(penalties).any(axis=1))
        return used, penalties[used].astype(np.float32)

    def best(self, outcomes: Floats, card_bits: Ints) -> Floats:
        """Given values by (outcome, position), return the best box's by (roll, position)."""
        best = best_of(outcomes, self._layers)
        np.maximum(best, outcomes.take(self._strikes, axis=0).max(axis=0), out=best)
        for special, (choices, penalties) in zip(self.scores.specials, self._specials, strict=True):
            values = outcomes.take(choices, axis=0)
            values += penalties.take(special.pattern(card_bits), axis=1)
            values.max(axis=0, out=best[special.roll])
        return best

    def options(self, rolls: Ints, card_bits: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        """Return each roll's outcomes on its card, scores before strikes, and which are barred."""
        rows = self.scores.row_indexes(rolls, card_bits)
        scored = self.outcomes[rows]
        options = np.hstack([scored, np.broadcast_to(self._strikes, scored.shape)])
        return options, np.tile(self.scores.barred[rows], 2)

    def chosen(self, outcomes: Floats, card_bits: Ints, best: Floats) -> Ints:
        """Return, by (roll, position), the first outcome in `options` that is worth `best`."""
        columns = np.arange(len(card_bits))
        chosen = np.empty(best.shape, np.intp)
        chosen[:] = self._strikes[outcomes[self._strikes].argmax(axis=0)]
        for scored in self.outcomes[: len(best)].T[::-1]:
            if np.isfinite(outcomes[scored[0]]).any():  # else the box is filled on all these cards
                np.copyto(chosen, scored[:, None], where=outcomes.take(scored, axis=0) == best)
        for special in self.scores.specials:
            options, barred = self.options(np.full(len(columns), special.roll), card_bits)
            values = np.where(barred, -np.inf, outcomes[options, columns[:, None]])
            chosen[special.roll] = options[columns, values.argmax(axis=1)]
        return chosen
