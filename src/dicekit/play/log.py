"""What happened, in words. With secrets, the words come only from what their reader sees."""

import contextlib
import functools
import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from dicekit.board import DiceRow
from dicekit.core.asking import as_mover
from dicekit.core.events import Dealt, Event, GameOver, Rolled
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.pile import Pile
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for

__all__ = ["opening_sentences", "sentences"]


def sentences(step: Step[Any], reader: str | None) -> Iterator[str]:
    """Tell a step to a player or an onlooker: its events, and the move if none of them does."""
    move, player, referee = step.move, step.player, referee_for(step.before.rules)
    has_secrets, seen = referee.traits.has_secrets, referee.seen_by(step.before, reader)
    told = tuple(referee.events_seen_by(step.events, reader))
    has_event = any(not isinstance(event, Rolled | Dealt | GameOver) for event in told)
    shows_throw = any(isinstance(event, Rolled) for event in told)
    if move is not None and has_secrets and reader != player:
        after = referee.seen_by(referee.afterstate(step.before, move, step.thrown), reader)
        before = as_mover(seen, step.before.seat)
        move = None if has_event else _evident_move(before, move, after, told, reader)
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


def opening_sentences(game: Game[Any], reader: str | None) -> list[str]:
    """Tell what happened before the first move."""
    return list(map(_sentence, referee_for(game.rules).events_seen_by(game.opening_events, reader)))


def _sentence(event: Event) -> str:
    if type(event) is Rolled and any(die.colour for die in DiceRow(event.dice).shown):
        return f"{event.player} rolls {' '.join(map(str, DiceRow(event.dice).shown))}."
    return str(event)


@functools.lru_cache(maxsize=4096)
def _evident_move(
    before: State, played: Move, after: State, told: tuple[Event, ...], reader: str | None
) -> Move | None:
    """Return the only move that explains what a reader has seen, unless it wrote a secret.

    The reader cannot list the moves of a hidden hand, but does see a card that is played face up.
    """
    referee = referee_for(before.rules)
    shown = next((event.dice for event in told if isinstance(event, Rolled)), after.dice)
    is_face_up = (named := Counter(_values(played))) and named <= _new_values(before, after)
    candidates, fitting = [played] if is_face_up else [], []
    # The rules need not work on the blanks of anyone but the mover.
    with contextlib.suppress(Exception):
        candidates += referee.playable(before)
    for move in dict.fromkeys(candidates):
        with contextlib.suppress(Exception):
            throw = referee.throw_for(before, move)
            is_shown = shown and len(shown) == throw.count and all(shown)
            thrown = shown if shown and is_shown else throw.sample(random.Random(0))
            result = referee.afterstate(before, move, thrown)
            if referee.seen_by(result, reader) == after:
                fitting.append(move if result == after or move == Roll() else None)
    return played if fitting == [played] else None


def _new_values(before: State, after: State) -> Counter[object]:
    """Count the values that have come into the game's own fields."""
    new = Counter[object]()
    for name in attrs.fields_dict(type(after)).keys() - attrs.fields_dict(State).keys():
        new += Counter(_values(getattr(after, name))) - Counter(_values(getattr(before, name)))
    return new


def _values(value: Any) -> Iterator[object]:
    parts = attrs.astuple(value, recurse=False) if isinstance(value, Move) else value
    if isinstance(parts, tuple | frozenset | Pile):
        yield from (each for part in parts for each in _values(part))
    elif value is not None:
        yield value
