"""What happened, in words."""

import functools
from collections.abc import Iterator
from typing import Any

from dicekit.board import DiceRow
from dicekit.core.asking import as_mover
from dicekit.core.dice import Dice
from dicekit.core.events import Event, GameOver, Rolled
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.state import State
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for

__all__ = ["sentences"]


def sentences(step: Step[Any], reader: str | None) -> Iterator[str]:
    """Tell a step to a player or an onlooker: its events, and the move if none of them does."""
    state, move, player = step.before, step.move, step.player
    referee = referee_for(state.rules)
    told = referee.events_seen_by(step.events, reader)
    has_event = any(not isinstance(event, Rolled | GameOver) for event in told)
    shows_throw = any(isinstance(event, Rolled) for event in told)
    holds = isinstance(move, Roll | Bank) and bool(move.hold)
    if move is not None and (holds or not has_event):
        seen = referee.seen_by(state, reader)
        if (
            referee.traits.has_secrets
            and reader != player
            and not _is_public(state, move, step.thrown, reader)
        ):
            yield from [f"{player} moves."] * (not told)
        elif isinstance(move, Roll | Bank) and holds and seen.dice:
            yield f"{player} keeps {move.hold.pick(seen.dice)}."
        elif move != Roll():
            yield f"{player} plays {state.rules.describe(move, seen)}."
        elif not shows_throw and referee.traits.has_secrets:
            yield f"{player} rolls."
    if step.thrown and not shows_throw and not referee.traits.has_secrets:
        yield _sentence(Rolled(player, step.thrown))
    yield from map(_sentence, told)


def _sentence(event: Event) -> str:
    if type(event) is Rolled and any(die.colour for die in DiceRow(event.dice).shown):
        return f"{event.player} rolls {' '.join(map(str, DiceRow(event.dice).shown))}."
    return str(event)


@functools.lru_cache(maxsize=4096)
def _is_public(state: State, move: Move, thrown: Dice, reader: str | None) -> bool:
    """Say whether a reader could name a move anyway, from the positions before and after it."""
    referee = referee_for(state.rules)

    def result(move: Move) -> object:
        return referee.seen_by(referee.successor(state, move, thrown), reader)

    try:
        is_known = move in state.rules.moves(as_mover(referee.seen_by(state, reader), state.seat))
    except Exception:  # the rules need list moves only from what the mover sees
        return False
    others = (each for each in referee.playable(state) if each != move)
    throw, actual = referee.throw_for(state, move).parts, result(move)
    alike = (each for each in others if referee.throw_for(state, each).parts == throw)
    if thrown and sum(referee.throw_for(state, m).count > 0 for m in referee.playable(state)) > 1:
        return False  # which dice were thrown may itself be the secret
    return is_known and all(result(each) != actual for each in alike)
