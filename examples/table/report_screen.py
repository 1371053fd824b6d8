"""The coach's report."""

import copy
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen

from dicekit import DicekitError
from dicekit.review import review
from table.background import in_background, result_of
from table.match import Match
from table.widgets import Action, Line


class ReportScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,c", "dismiss"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.game, self.people = copy.copy(match.game), match.people

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Line(str(self.game.events[-1]) if self.game.over else "So far", id="heading")
            with VerticalScroll():
                yield Line(id="report")
            with Horizontal(classes="buttons"):
                yield Action("Close esc", "dismiss")

    def on_mount(self) -> None:
        self.write()

    @work
    async def write(self) -> None:
        report = self.query_one("#report", Line)
        writing = in_background(lambda: review(self.game).report(*self.people))
        try:
            report.say(await result_of(writing, lambda: report.say("The coach is thinking...")))
        except DicekitError as error:
            report.say(error, "bad")
