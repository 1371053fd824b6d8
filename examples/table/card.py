"""The players' cards, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.events import Click
from textual.message import Message
from textual.widgets import Static

from dicekit import BonusStatus, Scorecard
from table.dice import GOLD, GREY, INK
from table.widgets import fitted

LABEL_WIDTH, WIDEST_COLUMN = 16, 12


class Row(NamedTuple):
    label: Text
    cells: list[Text]


def spoken(name: str) -> str:
    return name.replace("_", " ")


def box_cell(card: Scorecard, box: str, style: str = "") -> Text:
    points, grade = card[box], card.grade(box)
    return Text("" if points is None else f"{grade or ''} {points}".strip(), style)


def box_rows(cards: Sequence[Scorecard]) -> list[Row]:
    first = cards[0]
    return [Row(Text(first.label(box)), [box_cell(card, box) for card in cards]) for box in first]


class CardView(Static):
    class Clicked(Message):
        def __init__(self, row: int, seat: int) -> None:
            super().__init__()
            self.row, self.seat = row, seat

    def __init__(self, width: int) -> None:
        super().__init__()
        self.styles.width = self.full_width = width
        self.rows = self.seats = self.column = 1

    def show(
        self, cards: Mapping[str, Scorecard], rows: list[Row], seat: int | None, cursor: int | None
    ) -> None:
        """Draw the rows between the names and the sums. The cursor is in the seat's column."""
        self.rows, self.seats = len(rows), len(cards)
        self.column = min(WIDEST_COLUMN, (self.full_width - LABEL_WIDTH) // len(cards))
        names = [
            Text(name, f"bold {GOLD}" if number == seat else "bold")
            for number, name in enumerate(cards)
        ]
        lines = [self.line(Row(Text(), names))]
        lines += [self.line(row, seat if n == cursor else None) for n, row in enumerate(rows)]
        lines.append(Text("─" * (LABEL_WIDTH + self.column * len(cards)), GREY))
        lines += map(self.line, sums(list(cards.values())))
        self.update(Text("\n").join(lines))

    def line(self, row: Row, marked: int | None = None) -> Text:
        parts = [fitted(row.label, LABEL_WIDTH)]
        parts += [Text(" ") + fitted(cell, self.column - 1, right=True) for cell in row.cells]
        if marked is not None:
            for part in parts[0], parts[marked + 1]:
                part.stylize(f"bold {INK} on {GOLD}")
        return Text().join(parts)

    def on_click(self, click: Click) -> None:
        seat = max(click.x - LABEL_WIDTH, 0) // self.column
        if 1 <= click.y <= self.rows:
            self.post_message(self.Clicked(click.y - 1, min(seat, self.seats - 1)))


def sums(cards: list[Scorecard]) -> Iterator[Row]:
    for statuses in zip(*(card.bonuses for card in cards), strict=True):
        yield Row(Text(f"{spoken(statuses[0].name)} +{statuses[0].points}"), [*map(way, statuses)])
    extras = [card.bonus - sum(b.points for b in card.bonuses if b.earned) for card in cards]
    if any(extras):
        yield Row(Text("extra bonus"), [Text(str(extra or "")) for extra in extras])
    yield Row(Text("total", "bold"), [Text(str(card.total), "bold") for card in cards])


def way(bonus: BonusStatus) -> Text:
    """Show the way to a bonus."""
    if bonus.earned:
        return Text(str(bonus.points))
    return Text("lost" if bonus.forfeited else f"{bonus.has}/{bonus.needs}", GREY)
