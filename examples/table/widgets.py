"""Small parts that the screens share."""

import re
from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.events import Click
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Static

IVORY, GOLD, BLUE, GREY, INK = "#f4f0e4", "#ffd257", "#9adcff", "#8b9590", "#16181a"
RED = "#f08a80"
CHOSEN = f"bold not dim {INK} on {IVORY}"
# A board's colours, all light enough to read on the sheet, and under ink.
PAINTS = {"red": "#f0776b", "orange": "#f5a04a", "yellow": "#f2e35c", "green": "#62c979"}
PAINTS |= {"blue": "#6fa8f5", "purple": "#b78cf0", "pink": "#f5a3cb", "brown": "#c2936b"}
PAINTS |= {"white": "#ffffff", "black": "#a9b0d0", "gold": GOLD, "silver": "#c5cbd1"}
PAINTS |= {"grey": GREY, "gray": GREY}


def plain(text: str, style: str = "") -> Text:
    """Return a text that can neither steer the terminal nor break a line."""
    return Text("".join(c if c.isprintable() else " " for c in text), style)


def clickable(text: Text, action: str) -> Text:
    """Have a `Pane` report a click on this text."""
    text.stylize(Style.from_meta({"action": action}))
    return text


def spoken(name: str) -> str:
    return name.replace("_", " ")


class Pane(ScrollableContainer, can_focus=False):
    """Lines of text with parts to click. It scrolls to what is chosen."""

    class Clicked(Message):
        def __init__(self, action: str, is_double: bool) -> None:
            super().__init__()
            self.action, self.is_double = action, is_double

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines = Static()

    def compose(self) -> ComposeResult:
        yield self.lines

    def show(self, lines: Sequence[Text]) -> None:
        self.lines.update(Text("\n").join(lines))
        for y, line in enumerate(lines):
            for span in line.spans:
                if span.style == CHOSEN:
                    region = Region(span.start, y, span.end - span.start, 1)
                    self.call_after_refresh(self.scroll_to_region, region, animate=False)

    def on_click(self, click: Click) -> None:
        if action := click.style.meta.get("action"):
            self.post_message(self.Clicked(action, click.chain > 1))


class Line(Static):
    """Text that is never read as markup, whatever the players are called."""

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(text, id=id, markup=False)

    def say(self, text: object, mood: str = "") -> None:
        """Show a text, in one of the style sheet's moods: good, bad or hint."""
        self.update(Text("\n").join(map(plain, str(text).splitlines())))
        self.set_classes(mood)


class Latest(Widget):
    """The latest lines of a text, as many as fit."""

    text = reactive("")

    def render(self) -> Text:
        lines = Text(self.text).wrap(self.app.console, self.size.width or 1)
        return Text("\n").join(list(lines)[-self.size.height :])


class Push(Button):
    """A button of one row."""

    def __init__(self, label: str, id: str) -> None:
        super().__init__(label, id=id, compact=True)
        self.active_effect_duration = 0  # or a quick second click would be dropped


def fitted(text: Text, width: int, right: bool = False) -> Text:
    """Cut or pad a text to this number of columns."""
    text = Text().join([text])  # so that the padding is not styled
    text.truncate(width, overflow="ellipsis")
    text.align("right" if right else "left", width)
    return text


def number_in(text: str) -> int | None:
    """Read a whole number as people type it, 10,000 and 10 000 too."""
    plain = text.strip()
    if not re.fullmatch(r"[-+]?(\d{1,15}|\d{1,3}([,. ']\d{3}){1,4})", plain):
        return None
    return int(re.sub(r"[,. ']", "", plain))
