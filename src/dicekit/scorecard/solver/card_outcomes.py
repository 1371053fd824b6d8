"""What filling a box makes of one card, for a card of any size."""

import functools
from typing import NamedTuple

import numpy as np

from dicekit.core.boxes import CardSummary, Entry
from dicekit.core.scorecard import Scorecard, summary_of, with_entry
from dicekit.rules.referee import traits_of
from dicekit.scorecard.holds import hold_graph
from dicekit.scorecard.rules import ScorecardRules, scoring_table
from dicekit.solver.arrays import Floats, Ints
from dicekit.solver.learning.network import Singles

__all__ = ["CardOutcomes", "Following"]


class Following(NamedTuple):
    """The different cards that can follow one."""

    changes: Ints
    inputs: Singles  # by (change, number)
    gains: Floats  # for each change, what the total gains beyond the points written


class CardOutcomes:
    """An *outcome* is a box and its points. Those that leave a like card are one *change*.

    Attributes:
        outcomes: All there can be. One more index stands for a box that is barred.
        change_of: Each outcome's change.
        points: Each outcome's points.
    """

    def __init__(self, rules: ScorecardRules) -> None:
        table = self._table = scoring_table(rules)
        self._rolls, boxes = hold_graph(table).rolls, range(len(table.names))
        self._counts_its_own_way = "total_of" in traits_of(rules).overridden
        rows = [table.row(roll) for roll in self._rolls]
        self._special = [number for number, row in enumerate(rows) if row.is_special]
        self._filled_watched = self._scored_watched = 0
        for filled, scored in (table.watched(self._rolls[number]) for number in self._special):
            self._filled_watched |= filled
            self._scored_watched |= scored
        lists = [own.points for row in rows for own in (row.usual, row.first_roll)]
        columns = zip(*lists, table.strikes, [0] * len(boxes), strict=True)
        self.outcomes = [
            (box, each) for box, own in enumerate(columns) for each in sorted(set(own))
        ]
        self._index = {outcome: number for number, outcome in enumerate(self.outcomes)}
        self.points = np.array([points for _, points in self.outcomes], float)
        summed = functools.reduce(int.__or__, table.bonus_boxes, 0)
        summed = table.every_box if self._counts_its_own_way else summed
        changes: dict[tuple[int, int], int] = {}
        keys = (
            (box, points if summed >> box & 1 else int(points > 0) & self._scored_watched >> box)
            for box, points in self.outcomes
        )
        self.change_of: Ints = np.array([changes.setdefault(key, len(changes)) for key in keys])
        self._changes = list(changes)
        self._by_box = [[n for (b, _), n in changes.items() if b == box] for box in boxes]
        most = np.array([max(p for b, p in self.outcomes if b == box) for box in boxes], float)
        members = np.array([[mask >> box & 1 for mask in table.bonus_boxes] for box in boxes])
        needs = np.array([bonus.at_least for bonus in table.bonuses])
        # What each box must bring to each bonus, if all bring their fair share.
        self._pars = members * most[:, None] * needs / np.maximum(most @ members, 1)
        self._options = functools.lru_cache(maxsize=256)(self._list_options)

    def options(self, card: Scorecard, first_roll: bool) -> tuple[Ints, Floats]:
        """Return by (roll, move) the outcomes and the extra bonuses: first scores, then strikes."""
        own = summary_of(card)
        return self._options(
            own.filled & self._filled_watched, own.scored & self._scored_watched, first_roll
        )

    def _list_options(self, filled: int, scored: int, first_roll: bool) -> tuple[Ints, Floats]:
        table, card = self._table, CardSummary(filled, scored)
        is_first_listing = not (filled or scored)
        if is_first_listing:
            options = np.zeros((len(self._rolls), 2 * len(table.names)), np.intp)
        else:
            options = self._options(0, 0, first_roll)[0].copy()
        extras = np.zeros(options.shape)
        for number in range(len(options)) if is_first_listing else self._special:
            scores = table.scores(self._rolls[number], first_roll, card)
            written = [*enumerate(scores.points), *enumerate(table.strikes)]
            options[number] = [
                len(self.outcomes) if scores.barred >> box & 1 else self._index[box, points]
                for box, points in written
            ]
            for box in range(len(table.names)) if scores.extras else ():
                extras[number, box] = table.extra_points(box, scores)
        return options, extras

    def after(self, card: Scorecard, box: int, points: int, extra: int = 0) -> Scorecard:
        """Return a card with a box filled."""
        summary = self._table.write(summary_of(card), box, points, ())[0]
        summary = summary._replace(total=summary.total + extra) if extra else summary
        return with_entry(card, Entry(self._table.names[box], points), summary)

    def inputs(self, card: Scorecard) -> Singles:
        """Return a card as numbers, in one row."""
        return self._inputs(card, [(0, 0)], [summary_of(card)], is_filling=False)

    def following(self, card: Scorecard, roughly: bool = False) -> Following:
        """Return the cards after each change. `roughly` asks the rules' `total_of` less often."""
        table, own = self._table, summary_of(card)
        boxes = table.allowed(own)
        numbers = [number for box in boxes for number in self._by_box[box]]
        changes = [self._changes[number] for number in numbers]
        summaries = [table.write(own, box, points, ())[0] for box, points in changes]
        if self._counts_its_own_way:
            gains = [gain for box in boxes for gain in self._own_gains(card, box, roughly)]
        else:
            gains = [summary.bonus - own.bonus for summary in summaries]
        inputs = self._inputs(card, changes, summaries, is_filling=True)
        return Following(np.array(numbers), inputs, np.array(gains, float))

    def _own_gains(self, card: Scorecard, box: int, roughly: bool) -> list[float]:
        points = [self._changes[number][1] for number in self._by_box[box]]
        gain = functools.cache(
            lambda n: self.after(card, box, points[n]).total - card.total - points[n]
        )

        def between(low: int, high: int) -> list[float]:
            """Return the gains from `low` to before `high`: a line, if the middle one is on it."""
            middle = (low + high) // 2
            slope = (gain(high) - gain(low)) / (points[high] - points[low])
            line = [gain(low) + slope * (each - points[low]) for each in points[low:high]]
            if high - low < 2 or abs(line[middle - low] - gain(middle)) < 1e-9:
                return line
            return between(low, middle) + between(middle, high)

        last = len(points) - 1
        if roughly and last > 3:
            return [gain(0), *between(1, last), gain(last)]
        return list(map(gain, range(last + 1)))

    def _inputs(
        self,
        card: Scorecard,
        changes: list[tuple[int, int]],
        summaries: list[CardSummary],
        is_filling: bool,
    ) -> Singles:
        """Write a learnt file's numbers: the open boxes, each bonus, and what else may count."""
        table, rows, filled = self._table, np.arange(len(changes)), summary_of(card).filled
        boxes, points = np.array(changes).T
        is_open = np.tile([~filled >> box & 1 for box in range(len(table.names))], (len(rows), 1))
        if is_filling:
            is_open[rows, boxes] = 0
        progress = np.array([each.progress for each in summaries], float).reshape(len(rows), -1)
        missing = np.array([bonus.at_least for bonus in table.bonuses]) - progress
        is_live = missing > 0  # which it is not once forfeited, and so not a number
        ahead = is_open @ self._pars - missing
        parts = [is_open, is_open.sum(axis=1)[:, None], is_live]
        parts += [np.where(is_live, missing, 0), np.where(is_live, ahead, 0)]
        watched = table.boxes(self._scored_watched)
        parts.append(np.array([[s.scored >> box & 1 for box in watched] for s in summaries]))
        if self._counts_its_own_way:
            parts.append(np.tile([each or 0 for each in card.values()], (len(rows), 1)))
            parts[-1][rows, boxes] += points
        return np.hstack(parts).astype(np.float32)
