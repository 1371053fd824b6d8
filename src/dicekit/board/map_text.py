"""A map for screens that draw only text: a grid of its squares, and where the pieces are."""

import math
from collections import Counter
from collections.abc import Sequence

import attrs

from dicekit.board.maps import Map
from dicekit.board.parts import Cell, Grid, Note
from dicekit.board.stacking import Spot, Stacking

__all__ = ["as_text_parts"]

_MOST_COLUMNS, _MOST_ROWS, _LONGEST_TEXT = 20, 40, 8


def as_text_parts(part: Map, players: Sequence[str]) -> tuple[Grid, Note]:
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
