"""What every game's screen does: moves, bots, hints, undo, saving and the log."""

import asyncio
import functools
from collections.abc import Callable
from typing import Any, ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.screen import Screen

from dicekit import (
    Bank,
    BonusEarned,
    DicekitError,
    Event,
    Farkled,
    FinalRound,
    Game,
    GameOver,
    Hold,
    HotDice,
    IllegalMove,
    Move,
    Roll,
    State,
    bots,
)
from table.background import in_background, result_of
from table.chances import chances_at, has_chances, solution_of
from table.dice import Die
from table.match import Match
from table.report_screen import ReportScreen
from table.widgets import Latest, Line

NEWS = (BonusEarned, Farkled, FinalRound, GameOver, HotDice)
SOLVING = "is working out the best play. That takes a while, the first time only."
CHANCES = "To win (all play for points):"


class PlayScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "roll", "Roll"),
        *(Binding(str(place + 1), f"hold({place})", show=False) for place in range(9)),
        Binding("r,escape", "reset", show=False),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("c", "coach", "Coach"),
        Binding("m", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, match: Match, pace: float) -> None:
        super().__init__()
        self.match, self.pace = match, pace
        self.held = Hold()
        self.moved = asyncio.Event()

    @property
    def game(self) -> Game[Any]:
        return self.match.game

    def draw(self) -> None:
        """Show the game and the selection. Each screen adds its own part."""
        self.query_one(Latest).text = "\n".join(map(str, self.game.events[-self.app.size.height :]))

    def select(self, move: Move | None) -> None:
        """Make the selection that leads to a move, or clear it."""
        self.held = move.hold if isinstance(move, Roll | Bank) else Hold()

    def notify_of(self, text: object, mood: str = "") -> None:
        self.query_one("#notice", Line).say(text, mood)
        self.draw()

    def on_mount(self) -> None:
        if has_chances(self.game.state):
            self.follow_chances()
        self.go_on()

    @work(group="chances")
    async def follow_chances(self) -> None:
        """Work on one position at a time, and then on the latest: those between are skipped."""
        line = self.query_one("#chances", Line)
        line.display = True
        while await self.moved.wait():
            self.moved.clear()
            working = in_background(functools.partial(chances_at, self.game.state))
            try:
                chances = await asyncio.wrap_future(working)
            except DicekitError:  # rules that the solver refuses
                line.display = False
                return
            if not self.moved.is_set():
                line.say(f"{CHANCES}\n{chances}")

    def attempt(self, action: Callable[[], object]) -> None:
        """Do what a person asked for, or show why not."""
        try:
            if self.match.bot_to_move:
                raise IllegalMove(f"it is {self.game.player}'s turn.", "not_your_turn")
            action()
        except DicekitError as error:
            self.notify_of(error, "bad")

    def play(self, move: Move) -> None:
        self.game.play(move)
        self.select(self.still_selected(move))
        self.changed()

    def still_selected(self, move: Move) -> Move | None:
        """Return the move whose selection stays once this one is played."""
        return None

    def changed(self) -> None:
        self.workers.cancel_group(self, "hint")
        self.go_on()
        try:
            self.match.save()
        except OSError as error:
            self.notify_of(f"The game could not be saved: {error}", "bad")

    def last_events(self) -> tuple[Event, ...]:
        history = self.game.history
        return history[-1].events if history else ()

    def go_on(self) -> None:
        self.query_one("#chances", Line).say(CHANCES)
        self.moved.set()
        news = [event for event in self.last_events() if isinstance(event, NEWS)]
        bad = any(isinstance(event, Farkled) for event in news)
        self.notify_of(" ".join(map(str, news)), "bad" if bad else "good")
        self.let_time_pass()

    @work(exclusive=True, group="turn")
    async def let_time_pass(self) -> None:
        """Play a bot's move slowly enough to follow, or bring the coach in at the end."""
        if bot := self.match.bot_to_move:
            choosing = in_background(functools.partial(bot.choose, self.game.state))
            await self.pause()
            move = await result_of(choosing, lambda: self.notify_of(f"{bot.name} {SOLVING}"))
            if self.game.dice is not None:
                self.select(move)
                self.notify_of(f"{self.game.player}: {self.said(move)}")
                await self.pause()
            self.play(move)
        elif self.game.over:
            await self.pause()
            while not self.is_active:  # behind a report from before the end
                await asyncio.sleep(0.1)
            self.action_coach()

    async def pause(self) -> None:
        await asyncio.sleep(self.pace)

    def said(self, move: Move) -> str:
        state: State = self.game.state
        return state.rules.describe(move, state)

    def on_die_clicked(self, clicked: Die.Clicked) -> None:
        self.action_hold(clicked.place)

    def action_hold(self, place: int) -> None:
        def hold() -> None:
            if self.game.dice is None:
                self.game.play(Roll([0]))  # always refused, in the library's words
            elif place < len(self.game.dice):
                self.held = self.held.toggle(place)
                self.notify_of("")

        self.attempt(hold)

    def action_roll(self) -> None:
        self.attempt(lambda: self.play(Roll(self.held)))

    def action_reset(self) -> None:
        if not self.match.bot_to_move:
            self.select(None)
            self.notify_of("")

    def action_undo(self) -> None:
        try:
            self.match.undo()
        except DicekitError as error:
            self.notify_of(error, "bad")
        else:
            self.select(None)
            self.changed()

    def action_coach(self) -> None:
        if self.is_active:
            if self.game.over:
                self.workers.cancel_group(self, "turn")  # which would open it once more
            self.app.push_screen(ReportScreen(self.match))

    def action_hint(self) -> None:
        if not self.game.over:
            self.attempt(self.give_hint)

    @work(exclusive=True, group="hint")
    async def give_hint(self) -> None:
        try:
            move, reason = await self.best_move()
        except DicekitError as error:
            self.notify_of(error, "bad")
        else:
            self.select(move)
            self.notify_of(f"Hint: {self.said(move)}, {reason}.", "hint")

    async def best_move(self) -> tuple[Move, str]:
        state = self.game.state
        if len(state.playing) == 1 and not self.game.rules.options.get("piggyback"):
            solution = await result_of(solution_of(state.rules), self.explain_wait)
            best = solution.advise(state)[0]
            return best.move, f"for {best.expected:,.1f} on average"
        choosing = in_background(functools.partial(bots.to_win(state.rules).choose, state))
        return await result_of(choosing, self.explain_wait), "playing to win"

    def explain_wait(self) -> None:
        self.notify_of(f"The coach {SOLVING} You can play on.")
