"""The bots of scorecard games. A new one is a policy function, and a line in a tuple below."""

import contextlib
import functools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from dicekit.bots.best import best_play
from dicekit.bots.bot import Opponent, Policy, first_legal
from dicekit.bots.general import OPTIMAL, RANDOM, Follow, has_solver
from dicekit.core.boxes import CardSummary
from dicekit.core.hold import leftmost
from dicekit.core.moves import Move, Roll, Score, Strike, with_leftmost_hold
from dicekit.core.scorecard import summary_of
from dicekit.rules.referee import referee_for, traits_of
from dicekit.scorecard.holds import TurnPlanner, hold_graph, turn_work
from dicekit.scorecard.parts import is_earned, progress_after
from dicekit.scorecard.rules import ScorecardRules, roll_scores, scoring_table
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.state import ScorecardState
from dicekit.support.errors import InvalidInput

__all__ = ["ladder", "strongest"]

_BIG_SCORE = 0.8  # as a share of the most that the dice can add up to
_MAX_PLANNING_STEPS = 300_000  # in a turn, so that a move never keeps anyone waiting
_CENTS = 100  # `TurnPlanner` counts in whole numbers

_BoxValue = Callable[[int, int], float]  # (box index, points) -> worth
_Heuristic = Callable[[ScoringTable, CardSummary], _BoxValue]


def novice(state: ScorecardState, rng: random.Random | None) -> Move:
    """Take the most points at once, unless there are none."""
    return _fill_or_hold(state, rng, (), enough=1)


def collector(state: ScorecardState, rng: random.Random | None) -> Move:
    """Keep the commonest face, the higher of equals, until the score is big."""
    dice = state.dice or ()
    wanted = max(dice, key=lambda face: (dice.count(face), face), default=0)
    held = [place for place, face in enumerate(dice) if face == wanted]
    big = _BIG_SCORE * len(dice) * state.rules.sides
    return _fill_or_hold(state, rng, held, enough=big if len(held) < len(dice) else -math.inf)


def _fill_or_hold(
    state: ScorecardState, rng: random.Random | None, held: Sequence[int], enough: float
) -> Move:
    """Take the most points if they are `enough`, and otherwise roll with a hold."""
    preview = state.rules.preview(state)
    table = scoring_table(state.rules)
    strikes = dict(zip(table.names, table.strikes, strict=True))
    # What scoring gains over striking; of equals, the box that costs least goes first.
    preview = {box: points - strikes[box] for box, points in preview.items()}
    boxes = sorted(preview, key=lambda box: (-preview[box], -strikes[box]))
    stops = bool(boxes) and (preview[boxes[0]] >= enough or not state.rolls_left)
    referee = referee_for(state.rules)
    if not referee.traits.overridden:
        return (Score if preview[boxes[0]] >= 0 else Strike)(boxes[0]) if stops else Roll(held)
    rolls = [move for move in referee.playable(state) if isinstance(move, Roll)]
    rolls.sort(key=lambda roll: len(set(roll.hold) ^ set(held)))
    scores = [Score(box) for box in boxes if preview[box] >= 0]
    last_resorts = [*map(Strike, state.card.open), *map(Score, boxes)]
    wanted = [*scores, *rolls] if stops else [*rolls, *scores]
    return first_legal(state, [*wanted, *last_resorts], rng)


def opportunist(state: ScorecardState, rng: random.Random | None) -> Move:
    """Go for the most points in this turn."""
    return _move_for(_face_value, state, rng)


def planner(state: ScorecardState, rng: random.Random | None) -> Move:
    """Go for the most points above par, counting those that bring a bonus nearer."""
    return _move_for(_above_par, state, rng)


def veteran(state: ScorecardState, rng: random.Random | None) -> Move:
    """Play exactly if the game is small, and else as if later turns had no overridden rules."""
    from dicekit.scorecard.solver.solution import ScorecardSolution
    from dicekit.solver.sharing import shared

    if exact := best_play(state.rules, len(state.players), state=state).solution:
        return Follow(exact)(state, rng)
    solution = shared(ScorecardSolution, state.rules, cache=True, progress=None)
    advice = solution.advise_within(state, _usable_boxes(state))
    return _first_legal_twin(state, (each.move for each in advice), rng)


def champion(state: ScorecardState, rng: random.Random | None) -> Move:
    """Play to win where that can be worked out in time, and before that for points."""
    from dicekit.scorecard.solver.solution import ScorecardSolution
    from dicekit.scorecard.solver.target_and_duel import move_to_win
    from dicekit.solver import solve
    from dicekit.solver.sharing import shared

    return move_to_win(cast(ScorecardSolution, shared(solve, state.rules)), state)


def _usable_boxes(state: ScorecardState) -> int:
    """Return the boxes that overridden rules let be filled now; all, if they allow none yet."""
    scoring, legal = scoring_table(state.rules), referee_for(state.rules).playable(state)
    names = {move.category for move in legal if isinstance(move, Score | Strike)}
    return scoring.mask(names & set(scoring.names)) or scoring.every_box


def _first_legal_twin(
    state: ScorecardState, wanted: Iterable[Move], rng: random.Random | None
) -> Move:
    """Return the first wanted move that is legal, if only with other dice of the same faces."""
    legal = referee_for(state.rules).playable(state)
    twins = {with_leftmost_hold(move, state.dice): move for move in reversed(legal)}
    return first_legal(state, (twins.get(move, move) for move in wanted), rng)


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
    bonuses = zip(scoring.bonuses, scoring.bonus_boxes, summary.progress, strict=True)
    in_reach = [
        (bonus, boxes)
        for bonus, boxes, had in bonuses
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
    graph, rolls = hold_graph(scoring), scoring.rolls
    planners = (TurnPlanner(graph, points, rolls) for points in _points_by_box(scoring))
    return [float(plan.hold_value((), rolls)) for plan in planners]


@functools.lru_cache(maxsize=16)
def _points_by_box(scoring: ScoringTable) -> list[list[int]]:
    """Return what each roll makes in each box, jokers aside, a loss being struck out."""
    rows = [scoring.row(roll).usual.points for roll in hold_graph(scoring).rolls]
    boxes = zip(scoring.strikes, zip(*rows, strict=True), strict=True)
    return [[max(points, strike) for points in box] for strike, box in boxes]


@functools.lru_cache(maxsize=64)
def _plan(
    heuristic: _Heuristic, scoring: ScoringTable, summary: CardSummary, usable: int, rolls: int
) -> tuple[_BoxValue, TurnPlanner]:
    """Plan a turn. Like a person, it counts on no joker until it sees one."""
    worth, by_box = functools.cache(heuristic(scoring, summary)), _points_by_box(scoring)
    columns = []
    for box in scoring.boxes(usable & scoring.fillable(summary.filled)):
        is_unlocked = not scoring.waiting(summary.scored) >> box & 1
        cents = {each: round(_CENTS * worth(box, each * is_unlocked)) for each in set(by_box[box])}
        columns.append(map(cents.__getitem__, by_box[box]))
    payoffs = list(map(max, zip(*columns, strict=True)))
    return worth, TurnPlanner(hold_graph(scoring), payoffs, rolls)


def _move_for(heuristic: _Heuristic, state: ScorecardState, rng: random.Random | None) -> Move:
    overridden = traits_of(state.rules).overridden
    if state.dice is None:
        return first_legal(state, [Roll()], rng) if overridden else Roll()
    scoring, card, left = scoring_table(state.rules), summary_of(state.card), state.rolls_left
    usable = _usable_boxes(state) if overridden else scoring.every_box
    worth, plan = _plan(heuristic, scoring, card, usable, max(left, scoring.rolls - 1))
    scores, roll = roll_scores(state), tuple(sorted(state.dice))
    fills: dict[tuple[type[Score | Strike], int], float] = {}
    for box in scoring.allowed(card, scores):
        fills[Score, box] = worth(box, scores.points[box]) + scoring.extra_points(box, scores)
        fills[Strike, box] = worth(box, scoring.strikes[box])
    if not overridden:  # the same choice as below, without valuing every move
        kind, box = max(fills, key=fills.__getitem__)
        if left and plan.reroll_value(roll, left) > round(_CENTS * fills[kind, box]):
            return Roll(leftmost(state.dice.faces, plan.best_hold(roll, left)))
        return kind(scoring.names[box])
    values: dict[Move, float] = {kind(scoring.names[box]): v for (kind, box), v in fills.items()}
    for group in hold_graph(scoring).holds(roll) if left > 0 else ():
        mean = float(plan.hold_value(group, left)) / _CENTS
        values[Roll(leftmost(state.dice.faces, group))] = mean
    return _first_legal_twin(state, sorted(values, key=lambda move: -values[move]), rng)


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


_VETERAN = _card_player(
    "Master",
    "Plays a small game perfectly, and a large one as if only this turn had house rules.",
    veteran,
)


def ladder(rules: ScorecardRules) -> tuple[Opponent, ...]:
    """Return the bots that can play these rules, weakest first."""
    scoring = scoring_table(rules)
    rungs = [*_SIMPLE_BOTS, *(_PLANNING_BOTS if _can_plan(scoring) else ())]
    if has_solver():
        from dicekit.scorecard.solver.model import shared_model

        with contextlib.suppress(InvalidInput):
            shared_model(scoring)  # which refuses a game that is too large
            rungs.append(_VETERAN if traits_of(rules).overridden else OPTIMAL)
    return tuple(rungs) if len(rungs) > len(_SIMPLE_BOTS) else (RANDOM, *rungs)


def strongest(rules: ScorecardRules) -> Policy:
    """Return the policy of `bots.to_win`."""
    top = ladder(rules)[-1]
    return champion if top is OPTIMAL else top.choose
