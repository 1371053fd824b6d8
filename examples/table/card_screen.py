"""The table of a scorecard game."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer

from dicekit import Move, Roll, Score, ScorecardRules, ScorecardState, Strike
from table.card import LABEL_WIDTH, CardView, Row, box_cell, box_rows
from table.dice import GOLD, GREY, DiceRow
from table.play_screen import PlayScreen
from table.widgets import Action, Latest, Line


class CardScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "Box", key_display="↑↓"),
        Binding("enter", "score", "Score"),
        Binding("x", "strike", "Strike"),
    ]
    box: str | None = None

    def compose(self) -> ComposeResult:
        rules = self.game.rules
        assert isinstance(rules, ScorecardRules)
        yield Line(rules.title + ": daily challenge" * self.game.is_daily, id="title")
        with Horizontal(id="body"):
            yield CardView(width=40)
            with Vertical(id="felt"):
                yield Line(id="turn")
                yield DiceRow(rules.dice_count)
                with Horizontal(classes="buttons"):
                    yield Action("Roll", "roll")
                    yield Action("Score", "score")
                    yield Action("Strike", "strike")
                    yield Action("Reset r", "reset")
                yield Line(id="chances")
                yield Line(id="notice")
                yield Latest()
        yield Footer(compact=True)

    def draw(self) -> None:
        super().draw()
        state: ScorecardState = self.game.state
        boxes, rows = list(state.card), box_rows(state.cards)
        gains = [self.add_preview(rows[boxes.index(box)], box) for box in self.game.preview()]
        cursor = None if self.box is None else boxes.index(self.box)
        self.query_one(CardView).show(
            self.game.cards, rows, None if state.over else state.seat, cursor
        )
        self.query_one(DiceRow).show(state.dice, self.held)
        rolls = f"{state.rolls_left} roll{'s' * (state.rolls_left != 1)} left"
        turn = "Game over" if state.over else f"{state.player}: {rolls}"
        factor = max(gains, default=1)
        self.query_one("#turn", Line).say(
            f"{turn}\nFirst roll: ×{factor:g}" if factor > 1 else turn
        )

    def add_preview(self, row: Row, box: str) -> float:
        """Write in grey what a box would score, and return what the first roll multiplies it by."""
        state = self.game.state
        scored = state.card.score(box, state.dice, state.first_roll)
        row.cells[state.seat] = box_cell(scored, box, f"italic {GREY}")
        usual = state.card.preview(state.dice)[box]
        factor: float = scored[box] / usual if usual else 1
        if factor > 1:
            row.label.append_text(Text(f"×{factor:g}".rjust(LABEL_WIDTH - len(row.label)), GOLD))
        return factor

    def select(self, move: Move | None) -> None:
        super().select(move)
        self.box = move.category if isinstance(move, Score | Strike) else None

    def still_selected(self, move: Move) -> Move | None:
        return move if isinstance(move, Roll) else None

    def on_card_view_clicked(self, clicked: CardView.Clicked) -> None:
        box = list(self.game.state.card)[clicked.row]
        self.attempt(self.action_score if box == self.box else lambda: self.choose(box))

    def choose(self, box: str) -> None:
        if not self.game.over:
            self.game.rules.check(self.game.state, Score(box))
            self.box = box
            self.notify_of("")

    def action_move(self, step: int) -> None:
        boxes = list(self.game.preview() or self.game.state.card)
        now = boxes.index(self.box) if self.box in boxes else min(-step, 0)
        self.attempt(lambda: self.choose(boxes[(now + step) % len(boxes)]))

    def action_score(self) -> None:
        self.attempt(lambda: self.fill(Score))

    def action_strike(self) -> None:
        self.attempt(lambda: self.fill(Strike))

    def fill(self, kind: type[Score | Strike]) -> None:
        if self.box is not None:
            self.play(kind(self.box))
        elif not self.game.over:
            self.notify_of("Select a box first, with a click or the arrow keys.")
