"""A board, and how it offers each legal move."""

from collections.abc import Iterator, Mapping

import attrs

from dicekit.board.html import STYLE, as_html
from dicekit.board.parts import Choices, DiceRow, Grid, Layout, Map, Part, PileRow
from dicekit.board.text import as_text, text_parts
from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, kind_of
from dicekit.core.state import State
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["Board", "offer"]


class Board(Layout):
    """A position as one player is shown it: dice, cards, maps, grids and notes, from top to bottom.

    A part that is None is left out. It prints in 80 columns, and shows itself in a notebook.

    >>> from dicekit.board import Cell, Grid, Note
    >>> print(Board(Grid("Tiles", [[1, Cell(2, mark="crossed"), 3]]), Note("Two are up.")))
    Tiles
    1  X  3
    <BLANKLINE>
    Two are up.

    Attributes:
        parts: The parts, in their order.
        status: From `game.board`: a sentence that says who is to move, or who has won.
        result: From `game.board`: the standings of a finished game of rivals, as a sentence.
        moves: From `game.board`: the player's legal moves, each offered by a part or by `choices`.
        choices: The legal moves that no cell, piece or card offers, by kind.
        selectable: The row in which dice are selected for `Choices.by_hold`, if a move holds dice.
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
        super().__init__(kept, has_tray)

    @property
    def text_parts(self) -> tuple[Part, ...]:
        """The parts for a screen that draws only text: each map becomes a grid and a note."""
        return tuple(text_parts(self))

    def html(self) -> str:
        """Return the board as HTML with its own style. Each move's text is in a `data-move`."""
        return f"<style>{STYLE}</style>{as_html(self)}"

    def _repr_html_(self) -> str:
        return self.html()

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"Board({', '.join(map(repr, self.parts))})"


def offer(board: Board, texts: Mapping[Move, str], state: State) -> None:
    """Make a board of a position offer just these moves, given with their texts."""
    board.moves, board.players = tuple(texts), state.players
    offered = (move for part in board.parts for move in _moves_of(part))
    board.in_cells = {move: texts[move] for move in offered if move and move in texts}
    by_kind: dict[type, dict[Move, str]] = {}
    for move, text in texts.items():
        if move not in board.in_cells:
            by_kind.setdefault(type(move), {})[move] = text
    board.choices = tuple(_choices(moves, state.dice) for moves in by_kind.values())
    if holds := [hold for group in board.choices for hold in group.by_hold]:
        own = (p for p in board.parts if isinstance(p, DiceRow) and p.dice == state.dice)
        if (row := next(own, None)) is None:
            board.parts = (row := DiceRow(state.dice), *board.parts)
        board.selectable, dice = row, row.shown
        held = {dice[place] for hold in holds for place in hold}
        board.holdable = {place for place, die in enumerate(dice) if die in held}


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
