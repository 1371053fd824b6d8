"""What happened, in words. With secrets, the words come only from what their reader sees."""

import functools
import random
from collections.abc import Iterator
from typing import Any

from dicekit.board import DiceRow
from dicekit.core.asking import as_mover
from dicekit.core.events import Event, GameOver, Rolled
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.state import State
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for

__all__ = ["sentences"]


def sentences(step: Step[Any], reader: str | None) -> Iterator[str]:
    """Tell a step to a player or an onlooker: its events, and the move if none of them does."""
    move, player, referee = step.move, step.player, referee_for(step.before.rules)
    has_secrets, seen = referee.traits.has_secrets, referee.seen_by(step.before, reader)
    told = tuple(referee.events_seen_by(step.events, reader))
    has_event = any(not isinstance(event, Rolled | GameOver) for event in told)
    shows_throw = any(isinstance(event, Rolled) for event in told)
    if move is not None and has_secrets and reader != player:
        after = referee.seen_by(referee.successor(step.before, move, step.thrown), reader)
        before = as_mover(seen, step.before.seat)
        move = None if has_event else _evident_move(before, after, told, reader)
        yield from [f"{player} moves."] * (move is None and not told)
    if isinstance(move, Roll | Bank) and move.hold and seen.dice:
        yield f"{player} keeps {move.hold.pick(seen.dice)}."
    elif move is not None and not has_event:
        if move != Roll():
            yield f"{player} plays {seen.rules.describe(move, seen)}."
        elif has_secrets and not shows_throw:
            yield f"{player} rolls."
    if step.thrown and not shows_throw and not has_secrets:
        yield _sentence(Rolled(player, step.thrown))
    yield from map(_sentence, told)


def _sentence(event: Event) -> str:
    if type(event) is Rolled and any(die.colour for die in DiceRow(event.dice).shown):
        return f"{event.player} rolls {' '.join(map(str, DiceRow(event.dice).shown))}."
    return str(event)


@functools.lru_cache(maxsize=4096)
def _evident_move(
    before: State, after: State, told: tuple[Event, ...], reader: str | None
) -> Move | None:
    """Return the only move that explains what a reader has seen, unless it wrote a secret."""
    referee = referee_for(before.rules)
    shown = next((event.dice for event in told if isinstance(event, Rolled)), after.dice)
    fitting = []
    try:
        for move in referee.playable(before):
            throw = referee.throw_for(before, move)
            is_shown = shown and len(shown) == throw.count and all(shown)
            thrown = shown if shown and is_shown else throw.sample(random.Random(0))
            result, events = referee.apply(before, move, thrown)
            looks = referee.seen_by(result, reader), tuple(referee.events_seen_by(events, reader))
            if looks == (after, told):
                fitting.append(move if result == after or move == Roll() else None)
    except Exception:  # the rules need not work on the blanks of anyone but the mover
        return None
    return fitting[0] if len(fitting) == 1 else None
