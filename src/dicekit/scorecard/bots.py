"""The bots of scorecard games. A new one is a policy function, and a line in a tuple below."""

import functools
import random
from collections.abc import Callable

from dicekit.bots.bot import Opponent, kept_legal
from dicekit.bots.general import OPTIMAL, can_solve
from dicekit.core.boxes import CardSummary
from dicekit.core.declaration import overrides_play
from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.scorecard import summary_of
from dicekit.scorecard.holds import hold_graph, turn_work
from dicekit.scorecard.parts import is_earned, progress_after
from dicekit.scorecard.rules import ScorecardRules, roll_scores, scoring_table
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.state import ScorecardState
from dicekit.scorecard.turn_planner import TurnPlanner
from dicekit.support.errors import InvalidInput

__all__ = ["ladder"]

_BIG_SCORE = 0.8  # as a share of the most that the dice can add up to
_MAX_PLANNING_STEPS = 300_000  # in a turn, so that a move never keeps anyone waiting
_CENTS = 100  # `TurnPlanner` counts in whole numbers

_BoxValue = Callable[[int, int], float]  # (box index, points) -> worth
_Heuristic = Callable[[ScoringTable, CardSummary], _BoxValue]


def novice(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Take the most points at once, unless there are none."""
    points, fill = _best_box_now(state)
    return fill if points > 0 or not state.rolls_left else Roll()


def collector(state: ScorecardState, _rng: random.Random | None) -> Move:
    """Keep the commonest face, the higher of equals, until the score is big."""
    dice = state.dice
    if dice is None:
        return Roll()
    points, fill = _best_box_now(state)
    wanted = max(dice, key=lambda face: (dice.count(face), face))
    held = [place for place, face in enumerate(dice) if face == wanted]
    content = points >= _BIG_SCORE * len(dice) * dice.sides or len(held) == len(dice)
    return fill if content or not state.rolls_left else Roll(held)


def _best_box_now(state: ScorecardState) -> tuple[int, Move]:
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


def _can_plan(scoring: ScoringTable) -> bool:
    """Say whether a turn of this game is small enough to work out in plain Python."""
    try:
        return turn_work(scoring) + scoring.roll_count * len(scoring.names) <= _MAX_PLANNING_STEPS
    except InvalidInput:
        return False


def _face_value(_scoring: ScoringTable, _summary: CardSummary) -> _BoxValue:
    return lambda _box, points: points


def _above_par(scoring: ScoringTable, summary: CardSummary) -> _BoxValue:
    pars = _pars(scoring)
    in_reach = [
        (bonus, boxes)
        for bonus, boxes, had in zip(
            scoring.bonuses, scoring.bonus_boxes, summary.progress, strict=True
        )
        if had is not None and not is_earned(bonus, had, all_filled=False)
    ]

    def worth(box: int, points: int) -> float:
        value = points - pars[box]
        for bonus, boxes in in_reach:
            if boxes >> box & 1:
                share = pars[box] / (sum(pars[each] for each in scoring.boxes(boxes)) or 1)
                value += bonus.points * (points / bonus.at_least - share)
                if progress_after(bonus, 0, points) is None:
                    value -= bonus.points / 2
        return value

    return worth


@functools.lru_cache(maxsize=16)
def _pars(scoring: ScoringTable) -> list[float]:
    """Return what each box brings on average when a whole turn is spent on it."""
    planners = (
        TurnPlanner(hold_graph(scoring), points, scoring.rolls)
        for points in _points_by_box(scoring)
    )
    return [float(plan.hold_value((), scoring.rolls)) for plan in planners]


@functools.lru_cache(maxsize=16)
def _points_by_box(scoring: ScoringTable) -> list[list[int]]:
    """Return what each roll makes in each box, jokers aside, a loss being struck out."""
    rows = [scoring.row(roll).usual.points for roll in hold_graph(scoring).rolls]
    return [[max(points, 0) for points in box] for box in zip(*rows, strict=True)]


@functools.lru_cache(maxsize=64)
def _plan(
    heuristic: _Heuristic, scoring: ScoringTable, summary: CardSummary
) -> tuple[_BoxValue, TurnPlanner]:
    """Plan a turn. Like a person, it counts on no joker until it sees one."""
    worth, by_box = functools.cache(heuristic(scoring, summary)), _points_by_box(scoring)
    columns = []
    for box in scoring.boxes(~summary.filled):
        is_unlocked = not scoring.waiting(summary.scored) >> box & 1
        cents = {each: round(_CENTS * worth(box, each * is_unlocked)) for each in set(by_box[box])}
        columns.append(map(cents.__getitem__, by_box[box]))
    return worth, TurnPlanner(
        hold_graph(scoring), list(map(max, zip(*columns, strict=True))), scoring.rolls - 1
    )


def _move_for(heuristic: _Heuristic, state: ScorecardState) -> Move:
    if state.dice is None:
        return Roll()
    scoring, card, left = scoring_table(state.rules), summary_of(state.card), state.rolls_left
    worth, plan = _plan(heuristic, scoring, card)
    scores = roll_scores(state)
    box = max(scoring.allowed(card, scores), key=lambda box: worth(box, max(scores.points[box], 0)))
    value = worth(box, max(scores.points[box], 0)) + sum(extra.points for extra in scores.extras)
    roll = tuple(sorted(state.dice))
    if left and plan.reroll_value(roll, left) > round(_CENTS * value):
        return Roll(leftmost(state.dice.faces, plan.best_hold(roll, left)))
    return (Score if scores.points[box] >= 0 else Strike)(scoring.names[box])


_card_player = functools.partial(Opponent, state_class=ScorecardState)
_SIMPLE_BOTS = (
    _card_player(
        "Novice",
        "Takes the most points on offer, and rolls again only when nothing scores.",
        novice,
    ),
    _card_player(
        "Collector",
        "Keeps the commonest face, and stops early only for a big score.",
        collector,
    ),
)
_PLANNING_BOTS = (
    _card_player(
        "Opportunist",
        "Plays each turn for its most points, with no thought of the next.",
        opportunist,
    ),
    _card_player(
        "Planner",
        "Weighs each box against what it usually brings, and works towards the bonus.",
        planner,
    ),
)


def ladder(rules: ScorecardRules) -> tuple[Opponent, ...]:
    """Return the bots that can play these rules, weakest first."""
    if overrides_play(rules):
        return tuple(map(kept_legal, _SIMPLE_BOTS))
    planners = _PLANNING_BOTS if _can_plan(scoring_table(rules)) else ()
    return (*_SIMPLE_BOTS, *planners, *([OPTIMAL] if can_solve(rules) else []))
