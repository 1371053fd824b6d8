"""Telling whether a step taught a player something that was hidden from them."""

import random
from typing import Any

from dicekit.core.state import State
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for

__all__ = ["revealed_dice"]

_IMAGINED = 200  # positions tried, beside the one with its secrets blanked


def revealed_dice(step: Step[Any], player: str) -> bool:
    """Say whether a step took from the seed, or would look otherwise with other secrets."""
    after, referee = step.after, referee_for(step.after.rules)
    is_seeded = bool(step.thrown and not step.real) or bool(step.dealt and not step.dealing.real)
    if is_seeded or not referee.traits.has_secrets:
        return is_seeded
    seen, is_own = referee.seen_by(step.before, player), player == step.player

    def replayed(state: State) -> object:
        if step.move is None:
            result, events = referee.leave(state, step.player, lambda _: 0)
        elif step.dealt:  # the player has seen those real cards in any case
            result, events = referee.afterstate(state, step.move, step.thrown), ()
        else:
            result, events = referee.apply(state, step.move, step.thrown, lambda _: 0)
        return referee.seen_by(result, player), referee.events_seen_by(events, player)

    can_imagine = referee.traits.can_imagine and player == seen.player
    has_result = after.over or (is_own and after.cards != step.before.cards)
    if not can_imagine and seen != step.before and has_result:
        return True  # the blanks alone may give the same result by chance
    rng, actual = random.Random(0), replayed(step.before)
    try:
        if not is_own and step.move is not None and step.move not in referee.playable(seen):
            return True  # such as a card from a hidden hand
        imagined = (after.rules.imagine(seen, rng) for _ in range(_IMAGINED if can_imagine else 0))
        return replayed(seen) != actual or any(replayed(each) != actual for each in imagined)
    except Exception:  # the rules tripped over a blank, so they read it
        return True
