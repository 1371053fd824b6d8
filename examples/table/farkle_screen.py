"""The table of Farkle."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Static

from dicekit import Bank, Die, Farkle, Farkled, FarkleState, Piggyback, Roll
from table.dice import GOLD, GREY, RED, DiceRow, kept_dice
from table.play_screen import PlayScreen
from table.widgets import Action, Latest, Line, fitted

FELT_WIDTH, NAME_WIDTH, TOTAL_WIDTH = 48, 19, 10


def names_of(dice: Iterable[object]) -> list[str]:
    return [die.name if isinstance(die, Die) else "" for die in dice]


class FarkleScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "bank", "Score It"),
        Binding("a", "all", "All"),
        Binding("p", "piggyback", show=False),
    ]

    @property
    def rules(self) -> Farkle:
        rules: Farkle = self.game.rules
        return rules

    def compose(self) -> ComposeResult:
        rules = self.rules
        yield Line(f"{rules.title} to {rules.target:,}", id="title")
        with Horizontal(id="body"):
            with Vertical(id="felt"):
                yield Line(id="turn")
                yield DiceRow(rules.dice_count)
                yield Line(id="selection")
                with Horizontal(classes="buttons"):
                    yield Action("Roll", "roll")
                    yield Action("Score It", "bank")
                    yield Action("All", "all")
                    yield Action("Reset r", "reset")
                    yield Action("Piggyback p", "piggyback")
                yield Static(id="kept")
                yield Line(id="notice")
            with Vertical(id="side"):
                yield Static(id="scores")
                yield Line(id="chances")
                yield Line(id="warnings")
                yield Latest()
        yield Footer(compact=True)

    def draw(self) -> None:
        super().draw()
        state: FarkleState = self.game.state
        dice = self.query_one(DiceRow)
        if farkles := [event for event in self.last_events() if isinstance(event, Farkled)]:
            dice.show(farkles[0].dice, colour=RED, names=names_of(farkles[0].dice.kinds))
            turn = f"Farkle! Next: {state.player}"
        else:
            kinds = state.dice.kinds if state.dice else self.rules.dice_for(state, Roll())
            scorable = self.rules.scorable(state.dice or (), state)
            dice.show(state.dice, self.held, scorable, names=names_of(kinds))
            turn = f"{state.player}: {state.turn_points:,} this turn"
        self.query_one("#turn", Line).say("Game over" if state.over else turn)
        self.query_one("#piggyback").display = bool(state.offered_dice)
        self.query_one("#selection", Line).say(self.selection(state))
        self.query_one("#kept", Static).update(kept_dice(state.kept, FELT_WIDTH))
        self.query_one("#scores", Static).update(Text("\n").join(self.scores(state)))
        self.query_one("#warnings", Line).say("\n".join(self.warnings(state)), "warning")

    def selection(self, state: FarkleState) -> str:
        if count := len(state.offered_dice):
            dice = "1 die" if count == 1 else f"{count} dice"
            return f"Roll afresh, or piggyback:\nstart from {state.offered_points:,} with {dice}."
        if state.dice is None:
            return ""
        if not self.held:
            return "Select dice under a pointer."
        points = self.rules.score(self.held.pick(state.dice), state)
        if not points:
            return "Selected: no score"
        hot = ". Hot dice!" if len(self.held) == len(state.dice) else ""
        return f"Selected: {points:,}, making {state.turn_points + points:,}{hot}"

    def scores(self, state: FarkleState) -> Iterator[Text]:
        for name, card, farkles in zip(state.players, state.cards, state.farkles, strict=True):
            style = f"bold {GOLD}" if name in (self.game.player, *state.winners) else ""
            marks = Text(" " + "✗" * min(farkles, 3), RED)
            label = fitted(Text(name, style), NAME_WIDTH - 4) + fitted(marks, 4)
            yield label + fitted(Text(f"{card.total:,}", style), TOTAL_WIDTH, right=True)
            done = min(max(card.total, 0) / self.rules.target, 1)
            bar = Text("━" * (NAME_WIDTH + TOTAL_WIDTH), f"dim {GREY}")
            bar.stylize(f"not dim {GOLD}", 0, round(done * len(bar)))
            yield bar

    def warnings(self, state: FarkleState) -> Iterator[str]:
        if state.over:
            return
        if state.final_round:
            best = max(state.totals[name] for name in state.playing)
            yield f"Final round! To beat: {best:,}"
        if penalty := self.rules.penalty(state):
            yield f"One more farkle costs {penalty:,}!"
        if state.open_set:
            yield f"Any {state.open_set[0]} adds on to your set."
        if (least := self.rules.least_bank(state)) > state.turn_points:
            yield f"Scoring takes at least {least:,}."

    def action_piggyback(self) -> None:
        self.attempt(lambda: self.play(Piggyback()))

    def action_bank(self) -> None:
        self.attempt(lambda: self.play(Bank(self.held)))

    def action_all(self) -> None:
        if self.game.dice is not None and not self.match.bot_to_move:
            keeps = self.rules.keeps(self.game.dice, self.game.state)
            self.held = max(keeps, key=lambda hold: keeps[hold])
            self.notify_of("")
