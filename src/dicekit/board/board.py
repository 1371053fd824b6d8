"""A board, and how it offers each legal move."""

import copy
from collections.abc import Mapping

import attrs

from dicekit.board.html import STYLE, as_html
from dicekit.board.parts import Choices, DiceRow, Grid, Layout, Part
from dicekit.board.text import as_text
from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, kind_of
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["Board", "layout_of", "offering"]


class Board:
    """A position as one player is shown it: dice, grids and notes, from top to bottom.

    A part that is None is left out. It prints in 80 columns, and shows itself in a notebook.

    >>> from dicekit.board import Cell, Grid, Note
    >>> print(Board(Grid("Tiles", [[1, Cell(2, mark="crossed"), 3]]), Note("Two are up.")))
    Tiles
    1  X  3
    <BLANKLINE>
    Two are up.
    """

    def __init__(self, *parts: Part | None) -> None:
        for part in parts:
            if not isinstance(part, Part | None):
                raise InvalidInput(
                    f"a board is made of DiceRow, Grid and Note, not of {quoted(part)}. "
                    "Put a * before a list of them.",
                    "bad_rules",
                )
        kept = [p for p in parts if p is not None and not (isinstance(p, DiceRow) and not p.dice)]
        has_tray = bool(parts) and isinstance(parts[0], DiceRow) and parts[0].dice == ()
        has_tray |= bool(kept) and isinstance(kept[0], DiceRow) and isinstance(kept[0].dice, Dice)
        self._layout = Layout("", tuple(kept), {}, (), None, has_tray)
        self._moves: tuple[Move, ...] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        """The parts, in their order."""
        return self._layout.parts

    @property
    def status(self) -> str:
        """From `game.board`: a sentence that says who is to move, or who has won."""
        return self._layout.status

    @property
    def moves(self) -> tuple[Move, ...]:
        """From `game.board`: the player's legal moves, each offered by a cell or by `choices`."""
        return self._moves

    @property
    def choices(self) -> tuple[Choices, ...]:
        """The legal moves that no cell offers, by kind."""
        return self._layout.choices

    @property
    def selectable(self) -> DiceRow | None:
        """The row in which dice are selected for `Choices.by_hold`, if any move holds dice."""
        return self._layout.selectable

    def html(self) -> str:
        """Return the board as HTML with its own style. Each move's text is in a `data-move`."""
        return f"<style>{STYLE}</style>{as_html(self._layout)}"

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        return as_text(self._layout)

    def __repr__(self) -> str:
        return f"Board({', '.join(map(repr, self.parts))})"


def layout_of(board: Board) -> Layout:
    """Return what a renderer needs of a board."""
    return board._layout


def offering(board: Board, status: str, texts: Mapping[Move, str], dice: Dice | None) -> Board:
    """Return a board that offers just these moves, given with their texts and the table's dice."""
    parts = board.parts
    rows = (row for part in parts if isinstance(part, Grid) for row in (part.header, *part.rows))
    in_cells = {c.move: texts[c.move] for row in rows for c in row if c.move and c.move in texts}
    by_kind: dict[type, dict[Move, str]] = {}
    for move, text in texts.items():
        if move not in in_cells:
            by_kind.setdefault(type(move), {})[move] = text
    choices = tuple(_choices(moves, dice) for moves in by_kind.values())
    selectable = None
    if any(group.by_hold for group in choices):
        own = (part for part in parts if isinstance(part, DiceRow) and part.dice == dice)
        if (selectable := next(own, None)) is None:
            parts = (selectable := DiceRow(dice), *parts)
    offered = copy.copy(board)
    offered._layout = Layout(status, parts, in_cells, choices, selectable, board._layout.has_tray)
    offered._moves = tuple(texts)
    return offered


def _choices(moves: dict[Move, str], dice: Dice | None) -> Choices:
    kind = kind_of(next(iter(moves)), " ").lower()
    by_hold = {}
    for move in moves:
        match attrs.astuple(move, recurse=False):
            case (Hold() as hold,) if dice and all(place < len(dice) for place in hold):
                by_hold[hold] = move
    return Choices(kind, moves, by_hold if any(by_hold) and len(by_hold) == len(moves) else {})
