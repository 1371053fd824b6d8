"""The best chance of a payoff that depends on the final lead, by backward induction.

The lead is one more axis beside the positions of `card_tree.py`. Alone, it is the player's total,
and the payoff a target or the spread of others' totals. In a duel it is the difference between the
totals, and both cards' positions are axes. Only *cells* that can be reached, and are neither
certain nor hopeless, are worked out and kept.

For example, two boxes each take the face of one die, thrown once, and the target is 9. The first
turn has one cell: the empty card, with a lead of 0. After it, a lead of 2 or less is hopeless, as
the other box brings 6 at most. That leaves the leads 3 to 6 for each box that may be filled. Those
cells are solved first, and are worth 1/6 to 4/6. The first cell then gets the mean over its six
throws, (0 + 0 + 1/6 + 2/6 + 3/6 + 4/6) / 6 = 5/18.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dicekit.scorecard.solver.card_tree import CardTree
from dicekit.scorecard.solver.spread import add_rows, gain_steps
from dicekit.solver.arrays import Floats, Ints, Longs, require_within_limits
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import progress_bar

__all__ = ["ASK_LATER", "DUEL", "Cells", "ChanceTable", "Payoff"]

_MANY_CELLS = 20_000_000  # from here values have single precision, in half the time and memory
_CELLS_AT_ONCE = 1_000_000
_POINTS_WEIGHT = 1e-11  # of all the points there can be: enough only to rank equal chances
ASK_LATER = "Ask about a later position. bots.to_win plays any."


class Payoff(NamedTuple):
    """What each final lead is worth: 0 below `low`, and 1 from `high` on."""

    of: Callable[[NDArray[Any]], Floats]
    low: int
    high: int


DUEL = Payoff(lambda lead: (np.sign(lead) + 1) / 2, 0, 1)


class Cells(NamedTuple):
    """Some cells at the start of one turn, as the mover sees them."""

    rows: Ints
    other_layers: Ints
    other_rows: Ints
    leads: Longs  # in points, `Bonus`es aside

    @classmethod
    def of(cls, cells: ArrayLike) -> "Cells":
        """Take the four numbers of each cell."""
        *indexes, leads = np.asarray(cells, np.int64).T
        rows, other_layers, other_rows = np.array(indexes, np.intp)
        return cls(rows, other_layers, other_rows, leads)


class _Turn(NamedTuple):
    """One turn of those to come. Its arrays are by (row, the other's row, lead)."""

    mover: int
    tree: CardTree
    level: int
    other: CardTree
    other_level: int
    leads: Longs

    @property
    def shape(self) -> tuple[int, int, int]:
        rows, others = self.tree.positions[self.level], self.other.positions[self.other_level]
        return len(rows), len(others), len(self.leads)

    @property
    def layers(self) -> tuple[int, int]:
        return self.tree.layers[self.level], self.other.layers[self.other_level]


class ChanceTable:
    """The chances from one position on.

    Args:
        trees: The mover's card and the other's, which is a full one for a player alone.
        lead: The mover's lead now, `Bonus`es aside.
        payoff: For the mover. In a duel the other gets the rest.
        max_cells: Refuse to work out more.
    """

    def __init__(
        self,
        trees: Sequence[CardTree],
        lead: int,
        payoff: Payoff,
        progress: bool | None = False,
        max_cells: float = np.inf,
    ) -> None:
        self.trees, self._payoff, self._model = trees, payoff, trees[0].model
        self._unit, self._least_step, self._steps = gain_steps(self._model)
        self.turns = list(self._plan(lead))
        sizes = [np.prod(turn.shape, dtype=float) for turn in self.turns]
        layers = trees[0].layers[-1] * trees[1].layers[-1]
        self._dtype = np.float32 if sum(sizes) > _MANY_CELLS else np.float64
        itemsize, title = self._dtype().itemsize, self._model.scoring.title
        # One turn at a time is laid out in full, beside its masks; in a duel, for both players.
        working = int(max(sizes)) * (8 + layers * itemsize * (2 if trees[1].turns else 1))
        require_within_limits(title, working, 0, ASK_LATER)
        too_many = InvalidInput(f"{title} has too many cells from here. {ASK_LATER}", "too_large")
        if sum(sizes) > 50 * max_cells:
            raise too_many
        self._open: list[NDArray[np.int32]] = []  # by turn, rising indexes into its flat arrays
        for indexes in self._open_cells():
            self._open.append(indexes)
            cells = sum(map(len, self._open))
            memory = working + cells * (indexes.itemsize + layers * itemsize)
            steps = cells * layers * self._model.holds.chances.size * 30
            require_within_limits(title, memory, steps, ASK_LATER)
            if cells * layers > max_cells:
                raise too_many
        self._solved: dict[int, Floats] = {}  # by turn, then by (layer, other's layer, open cell)
        self._last_after: dict[int, Floats] = {}
        with progress_bar(progress, f"Solving {title}") as advance:
            for number in reversed(range(len(self._open))):
                self._solve_turn(number, lambda done: advance(done / max(cells, 1)))

    def _plan(self, lead: int) -> Iterator[_Turn]:
        """Go through the turns to come, and then the end, as if the last mover moved again."""
        trees, levels, mover, leads = self.trees, [0, 0], 0, np.array([lead], np.int64)
        while True:
            other = 1 - mover
            yield _Turn(mover, trees[mover], levels[mover], trees[other], levels[other], leads)
            if levels[mover] == trees[mover].turns:
                return
            levels[mover] += 1
            first, count = leads[0] + self._least_step * self._unit, len(leads) + self._steps.max()
            if not trees[1].turns:  # the last column stands for all that are certain
                needed = self._payoff.high - trees[0].least[levels[0]].min() + trees[1].most[0][0]
                count = min(count, max(int(needed - first) // self._unit + 2, 1))
            require_within_limits(self._model.scoring.title, 8 * int(count), 0, ASK_LATER)
            leads = first + self._unit * np.arange(count, dtype=np.int64)
            if levels[other] < trees[other].turns:
                mover, leads = other, -leads[::-1]

    def _same_mover(self, number: int) -> bool:
        return self.turns[number].mover == self.turns[number + 1].mover

    def _decided(self, turn: _Turn, cells: Cells | None = None) -> tuple[NDArray[Any], ...]:
        """Return which cells, by default of all, are certain however played, and which hopeless."""
        rows, other_rows, _ = np.indices(turn.shape, sparse=True)
        leads = turn.leads
        if cells:
            rows, _, other_rows, leads = cells
        worst = turn.tree.least[turn.level][rows] - turn.other.most[turn.other_level][other_rows]
        best = turn.tree.most[turn.level][rows] - turn.other.least[turn.other_level][other_rows]
        return leads >= self._payoff.high - worst, leads < self._payoff.low - best

    def _open_cells(self) -> Iterator[NDArray[np.int32]]:
        """Yield, for each turn, the cells that can be reached and are not decided."""
        reached = np.ones((1, 1, 1), bool)
        for number, (turn, following) in enumerate(itertools.pairwise(self.turns)):
            is_open = reached & ~np.logical_or(*self._decided(turn))
            yield np.flatnonzero(is_open).astype(np.int32)
            tree, width = turn.tree, len(following.leads)
            reached = np.zeros((len(tree.positions[turn.level + 1]), is_open.shape[1], width), bool)
            for outcome, rows, to in tree.moves(turn.level):
                window = reached[:, :, self._steps[outcome] :][:, :, : len(turn.leads)]
                add_rows(window, to, is_open[rows, :, : window.shape[2]])
            if not self._same_mover(number):
                reached = reached.transpose(1, 0, 2)[:, :, ::-1]

    def _values(self, number: int) -> Floats:
        """Return the mover's chances by (layer, row, other's layer, other's row, lead)."""
        turn = self.turns[number]
        (height, other_height, width), (layers, other_layers) = turn.shape, turn.layers
        values: Floats = np.empty((layers, height, other_layers, other_height, width), self._dtype)
        if number == len(self._open):
            bonuses = turn.tree.least[-1][:, None] - turn.other.least[-1]
            values[:] = self._payoff.of(turn.leads + bonuses[..., None])[:, None]
            return values
        values[:] = self._decided(turn)[0][:, None]
        for start in range(0, len(self._open[number]), _CELLS_AT_ONCE):
            some = slice(start, start + _CELLS_AT_ONCE)
            rows, others, columns = np.unravel_index(self._open[number][some], turn.shape)
            values[:, rows, :, others, columns] = self._solved[number][..., some].transpose(2, 0, 1)
        return values

    def _after(self, number: int) -> Floats:
        """Return the `_values` that follow a turn, for its mover. Only the last are kept."""
        after = self._last_after.get(number)
        if after is None:
            self._last_after.clear()
            after = self._values(number + 1)
            if not self._same_mover(number):
                after = np.subtract(1, after.transpose(2, 3, 0, 1, 4)[..., ::-1], order="C")
            self._last_after[number] = after
        return after

    def _solve_turn(self, number: int, advance: Callable[[int], object]) -> None:
        turn, every = self.turns[number], self._open[number]
        layers, other_layers = turn.layers
        solved: Floats = np.empty((layers, other_layers, len(every)), self._dtype)
        width = self._model.block_width * 8 // solved.itemsize
        starts = range(0, len(every), width)
        for other_layer, start in itertools.product(range(other_layers), starts):
            some = slice(start, start + width)
            rows, others, columns = np.unravel_index(every[some], turn.shape)
            cells = Cells(rows, np.full(len(rows), other_layer), others, turn.leads[columns])
            outcomes = self.outcomes(number, cells)
            card_bits = turn.tree.card_bits[turn.level][rows]
            solved[:, other_layer, some] = self._model.turn_values(outcomes, card_bits, layers)
            advance(len(rows) // other_layers)
        self._solved[number] = solved

    def covers(self, number: int, cells: Cells) -> bool:
        """Say whether the table has all that can follow one cell."""
        turn = self.turns[number]
        column, rest = divmod(int(cells.leads[0] - turn.leads[0]), self._unit)
        if rest or not 0 <= column < len(turn.leads):
            return False
        if any(self._decided(turn, cells)):
            return True
        every = self._open[number]
        index = np.int32(
            np.ravel_multi_index((cells.rows[0], cells.other_rows[0], column), turn.shape)
        )
        return index in every[every.searchsorted(index) :][:1]

    def outcomes(self, number: int, cells: Cells) -> list[Floats]:
        """Return the mover's chance after each outcome, by layer and (outcome, cell)."""
        turn, after = self.turns[number], self._after(number)
        _, _, other_layers, other_rows, width = after.shape
        columns = (cells.leads - turn.leads[0]) // self._unit
        offsets = (cells.other_layers * other_rows + cells.other_rows) * width

        def lookup(layer: int, outcomes: Ints, to: Ints) -> Floats:
            indexes = np.minimum(columns + self._steps[outcomes, None], width - 1)
            indexes += offsets
            indexes += to * (other_layers * other_rows * width)
            return np.asarray(after[layer].take(indexes.astype(np.intp, copy=False)))

        return turn.tree.outcomes(turn.level, cells.rows, lookup)

    def ranking(self, number: int, cells: Cells) -> list[Floats]:
        """Return `outcomes` plus a trace of their points, which decide among equal chances."""
        turn = self.turns[number]
        tree, level, rows = turn.tree, turn.level, cells.rows
        span = tree.most[level][rows] - tree.least[level][rows] + 1
        both = zip(self.outcomes(number, cells), tree.points_outcomes(level, rows), strict=True)
        return [chances + points * (_POINTS_WEIGHT / span) for chances, points in both]
