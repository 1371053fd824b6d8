"""How people play a scorecard game, from the first evening to the hundredth."""

import functools
import random
from collections.abc import Callable

from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.scorecard.holds import hold_graph, turn_work
from dicekit.scorecard.rules import ScorecardState
from dicekit.scorecard.scoring import CardSummary, ScoringTable
from dicekit.scorecard.turn_planner import TurnPlanner
from dicekit.support.errors import InvalidInput

__all__ = ["can_think_through", "collector", "novice", "opportunist", "planner"]

_BIG_SCORE = 0.8  # as a share of the most that the dice can add up to
_MAX_THOUGHT = 300_000  # steps in a turn, so that a move never keeps anyone waiting
_CENTS = 100  # `TurnPlanner` counts in whole numbers

_Worth = Callable[[int, int], float]  # of so many points in a box
_Taste = Callable[[ScoringTable, CardSummary], _Worth]


def novice(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Take the most points at once, unless there are none."""
    points, fill = _most_points(state)
    return fill if points > 0 or not state.rolls_left else Roll()


def collector(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Keep the commonest face, the higher of equals, until the score is big."""
    dice = state.dice
    if dice is None:
        return Roll()
    points, fill = _most_points(state)
    wanted = max(dice, key=lambda face: (dice.count(face), face))
    held = [place for place, face in enumerate(dice) if face == wanted]
    content = points >= _BIG_SCORE * len(dice) * dice.sides or len(held) == len(dice)
    return fill if content or not state.rolls_left else Roll(held)


def _most_points(state: ScorecardState) -> tuple[int, Move]:
    preview = state.rules.preview(state)
    if not preview:
        return 0, Roll()
    box = max(preview, key=preview.__getitem__)
    return preview[box], Score(box) if preview[box] >= 0 else Strike(box)


def opportunist(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Go for the most points in this turn."""
    return _move_for(_face_value, state)


def planner(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Go for the most points above par, counting those that bring a bonus nearer."""
    return _move_for(_above_par, state)


def can_think_through(sheet: ScoringTable) -> bool:
    """Say whether a turn of this game is small enough to work out in plain Python."""
    try:
        return turn_work(sheet) + sheet.roll_count * len(sheet.names) <= _MAX_THOUGHT
    except InvalidInput:
        return False


def _face_value(_sheet: ScoringTable, _tally: CardSummary) -> _Worth:
    return lambda _box, points: points


def _above_par(sheet: ScoringTable, tally: CardSummary) -> _Worth:
    pars = _pars(sheet)
    in_reach = [
        (bonus, boxes)
        for bonus, boxes, had in zip(sheet.bonuses, sheet.bonus_boxes, tally.progress, strict=True)
        if had is not None and not bonus._is_earned(had, all_filled=False)
    ]

    def worth(box: int, points: int) -> float:
        value = points - pars[box]
        for bonus, boxes in in_reach:
            if boxes >> box & 1:
                share = pars[box] / (sum(pars[each] for each in sheet.boxes(boxes)) or 1)
                value += bonus.points * (points / bonus.at_least - share)
                if bonus._advance(0, points) is None:
                    value -= bonus.points / 2
        return value

    return worth


@functools.lru_cache(maxsize=16)
def _pars(sheet: ScoringTable) -> list[float]:
    """Return what each box brings on average when a whole turn is spent on it."""
    aims = (TurnPlanner(hold_graph(sheet), points, sheet.rolls) for points in _points_by_box(sheet))
    return [float(aim.holding((), sheet.rolls)) for aim in aims]


@functools.lru_cache(maxsize=16)
def _points_by_box(sheet: ScoringTable) -> list[list[int]]:
    """Return what each roll makes in each box, jokers aside, a loss being struck out."""
    rows = [sheet.row(roll).usual.points for roll in hold_graph(sheet).rolls]
    return [[max(points, 0) for points in box] for box in zip(*rows, strict=True)]


@functools.lru_cache(maxsize=64)
def _plan(taste: _Taste, sheet: ScoringTable, tally: CardSummary) -> tuple[_Worth, TurnPlanner]:
    """Think a turn through. Like a person, it counts on no joker until it sees one."""
    worth, by_box = functools.cache(taste(sheet, tally)), _points_by_box(sheet)
    columns = []
    for box in sheet.boxes(~tally.filled):
        after = sheet.categories[box].after
        counts = not after or bool(tally.scored & sheet.mask([after]))
        cents = {each: round(_CENTS * worth(box, each * counts)) for each in set(by_box[box])}
        columns.append(map(cents.__getitem__, by_box[box]))
    return worth, TurnPlanner(
        hold_graph(sheet), list(map(max, zip(*columns, strict=True))), sheet.rolls - 1
    )


def _move_for(taste: _Taste, state: ScorecardState) -> Move:
    if state.dice is None:
        return Roll()
    sheet, card, left = state.rules._sheet, state.card, state.rolls_left
    worth, aim = _plan(taste, sheet, card._tally)
    offer = card._offer(state.dice, state.first_roll)
    box = max(card._allowed(offer.barred), key=lambda box: worth(box, max(offer.points[box], 0)))
    value = worth(box, max(offer.points[box], 0)) + sum(extra.points for extra in offer.extras)
    roll = tuple(sorted(state.dice))
    if left and aim.rolling_on(roll, left) > round(_CENTS * value):
        return Roll(leftmost(state.dice.faces, aim.best_hold(roll, left)))
    return (Score if offer.points[box] >= 0 else Strike)(sheet.names[box])
