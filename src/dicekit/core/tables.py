"""Rows of text as a table, for a terminal or a notebook."""

import html
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

__all__ = ["Line", "html_table", "text_table"]


class Line(NamedTuple):
    """One line of a card."""

    label: str
    points: str
    note: str = ""


def text_table(title: str, lines: Sequence[Line]) -> str:
    """Lay the lines out in columns, with a rule above the last."""
    labels = max(_width(line.label) for line in lines)
    points = max(len(line.points) for line in lines)
    rows = [
        f"{label}{' ' * (labels - _width(label))}  {value:>{points}}  {note}".rstrip()
        for label, value, note in lines
    ]
    return "\n".join([title, *rows[:-1], "-" * (labels + 2 + points), rows[-1]])


def html_table(title: str, lines: Sequence[Line]) -> str:
    """Lay the lines out in HTML, in which no text becomes markup."""
    rows = "".join(
        f'<tr><th style="text-align: left">{html.escape(label)}</th>'
        f'<td style="text-align: right">{html.escape(points)}</td>'
        f'<td style="text-align: left">{html.escape(note)}</td></tr>'
        for label, points, note in lines
    )
    # The classes keep a notebook from reading text between two $ as mathematics.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<caption>{html.escape(title)}</caption>{rows}</table>"
    )


def _width(text: str) -> int:
    """Return the columns that a terminal gives this text."""
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
