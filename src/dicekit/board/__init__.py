"""What a player is shown. The rules say what, in `board_for`, and each screen only how."""

from dicekit.board.board import Board
from dicekit.board.parts import (
    SEAT_COLOURS,
    Cell,
    Choices,
    DiceRow,
    Grid,
    Map,
    Note,
    Piece,
    PileRow,
    Space,
)

__all__ = [
    "SEAT_COLOURS",
    "Board",
    "Cell",
    "Choices",
    "DiceRow",
    "Grid",
    "Map",
    "Note",
    "Piece",
    "PileRow",
    "Space",
]
