"""How people play Farkle."""

import functools
import itertools
import random
from collections.abc import Callable

from dicekit.core.moves import Move
from dicekit.farkle.choices import Choice, choices
from dicekit.farkle.rules import Farkle
from dicekit.farkle.scoring import DICE, FACES
from dicekit.farkle.state import FarkleState
from dicekit.scorecard.holds import orders

__all__ = ["calculating", "reckless", "sensible", "steady", "timid", "to_beat"]

_FORTUNE = 1000
_FAIR_PURSE = 400


def reckless(state: FarkleState, _rng: random.Random | None) -> Move:
    """Take the most points, and bank only a fortune."""
    return _greedy(state, banks=lambda roll: roll.points >= _FORTUNE)


def timid(state: FarkleState, _rng: random.Random | None) -> Move:
    """Take the most points, and bank them if that is allowed."""
    return _greedy(state, banks=lambda _roll: True)


def steady(state: FarkleState, _rng: random.Random | None) -> Move:
    """Take the most points, and bank a fair purse unless the dice are hot."""
    return _greedy(state, banks=lambda roll: roll.points >= _FAIR_PURSE and roll.dice < DICE)


def calculating(state: FarkleState, _rng: random.Random | None) -> Move:
    """Take the most points, and bank them if the next throw would lose more than it gains."""
    rules = state.rules

    def too_risky(roll: Choice) -> bool:
        risk, gain = _next_throw(rules, roll.dice)
        return risk * (roll.points + rules.penalty(state)) >= gain

    return _greedy(state, banks=too_risky)


def sensible(state: FarkleState) -> list[Choice]:
    """Return the moves that anyone would consider: take a sure win, and never bank a sure loss."""
    rules, total = state.rules, state.card.total
    options = choices(rules, state)
    rival = to_beat(state) if state.final_round else None
    if rival is not None:
        options = [each for each in options if each.dice or total + each.points >= rival]
    best = options[0]
    if not best.dice and (state.final_round or total + best.points >= rules.target):
        after, _ = rules._bank(state, best.points)
        if after.winners == (state.player,):
            return [best]
    return options


def to_beat(state: FarkleState) -> int | None:
    """Return the highest total among the others who are still in the game, if there are any."""
    totals = state.totals
    return max((totals[name] for name in state.playing if name != state.player), default=None)


def _greedy(state: FarkleState, banks: Callable[[Choice], bool]) -> Move:
    options = sensible(state)
    roll = next((each for each in options if each.dice), None)
    # The best bank comes first, or the best roll where there is no bank.
    return options[0].move if roll is None or banks(roll) else roll.move


@functools.lru_cache(maxsize=256)
def _next_throw(rules: Farkle, count: int) -> tuple[float, float]:
    """Return a throw's chance of a farkle, and the mean of its most points."""
    hands = itertools.combinations_with_replacement(FACES, count)
    throws = [(orders(hand) / len(FACES) ** count, rules.best(hand)) for hand in hands]
    return sum(c for c, points in throws if not points), sum(c * points for c, points in throws)
