"""A scorecard game as arrays: the value of a turn, given the values of the cards after it.

A position between turns is its filled boxes and its bonus state. Its value is all that is still
to be written, plus all the `Bonus`es of the finished card, whether already earned or not. A table
of values has a *layer* for each number of rolls carried over, so just one without `carry_rolls`.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicekit.core.scorecard import Scorecard, summary_of
from dicekit.scorecard.holds import hold_graph, most_saved_rolls, turn_work
from dicekit.scorecard.parts import is_earned
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.solver.bonus_states import BonusStates
from dicekit.scorecard.solver.box_choice import BoxChooser
from dicekit.scorecard.solver.hold_values import HoldValues
from dicekit.scorecard.solver.score_arrays import ScoreArrays
from dicekit.solver.arrays import Floats, Ints, Longs, require_within_limits

__all__ = ["ScorecardModel", "require_sample_small_enough", "shared_model"]

# For a number of rolls left, the value of filling a box now, by (roll, position).
Stops: TypeAlias = Callable[[int], Floats]

_SAMPLED_ROLLS = 1000
_BLOCK_BYTES = 500_000  # of one array of rolls, so that the work stays in the processor's cache


def _require_small_enough(scoring: ScoringTable, bonus_states: int = 1, outcomes: int = 0) -> None:
    """Refuse a game whose table, with this many bonus states, would be too large or slow."""
    positions = bonus_states << len(scoring.names)
    layers = 1 + most_saved_rolls(scoring)
    size = 10 * positions * layers + 40 * (scoring.every_box + 1)
    size += (200 + 16 * outcomes) * bonus_states
    way_out = (
        "Each box doubles the work, and each bonus multiplies it by its at_least. "
        "bots.search plays a game of any size."
    )
    require_within_limits(scoring.title, size, positions * scoring.roll_count, way_out)
    steps = positions * turn_work(scoring) * (1 + layers // 3)
    require_within_limits(scoring.title, size, steps, way_out)


def require_sample_small_enough(scoring: ScoringTable) -> None:
    """Refuse a game that a few of its rolls already show to be too large.

    Scoring every roll can take many seconds, and more rolls can only add to the size.
    """
    _require_small_enough(scoring)
    step = scoring.roll_count // _SAMPLED_ROLLS
    if step < 2:
        return
    alike = [(face,) * scoring.dice_count for face in range(1, scoring.sides + 1)]
    rolls = [*alike, *itertools.islice(scoring.every_roll(), 0, None, step)]
    columns = zip(*(scoring.row(roll).usual.points for roll in rolls), strict=True)
    points = [sorted({0, *column}) for column in columns]
    BonusStates(scoring, points, rolls, functools.partial(_require_small_enough, scoring))


class ScorecardModel:
    """One game's arrays. An *outcome* is a box, the points written in it, and any extra bonus.

    The methods take many positions at once, each as its index in a table: its bitmask of filled
    boxes times `bonus_states.count`, plus its bonus state. In an array of values, the last axis is
    the position.
    """

    def __init__(self, scoring: ScoringTable) -> None:
        require_sample_small_enough(scoring)
        self.scoring = scoring
        self.boxes = len(scoring.names)
        self.block_width = max(8, _BLOCK_BYTES // (8 * scoring.roll_count))  # positions at a time
        self.holds = HoldValues(graph := hold_graph(scoring))
        usual = ScoreArrays(scoring, graph, first_roll=False)
        doubles = any(category.first_roll for category in scoring.categories)
        first = ScoreArrays(scoring, graph, first_roll=True) if doubles else usual

        scored = {each for arrays in (usual, first) for row in arrays.outcomes() for each in row}
        struck = [(box, points, 0) for box, points in enumerate(scoring.strikes)]
        outcomes = sorted(scored.union(struck))
        points = [[0, *(each for n, each, _ in outcomes if n == box)] for box in range(self.boxes)]
        check_size = functools.partial(_require_small_enough, scoring, outcomes=len(outcomes))
        self.bonus_states = BonusStates(scoring, points, graph.rolls, check_size)

        self.outcome_box, self.outcome_points, self.outcome_extra = np.array(outcomes, np.int64).T
        self.outcome_gain = self.outcome_points + self.outcome_extra
        # Most points leave the bonus state alike, so few different positions follow.
        changes: dict[tuple[int, bytes], int] = {}
        keys = ((box, self.bonus_states.after(box, each).tobytes()) for box, each, _ in outcomes)
        self.change_of: Ints = np.array([changes.setdefault(key, len(changes)) for key in keys])
        self._change_needs = np.array([scoring.prerequisites.get(box, 0) for box, _ in changes])
        self._change_bit = np.array([1 << box for box, _ in changes])
        self._change_bonus_state = np.array([np.frombuffer(after, np.intp) for _, after in changes])

        self.outcome_index = numbers = {outcome: number for number, outcome in enumerate(outcomes)}
        self.strikes = np.array([numbers[outcome] for outcome in struck])
        self.usual = BoxChooser(usual, numbers, self.strikes)
        self.first = BoxChooser(first, numbers, self.strikes) if doubles else self.usual

    def card_bits(self, positions: Ints) -> Longs:
        """Return each card's filled boxes, with its scored boxes in the bits above them."""
        filled, bonus_state = np.divmod(positions, self.bonus_states.count)
        return np.asarray(filled | self.bonus_states.scored[bonus_state] << self.boxes)

    def after(self, positions: Ints, outcomes: Ints) -> Ints:
        """Return each position after its own outcome."""
        changes, count = self.change_of[outcomes], self.bonus_states.count
        filled = positions // count | self._change_bit[changes]
        return np.asarray(filled * count + self._change_bonus_state[changes, positions % count])

    def blocks(self, table: Floats, positions: Ints) -> Iterator[tuple[list[Floats], Longs]]:
        """Yield the outcomes' values in each layer, and the card bits, a block at a time."""
        for start in range(0, len(positions), self.block_width):
            block = positions[start : start + self.block_width]
            yield [self._outcome_values(layer, block) for layer in table], self.card_bits(block)

    def _outcome_values(self, table: Floats, positions: Ints) -> Floats:
        """Return, by outcome and position, its points plus the value of the card that it leaves."""
        after, is_closed = self.successors(positions)
        by_change = table.take(after)
        by_change[is_closed] = -np.inf
        values: Floats = by_change.take(self.change_of, axis=0)
        values += self.outcome_gain[:, None].astype(float)
        return values

    def successors(self, positions: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        """Return, by (change, position), the table's index of the card after, and if it is closed.

        Outcomes that leave the same card have the same *change*, given by `change_of`.
        """
        filled, bonus_state = np.divmod(positions, self.bonus_states.count)
        bits = self._change_bit[:, None]
        is_closed = filled & bits != 0
        if self.scoring.prerequisites:
            is_closed |= ~filled & self._change_needs[:, None] != 0
        after = (filled | bits) * self.bonus_states.count
        return after + self._change_bonus_state.take(bonus_state, 1), is_closed

    def locate(self, card: Scorecard) -> tuple[int, int]:
        """Return a card's index in the table, and its total less the `Bonus`es earned so far."""
        summary, scoring = summary_of(card), self.scoring
        bonuses = zip(scoring.bonuses, scoring.bonus_boxes, summary.progress, strict=True)
        earned = sum(
            bonus.points
            for bonus, boxes, had in bonuses
            if is_earned(bonus, had, all_filled=not boxes & ~summary.filled)
        )
        position = summary.filled * self.bonus_states.count + self.bonus_states.of(summary)
        return position, card.total - earned

    def turn_values(self, outcomes: list[Floats], card_bits: Longs, layers: int = 1) -> Floats:
        """Return the values before the turn's first roll, by (layer, position)."""
        first = usual = self.stops(self.first, outcomes, card_bits)
        if self.first is not self.usual:
            usual = self.stops(self.usual, outcomes, card_bits)
        lefts = range(self.scoring.rolls - 1, self.scoring.rolls - 1 + layers)
        holds = self.holds_after(usual, lefts[-1])
        rolls = (self._roll_values(holds[n - 1], first(n)) if n else first(0) for n in lefts)
        return np.array([np.einsum("r,rp->p", self.holds.chances, each) for each in rolls])

    def stops(self, chooser: BoxChooser, outcomes: list[Floats], card_bits: Longs) -> Stops:
        """Return the value of filling a box, by the rolls left."""
        in_layer = functools.cache(lambda layer: chooser.best(outcomes[layer], card_bits))
        return lambda left: in_layer(min(left, len(outcomes) - 1))

    def hold_values(self, outcomes: list[Floats], card_bits: Longs, most: int) -> list[Floats]:
        """Return the holds' values by (row, position), with 1 to `most` rolls left."""
        stops = self.stops(self.usual, outcomes, card_bits)
        return list(map(np.concatenate, self.holds_after(stops, most)))

    def holds_after(self, stops: Stops, most: int) -> list[list[Floats]]:
        """Return the holds' values with 1 to `most` rolls left, each by the holds' size."""
        holds: list[list[Floats]] = []
        for left in range(most):
            rolls = self._roll_values(holds[-1], stops(left)) if left else stops(0)
            holds.append(self.holds.means(rolls))
        return holds

    def _roll_values(self, holds: list[Floats], stop: Floats) -> Floats:
        rolls = self.holds.best(holds)
        return np.maximum(rolls, stop, out=rolls)

    def positions(self) -> Iterator[Ints]:
        """Go through the reachable positions in batches, the fullest unfinished card first."""
        own_number, reached = self._reached()
        every = np.arange(1 << self.boxes)
        sizes = np.bitwise_count(every)
        batch = max(1, 1_000_000 // self.bonus_states.count)
        for size in reversed(range(self.boxes)):
            cards = every[sizes == size]
            for some in np.split(cards, range(batch, len(cards), batch)):
                which, bonus_state = np.nonzero(reached[own_number[some]])
                yield some[which] * self.bonus_states.count + bonus_state

    def count_positions(self) -> int:
        """Return how many positions can be reached."""
        return int(self._reached()[1].sum()) << (self.boxes - self.bonus_states.boxes.bit_count())

    def _reached(self) -> tuple[Ints, NDArray[np.bool_]]:
        """Return which bonus states go with which filled boxes, of the boxes that affect them.

        The first array numbers each card by those boxes alone; the second is indexed by that.
        """
        boxes = self.scoring.boxes(self.bonus_states.boxes)
        every = np.arange(1 << self.boxes)
        own_number = np.zeros_like(every)
        for place, box in enumerate(boxes):
            own_number |= (every >> box & 1) << place
        cards, bits = np.arange(1 << len(boxes)), own_number[self._change_bit]
        reached = np.zeros((len(cards), self.bonus_states.count), bool)
        reached[0, 0] = True
        for size in range(len(boxes)):
            some = cards[np.bitwise_count(cards) == size]
            which, bonus_state = np.nonzero(reached[some])
            for bit, after in zip(bits, self._change_bonus_state, strict=True):
                is_open = some[which] & bit == 0
                if bit:
                    reached[some[which[is_open]] | bit, after[bonus_state[is_open]]] = True
        return own_number, reached


shared_model = functools.lru_cache(maxsize=8)(ScorecardModel)
"""Return the model of a scoring table, which all its solvers share."""
