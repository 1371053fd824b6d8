"""Dice with pips."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Static

from dicekit import Dice
from table.widgets import fitted

WILD = -1
PIPS = {
    WILD: (r" \ / ", "- * -", r" / \ "),
    0: ("     ", "     ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
IVORY, GOLD, RED, GREY, INK = "#f4f0e4", "#ffd257", "#f08a80", "#8b9590", "#16181a"
DROP = 2  # rows that a held die moves down


def pictured(faces: Sequence[int]) -> list[int]:
    """Return the faces as keys of `PIPS`."""
    if not isinstance(faces, Dice):
        return list(faces)
    return [WILD if f in die.wild else f for f, die in zip(faces, faces.kinds, strict=True)]


def drawn(face: int, colour: str) -> list[Text]:
    """Return the rows of a die, blank if its face is 0."""
    pips = [Text(f" {row} ", f"{INK} on {colour}") for row in PIPS[face]]
    return [Text("▄" * 7, colour), *pips, Text("▀" * 7, colour)]


def kept_dice(throws: Sequence[Sequence[int]], width: int) -> Text:
    """Draw the dice kept from each throw, with a divider between. The latest throws that fit."""
    rows = [Text(), Text(), Text()]
    for throw in reversed(throws):
        older = [
            Text(" ").join(Text(PIPS[face][row], f"{INK} on {GREY}") for face in pictured(throw))
            for row in range(len(rows))
        ]
        joined = [Text(" │ ").join(filter(None, pair)) for pair in zip(older, rows, strict=True)]
        if joined[0].cell_len > width - 2:
            return Text("\n").join(
                Text(mark) + row for mark, row in zip(("  ", "… ", "  "), rows, strict=True)
            )
        rows = joined
    return Text("\n").join(rows)


class Die(Static):
    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    def __init__(self, place: int) -> None:
        super().__init__(id=f"die-{place}")
        self.place = place

    def on_click(self) -> None:
        self.post_message(self.Clicked(self.place))


class DiceRow(Horizontal):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.dice = [Die(place) for place in range(count)]

    def compose(self) -> ComposeResult:
        yield from self.dice

    def show(
        self,
        faces: Sequence[int] | None,
        held: Collection[int] = (),
        pointed: Collection[int] = (),
        colour: str = IVORY,
        names: Sequence[str] = (),
    ) -> None:
        """Draw the faces, or blank dice, each under its key and any pointer, and over its name."""
        for place, die in enumerate(self.dice):
            die.visible = faces is None or place < len(faces)
            face = pictured(faces)[place] if faces and die.visible else 0
            key = Text(f"{place + 1}  ", GREY) + Text("▼" if place in pointed else "", GOLD)
            body = drawn(face, GOLD if place in held else colour if face else GREY)
            for name in names[place : place + 1]:
                body.append(fitted(Text(name, GREY), 7))
            die.update(Text("\n").join([key, *[Text()] * (DROP * (place in held)), *body]))
