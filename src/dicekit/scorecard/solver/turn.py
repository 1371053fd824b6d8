"""One turn, given what each outcome is worth: the moves' values, and how the turn will end."""

from typing import NamedTuple

import numpy as np

from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.scorecard import summary_of
from dicekit.scorecard.rules import roll_scores
from dicekit.scorecard.solver.model import ScorecardModel
from dicekit.scorecard.state import ScorecardState
from dicekit.solver.arrays import Floats, Ints, Longs

__all__ = ["Moment", "TurnValues", "layer_of", "moment_of", "outcome_chances"]


class Moment(NamedTuple):
    """How far a turn has come."""

    rolls_left: int
    roll: int | None = None  # the index of the dice on the table, if there are any
    is_first: bool = False


def layer_of(state: ScorecardState, seat: int) -> int:
    """Return the rolls that a seat has carried over."""
    return state.saved_rolls[seat] if state.saved_rolls else 0


def moment_of(model: ScorecardModel, state: ScorecardState, seat: int) -> Moment:
    """Return how far a seat's turn, or its next, has come."""
    if seat != state.seat or state.dice is None:
        return Moment(model.scoring.rolls + layer_of(state, seat))
    roll = model.holds.graph.number[tuple(sorted(state.dice))]
    return Moment(state.rolls_left, roll, state.first_roll)


class TurnValues:
    """The value of each move in one card's turn, from its outcomes' values by layer."""

    def __init__(self, model: ScorecardModel, outcomes: list[Floats], card_bits: Longs) -> None:
        self._model, self._outcomes, self._card_bits = model, outcomes, card_bits
        most = max(model.scoring.rolls, len(outcomes)) - 1
        self._holds = [means[:, 0] for means in model.hold_values(outcomes, card_bits, most)]

    def by_move(self, state: ScorecardState) -> dict[Move, float]:
        """Return the values in a position of this turn, in the order in which equals are ranked."""
        model, scoring = self._model, self._model.scoring
        if state.dice is None:
            layers = 1 + state.rolls_left - scoring.rolls
            return {Roll(): model.turn_values(self._outcomes, self._card_bits, layers)[-1, 0]}
        outcomes = self._outcomes[state.rolls_left if scoring.carry_rolls else 0][:, 0]
        scores = roll_scores(state)
        boxes, values = scoring.allowed(summary_of(state.card), scores), dict[Move, float]()
        for box in boxes:
            extra = scoring.extra_points(box, scores)
            outcome = model.outcome_index[box, scores.points[box], extra]
            values[Score(scoring.names[box])] = outcomes[outcome]
        for box in boxes:
            values[Strike(scoring.names[box])] = outcomes[model.strikes[box]]
        for group in model.holds.graph.holds(tuple(sorted(state.dice))) if state.rolls_left else ():
            mean = self._holds[state.rolls_left - 1][model.holds.row(group)]
            values[Roll(leftmost(state.dice.faces, group))] = mean
        return values


def outcome_chances(
    model: ScorecardModel, outcomes: list[Floats], card_bits: Longs, moment: Moment
) -> Floats:
    """Return the chance of each (layer, outcome, position), when the best moves are played.

    Of equal moves it takes the one that `TurnValues` lists first.
    """
    holds, columns = model.holds, np.arange(len(card_bits))
    left, is_first = moment.rolls_left, moment.is_first
    if moment.roll is None:
        rolls = np.repeat(holds.chances[:, None], len(columns), axis=1)
        left, is_first = left - 1, True
    else:
        rolls = np.zeros((len(holds.chances), len(columns)))
        rolls[moment.roll] = 1
    usual, first = (model.stops(each, outcomes, card_bits) for each in (model.usual, model.first))
    means = model.holds_after(usual, left)

    def add_up(rows: Ints, chances: Floats, height: int) -> Floats:
        cells = (rows * len(columns) + columns).ravel()
        sums = np.bincount(cells, chances.ravel(), height * len(columns))
        return np.asarray(sums, float).reshape(height, -1)

    ended = np.zeros((len(outcomes), *outcomes[0].shape))
    boxes: dict[tuple[object, int], tuple[Floats, Ints]] = {}
    for now in reversed(range(left + 1)):
        chooser = model.first if is_first and now == left else model.usual
        layer = min(now, len(outcomes) - 1)
        if (chooser, layer) not in boxes:
            stop = (usual if chooser is model.usual else first)(now)
            boxes[chooser, layer] = stop, chooser.chosen(outcomes[layer], card_bits, stop)
        stop, box = boxes[chooser, layer]
        best = holds.best(means[now - 1]) if now else stop
        rolling = np.where(best > stop, rolls, 0)
        ended[layer] += add_up(box, rolls - rolling, ended.shape[1])
        if now:
            held = holds.chosen(means[now - 1], best)
            rolls = holds.spread(add_up(held, rolling, sum(map(len, means[now - 1]))))
    return ended
