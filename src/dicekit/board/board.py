"""A board, and how it offers each legal move."""

import copy
from collections.abc import Iterator, Mapping, Sequence

import attrs

from dicekit.board.html import STYLE, as_html
from dicekit.board.maps import Map
from dicekit.board.parts import Choices, DiceRow, Grid, Layout, Part, PileRow
from dicekit.board.text import as_text, text_parts
from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, kind_of
from dicekit.core.state import State
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["Board", "annotated", "layout_of", "offering"]


class Board:
    """A position as one player is shown it: dice, cards, maps, grids and notes, from top to bottom.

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
                    "a board is made of DiceRow, PileRow, Map, Grid and Note, not of "
                    f"{quoted(part)}. Put a * before a list of them.",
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
    def text_parts(self) -> tuple[Part, ...]:
        """The parts for a screen that draws only text: each map becomes a grid and a note."""
        return tuple(text_parts(self._layout))

    @property
    def result(self) -> str:
        """From `game.board`: the standings of a finished game of rivals, as a sentence."""
        return self._layout.result

    @property
    def status(self) -> str:
        """From `game.board`: a sentence that says who is to move, or who has won."""
        return self._layout.status

    @property
    def moves(self) -> tuple[Move, ...]:
        """From `game.board`: the player's legal moves, each offered by a part or by `choices`."""
        return self._moves

    @property
    def choices(self) -> tuple[Choices, ...]:
        """The legal moves that no cell, piece or card offers, by kind."""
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


def annotated(board: Board, parts: Sequence[Part], status: str, result: str) -> Board:
    """Return a board with other parts, a status and a result. It keeps the room for its dice."""
    changed = copy.copy(board)
    has_tray = board._layout.has_tray or Board(*parts)._layout.has_tray
    changed._layout = board._layout._replace(
        parts=tuple(parts), has_tray=has_tray, status=status, result=result
    )
    return changed


def offering(board: Board, texts: Mapping[Move, str], state: State) -> Board:
    """Return a board of a position that offers just these moves, given with their texts."""
    parts, dice = board.parts, state.dice
    in_cells = {m: texts[m] for part in parts for m in _moves_of(part) if m and m in texts}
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
    offered._layout = board._layout._replace(
        parts=parts,
        in_cells=in_cells,
        choices=choices,
        selectable=selectable,
        players=state.players,
    )
    offered._moves = tuple(texts)
    return offered


def _moves_of(part: Part) -> Iterator[Move | None]:
    match part:
        case Grid():
            yield from (cell.move for row in (part.header, *part.rows) for cell in row)
        case Map():
            yield from part.moves
        case PileRow():
            yield from (card.move for card in part.shown)


def _choices(moves: dict[Move, str], dice: Dice | None) -> Choices:
    kind = kind_of(next(iter(moves)), " ").lower()
    by_hold = {}
    for move in moves:
        match attrs.astuple(move, recurse=False):
            case (Hold() as hold,) if dice and all(place < len(dice) for place in hold):
                by_hold[hold] = move
    return Choices(kind, moves, by_hold if any(by_hold) and len(by_hold) == len(moves) else {})
