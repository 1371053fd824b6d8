"""A board as HTML, for a notebook, the web table and an exported page alike.

It has no script and no inline style. `web/static/board.js` brings it to life.
"""

import importlib.resources
import json
from collections.abc import Mapping
from html import escape

from dicekit.board.parts import Cell, Choices, DiceRow, Grid, Layout, Note, Part, ShownDie
from dicekit.core.hold import Hold
from dicekit.core.moves import kind_of
from dicekit.support.inputs import harmless

__all__ = ["STYLE", "as_html"]

STYLE = importlib.resources.files(__package__).joinpath("board.css").read_text("utf-8")

_STYLES = ("crossed", "faded", "strong")
_FEW_BUTTONS = 6
# The places of each face's pips, in a grid of three by three.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


def as_html(layout: Layout) -> str:
    """Draw a board: the dice and the buttons in one section, and the rest in another."""
    parts = layout.parts
    first_grid = next((n for n, part in enumerate(parts) if isinstance(part, Grid)), len(parts))
    near = [part for n, part in enumerate(parts) if n < first_grid or part is layout.selectable]
    far = [part for part in parts[first_grid:] if part is not layout.selectable]
    status = _tag("p", _text(layout.status), {"class": "dk-status", "role": "status"})
    groups = [_choices(group, layout) for group in layout.choices]
    missing = _captions(layout).keys() - {group.kind for group in layout.choices}
    groups += [_hold_button(Choices(kind, {}), layout) for kind in sorted(missing)]
    groups.sort(key=lambda html: not html.startswith("<button"))
    drawn = [_part(part, layout) for part in near]
    moves = _tag("div", "".join(groups), {"class": "dk-moves"})
    if layout.has_tray and "<details open" not in moves:
        # Whatever grows during a turn comes below the buttons, so that they stay in place.
        dice = drawn.pop(0) if near and isinstance(near[0], DiceRow) else ""
        drawn.insert(0, _tag("div", dice, {"class": "dk-tray"}) + moves)
    elif groups:
        drawn.append(moves)
    felt = status * bool(layout.status) + "".join(drawn)
    sheet = "".join(_part(part, layout) for part in far)
    sections = [
        _tag("section", inner, {"class": name})
        for name, inner in (("dk-felt", felt), ("dk-sheet", sheet))
        if inner
    ]
    # The last two classes keep a notebook from reading text between two $ as mathematics.
    return _tag("div", "".join(sections), {"class": "dk-board tex2jax_ignore mathjax_ignore"})


def _text(text: str) -> str:
    return "<br>".join(escape(harmless(line)) for line in text.splitlines())


def _tag(name: str, inner: str, attributes: dict[str, str | None] | None = None) -> str:
    given = (attributes or {}).items()
    written = "".join(f' {key}="{escape(value)}"' for key, value in given if value is not None)
    return f"<{name}{written}>{inner}</{name}>"


def _classes(*names: str | None) -> str | None:
    return " ".join(f"dk-{name}" for name in names if name) or None


def _part(part: Part, layout: Layout) -> str:
    match part:
        case Note():
            return _tag("p", _text(part.text), {"class": "dk-note"})
        case DiceRow():
            return _dice(part, layout)
    return _grid(part, layout)


def _by_places(table: Mapping[Hold, object]) -> str:
    return json.dumps({" ".join(map(str, hold)): str(value) for hold, value in table.items()})


def _captions(layout: Layout) -> Mapping[str, Mapping[Hold, str]]:
    return layout.selectable.captions if layout.selectable else {}


def _hold_button(group: Choices, layout: Layout) -> str:
    captions = _captions(layout).get(group.kind)
    own = {
        "data-holds": _by_places(group.by_hold),
        "data-captions": _by_places(captions) if captions else None,
        "data-title": group.kind.capitalize(),
    }
    return _tag("button", _text(group.kind.capitalize()), {"type": "button", **own})


def _dice(row: DiceRow, layout: Layout) -> str:
    is_live = row is layout.selectable
    holdable = layout.holdable if is_live else set()
    dice = [_die(die, place if place in holdable else None) for place, die in enumerate(row.shown)]
    inner = _tag("span", _text(row.title), {"class": "dk-title"}) * bool(row.title)
    if is_live:
        inner += _tag("output", "", {"data-worth": _by_places(row.worth) if row.worth else None})
    inner += _tag("span", "".join(dice), {"class": "dk-cup"})
    is_picky = is_live and len(holdable) < len(dice)
    style = _classes("dice", "live" * is_live, "picky" * is_picky)
    return _tag("div", inner, {"class": style, "role": "group", "aria-label": row.title or "Dice"})


def _die(die: ShownDie, place: int | None) -> str:
    inner, style = _text(die.label), "hidden" if die.label == "?" else "word" * (len(die.label) > 2)
    if die.label in _PIPS:
        inner = "".join(f'<i class="dk-pip{pip}"></i>' for pip in _PIPS[die.label])
    said = f"{die.name} {'hidden die' if die.label == '?' else die.label}".strip()
    common = {"class": _classes("die", style, die.colour), "title": die.name or None}
    if place is None:
        return _tag("span", inner, {**common, "role": "img", "aria-label": said, "data-face": said})
    own = {"data-place": str(place), "data-face": said, "aria-label": f"Die {place + 1}: {said}"}
    return _tag("button", inner, {**common, **own, "type": "button", "aria-pressed": "false"})


def _grid(grid: Grid, layout: Layout) -> str:
    inner = _tag("caption", _text(grid.title)) * bool(grid.title)
    if grid.header:
        inner += _tag("thead", _tag("tr", "".join(_cell("th", c, layout) for c in grid.header)))
    rows = (_tag("tr", "".join(_cell("td", cell, layout) for cell in row)) for row in grid.rows)
    width = max(map(len, grid.rows), default=0)
    is_long = len(grid.rows) > 8
    firsts = [row[0] for row in grid.rows if row]
    has_labels = any(len(cell.text) > 3 and not cell.move for cell in firsts)
    folds = is_long and width <= 3 and bool(grid.header) and has_labels
    shapes = "wide" * (width > 7), "long" * is_long, "labelled" * has_labels, "folds" * folds
    style = _classes("grid", *shapes)
    return _tag("div", _tag("table", inner + _tag("tbody", "".join(rows))), {"class": style})


def _cell(name: str, cell: Cell, layout: Layout) -> str:
    inner = _tag("bdi", _text(cell.text))
    if cell.mark and cell.mark not in _STYLES:
        note = _tag("small", _text(cell.mark))
        inner = f"{note} {inner}" if cell.mark.endswith("=") else f"{inner} {note}"
    if cell.move and cell.move in layout.in_cells:
        label = f"{layout.in_cells[cell.move]}: {cell.text}"
        question = f"{kind_of(cell.move, ' ').capitalize()} {cell.text}".strip() + "?"
        own = {"data-move": str(cell.move), "data-confirm": question, "aria-label": label}
        inner = _tag("button", inner, {"type": "button", **own})
    mark = cell.mark if cell.mark in _STYLES else None
    style = _classes(mark, cell.colour)
    said = f"{cell.text}, crossed" if mark == "crossed" else None
    return _tag(name, inner, {"class": style, "aria-label": said})


def _choices(group: Choices, layout: Layout) -> str:
    title = _text(group.kind.capitalize())
    if group.by_hold:
        return _hold_button(group, layout)
    is_many = len(group.moves) > _FEW_BUTTONS
    # Beside cells, a long list is the last resort, such as striking a box.
    is_folded = bool(layout.in_cells) and (is_many or group.kind == "strike")
    buttons = "".join(
        _tag(
            "button",
            _text(text.removeprefix(f"{group.kind} ") if is_many else text[:1].upper() + text[1:]),
            {
                "type": "button",
                "data-move": str(move),
                "data-confirm": f"{text[:1].upper()}{text[1:]}?" if is_folded else None,
                "aria-label": text if is_many else None,
            },
        )
        for move, text in group.moves.items()
    )
    if not (is_many or is_folded):
        return buttons
    inner = _tag("summary", title) + _tag("div", buttons)
    return _tag("details", inner, {"open": None if is_folded else ""})
