"""One seat on the start screen: nobody, a person with a name, or a bot."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label, Select

from dicekit import bots
from table.widgets import Line

NOBODY, PERSON = "Nobody", "Person"


class Seat(Horizontal):
    def __init__(self, number: int) -> None:
        super().__init__(id=f"seat-{number}")
        self.number = number
        self.ladder: list[bots.Opponent] = []
        first = PERSON if number == 1 else NOBODY
        self.who = Select.from_values(
            [NOBODY, PERSON], value=first, allow_blank=False, compact=True
        )
        self.typed = Input(placeholder=f"Player {number}", max_length=20, compact=True)
        self.style_line = Line()

    def compose(self) -> ComposeResult:
        yield from (Label(f"Seat {self.number}"), self.who, self.typed, self.style_line)

    @property
    def bot(self) -> bots.Opponent | None:
        return next((bot for bot in self.ladder if bot.name == self.who.value), None)

    @property
    def person(self) -> str | None:
        name = self.typed.value.strip() or self.typed.placeholder
        return name if self.who.value == PERSON else None

    def offer(self, ladder: Sequence[bots.Opponent]) -> None:
        """Offer another game's bots. A bot in this seat gives way to the one on its rung."""
        bot, value = self.bot, self.who.value
        if bot is not None:
            value = ladder[min(self.ladder.index(bot), len(ladder) - 1)].name
        self.ladder = list(ladder)
        self.who.set_options((name, name) for name in (NOBODY, PERSON, *(b.name for b in ladder)))
        self.who.value = value
        self.on_select_changed()

    def on_select_changed(self) -> None:
        self.typed.display = self.person is not None
        self.style_line.say(self.bot.style if self.bot else "")
