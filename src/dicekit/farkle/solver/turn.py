"""One turn of Farkle, solved by backward induction over (the turn's points, the hand).

Every keep raises the turn's points, so a *sweep* from high points to low solves the turn, given
the value of each bank and of a farkle. All of Farkle's solvers are built on it.

Points are counted in *units*: the largest number that divides every score.
"""

import bisect
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicekit.farkle.hands import Hand
from dicekit.farkle.odds import throw_odds
from dicekit.farkle.rules import Farkle, full_hand, must_roll_on, scoring_of
from dicekit.farkle.solver.throws import canonical, hand_graph
from dicekit.solver.arrays import Floats, Ints, padded, require_within_limits
from dicekit.solver.cache import cached_method
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["CUT_OFF_CHANCE", "TurnModel", "fingerprint", "seat_hand"]

# A turn is cut off at points that no policy reaches with a higher probability than this.
CUT_OFF_CHANCE = 1e-12

_STEPS_PER_ROW = 1_000_000  # a row costs a dozen calls from Python, in each of several sweeps
_GROUP_WIDTHS = (1, 2, 3, 5, 8, 14, 24)
_FEW_HANDS = 12  # up to here one matrix product serves all hands
_QUICK_SWEEP = 20_000_000  # steps


def seat_hand(rules: Farkle, seat: int) -> Hand:
    """Return the canonical hand with which a seat's turn starts."""
    return canonical(full_hand(rules, seat))


def fingerprint(rules: Farkle, seat: int) -> object:
    """Return what decides a seat's turn, as a cache key. Each solver adds what it reads itself."""
    limits = rules.break_in, rules.min_bank, rules.must_roll_again
    return scoring_of(rules).fingerprint, seat_hand(rules, seat), limits


class Block(NamedTuple):
    """The throws of some neighbouring hands. Throws that offer the same keeps are one *class*.

    Attributes:
        hands: Which hands.
        chances: By (hand, class).
        groups: The classes' keeps, by (keep, class), in several arrays so that few need padding.
            A keep is how far ahead it leads in a table by (points, hand), laid out flat.
    """

    hands: slice
    chances: Floats
    groups: list[Ints]

    def best_keeps(self, ahead: Floats) -> Floats:
        """Given the rows of such a table from a throw's points on, return each class's best."""
        best, start = np.empty((self.chances.shape[1], *ahead.shape[1:])), 0
        for group in self.groups:
            end = start + group.shape[1]
            np.maximum.reduce(ahead.take(group, 0), out=best[start:end])
            start = end
        return best


class TurnModel:
    """The transitions of one seat's turn, as arrays.

    Where more points never hurt, only the best keep that leaves each hand counts. With
    `every_keep` all do, as they must when a player may wish to stay just short of the target.

    Attributes:
        unit: The largest number that divides every score.
        longest: The most units that one keep brings.
        risk: Each hand's chance of a farkle. The full hand is the last.
        work: The steps of one row of a sweep.
    """

    def __init__(self, rules: Farkle, seat: int, every_keep: bool = False) -> None:
        scoring = scoring_of(rules)
        hands, throws = hand_graph(scoring, seat_hand(rules, seat))
        self._title, self._indexes = rules.title, {hand: n for n, hand in enumerate(hands)}
        self.must_roll_again = must_roll_on(rules, rules.dice_count, rules.dice_count)
        self.unit = math.gcd(*scoring.table.values(), scoring.no_score) or 1
        scores = (points for own in throws for keeps in own for points, _ in keeps)
        self.longest = max(scores, default=self.unit) // self.unit
        odds = np.array([throw_odds(scoring, hand) for hand in hands], float)
        self.risk, self._gain = odds.T
        classes: list[dict[tuple[int, ...], float]] = [defaultdict(float) for _ in hands]
        for own, offered in zip(classes, throws, strict=True):
            for keeps, chance in offered.items():
                most_by_hand = {hand: (points, hand) for points, hand in sorted(keeps)}
                useful = keeps if every_keep else most_by_hand.values()
                ahead = (points // self.unit * len(hands) + hand for points, hand in useful)
                own[tuple(sorted(ahead, reverse=True))] += chance
        sizes = [len(hand.dice) * (len(hands) > _FEW_HANDS) for hand in hands]
        starts = [sizes.index(size) for size in dict.fromkeys(sizes)]
        parts = itertools.starmap(slice, itertools.pairwise([*starts, len(hands)]))
        self.blocks = [_block(classes, part) for part in parts]
        self.work = sum(group.size for block in self.blocks for group in block.groups)

    def index(self, hand: Hand) -> int:
        """Return a hand's index, or refuse one that these dice cannot have."""
        if canonical(hand) not in self._indexes:
            raise InvalidInput(
                f"this seat never throws {quoted(list(hand.dice))} in {self._title}. Give the "
                "position's dice their kinds.",
                "other_rules",
            )
        return self._indexes[canonical(hand)]

    def units(self, points: int) -> int:
        """Return the fewest units that make at least these points."""
        return -(-points // self.unit)

    @property
    def sure_bank(self) -> float:
        """The units from which a bank beats any throw, for points; infinite if there are none."""
        if self.must_roll_again or not self.risk.all():
            return math.inf
        return float(np.ceil((self._gain / self.risk).max() / self.unit))

    def sweep(self, banks: Floats, lost: Floats, beyond: Floats | None = None) -> Floats:
        """Return the value of rolling on, by (the turn's points, hand, column).

        Each column is a turn with stakes of its own. `banks` gives the value of banking that many
        points, -inf where that is not allowed, and `lost` that of a farkle. The last `longest`
        rows are the cut-off, where the turn is taken to end, but for those whose values of rolling
        on are given as `beyond`.
        """
        rows, hands, columns = len(banks) - self.longest, len(self.risk), len(lost)
        rolls = np.empty((rows, hands, columns))
        held = np.empty((len(banks), hands, columns))
        held[rows:] = np.where(np.isfinite(banks[rows:]), banks[rows:], lost)[:, None]
        if beyond is not None:
            known = slice(rows, rows + len(beyond))
            held[known] = np.maximum(beyond, banks[known, None])
            if self.must_roll_again:
                held[known, -1] = beyond[:, -1]
        flat, risk = held.reshape(-1, columns), self.risk[:, None] * lost
        for row in reversed(range(rows)):
            ahead, roll = flat[row * hands :], rolls[row]
            for block in self.blocks:
                np.dot(block.chances, block.best_keeps(ahead), out=roll[block.hands])
            roll += risk
            np.maximum(roll, banks[row], out=held[row])
            if self.must_roll_again:
                held[row, -1] = roll[-1]
        return rolls

    def one_throw(self, ahead: Floats) -> Floats:
        """Given values by (points gained, hand), return each hand's mean, a farkle being 0."""
        means = [block.chances @ block.best_keeps(ahead.ravel()) for block in self.blocks]
        return np.concatenate(means)

    def require_rows(self, rows: float) -> None:
        """Refuse sweeps of too many rows."""
        rows = int(min(rows, 10**30))
        require_within_limits(
            self._title,
            rows * len(self.risk) * 300,
            rows * max(_STEPS_PER_ROW, 100 * self.work),
            "Its turns can go on for too long. Let fewer throws score, or make its scores smaller, "
            "or multiples of a larger number.",
        )

    @cached_method(None)
    def span(self, chance: float) -> int:
        """Return a gain in units that no play makes, within one turn, with more than `chance`."""
        self.require_rows(4 * self.longest)
        bound = self._bound(chance)
        self.require_rows(bound)
        rows = math.ceil(bound)
        if rows * self.work > _QUICK_SWEEP:
            return rows
        banks = (np.arange(rows + self.longest) >= rows).astype(float)[:, None]
        unlikely = int((self.sweep(banks, np.zeros(1)).max(axis=(1, 2)) <= chance).sum())
        return rows - max(unlikely - 1, 0)

    def _bound(self, chance: float) -> float:
        """Return a rough `span` without a sweep, by Chernoff's bound.

        If no throw raises the mean of weight[hand] * exp(rate * gain), then the chance of a gain
        falls at least like exp(-rate * gain). Bisection finds the rate, and iteration the weights.
        """
        low, high, bound = math.log(1e-8), math.log(min(5, 200 / self.longest)), math.inf
        for _ in range(9):
            rate = math.exp((low + high) / 2)
            weights = self._weights_for(rate)
            if weights is None:
                high = math.log(rate)
            else:
                low, bound = math.log(rate), min(bound, math.log(weights.max() / chance) / rate)
        return bound

    def _weights_for(self, rate: float) -> Floats | None:
        gains = np.exp(rate * np.arange(self.longest + 1))[:, None]
        weights = np.ones(len(self.risk))
        for _ in range(40):
            after = self.one_throw(gains * weights)
            if (after <= weights).all():
                return weights
            if after.max() > 1e30:
                break
            weights = np.maximum(weights, after * 1.0001)
        return None


def _block(classes: Sequence[dict[tuple[int, ...], float]], hands: slice) -> Block:
    order = sorted({keeps for own in classes[hands] for keeps in own}, key=lambda k: (len(k), k))
    chances = np.array([[own.get(keeps, 0.0) for keeps in order] for own in classes[hands]])
    by_width = itertools.groupby(order, lambda keeps: bisect.bisect_left(_GROUP_WIDTHS, len(keeps)))
    groups = [padded(list(some)).T.copy() for _, some in by_width]
    return Block(hands, chances, groups)
