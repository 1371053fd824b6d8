"""The table of any game: it draws the sitting's board, and turns keys and clicks into moves."""

import asyncio
import functools
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer

from dicekit import Bank, DicekitError, Game, Hold, Move, Roll, RuleSet, Score, Strike
from dicekit.board import Choices, Grid
from dicekit.table import Lineup, Sitting
from table.background import in_background, result_of
from table.chances import chances_at, has_chances, is_solved_quickly
from table.drawing import button, caption, felt_lines, flowed, halves, sheet_lines
from table.report_screen import HowToPlayScreen, ReportScreen
from table.widgets import Latest, Line, Pane

CHANCES = "To win (all play for points):"
NOTE_WIDTH = 28  # the least that the sheet gets
FELT_WIDTHS = 41, 31  # the felt gives way only to a sheet that would be cut
FEW = 6  # buttons of one kind that one click plays; of more, a click first selects


class PlayScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "roll", "Roll"),
        *(Binding(str(place + 1), f"hold({place})", show=False) for place in range(9)),
        Binding("up,left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("down", "step(1)", "Select", key_display="↑↓"),
        Binding("enter", "confirm", "Play"),
        Binding("x", "strike", show=False),
        Binding("a", "all", show=False),
        Binding("p", "play('piggyback')", show=False),
        Binding("r,escape", "reset", show=False),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("question_mark", "rules", "Rules"),
        Binding("c", "coach", "Coach"),
        Binding("m", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, game: Game[Any], lineup: Lineup, path: Path, pace: float) -> None:
        super().__init__()
        self.game, self.path, self.pace = game, path, pace
        self.sitting = Sitting(game, lineup)
        self.board = self.sitting.board()
        self.has_learner = self.sitting.lineup.learnt(len(game.players)) is not None
        # Where no field is declared secret, the inherited `seen_by` returns the state itself.
        self.has_secrets = type(game.rules).seen_by is not RuleSet.seen_by
        self.has_secrets |= game.rules.seen_by(game.state, None) is not game.state
        self.held = Hold()
        self.chosen: Move | None = None
        self.sheet_width = NOTE_WIDTH
        self.moved = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Line(self.game.rules.title + ": daily challenge" * self.game.is_daily, id="title")
        with Horizontal():
            yield Pane(id="sheet")
            with Vertical(id="side"):
                yield from (Line(id="turn"), Pane(id="felt"), Line(id="notice"))
                yield from (Line(id="chances"), Latest())
        yield Footer(compact=True)

    def on_mount(self) -> None:
        if self.sitting.people and not self.game.over:
            self.sitting.lineup.warm_up(len(self.game.players))
        self.query_one("#chances").display = self.has_learner
        if has_chances(self.game.state) and not self.has_learner:
            self.follow_chances()
        self.go_on()
        if tip := self.sitting.lineup.tip(len(self.game.players)):
            self.notify(tip, markup=False)

    def on_resize(self) -> None:
        self.sheet_width = NOTE_WIDTH
        self.draw()

    def draw(self) -> None:
        board, width, sheet = self.board, self.app.size.width, self.query_one("#sheet", Pane)
        parts = halves(board)[1]
        for felt_width in FELT_WIDTHS:
            room = max(width - felt_width - 2, NOTE_WIDTH)
            grids = sheet_lines([part for part in parts if isinstance(part, Grid)], room)
            if all(line.cell_len <= room and "…" not in line.plain for line in grids):
                break
        # It never narrows, or the dice would jump about.
        self.sheet_width = max([self.sheet_width, *(min(line.cell_len, room) for line in grids)])
        sheet.styles.width, sheet.display = self.sheet_width + 2, bool(parts)
        sheet.show(sheet_lines(parts, self.sheet_width, board.moves, self.chosen))
        width -= (self.sheet_width + 2) * bool(parts) + 2
        felt = self.query_one("#felt", Pane)
        felt.styles.max_height = max(self.app.size.height - 9, 5)
        felt.show([*felt_lines(board, width, self.held), *self.buttons(width)])
        self.query_one("#turn", Line).say(board.status)

    def buttons(self, width: int) -> Iterator[Text]:
        if self.sitting.handover:
            yield button(f"I am {self.sitting.handover} ⏎", "arrive")
        few, many = [], []
        for number, group in enumerate(self.board.choices):
            if group.by_hold:
                few.append(button(group.kind.capitalize(), f"group {number}"))
            elif self.is_folded(group):
                few.append(button("Strike x", "strike"))
            elif len(group.moves) <= FEW:
                for move, text in group.moves.items():
                    few.append(
                        button(text[:1].upper() + text[1:], f"play {move}", move == self.chosen)
                    )
            else:
                items = [
                    button(text.removeprefix(f"{group.kind} "), f"select {m}", m == self.chosen)
                    for m, text in group.moves.items()
                ]
                many += [caption(f"{group.kind.capitalize()}:"), *flowed(items, width)]
        if self.board.selectable:
            few += [button("All a", "all")] * bool(self.board.selectable.worth)
            few.append(button("Reset r", "reset"))
        yield from (*flowed(few, width), *many)

    def is_folded(self, group: Choices) -> bool:
        """Say whether one button does for all these moves: striking takes the selected box."""
        return all(
            isinstance(move, Strike) and Score(move.category) in self.board.moves
            for move in group.moves
        )

    def say(self, text: object = "", mood: str = "") -> None:
        self.query_one("#notice", Line).say(text, mood)
        self.draw()

    def select(self, move: Move | None) -> None:
        """Make the selection that leads to a move, or clear it."""
        holds = [hold for g in self.board.choices for hold, own in g.by_hold.items() if own == move]
        self.held = move.hold if isinstance(move, Roll | Bank) else next(iter(holds), Hold())
        self.chosen = None if holds else move

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do what a person asked for, or show why not."""
        try:
            action()
        except DicekitError as error:
            self.say(error, "bad")
            return False
        self.workers.cancel_group(self, "hint")
        self.select(None)
        self.changed()
        return True

    def changed(self) -> None:
        self.go_on()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.game.save(self.path)
        except OSError as error:
            self.say(f"The game could not be saved: {error}", "bad")

    def go_on(self) -> None:
        sitting = self.sitting
        self.board = sitting.board()
        start = max(len(self.game.history) - self.app.size.height, 0)
        self.query_one(Latest).text = "\n".join(sitting.log(sitting.viewer, start))
        self.query_one("#chances", Line).say(
            CHANCES
            if not self.has_learner
            else ""
            if self.game.over
            else sitting.coach(sitting.viewer, seconds=0.05)
        )
        self.moved.set()
        handover = [f"Pass the screen to {sitting.handover}."] * bool(sitting.handover)
        self.say(" ".join([*self.headlines(), *handover]), "good")
        self.let_time_pass()

    def headlines(self) -> list[str]:
        """Return the big moments of the last move, as far as the viewer is told of them."""
        steps = self.game.history
        told = self.sitting.log(self.sitting.viewer, max(len(steps) - 1, 0))
        events = steps[-1].events if steps else ()
        return [event.headline for event in events if event.headline and str(event) in told]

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

    @work(exclusive=True, group="turn")
    async def let_time_pass(self) -> None:
        """Play a bot's move slowly enough to follow, or bring the coach in at the end."""
        if name := self.sitting.bot_to_move:
            for _ in range(3 if self.headlines() else 1):
                await self.pause()
            choosing = in_background(functools.partial(self.sitting.bot_move, name))
            move = await result_of(choosing, lambda: self.say(f"{name} is thinking..."))
            if not self.has_secrets and self.game.dice and not self.sitting.person_to_move:
                self.select(move)
                self.say(f"{name}: {self.game.rules.describe(move, self.game.state)}")
                await self.pause()
                self.select(None)
            self.sitting.play(move, name)
            self.changed()
        elif self.game.over and (self.has_learner or is_solved_quickly(self.game.state)):
            await self.pause()
            while not self.is_active:  # behind a report from before the end
                await asyncio.sleep(0.1)
            self.action_coach()

    async def pause(self) -> None:
        await asyncio.sleep(self.pace)

    def on_pane_clicked(self, clicked: Pane.Clicked) -> None:
        action, _, what = clicked.action.partition(" ")
        move = next((move for move in self.board.moves if str(move) == what), None)
        if action == "die":
            self.action_hold(int(what))
        elif action == "select" and move is not None:
            if move == self.chosen:
                self.action_play(move)
            else:
                self.chosen = move
                self.say()
        elif action == "select" or clicked.is_double:  # a double click must not spend two rolls
            pass
        elif action == "play":
            self.action_play(what)
        elif action == "group":
            self.play_held(int(what))
        else:
            getattr(self, f"action_{action}")()

    def action_play(self, move: Move | str) -> None:
        before, held = self.game.dice, self.held
        if self.attempt(lambda: self.sitting.play(move)) and isinstance(move, Roll):
            after = self.board.selectable
            if before and after and len(held) < len(before) == len(after.dice):
                self.held = held  # they are still on the table
                self.draw()

    def play_held(self, number: int) -> None:
        """Play a kind of move with the selected dice. If they will not do, the rules say why."""
        for group in self.board.choices[number : number + 1]:
            kind: Any = type(next(iter(group.moves)))
            self.action_play(self.as_listed(kind(self.held)))

    def as_listed(self, move: Move) -> Move:
        """Of dice that are alike, the rules may list only one: find the move that holds such."""
        if move in self.board.moves or not (row := self.board.selectable):
            return move

        def dice(hold: Hold) -> Counter[object]:
            return Counter(row.shown[place] for place in hold)

        holds = (each for group in self.board.choices for each in group.by_hold.items())
        alike = (own for hold, own in holds if dice(hold) == dice(self.held))
        return next((own for own in alike if type(own) is type(move)), move)

    def action_arrive(self) -> None:
        self.sitting.arrive()
        self.go_on()

    def action_roll(self) -> None:
        if self.sitting.handover:
            self.say(f"{self.sitting.handover}, press Enter when you have the screen.", "good")
        else:
            self.action_play(self.as_listed(Roll(self.held)))

    def action_confirm(self) -> None:
        """Play the selected move, or else bank the selected dice, or else play the only move."""
        moves, groups = self.board.moves, enumerate(self.board.choices)
        holding = [number for number, group in groups if group.by_hold and group.kind != "roll"]
        if self.sitting.handover:
            self.action_arrive()
        elif self.chosen is not None:
            self.action_play(self.chosen)
        elif holding:
            self.play_held(holding[0])
        elif len(moves) == 1:
            self.action_play(moves[0])
        elif moves:
            self.say("Select a move first, with a click or the arrow keys.")

    def action_strike(self) -> None:
        if isinstance(self.chosen, Score | Strike):
            self.action_play(Strike(self.chosen.category))
        elif any(isinstance(move, Strike) for move in self.board.moves):
            self.say("Select a box first, with a click or the arrow keys.")

    def action_step(self, step: int) -> None:
        grids = [part for part in self.board.parts if isinstance(part, Grid)]
        moves = [cell.move for grid in grids for row in (grid.header, *grid.rows) for cell in row]
        moves += [
            move
            for g in self.board.choices
            if not (g.by_hold or self.is_folded(g))
            for move in g.moves
        ]
        grouped = {move for group in self.board.choices for move in group.moves}
        moves += [move for move in self.board.moves if move not in grouped]  # on maps and cards
        moves = [move for move in dict.fromkeys(moves) if move in self.board.moves]
        if moves:
            now = moves.index(self.chosen) if self.chosen in moves else min(-step, 0)
            self.chosen = moves[(now + step) % len(moves)]
            self.say()

    def action_hold(self, place: int) -> None:
        if self.board.selectable and place < len(self.board.selectable.dice):
            self.held, self.chosen = self.held.toggle(place), None
            self.say()

    def action_all(self) -> None:
        if (row := self.board.selectable) and row.worth:
            self.held = max(row.worth, key=row.worth.__getitem__)
            self.say()

    def action_reset(self) -> None:
        if self.board.moves:
            self.select(None)
            self.say()

    def action_undo(self) -> None:
        self.attempt(self.sitting.undo)

    def action_rules(self) -> None:
        if self.is_active:
            self.app.push_screen(HowToPlayScreen(self.game.rules))

    def action_coach(self) -> None:
        if self.has_secrets and not self.game.over:
            self.say("The coach's report would give secrets away, so it waits for the end.")
        elif self.is_active:
            if self.game.over:
                self.workers.cancel_group(self, "turn")  # which would open it once more
            self.app.push_screen(ReportScreen(self.sitting))

    def action_hint(self) -> None:
        self.give_hint()

    @work(exclusive=True, group="hint")
    async def give_hint(self) -> None:
        try:
            hint = await asyncio.wrap_future(in_background(lambda: self.sitting.hint(seconds=0.7)))
        except DicekitError as error:
            self.say(error, "bad")
        else:
            self.select(hint.move)
            self.say(hint.text, "hint")
