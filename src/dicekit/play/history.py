"""The record of a game."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

import attrs

from dicekit.core.dice import Dice
from dicekit.core.events import Event
from dicekit.core.moves import Move
from dicekit.core.pile import card_name
from dicekit.core.state import StateT
from dicekit.play.cards import NO_CARDS, Dealing
from dicekit.support.fast_attrs import fast_constructor

__all__ = ["Step", "new_step", "transcript"]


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
        after: The position that it led to.
        dealing: The cards that it dealt, with their places in the piles.
    """

    player: str
    move: Move | None
    thrown: Dice
    real: bool
    events: tuple[Event, ...]
    before: StateT
    after: StateT
    dealing: Dealing = attrs.field(default=NO_CARDS, repr=False)

    @property
    def dealt(self) -> tuple[Any, ...]:
        """The cards that it dealt, in their order."""
        return tuple([each.card for each in self.dealing.cards])


new_step: Callable[..., Step[Any]] = fast_constructor(Step)
"""Make a step from all its fields, by position, quickly."""


def transcript(steps: Sequence[Step[Any]], most: int = 200) -> str:
    """List the steps, one a line, for the report of a fault; of very many, the last."""
    skipped = max(len(steps) - most, 0)
    lines = [f"  ({skipped:,} earlier moves)"] if skipped else []
    for step in steps[skipped:]:
        faces = f" -> {step.thrown}" if step.thrown else ""
        faces += f" -> {', '.join(map(card_name, step.dealt))}" * bool(step.dealt)
        lines.append(f"  {step.player}: {'leaves' if step.move is None else step.move}{faces}")
    return "\n".join(lines)
