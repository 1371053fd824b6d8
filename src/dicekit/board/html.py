"""A board as HTML, for a notebook, the web table and an exported page alike.

It has no script and no inline style. `web/static/board.js` brings it to life.
"""

import importlib.resources
import json
from collections.abc import Mapping

import attrs

from dicekit.board.parts import (
    Cell,
    Choices,
    DiceRow,
    Grid,
    Layout,
    Map,
    Note,
    Part,
    PileRow,
    ShownDie,
)
from dicekit.board.svg import map_html
from dicekit.board.tags import classes, escaped, tag
from dicekit.core.hold import Hold
from dicekit.core.moves import kind_of
from dicekit.core.pile import card_name

__all__ = ["STYLE", "as_html"]

STYLE = importlib.resources.files(__package__).joinpath("board.css").read_text("utf-8")

_STYLES = ("crossed", "faded", "strong")
_FEW_BUTTONS = 6
# The places of each face's pips, in a grid of three by three.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
_MOST_BUTTONS = 12


def as_html(layout: Layout) -> str:
    """Draw a board: the dice and the buttons in one section, and the rest in another."""
    parts = layout.parts
    first_grid = next((n for n, p in enumerate(parts) if isinstance(p, Grid | Map)), len(parts))
    near = [part for n, part in enumerate(parts) if n < first_grid or part is layout.selectable]
    far = [part for part in parts[first_grid:] if part is not layout.selectable]
    result = tag("small", escaped(layout.result)) * bool(layout.result)
    status = tag("p", escaped(layout.status) + result, {"class": "dk-status", "role": "status"})
    groups = [_choices(group, layout) for group in layout.choices]
    missing = _captions(layout).keys() - {group.kind for group in layout.choices}
    groups += [_hold_button(Choices(kind, {}), layout) for kind in sorted(missing)]
    groups.sort(key=lambda html: not html.startswith("<button"))
    if not groups and any(isinstance(p, Map) and layout.in_cells.keys() & p.moves for p in parts):
        groups.append(tag("p", "Tap a marked piece or space to move."))
    drawn = [_part(part, layout) for part in near]
    moves = tag("div", "".join(groups), {"class": "dk-moves"})
    if layout.has_tray and "<details open" not in moves:
        # Whatever grows during a turn comes below the buttons, so that they stay in place.
        dice = drawn.pop(0) if near and isinstance(near[0], DiceRow) else ""
        drawn.insert(0, tag("div", dice, {"class": "dk-tray"}) + moves)
    elif groups:
        drawn.append(moves)
    felt = status * bool(layout.status) + "".join(drawn)
    sheet = "".join(_part(part, layout) for part in far)
    sections = [
        tag("section", inner, {"class": name})
        for name, inner in (("dk-felt", felt), ("dk-sheet", sheet))
        if inner
    ]
    # The last two classes keep a notebook from reading text between two $ as mathematics.
    return tag("div", "".join(sections), {"class": "dk-board tex2jax_ignore mathjax_ignore"})


def _part(part: Part, layout: Layout) -> str:
    match part:
        case Note():
            return tag("p", escaped(part.text), {"class": "dk-note"})
        case DiceRow():
            return _dice(part, layout)
        case PileRow():
            return _cards(part, layout)
        case Map():
            return map_html(part, layout)
    return _grid(part, layout)


def _named(text: str, layout: Layout) -> str:
    """Return a text, after the colour of the player whom it names first."""
    for seat, name in enumerate(layout.players if len(layout.players) > 1 else ()):
        if text == name or text.startswith((f"{name}'s ", f"{name}:", f"{name} threw")):
            return tag("span", "", {"class": f"dk-swatch seat-{seat % 8}"}) + escaped(text)
    return escaped(text)


def _cards(row: PileRow, layout: Layout) -> str:
    cards = []
    for card in row.shown:
        is_down, copies = card.label == "?", f"×{card.copies}" * (card.copies > 1)
        inner = tag("bdi", escaped(card.label) * (not is_down)) + tag("small", copies)
        style = classes("card", "hidden" * is_down, "word" * (len(card.label) > 3), card.colour)
        if card.move and card.move in layout.in_cells:
            own = {"data-move": str(card.move), "aria-label": layout.in_cells[card.move]}
            cards.append(tag("button", inner, {"type": "button", "class": style, **own}))
        else:
            said = f"{'face down' if is_down else card.label} {copies}".strip()
            cards.append(tag("span", inner, {"class": style, "role": "img", "aria-label": said}))
    title = tag("span", _named(row.title, layout), {"class": "dk-title"}) * bool(row.title)
    own = {"class": "dk-cards", "role": "group", "aria-label": row.title or "Cards"}
    return tag("div", title + tag("span", "".join(cards) or "none", {"class": "dk-cup"}), own)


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
    return tag("button", escaped(group.kind.capitalize()), {"type": "button", **own})


def _dice(row: DiceRow, layout: Layout) -> str:
    is_live = row is layout.selectable
    holdable = layout.holdable if is_live else set()
    dice = [_die(die, place if place in holdable else None) for place, die in enumerate(row.shown)]
    inner = tag("span", _named(row.title, layout), {"class": "dk-title"}) * bool(row.title)
    if is_live:
        inner += tag("output", "", {"data-worth": _by_places(row.worth) if row.worth else None})
    inner += tag("span", "".join(dice), {"class": "dk-cup"})
    is_picky = is_live and len(holdable) < len(dice)
    style = classes("dice", "live" * is_live, "picky" * is_picky)
    return tag("div", inner, {"class": style, "role": "group", "aria-label": row.title or "Dice"})


def _die(die: ShownDie, place: int | None) -> str:
    inner, style = (
        escaped(die.label),
        "hidden" if die.label == "?" else "word" * (len(die.label) > 2),
    )
    if die.label in _PIPS:
        inner = "".join(f'<i class="dk-pip{pip}"></i>' for pip in _PIPS[die.label])
    said = f"{die.name} {'hidden die' if die.label == '?' else die.label}".strip()
    common = {"class": classes("die", style, die.colour), "title": die.name or None}
    if place is None:
        return tag("span", inner, {**common, "role": "img", "aria-label": said, "data-face": said})
    own = {"data-place": str(place), "data-face": said, "aria-label": f"Die {place + 1}: {said}"}
    return tag("button", inner, {**common, **own, "type": "button", "aria-pressed": "false"})


def _grid(grid: Grid, layout: Layout) -> str:
    inner = tag("caption", _named(grid.title, layout)) * bool(grid.title)
    if grid.header:
        inner += tag("thead", tag("tr", "".join(_cell("th", c, layout) for c in grid.header)))
    rows = (tag("tr", "".join(_cell("td", cell, layout) for cell in row)) for row in grid.rows)
    width = max(map(len, grid.rows), default=0)
    is_long = len(grid.rows) > 8
    firsts = [row[0] for row in grid.rows if row]
    has_labels = any(len(cell.text) > 3 and not cell.move for cell in firsts)
    folds = is_long and width <= 3 and bool(grid.header) and has_labels
    shapes = "wide" * (width > 7), "long" * is_long, "labelled" * has_labels, "folds" * folds
    is_board = not grid.header and all(len(cell.text) <= 4 for row in grid.rows for cell in row)
    style = classes("grid", *shapes, "squares" * (width > 7 and is_board and not has_labels))
    return tag("div", tag("table", inner + tag("tbody", "".join(rows))), {"class": style})


def _cell(name: str, cell: Cell, layout: Layout) -> str:
    inner = tag("bdi", escaped(cell.text) if cell.text.isdecimal() else _named(cell.text, layout))
    if cell.mark and cell.mark not in _STYLES:
        note = tag("small", escaped(cell.mark))
        inner = f"{note} {inner}" if cell.mark.endswith("=") else f"{inner} {note}"
    if cell.move and cell.move in layout.in_cells:
        label = f"{layout.in_cells[cell.move]}: {cell.text}"
        question = f"{kind_of(cell.move, ' ').capitalize()} {cell.text}".strip() + "?"
        own = {"data-move": str(cell.move), "data-confirm": question, "aria-label": label}
        inner = tag("button", inner, {"type": "button", **own})
    mark = cell.mark if cell.mark in _STYLES else None
    style = classes(mark, cell.colour)
    said = f"{cell.text}, crossed" if mark == "crossed" else None
    return tag(name, inner, {"class": style, "aria-label": said})


def _choices(group: Choices, layout: Layout) -> str:
    title = escaped(group.kind.capitalize())
    if group.by_hold:
        return _hold_button(group, layout)
    is_many = len(group.moves) > _FEW_BUTTONS
    # Beside cells, a long list is the last resort, such as striking a box.
    is_folded = bool(layout.in_cells) and (is_many or group.kind == "strike")
    buttons = _picker(group) or "".join(
        tag(
            "button",
            escaped(
                text.removeprefix(f"{group.kind} ") if is_many else text[:1].upper() + text[1:]
            ),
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
    inner = tag("summary", title) + tag("div", buttons)
    return tag("details", inner, {"open": None if is_folded else ""})


def _picker(group: Choices) -> str | None:
    """Draw a row of values for each field, and a button that plays them, if that is shorter."""
    records = [attrs.asdict(move, recurse=False) for move in group.moves]
    fields = {name: [card_name(record[name]) for record in records] for name in records[0]}
    fields = {name: words for name, words in fields.items() if len(set(words)) > 1}
    parts = {name: sorted(set(words), key=_in_order) for name, words in fields.items()}
    places = ([parts[name].index(word) for word in words] for name, words in fields.items())
    picks = list(zip(*places, strict=True))
    if not len(set(picks)) == len(records) > max(sum(map(len, parts.values())), _MOST_BUTTONS):
        return None
    moves = [
        {"data-move": str(move), "data-picks": " ".join(map(str, own)), "aria-label": text}
        for (move, text), own in zip(group.moves.items(), picks, strict=True)
    ]
    # The button offers the first move, and the script gives it the others in turn.
    button = tag("button", escaped(moves[0]["aria-label"]), {"type": "button", **moves[0]})
    others = tag("template", "".join(tag("i", "", move) for move in moves[1:]))
    rows = "".join(_picker_row(name.replace("_", " "), words) for name, words in parts.items())
    return tag("div", rows + button + others, {"class": "dk-picker"})


def _in_order(word: str) -> tuple[int, str]:
    return int(word) if word.removeprefix("-").isdecimal() else 0, word


def _picker_row(name: str, words: list[str]) -> str:
    own = {"type": "button", "data-pick": ""}
    buttons = "".join(tag("button", escaped(word or "none"), own) for word in words)
    return tag("fieldset", tag("legend", escaped(name)) + buttons)
