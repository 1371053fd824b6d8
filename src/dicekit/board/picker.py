"""Many moves of one kind, as HTML in which each part of the move is picked by itself."""

import attrs

from dicekit.board.parts import Choices
from dicekit.board.tags import escaped, tag
from dicekit.core.pile import card_name

__all__ = ["picker_html"]

_MOST_BUTTONS = 12


def picker_html(group: Choices) -> str | None:
    """Draw a row of values for each field, and a button that plays them, if that is shorter."""
    records = [attrs.asdict(move, recurse=False) for move in group.moves]
    fields = {name: [card_name(record[name]) for record in records] for name in records[0]}
    fields = {name: words for name, words in fields.items() if len(set(words)) > 1}
    parts = {name: sorted(set(words), key=_in_order) for name, words in fields.items()}
    places = ([parts[name].index(word) for word in words] for name, words in fields.items())
    picks = list(zip(*places, strict=True))
    if not len(set(picks)) == len(records) > max(sum(map(len, parts.values())), _MOST_BUTTONS):
        return None
    moves = [
        {"data-move": str(move), "data-picks": " ".join(map(str, own)), "aria-label": text}
        for (move, text), own in zip(group.moves.items(), picks, strict=True)
    ]
    # The button offers the first move, and the script gives it the others in turn.
    button = tag("button", escaped(moves[0]["aria-label"]), {"type": "button", **moves[0]})
    others = tag("template", "".join(tag("i", "", move) for move in moves[1:]))
    rows = "".join(_row(name.replace("_", " "), words) for name, words in parts.items())
    return tag("div", rows + button + others, {"class": "dk-picker"})


def _in_order(word: str) -> tuple[int, str]:
    return int(word) if word.removeprefix("-").isdecimal() else 0, word


def _row(name: str, words: list[str]) -> str:
    own = {"type": "button", "data-pick": ""}
    buttons = "".join(tag("button", escaped(word or "none"), own) for word in words)
    return tag("fieldset", tag("legend", escaped(name)) + buttons)
