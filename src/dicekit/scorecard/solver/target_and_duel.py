"""Playing a scorecard game for a target, or to win a duel, from the position asked."""

import abc
import collections
import contextlib
import functools
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from dicekit.core.goal import ending_of
from dicekit.core.moves import Move
from dicekit.scorecard.holds import turn_work
from dicekit.scorecard.rules import ScorecardRules
from dicekit.scorecard.solver.card_tree import CardTree
from dicekit.scorecard.solver.chance_table import ASK_LATER, DUEL, Cells, ChanceTable, Payoff
from dicekit.scorecard.solver.model import ScorecardModel
from dicekit.scorecard.solver.solution import CardSolution, ScorecardSolution
from dicekit.scorecard.solver.spread import ESTIMATE_INSTEAD
from dicekit.scorecard.solver.turn import Moment, TurnValues, layer_of, moment_of, outcome_chances
from dicekit.scorecard.state import ScorecardState
from dicekit.solver.arrays import Floats, Longs, require_within_limits
from dicekit.solver.distribution import Distribution, as_arrays, share_against
from dicekit.solver.solution import Advice, DuelSolution
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput

__all__ = ["ScorecardDuel", "ScorecardTarget", "move_to_win"]

# What takes `move_to_win` about a second. They are counts and no clock, so that a seed repeats.
_STEPS_A_MOVE = 400_000_000
_DUEL_BOXES, _SPREAD_BOXES = 7, 6  # open: on both cards together, and on each of two


class _Place(NamedTuple):
    """Where a position is in a table."""

    table: ChanceTable
    turn: int
    cells: Cells


def _new_place(
    model: ScorecardModel,
    state: ScorecardState,
    seats: Sequence[int],
    payoff: Payoff,
    progress: bool | None = False,
    max_cells: float = np.inf,
) -> _Place:
    """Solve the game from the start of the first of one or two seats' next turn."""
    positions, lead, other_layer = _locate(model, state, seats)
    open_boxes = sum(len(state.cards[seat].open) for seat in seats)
    require_within_limits(model.scoring.title, 100 * 2**open_boxes, 0, ASK_LATER)
    trees = [CardTree(model, each) for each in positions]
    table = ChanceTable(trees, lead, payoff, progress, max_cells)
    return _Place(table, 0, Cells.of([[0, other_layer, 0, lead]]))


def _locate(
    model: ScorecardModel, state: ScorecardState, seats: Sequence[int]
) -> tuple[tuple[int, int], int, int]:
    """Return the positions of the mover and the other, the mover's lead, and the other's layer."""
    own, total = model.locate(state.cards[seats[0]])
    if len(seats) == 1:  # against a full card with no bonus
        return (own, model.scoring.every_box * model.bonus_states.count), total, 0
    other, their_total = model.locate(state.cards[seats[1]])
    return (own, other), total - their_total, layer_of(state, seats[1])


def _move_values(place: _Place, state: ScorecardState, ranking: bool = False) -> dict[Move, float]:
    table, turn = place.table, place.table.turns[place.turn]
    outcomes = (table.ranking if ranking else table.outcomes)(place.turn, place.cells)
    outcomes = [each.astype(float) for each in outcomes]
    card_bits = turn.tree.card_bits[turn.level][place.cells.rows]
    return TurnValues(turn.tree.model, outcomes, card_bits).by_move(state)


def _advice_at(place: _Place, state: ScorecardState) -> list[Advice]:
    """Rank the moves by their chance, and equal ones by their points."""
    chances = _move_values(place, state)
    ranks = _move_values(place, state, ranking=True) if len(chances) > 1 else chances
    order = sorted(ranks, key=lambda move: -ranks[move])
    return [Advice(move, min(max(float(chances[move]), 0.0), 1.0)) for move in order]


class _OnDemand(CardSolution):
    """A solution that keeps the last few tables that it has made."""

    _units: Literal["points", "chance"] = "chance"

    @property
    def expected(self) -> float:
        """The first player's chance at the start."""
        return self._opening_value()

    @cached_property
    def _tables(self) -> collections.deque[ChanceTable]:
        return collections.deque(maxlen=4)

    @abc.abstractmethod
    def _goal(self, state: ScorecardState, seat: int) -> tuple[list[int], Payoff]:
        """Return the seats on which a seat's chance depends, in playing order, and the payoff."""

    def _place(self, state: ScorecardState, seat: int) -> _Place:
        seats, payoff = self._goal(state, seat)
        (own, other), lead, other_layer = _locate(self.model, state, seats)
        for table in tuple(self._tables):
            for number, turn in enumerate(table.turns[:-1]):
                mine = turn.tree.find(own)
                theirs = mine and mine[0] == turn.level and turn.other.find(other)
                if mine and theirs and theirs[0] == turn.other_level:
                    cells = Cells.of([[mine[1], other_layer, theirs[1], lead]])
                    if table.covers(number, cells):
                        return _Place(table, number, cells)
        place = _new_place(self.model, state, seats, payoff, self._progress)
        self._tables.appendleft(place.table)
        return place

    def _advise(self, state: ScorecardState) -> list[Advice]:
        return _advice_at(self._place(state, state.seat), state)

    def _chance(self, state: ScorecardState, seat: int) -> float:
        place = self._place(state, seat)
        if seat != state.seat:
            state = state.replace(seat=seat, dice=None, throw=0)
        return min(float(max(_move_values(place, state).values())), 1.0)

    def _spread(self, state: ScorecardState, seat: int) -> Distribution:
        place = self._place(state, seat)
        table, model, mover = place.table, self.model, place.table.turns[place.turn].mover
        moment: Moment | None = moment_of(model, state, seat)
        # By cell: the mover's layer and row, the other's, the lead, and what the seat has gained.
        cells, chances = np.array([[0, *np.concatenate(place.cells), 0]], np.int64), np.ones(1)
        for number in range(place.turn, len(table.turns) - 1):
            turn, following = table.turns[number : number + 2]
            cells, chances = _next_cells(table, number, cells, chances, moment, turn.mover == mover)
            if following.mover != turn.mover:
                cells = cells[:, [2, 3, 0, 1, 4, 5]]
                cells[:, 4] *= -1
            moment = None
        bonuses = table.trees[mover].least[-1][cells[:, 1 if table.turns[-1].mover == mover else 3]]
        totals = bonuses + cells[:, 5] + model.locate(state.cards[seat])[1]
        return Distribution(zip(totals.tolist(), chances.tolist(), strict=True))


def _next_cells(
    table: ChanceTable,
    number: int,
    cells: Longs,
    chances: Floats,
    moment: Moment | None,
    counts: bool,
) -> tuple[Longs, Floats]:
    """Play one turn in each cell of `_spread`. If it `counts`, it is the followed seat's."""
    turn = table.turns[number]
    tree, model = turn.tree, turn.tree.model
    parts = [(cells[:0], chances[:0])]
    for layer in np.unique(cells[:, 0]).tolist():
        own = np.flatnonzero(cells[:, 0] == layer)
        for some in np.array_split(own, 1 + len(own) // model.block_width):
            block = Cells.of(cells[some, 1:5])
            bits = tree.card_bits[turn.level][block.rows]
            now = moment or Moment(model.scoring.rolls + layer)
            ended = outcome_chances(model, table.ranking(number, block), bits, now)
            layers, outcomes, columns = np.nonzero(ended)
            after, gains = cells[some[columns]], model.outcome_gain[outcomes]
            after[:, 0] = layers
            after[:, 1] = tree.successors[turn.level][model.change_of[outcomes], after[:, 1]]
            after[:, 4:] += gains[:, None] * [1, counts]
            parts.append((after, chances[some[columns]] * ended[layers, outcomes, columns]))
            if sum(len(each) for each, _ in parts[1:]) > max(len(parts[0][0]), 500_000):
                parts = [_merged(model, parts)]
    return _merged(model, parts)


def _merged(model: ScorecardModel, parts: list[tuple[Longs, Floats]]) -> tuple[Longs, Floats]:
    cells, chances = (np.concatenate(each) for each in zip(*parts, strict=True))
    require_within_limits(model.scoring.title, 400 * len(cells), 0, ESTIMATE_INSTEAD)
    keys = np.zeros(len(cells), np.int64)
    for column in cells.T:  # as ravel_multi_index does, but in 64 bits on any machine
        size = int(np.ptp(column)) + 1
        if (int(keys.max()) + 1) * size >= 2**63:
            keys = np.unique(keys, return_inverse=True)[1].astype(np.int64)
        keys = keys * size + (column - column.min())
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return cells[first], np.bincount(index, chances).astype(float)


class ScorecardTarget(_OnDemand):
    """Each player's best chance of a total."""

    def __init__(self, rules: ScorecardRules, total: int, progress: bool | None) -> None:
        super().__init__(rules, progress)
        self._total = total

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, for a total of {self._total}>"

    def _goal(self, state: ScorecardState, seat: int) -> tuple[list[int], Payoff]:
        total = self._total
        return [seat], Payoff(lambda totals: (totals >= total).astype(float), total, total)

    def _value_for(self, state: ScorecardState, seat: int) -> float:
        if state.over or not state.cards[seat].open:
            return float(state.cards[seat].total >= self._total)
        return self._chance(state, seat)


class ScorecardDuel(DuelSolution[ScorecardState], _OnDemand):
    """The best chance to win, for two."""

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r}, for a duel>"

    def _goal(self, state: ScorecardState, seat: int) -> tuple[list[int], Payoff]:
        return [state.seat, 1 - state.seat], DUEL

    def _value_for(self, state: ScorecardState, seat: int) -> float:
        if state.over:
            return ending_of(state).share(seat)
        chance = self._chance(state, state.seat)
        return chance if seat == state.seat else 1 - chance


def move_to_win(for_points: ScorecardSolution, state: ScorecardState) -> Move:
    """Play the exact duel; else against the spread of the others' totals; else for points."""
    place = _place_to_win(for_points, state.replace(dice=None, throw=0)) if state.dice else None
    return (_advice_at(place, state) if place else for_points.advise(state))[0].move


@functools.lru_cache(maxsize=8)
def _place_to_win(for_points: ScorecardSolution, state: ScorecardState) -> _Place | None:
    """Return the table for a whole turn, from its start."""
    model, seats = for_points.model, list(map(state.players.index, state.playing))
    others = [seat for seat in seats if seat != state.seat]
    open_boxes = [len(state.cards[seat].open) for seat in seats]
    cells = _STEPS_A_MOVE / turn_work(model.scoring)
    if len(others) == 1 and sum(open_boxes) <= _DUEL_BOXES:
        with contextlib.suppress(InvalidInput):
            return _new_place(model, state, [state.seat, *others], DUEL, max_cells=cells)
    if others and sum(2**each for each in open_boxes) <= 2 << _SPREAD_BOXES:
        with contextlib.suppress(InvalidInput):
            spreads = [as_arrays(for_points.spread_for(state, seat)) for seat in others]
            low, high = (max(int(totals[end]) for totals, _ in spreads) for end in (0, -1))
            payoff = Payoff(lambda totals: share_against(totals, spreads), low, high + 1)
            return _new_place(model, state, [state.seat], payoff, max_cells=cells)
    return None
