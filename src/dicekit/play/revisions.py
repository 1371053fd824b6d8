"""Which revisions of a game were taken back, so that a client can tell what it has missed."""

from typing import NamedTuple

__all__ = ["Undone"]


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
