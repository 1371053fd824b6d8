"""The one way to draw a table outside a board: rows of text, for a terminal or as HTML."""

import html
import unicodedata
from collections.abc import Sequence

__all__ = ["columns", "html_table", "width_of"]


def columns(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    """Line the rows' cells up: the columns in `left` to the left, the others to the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - width_of(cell))
        return cell + gap if column in left else gap + cell

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def html_table(rows: Sequence[Sequence[str]], header: Sequence[str] = (), title: str = "") -> str:
    """Lay the rows out in HTML, in which no text becomes markup."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    head = f"<caption>{html.escape(title)}</caption>" * bool(title)
    head += line("th", header) * bool(header)
    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading text between two $ as mathematics.
    return f'<table class="tex2jax_ignore mathjax_ignore">{head}{body}</table>'


def width_of(text: str) -> int:
    """Return the columns that a terminal gives this text."""
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
