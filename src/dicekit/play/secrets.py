"""Telling whether a step taught its player something that was hidden from them."""

import random
from collections.abc import Sequence
from typing import Any

from dicekit.core.events import Event
from dicekit.core.state import State
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for, traits_of

__all__ = ["revealed_dice"]

_IMAGINED = 200  # positions tried, beside the one with its secrets blanked


def revealed_dice(step: Step[Any], after: State) -> bool:
    """Say whether a step threw seeded dice, or would have looked different with other secrets."""
    rules, player = after.rules, step.player
    if (is_seeded := bool(step.thrown and not step.real)) or not traits_of(rules).has_secrets:
        return is_seeded
    referee, seen = referee_for(rules), referee_for(rules).seen_by(step.before, player)

    def result(state: State, events: Sequence[Event]) -> object:
        return referee.seen_by(state, player), referee.events_seen_by(events, player)

    def replayed(state: State) -> object:
        if step.move is None:
            return result(*referee.leave(state, player))
        return result(*referee.apply(state, step.move, step.thrown))

    can_imagine = traits_of(rules).can_imagine and player == seen.player
    if not can_imagine and seen != step.before and (after.over or after.cards != step.before.cards):
        return True  # the blanks alone may give the same result by chance
    rng, actual = random.Random(0), result(after, step.events)
    try:
        imagined = (rules.imagine(seen, rng) for _ in range(_IMAGINED if can_imagine else 0))
        return replayed(seen) != actual or any(replayed(each) != actual for each in imagined)
    except Exception:  # the rules tripped over a blank, so they read it
        return True
