"""How a game ended."""

from typing import NamedTuple

from dicekit.core.state import State

__all__ = ["Ending", "ending_of"]


class Ending(NamedTuple):
    """How a game ended."""

    totals: tuple[int, ...]  # by seat
    winners: tuple[int, ...]  # their seats

    def share(self, seat: int) -> float:
        """Return a seat's share of the win."""
        return 1 / len(self.winners) if seat in self.winners else 0.0


def ending_of(state: State) -> Ending:
    """Return how a finished game ended."""
    totals = tuple([card.total for card in state.cards])
    return Ending(totals, tuple(map(state.players.index, state.winners)))
