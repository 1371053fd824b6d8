"""The record of a game."""

from collections.abc import Sequence
from typing import Any, Generic, TypeAlias

import attrs

from dicekit.core.dice import Dice
from dicekit.core.events import Event
from dicekit.core.moves import Move
from dicekit.core.state import StateT

__all__ = ["Step", "StepFields", "as_step", "transcript"]

# How a game keeps its steps: a tuple is far cheaper to make, and few are ever looked at.
# A departure has the name of who left in place of a move.
StepFields: TypeAlias = tuple[StateT, Move | str, Dice, bool, tuple[Event, ...]]


@attrs.frozen
class Step(Generic[StateT]):
    """One move or departure in a game's `history`.

    Attributes:
        player: Who moved or left.
        move: The move; None for a departure.
        thrown: Just the dice that the move threw, which may be none.
        real: Whether those were real dice, not the seed's.
        events: What happened.
        before: The position that it was made in.
    """

    player: str
    move: Move | None
    thrown: Dice
    real: bool
    events: tuple[Event, ...]
    before: StateT


def as_step(fields: StepFields[StateT]) -> Step[StateT]:
    """Return a kept step as users see it."""
    before, move, thrown, faces_given, events = fields
    if isinstance(move, str):
        return Step(move, None, thrown, False, events, before)
    return Step(before.player, move, thrown, faces_given and bool(thrown), events, before)


def transcript(steps: Sequence[Step[Any]], most: int = 200) -> str:
    """List the steps, one a line, for the report of a fault; of very many, the last."""
    skipped = max(len(steps) - most, 0)
    lines = [f"  ({skipped:,} earlier moves)"] if skipped else []
    for step in steps[skipped:]:
        faces = f" -> {step.thrown}" if step.thrown else ""
        lines.append(f"  {step.player}: {'leaves' if step.move is None else step.move}{faces}")
    return "\n".join(lines)
