"""The record of a game: its steps, and which revisions were taken back."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

import attrs

from dicekit.core.dice import Dice
from dicekit.core.events import Event
from dicekit.core.moves import Move
from dicekit.core.pile import card_name
from dicekit.core.state import StateT
from dicekit.play.cards import NO_CARDS, Dealing
from dicekit.support.fast_attrs import fast_constructor

__all__ = ["Step", "Undone", "new_step", "transcript"]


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


class Undone(NamedTuple):
    """Each revision is a move or an undo. Those outside the `spans` are the moves that stand.

    Attributes:
        spans: Rising pairs of revisions: a move, and the undo that took it back. All that came
            between them was taken back too.
        known_from: The spans before this revision are a guess, as an old save did not hold them.
    """

    spans: tuple[tuple[int, int], ...] = ()
    known_from: int = 0

    @classmethod
    def guessed(cls, revision: int, moves: int) -> "Undone":
        """Return what can be said of a game of which only these two counts are known."""
        return cls(((1, revision - moves),), revision) if revision > moves else cls()

    def after_undo(self, revision: int) -> "Undone":
        """Return this with the last move that stands taken back, in a game at `revision`."""
        move, kept = revision, len(self.spans)
        while kept and self.spans[kept - 1][1] == move:
            kept -= 1
            move = self.spans[kept][0] - 1
        return self._replace(spans=(*self.spans[:kept], (move, revision + 1)))

    def moves_up_to(self, revision: int) -> int | None:
        """Return how many moves the game had at a revision, or None unless they all still stand."""
        if 0 < revision < self.known_from or any(a <= revision < b for a, b in self.spans):
            return None
        return revision - sum(last - first + 1 for first, last in self.spans if last <= revision)
