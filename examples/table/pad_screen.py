"""The score pad's screen."""

import functools
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from dicekit import Scorecard
from table.card import CardView, Row, box_rows
from table.editor_screen import EditorScreen
from table.pad import Edit, Pad
from table.widgets import Line

TURNS_SHOWN = 16


class PadScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1, 0)", show=False),
        Binding("down", "move(1, 0)", "Line", key_display="↑↓"),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", "Player", key_display="←→"),
        Binding("enter", "edit", "Write or correct"),
        Binding("m", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self.pad, self.boxes = pad, list(Scorecard(pad.rules))
        self.row = self.seat = self.top = 0
        self.clicked: tuple[int, int] | None = None  # a second click opens the editor

    def compose(self) -> ComposeResult:
        yield Line(f"{self.pad.rules.title}: score pad", id="title")
        yield CardView(width=78)
        yield Line(id="notice")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.draw()

    def rows(self) -> list[Row]:
        """Return the boxes, or in a game without any the turns so far and one more."""
        cards = list(self.pad.cards.values())
        if self.boxes:
            return box_rows(cards)
        columns = [[Text(str(entry.points)) for entry in card.entries] for card in cards]
        return [
            Row(Text(f"turn {n + 1}"), [own[n] if n < len(own) else Text() for own in columns])
            for n in range(max(map(len, columns)) + 1)
        ]

    def draw(self) -> None:
        rows = self.rows()
        self.row = min(self.row, len(rows) - 1)
        self.top = min(max(self.top, self.row - TURNS_SHOWN + 1), self.row)
        shown = rows[self.top :][:TURNS_SHOWN]
        self.query_one(CardView).show(self.pad.cards, shown, self.seat, self.row - self.top)

    def action_move(self, down: int, right: int) -> None:
        self.row = (self.row + down) % len(self.rows())
        self.seat = (self.seat + right) % len(self.pad.cards)
        self.draw()

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-(self.row > 0), 0)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(self.row + 1 < len(self.rows()), 0)

    def on_card_view_clicked(self, clicked: CardView.Clicked) -> None:
        self.row, self.seat = cell = self.top + clicked.row, clicked.seat
        self.draw()
        self.clicked = None if self.clicked == cell else cell
        if self.clicked is None:
            self.action_edit()

    def action_edit(self) -> None:
        name, card = list(self.pad.cards.items())[self.seat]
        labels = [entry.label for entry in card.entries]
        if self.boxes:
            box = self.boxes[self.row]
            place = labels.index(box) if box in labels else len(labels)
        else:
            box, place = None, min(self.row, len(labels))
        heading = f"{name}: {card.label(box)}" if box else f"{name}: turn {place + 1}"
        entry = card.entries[place] if place < len(labels) else None
        if self.is_active:
            write = functools.partial(self.write, name, place)
            self.app.push_screen(EditorScreen(heading, self.pad.rules, box, entry, write))

    def write(self, name: str, place: int, edit: Edit) -> None:
        self.pad.rewrite(name, place, edit)
        self.draw()
        try:
            self.pad.save()
        except OSError as error:
            self.query_one("#notice", Line).say(f"The pad could not be saved: {error}", "bad")
