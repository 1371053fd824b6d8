"""A position as a small picture, for the tools that record episodes as video."""

import numpy as np
from numpy.typing import NDArray

from dicekit.core.state import State

__all__ = ["picture"]

# Each character is five rows of three pixels, as five octal digits.
_ROWS = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 00700"
_FONT = dict(zip("0123456789-", _ROWS.split(), strict=True))
_WIDTH, _LINE_HEIGHT, _SCALE = 80, 8, 4
_FELT, _IVORY, _GOLD = (20, 56, 43), (244, 240, 228), (255, 210, 87)


def picture(state: State) -> NDArray[np.uint8]:
    """Return RGB pixels by (row, column): the dice, and below them each total, the mover's gold."""
    lines = [(" ".join(map(str, state.dice or ())), _IVORY)]
    for seat, card in enumerate(state.cards):
        lines.append((str(card.total), _GOLD if seat == state.seat else _IVORY))
    pixels = np.full((_LINE_HEIGHT * len(lines), _WIDTH, 3), _FELT, np.uint8)
    for line, (text, colour) in enumerate(lines):
        for place, character in enumerate(text[: _WIDTH // 4 - 1]):
            rows = np.array([int(digit) for digit in _FONT.get(character, "00000")])
            lit = rows[:, None] >> np.array([2, 1, 0]) & 1 == 1
            pixels[_LINE_HEIGHT * line + 2 :, 4 * place + 2 :][:5, :3][lit] = colour
    return pixels.repeat(_SCALE, axis=0).repeat(_SCALE, axis=1)
