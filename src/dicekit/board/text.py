"""A board as plain text, in 80 columns."""

import itertools
import math
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from dicekit.board.parts import Cell, Choices, DiceRow, Grid, Layout, Map, Note, Part, PileRow
from dicekit.board.stacking import Spot, Stacking
from dicekit.support.inputs import harmless
from dicekit.support.text_tables import columns, width_of

__all__ = ["as_text", "text_parts", "wrapped"]

_WIDTH = 80
_WIDEST_CELL = 38
_MOST_LISTED = 14  # moves of one kind
_MOST_COLUMNS, _MOST_ROWS, _LONGEST_TEXT = 20, 40, 8


def as_text(layout: Layout) -> str:
    """Draw a board. A cell or a card that can be played is in round brackets."""
    blocks = []
    for kind, parts in itertools.groupby(text_parts(layout), type):
        drawn = []
        for part in parts:
            match part:
                case Note():
                    drawn.append(wrapped(part.text))
                case DiceRow():
                    drawn.append(_dice(part, layout))
                case PileRow():
                    drawn.append(_cards(part, layout))
                case Grid():
                    drawn.append("\n".join(_grid(part, layout)))
        blocks.append(("\n\n" if kind is Grid else "\n").join(drawn))
    ending = layout.result, layout.status, _moves(layout)
    blocks.append("\n".join(map(wrapped, filter(None, ending))))
    return "\n\n".join(filter(None, blocks))


def text_parts(layout: Layout) -> Iterator[Part]:
    """Yield the parts of a board, with a grid and a note in place of each map."""
    for part in layout.parts:
        yield from _map_parts(part, layout.players) if isinstance(part, Map) else [part]


def wrapped(text: str) -> str:
    """Return text without control characters, in lines that fit a terminal."""
    lines = []
    for line in map(harmless, text.splitlines()):
        # Some scripts take two columns a character.
        widths = range(_WIDTH, _WIDTH // 2 - 1, -4)
        tries = (textwrap.wrap(line, width, break_on_hyphens=False) for width in widths)
        lines += next(own for own in tries if all(width_of(x) <= _WIDTH for x in own)) or [""]
    return "\n".join(lines)


def _dice(row: DiceRow, layout: Layout) -> str:
    holdable = layout.holdable if row is layout.selectable else set()
    labels = list(map(str, row.shown))
    if len(holdable) < len(labels):
        labels = [f"({x})" if place in holdable else x for place, x in enumerate(labels)]
    return wrapped(f"{row.title or 'Dice'}: {' '.join(labels)}")


def _cards(row: PileRow, layout: Layout) -> str:
    cards = (f"({card})" if card.move in layout.in_cells else f"[{card}]" for card in row.shown)
    return wrapped(f"{row.title or 'Cards'}: {' '.join(cards) or 'none'}")


def _cell(cell: Cell, layout: Layout) -> str:
    text = harmless(cell.text)
    if width_of(text) > _WIDEST_CELL:
        text = text[:_WIDEST_CELL]
        while width_of(text) > _WIDEST_CELL - 3:
            text = text[:-1]
        text += "..."
    if cell.move in layout.in_cells:
        text = f"({text})"
    elif cell.mark in ("crossed", "faded"):
        return "X" if cell.mark == "crossed" else "."
    if cell.mark in (None, "crossed", "faded", "strong"):
        return text
    mark = harmless(str(cell.mark))[:12]
    return f"{mark} {text}" if cell.text.isdecimal() else f"{text} {mark}".strip()  # digits line up


def _grid(grid: Grid, layout: Layout) -> Iterator[str]:
    if grid.title:
        yield wrapped(grid.title)
    rows = [[_cell(cell, layout) for cell in row] for row in (grid.header, *grid.rows) if row]
    first, *others = list(itertools.zip_longest(*rows, fillvalue="")) or [()]
    # Columns that do not fit go below, behind the first column again.
    pages: list[list[Sequence[str]]] = [[first]]
    for column in others:
        width = sum(max(map(width_of, each)) + 2 for each in (*pages[-1], column)) - 2
        if width > _WIDTH and len(pages[-1]) > 1:
            pages.append([first])
        pages[-1].append(column)
    for number, page in enumerate(pages):
        yield from [""] * bool(number)
        yield from columns(list(zip(*page, strict=True)))


def _moves(layout: Layout) -> str:
    kinds: dict[str, list[str]] = {}
    for text in layout.in_cells.values():
        kinds.setdefault(text.partition(" ")[0], []).append(text)
    listed = [*map(_offered, layout.choices), *(_some(texts, 4) for texts in kinds.values())]
    return f"Moves: {'; '.join(listed)}" if listed else ""


def _offered(group: Choices) -> str:
    texts = list(dict.fromkeys(group.moves.values()))
    if group.by_hold and len(texts) > 3:
        return f"{texts[0]}, {texts[len(texts) // 2]}, ... (name the dice)"
    return _some(texts, _MOST_LISTED if sum(map(len, texts)) < 2 * _WIDTH else 3)


def _some(texts: Sequence[str], most: int) -> str:
    return ", ".join(texts if len(texts) <= most else [*texts[:2], "...", texts[-1]])


def _map_parts(part: Map, players: Sequence[str]) -> tuple[Grid, Note]:
    """Return a picture of a map, which is empty if too large, and a list of the pieces' places."""
    stacking, places = Stacking(part, players), dict[str, Counter[object]]()
    ground, pieces = dict[tuple[int, int], Cell](), dict[tuple[int, int], Cell]()

    def square(spot: Spot) -> tuple[int, int]:
        return int(spot[1] - stacking.top), int(spot[0] - stacking.left)

    for space in part.spaces:
        if min(space.width, space.height) < 2:
            ground |= {square(spot): Cell("·") for spot in stacking.spots(space)}
        if space.text:
            ground[square(stacking.areas(space)[0])] = Cell(space.text[:_LONGEST_TEXT])
        for alike, tokens in stacking.stacks(space):
            owner = f"{stacking.label_of(alike[0])} = {alike[0].player or alike[0].name}"
            places.setdefault(owner, Counter())[space.name] += len(alike)
            for spot, _, label in tokens:
                text = pieces.get(square(spot), Cell("")).text + label.replace("×", "")
                pieces[square(spot)] = Cell(text, colour=stacking.colour_of(alike[0]))
    cells, fits = ground | pieces, stacking.width <= _MOST_COLUMNS and stacking.height <= _MOST_ROWS
    # A column keeps its width, whichever of its texts the pieces cover.
    columns = range(math.ceil(stacking.width) * fits)
    widths = [max([2, *(len(c.text) for (_, x), c in ground.items() if x == n)]) for n in columns]
    rows = [[cells.get((y, x), Cell("")) for x in columns] for y in sorted({y for y, _ in cells})]
    rows = [[attrs.evolve(c, text=c.text.rjust(widths[x])) for x, c in enumerate(r)] for r in rows]
    lines = [
        f"{owner}: " + ", ".join(f"{at}" + f" ×{n}" * (n > 1) for at, n in counts.items())
        for owner, counts in places.items()
    ]
    return Grid(part.title, rows * fits), Note("\n".join(lines))
