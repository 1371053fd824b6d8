"""Small parts that the screens share."""

import re

from rich.text import Text
from textual.events import Click
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Static


class Line(Static):
    """Text that is never read as markup, whatever the players are called."""

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(text, id=id, markup=False)

    def say(self, text: object, mood: str = "") -> None:
        """Show a text, in one of the style sheet's moods: good, bad or hint."""
        self.update(str(text))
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


class Action(Push, can_focus=False):
    """A button that runs its screen's action. Without the focus, Space and Enter stay free."""

    def __init__(self, label: str, action: str) -> None:
        super().__init__(label, action)
        self.action = f"screen.{action}"

    def on_click(self, click: Click) -> None:
        if click.chain > 1:  # a double click must not spend two rolls
            click.prevent_default()


def fitted(text: Text, width: int, right: bool = False) -> Text:
    """Cut or pad a text to so many columns."""
    text = text.copy()
    text.truncate(width, overflow="ellipsis")
    text.align("right" if right else "left", width)
    return text


def number_in(text: str) -> int | None:
    """Read a whole number as people type it, 10,000 and 10 000 too."""
    plain = text.strip()
    if not re.fullmatch(r"[-+]?(\d{1,15}|\d{1,3}([,. ']\d{3}){1,4})", plain):
        return None
    return int(re.sub(r"[,. ']", "", plain))
