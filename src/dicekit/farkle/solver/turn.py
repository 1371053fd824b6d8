"""One turn of Farkle, solved by backward induction over (the turn's points, dice left).

Every keep raises the turn's points, so a *sweep* from high points to low solves the turn, given
the value of each bank and of a farkle. Both of Farkle's solvers are built on it.

Points are counted in *units*: the largest number that divides every score.
"""

import functools
import itertools
import math
from collections import defaultdict

import numpy as np

from dicekit.core.chances import sorted_throws
from dicekit.farkle.odds import farkle_chance
from dicekit.farkle.rules import Farkle, must_roll_on, scoring_of
from dicekit.farkle.scoring import DICE, FACES, dice_after
from dicekit.solver.arrays import Floats, Ints, require_within_limits

__all__ = ["TurnModel", "fingerprint"]

_STEPS_PER_ROW = 1_000_000  # a row costs a dozen calls from Python, in each of several sweeps
_MOST_ROWS = 1_000_000  # what the limits on a solve come to
_GROUP_WIDTHS = (1, 2, 3, 5, 8)


def fingerprint(rules: Farkle) -> object:
    """Return what decides one turn, as a cache key. Each solver adds what it reads itself."""
    return scoring_of(rules).fingerprint, rules.break_in, rules.min_bank, rules.must_roll_again


class TurnModel:
    """The transitions of a turn, as arrays. Throws with the same choices are one *class*.

    Where more points never hurt, only the best keep of each size counts. With `every_keep` all
    do, as they must when a player may wish to stay just short of the target.
    """

    def __init__(self, rules: Farkle, every_keep: bool = False) -> None:
        self._title, self._must_roll_again = rules.title, must_roll_on(rules, DICE, DICE)
        scoring, counts = scoring_of(rules), range(1, DICE + 1)
        chances = {
            hand: weight / len(FACES) ** count
            for count in counts
            for hand, weight in sorted_throws(count, len(FACES)).items()
        }
        keeps = {hand: scoring.keeps(hand) for hand in chances}
        scores = {points for own in keeps.values() for points in own.values()}
        self.unit = math.gcd(*scores) or 1
        self.longest = max(scores, default=1) // self.unit

        classes: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(DICE))
        for hand, own in keeps.items():
            # How far ahead each choice leads in a table of (points, dice left), laid out flat.
            ahead = sorted(
                points // self.unit * DICE + dice_after(len(hand), len(kept)) - 1
                for kept, points in own.items()
            )
            useful = set(ahead) if every_keep else {row % DICE: row for row in ahead}.values()
            classes[tuple(sorted(useful))][len(hand) - 1] += chances[hand]
        classes.pop((), None)
        self._risk = np.array([[float(farkle_chance(scoring, count))] for count in counts])
        order = sorted(classes, key=len)
        self._weights = np.array([classes[choices] for choices in order]).reshape(-1, DICE).T.copy()
        self._groups = _grouped(order)
        self.work = sum(group.size for group in self._groups)
        self.span = functools.cache(self._span)

    def units(self, points: int) -> int:
        """Return the fewest units that make at least so many points."""
        return -(-points // self.unit)

    def sweep(self, banks: Floats, lost: Floats) -> Floats:
        """Return the value of rolling on: by the turn's points, dice left less one, and column.

        Each column is a turn with stakes of its own. `banks` gives the value of banking so many
        points, -inf where that is not allowed, and `lost` that of a farkle. The last `longest`
        rows are the cut-off, where the turn is taken to end.
        """
        rows, columns = len(banks) - self.longest, len(lost)
        rolls = np.empty((rows, DICE, columns))
        held = np.empty((len(banks), DICE, columns))
        held[rows:] = np.where(np.isfinite(banks[rows:]), banks[rows:], lost)[:, None]
        flat = held.reshape(-1, columns)
        risk = self._risk * lost
        best = np.empty((self._weights.shape[1], columns))
        ends = list(itertools.accumulate(group.shape[1] for group in self._groups))
        groups = list(zip(self._groups, np.split(best, ends), strict=False))
        for row in reversed(range(rows)):
            ahead, roll = flat[row * DICE :], rolls[row]
            for group, out in groups:
                np.maximum.reduce(ahead.take(group, axis=0), out=out)
            np.dot(self._weights, best, out=roll)
            roll += risk
            np.maximum(roll, banks[row], out=held[row])
            if self._must_roll_again:
                held[row, -1] = roll[-1]
        return rolls

    def _span(self, chance: float) -> int:
        """Return a gain in units that no play makes, within one turn, with more than `chance`."""
        rows = 4 * self.longest
        if self._outlasts(_MOST_ROWS, chance):
            rows = 2 * _MOST_ROWS
        while True:
            require_within_limits(
                self._title,
                2000 * rows,
                _STEPS_PER_ROW * rows,
                "Its turns can go on for too long. Let fewer throws score, or make its scores "
                "smaller, or multiples of a larger number.",
            )
            banks = (np.arange(rows + self.longest) >= rows).astype(float)[:, None]
            unlikely = int((self.sweep(banks, np.zeros(1)).max(axis=(1, 2)) <= chance).sum())
            if unlikely:
                return rows - unlikely + 1
            rows = _MOST_ROWS if rows < _MOST_ROWS < 2 * rows else 2 * rows

    def _outlasts(self, rows: int, chance: float) -> bool:
        """Estimate, without a sweep, whether some play gains `rows` units with such a chance.

        That chance falls like exp(-rate * rows). The rate is the one at which the mean of
        exp(rate * gain) neither grows nor shrinks from throw to throw, so power iteration tells.
        """
        rate = -math.log(chance) / rows
        gains = np.exp(np.minimum(rate * np.arange(self.longest + 1), 50))[:, None]
        values, growth = np.ones(DICE), 0.0
        for _ in range(60 if self._groups and self.longest <= rows else 0):
            ahead = (gains * values).ravel()
            best = np.concatenate([ahead.take(group).max(axis=0) for group in self._groups])
            after = (values + self._weights @ best) / 2  # damped, as the dice left go round
            growth, values = after[-1] / values[-1], after / after.max()
        return growth > 1


def _grouped(classes: list[tuple[int, ...]]) -> list[Ints]:
    """Put classes with about as many choices in one array each, padded by repeating a choice."""
    groups = []
    for _, some in itertools.groupby(
        classes, lambda choices: sum(len(choices) > w for w in _GROUP_WIDTHS)
    ):
        group = list(some)
        width = len(group[-1])
        groups.append(
            np.array([choices + choices[:1] * (width - len(choices)) for choices in group]).T.copy()
        )
    return groups
