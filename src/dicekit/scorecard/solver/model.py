"""A scorecard game as arrays: the value of a turn, given the values of the cards after it.

A position between turns is its filled boxes and its bonus state. Its value is all that is still
to be written, plus all the `Bonus`es of the finished card, whether already earned or not.
"""

import functools
import itertools
import operator
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dicekit.scorecard.holds import hold_graph, turn_work
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.solver.bonus_states import BonusStates
from dicekit.scorecard.solver.box_choice import BoxChooser
from dicekit.scorecard.solver.hold_values import HoldValues
from dicekit.scorecard.solver.score_arrays import ScoreArrays
from dicekit.solver.arrays import Floats, Ints, require_within_limits

__all__ = ["ScorecardModel", "require_sample_small_enough"]

_SAMPLED_ROLLS = 1000
_BLOCK_BYTES = 500_000  # of one array of rolls, so that the work stays in the processor's cache


def _require_small_enough(scoring: ScoringTable, bonus_states: int = 1, outcomes: int = 0) -> None:
    """Refuse a game whose table, with so many bonus states, would be too large or slow."""
    positions = bonus_states << len(scoring.names)
    size = 10 * positions + 40 * 2 ** len(scoring.names) + (200 + 16 * outcomes) * bonus_states
    way_out = (
        "Each box doubles the work, and each bonus multiplies it by its at_least. "
        "bots.search plays a game of any size."
    )
    require_within_limits(scoring.title, size, positions * scoring.roll_count, way_out)
    require_within_limits(scoring.title, size, positions * turn_work(scoring), way_out)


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
    rows = [scoring.row(roll) for roll in rolls]
    points = [sorted({0, *box}) for box in zip(*(row.usual.points for row in rows), strict=True)]
    watched = [
        scoring.watched(roll) for roll, row in zip(rolls, rows, strict=True) if row.is_special
    ]
    for_points = functools.reduce(operator.or_, (scored for _, scored in watched), 0)
    BonusStates(scoring, points, for_points, functools.partial(_require_small_enough, scoring))


class ScorecardModel:
    """One game's arrays. An *outcome* is a box together with the points written in it.

    The methods take many positions at once, as equally long arrays: `filled`, their bitmasks of
    filled boxes, and `bonus_state`. In an array of values, the last axis is the position.
    """

    def __init__(self, scoring: ScoringTable) -> None:
        require_sample_small_enough(scoring)
        self.scoring = scoring
        self.boxes = len(scoring.names)
        self.block_width = max(8, _BLOCK_BYTES // (8 * scoring.roll_count))  # positions at a time
        self.holds = HoldValues(hands := hold_graph(scoring))
        usual = ScoreArrays(scoring, hands, first_roll=False)
        doubles = any(category.first_roll for category in scoring.categories)
        first = ScoreArrays(scoring, hands, first_roll=True) if doubles else usual

        columns = np.concatenate([usual.points, first.points]).T
        points = [sorted({0, *column.tolist()}) for column in columns]
        watched_for_points = 0
        for special in usual.specials:
            watched_for_points |= special.watched >> self.boxes
        outcomes = [(box, each) for box, own in enumerate(points) for each in own]
        check_size = functools.partial(_require_small_enough, scoring, outcomes=len(outcomes))
        self.bonus_states = BonusStates(scoring, points, watched_for_points, check_size)
        self._scored = self.bonus_states.scored()

        self.outcome_box, self.outcome_points = np.array(outcomes).T
        # Most points leave the bonus state alike, so few different positions follow.
        changes: dict[tuple[int, bytes], int] = {}
        keys = ((box, self.bonus_states.after(box, each).tobytes()) for box, each in outcomes)
        self._change_of: Ints = np.array([changes.setdefault(key, len(changes)) for key in keys])
        self._change_bit = np.array([1 << box for box, _ in changes])
        self._change_bonus_state: Ints = np.array(
            [np.frombuffer(after, np.intp) for _, after in changes]
        )

        self.outcome_index = numbers = {outcome: number for number, outcome in enumerate(outcomes)}
        self.strikes = np.array([numbers[box, 0] for box in range(self.boxes)])
        self.usual = BoxChooser(usual, numbers, self.strikes, len(hands.rolls))
        self.first = (
            BoxChooser(first, numbers, self.strikes, len(hands.rolls)) if doubles else self.usual
        )

    def card_bits(self, filled: Ints, bonus_state: Ints) -> Ints:
        """Return each card's filled boxes, with its scored boxes in the bits above them."""
        return filled | self._scored[bonus_state] << self.boxes

    def bonus_state_after(self, bonus_state: Ints, outcome: Ints) -> Ints:
        """Return each card's bonus state after its outcome."""
        return self._change_bonus_state[self._change_of[outcome], bonus_state]

    def blocks(
        self, table: Floats, filled: Ints, bonus_state: Ints
    ) -> Iterator[tuple[Floats, Ints]]:
        """Yield the outcomes' values and the card bits of some positions, a block at a time."""
        for start in range(0, len(filled), self.block_width):
            block = filled[start:][: self.block_width], bonus_state[start:][: self.block_width]
            yield self._outcome_values(table, *block), self.card_bits(*block)

    def _outcome_values(self, table: Floats, filled: Ints, bonus_state: Ints) -> Floats:
        """Return, by outcome and position, its points plus the value of the card that it leaves."""
        bits = self._change_bit[:, None]
        after = table.take(
            (filled | bits) * self.bonus_states.count
            + self._change_bonus_state.take(bonus_state, 1)
        )
        after[filled & bits != 0] = -np.inf
        values: Floats = after.take(self._change_of, axis=0)
        values += self.outcome_points[:, None].astype(float)
        return values

    def hold_values(self, outcomes: Floats, card_bits: Ints) -> list[list[Floats]]:
        """Return the holds' values: by rolls left less one, then by size."""
        if self.scoring.rolls == 1:
            return []
        return self._hold_values(self.usual.best(outcomes, card_bits))

    def turn_values(self, outcomes: Floats, card_bits: Ints) -> Floats:
        """Return the positions' values before the turn's first roll."""
        rolls = self.first.best(outcomes, card_bits)
        if self.scoring.rolls > 1:
            stop = rolls if self.first is self.usual else self.usual.best(outcomes, card_bits)
            rolls = self._roll_values(self._hold_values(stop)[-1], rolls)
        values: Floats = np.einsum("r,rp->p", self.holds.chances, rolls)
        return values

    def _hold_values(self, stop: Floats) -> list[list[Floats]]:
        holds = [self.holds.means(stop)]
        while len(holds) < self.scoring.rolls - 1:
            holds.append(self.holds.means(self._roll_values(holds[-1], stop)))
        return holds

    def _roll_values(self, holds: list[Floats], stop: Floats) -> Floats:
        rolls = self.holds.best(holds)
        return np.maximum(rolls, stop, out=rolls)

    def positions(self) -> Iterator[tuple[Ints, Ints]]:
        """Go through the reachable positions in batches, the fullest unfinished card first."""
        own_number, reached = self._reached()
        every = np.arange(1 << self.boxes)
        sizes = np.bitwise_count(every)
        batch = max(1, 1_000_000 // self.bonus_states.count)
        for size in reversed(range(self.boxes)):
            cards = every[sizes == size]
            for some in np.split(cards, range(batch, len(cards), batch)):
                which, bonus_state = np.nonzero(reached[own_number[some]])
                yield some[which], bonus_state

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
        cards = np.arange(1 << len(boxes))
        reached = np.zeros((len(cards), self.bonus_states.count), bool)
        reached[0, 0] = True
        for size in range(len(boxes)):
            some = cards[np.bitwise_count(cards) == size]
            which, bonus_state = np.nonzero(reached[some])
            for bit, after in zip(
                own_number[self._change_bit], self._change_bonus_state, strict=True
            ):
                is_open = some[which] & bit == 0
                if bit:
                    reached[some[which[is_open]] | bit, after[bonus_state[is_open]]] = True
        return own_number, reached
