"""The start screen: what to play, and who with."""

import contextlib
import datetime
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Button, Checkbox, Footer, Label, Select, Static

from dicekit import DicekitError, Farkle, FiveDice, Game, InvalidInput, RuleSet, bots
from table.card import spoken
from table.dice import IVORY, drawn
from table.games import GAMES
from table.match import bot_called
from table.options import written_option
from table.pad import Pad
from table.rules_screen import RulesScreen
from table.seat import Seat
from table.widgets import Line, Push

SEATS, USUAL = 4, "usual"


class StartScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next"),
        Binding("shift+tab", "app.focus_previous", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    class Chosen(Message):
        def __init__(self, begin: Callable[[], Game[Any] | Pad]) -> None:
            super().__init__()
            self.begin = begin

    def __init__(self, game_path: Path, pad_path: Path, seed: str | None) -> None:
        super().__init__()
        self.game_path, self.pad_path, self.seed = game_path, pad_path, seed
        self.rules: RuleSet[Any] = FiveDice()
        self.seats = [Seat(number + 1) for number in range(SEATS)]
        self.daily = Checkbox("Today's challenge: the same dice for all", id="daily", compact=True)

    def compose(self) -> ComposeResult:
        dice = zip(*(drawn(face, IVORY) for face in range(1, 7)), strict=True)
        yield Line("dicekit", id="title")
        yield Static(Text("\n").join(Text(" ").join(row) for row in dice), id="banner")
        with Horizontal(classes="form"):
            games = [(kind().title, name) for name, kind in GAMES.items()]
            presets = [(f"{spoken(name)} rules", name) for name in (USUAL, *Farkle.presets)]
            yield Label("Game")
            yield Select(games, allow_blank=False, id="game", compact=True)
            yield Select(presets, allow_blank=False, id="preset", compact=True)
            yield self.daily
        with Horizontal(classes="form", id="rules"):
            yield from (Label("Rules"), Push("House rules...", "house"), Line(id="changes"))
        yield from self.seats
        yield Line(id="notice")
        with Horizontal(classes="buttons"):
            yield from (Push("Play", "play"), Push("Resume game", "resume"))
            yield from (Push("Score pad", "pad"), Push("Resume pad", "resume_pad"))
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self.query_one("#resume").disabled = not self.game_path.exists()
        self.query_one("#resume_pad").disabled = not self.pad_path.exists()
        waiting = False
        with contextlib.suppress(DicekitError, OSError):  # resuming it will say what is wrong
            waiting = not Game.load(self.game_path).over
        self.query_one("#resume" if waiting else "#play").focus()
        warning = "Your last game is not finished. A new one takes its place."
        self.query_one("#notice", Line).say(warning if waiting else "", "hint")

    def complain(self, error: object) -> None:
        self.query_one("#notice", Line).say(error, "bad")

    @on(Select.Changed, "#game, #preset")
    def choose_game(self) -> None:
        rules = GAMES[str(self.query_one("#game", Select).value)]()
        preset = self.query_one("#preset", Select)
        preset.display = isinstance(rules, Farkle)
        self.daily.display = isinstance(rules, FiveDice)
        self.on_checkbox_changed()
        self.use(
            Farkle.preset(str(preset.value)) if preset.display and preset.value != USUAL else rules
        )
        ladder = bots.ladder(self.rules)
        for seat in self.seats:
            seat.offer(ladder)

    def on_checkbox_changed(self) -> None:
        self.query_one("#house").disabled = self.is_daily
        self.query_one("#changes").visible = not self.is_daily

    @property
    def is_daily(self) -> bool:
        return self.daily.display and self.daily.value

    def use(self, rules: RuleSet[Any] | None) -> None:
        self.rules = rules or self.rules
        usual = type(self.rules)().options
        changes = [
            f"{spoken(k)} {written_option(k, v)}"
            for k, v in self.rules.options.items()
            if v != usual[k]
        ]
        self.query_one("#changes", Line).say(", ".join(changes))

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        beginnings: dict[str | None, Callable[[], Game[Any] | Pad]] = {
            "play": self.new_game,
            "pad": self.new_pad,
            "resume": lambda: Game.load(self.game_path),
            "resume_pad": lambda: Pad.load(self.pad_path),
        }
        if pressed.button.id in beginnings:
            self.post_message(self.Chosen(beginnings[pressed.button.id]))
        elif self.is_active:
            self.app.push_screen(RulesScreen(self.rules), self.use)

    def on_input_submitted(self) -> None:
        self.query_one("#play").focus()

    def new_game(self) -> Game[Any]:
        names: list[str] = []
        for seat in self.seats:
            if seat.bot:
                taken = seat.bot.name in names
                names.append(f"{seat.bot.name} {seat.number}" if taken else seat.bot.name)
            elif seat.person and bot_called(seat.person, seat.ladder):
                raise InvalidInput(f"{seat.person} is a bot's name. Choose another.")
            elif seat.person:
                names.append(seat.person)
        if self.is_daily:
            return Game.daily(FiveDice(), datetime.datetime.now(datetime.UTC).date(), names)
        return Game(self.rules, names, self.seed)

    def new_pad(self) -> Pad:
        if any(seat.bot for seat in self.seats):
            raise InvalidInput("a bot cannot throw real dice. Seat only people at the score pad.")
        # A game checks the names, and has an empty card for each.
        people = [seat.person for seat in self.seats if seat.person]
        return Pad(dict(Game(self.rules, people).cards), self.pad_path)
