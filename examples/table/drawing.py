"""The parts of a board as text to click. Nothing here knows a game."""

import itertools
from collections.abc import Collection, Iterable, Iterator

from rich.text import Text

from dicekit import Hold, Move
from dicekit.board import Board, Cell, DiceRow, Grid, Map, Note, PileRow
from table.dice import large_dice, small_dice
from table.widgets import BLUE, CHOSEN, GOLD, GREY, INK, IVORY, PAINTS, clickable, fitted, plain

MARKS = {None: "", "crossed": "bold", "faded": "dim", "strong": "bold"}
NARROWEST = 8  # to which a column is cut, when a grid is too wide
MOVES_IN_A_ROW = 3
Part = DiceRow | Grid | Map | Note | PileRow


def cell_text(cell: Cell, is_legal: bool) -> Text:
    paint = PAINTS.get(cell.colour or "", "")
    if is_legal:
        paint = f"bold {INK} on {paint}" if paint else f"italic {BLUE}"
    text = plain("✗" if cell.mark == "crossed" else cell.text, paint)
    text.stylize(MARKS.get(cell.mark, ""))
    return text if cell.mark in MARKS else Text(" ").join([plain(str(cell.mark), GOLD), text])


def grid_lines(
    grid: Grid, width: int, legal: Collection[Move] = (), chosen: Move | None = None
) -> Iterator[Text]:
    """Draw a grid. Where a row offers one move, its label offers it too."""
    if grid.title:
        yield plain(grid.title, "bold")
    header = [Cell(cell.text, mark=cell.mark or "strong") for cell in grid.header]
    rows = [row for row in (header, *grid.rows) if row]
    texts = [[cell_text(cell, cell.move in legal) for cell in row] for row in rows]
    columns = itertools.zip_longest(*texts, fillvalue=Text())
    widths = [max(text.cell_len for text in column) for column in columns]
    while sum(widths) + len(widths) > width + 1 and max(widths) > NARROWEST:
        widths[widths.index(max(widths))] -= 1
    gap = " " * (1 + (sum(widths) + 2 * len(widths) <= width + 2))
    for row, own in zip(rows, texts, strict=True):
        moves = [cell.move for cell in row]
        offered = [move for move in moves if move in legal]
        if len(offered) == 1 and moves[0] is None and len(row[0].text) > 2:
            moves[0] = offered[0]
        cells = []
        for place, (text, move) in enumerate(zip(own, moves, strict=True)):
            cell = fitted(text, widths[place], right=place > 0)
            if move is not None and move == chosen:
                cell.stylize(CHOSEN)
            cells.append(cell if move is None else clickable(cell, f"select {move}"))
        yield Text(gap).join(cells)


def card_lines(
    row: PileRow, width: int, legal: Collection[Move], chosen: Move | None
) -> list[Text]:
    cards = []
    for card in row.shown:
        paper = GREY if card.label == "?" else PAINTS.get(card.colour or "", IVORY)
        text = plain(f" {card} ", f"{INK} on {paper}")
        if card.move in legal:
            text = button(str(card), f"select {card.move}", card.move == chosen)
        cards.append(text)
    return flowed([plain(row.title), *(cards or [caption("none")])], width)


def sheet_lines(
    parts: Iterable[object],
    width: int,
    legal: Collection[Move] = (),
    chosen: Move | None = None,
    indent: int = 0,
) -> list[Text]:
    """Draw parts one below the other, with a line between."""
    lines: list[Text] = []
    for part in parts:
        match part:
            case Grid():
                lines += grid_lines(part, width, legal, chosen)
            case DiceRow():
                lines += flowed([plain(part.title.ljust(indent)), *small_dice(part.shown)], width)
            case PileRow():
                lines += card_lines(part, width, legal, chosen)
            case Note():
                for line in part.text.splitlines():
                    lines += flowed(map(plain, line.split()), width)
        lines.append(Text())
    return lines[:-1]


def halves(board: Board) -> tuple[list[Part], list[Part]]:
    """Part a board into the felt, with the dice and notes above the first grid, and the sheet."""
    parts = board.text_parts
    above = itertools.takewhile(lambda part: not isinstance(part, Grid), parts)
    felt: list[Part] = [part for part in above if not isinstance(part, PileRow)]
    sheet = [part for part in parts if not any(part is each for each in felt)]
    felt += [part for part in sheet if part is board.selectable]
    sheet = [part for part in sheet if part is not board.selectable]
    # A map's text has nothing to click, so its moves are listed under it.
    on_maps = (move for part in board.parts if isinstance(part, Map) for move in part.moves)
    cells = [Cell(move, move=move) for move in on_maps if move in board.moves]
    rows = [cells[n : n + MOVES_IN_A_ROW] for n in range(0, len(cells), MOVES_IN_A_ROW)]
    return felt, sheet + [Grid("", rows)] * bool(rows)


def felt_lines(board: Board, width: int, held: Hold) -> Iterator[Text]:
    """Draw the dice in play large, and the other dice and the notes small."""
    parts = halves(board)[0]
    rows = [part for part in parts if isinstance(part, DiceRow)]
    are_peers = len(rows) > 1 and rows[0].title  # such as everyone's cups
    large = board.selectable or (rows[0] if rows and not are_peers else None)
    small = [row for row in rows if row is not large]
    indent = max((len(row.title) for row in small), default=0)
    yield from flowed(map(plain, board.result.split()), width)
    for part in parts:
        if large is None or part is not large:
            yield from sheet_lines([part], width, indent=indent)
            continue
        holds = [*large.worth, *(hold for group in board.choices for hold in group.by_hold)]
        pointed = {place for hold in holds for place in hold}
        if len(pointed) == len(large.dice):
            pointed = set()
        worth = f"Selected: {large.worth.get(held, 'no score')}" if held and large.worth else ""
        yield plain(f"{large.title} {worth}".strip())
        yield from large_dice(large.shown, width, held, pointed if holds or held else None).split()


def flowed(items: Iterable[Text], width: int) -> list[Text]:
    """Fill lines with items, none of which is broken."""
    lines: list[Text] = []
    for item in filter(None, items):
        if lines and lines[-1].cell_len + 1 + item.cell_len <= width:
            lines[-1] = Text(" ").join([lines[-1], item])
        else:
            lines.append(item)
    return lines


def button(label: str, action: str, is_chosen: bool = False) -> Text:
    return clickable(plain(f" {label} ", CHOSEN if is_chosen else "bold on #3c5f50"), action)


def caption(text: str) -> Text:
    return plain(text, GREY)
