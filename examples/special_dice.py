"""The dice of Kingdom Come: Deliverance II, and lists of them as people type them.

The weights are those that players have measured. Add a line to `KINDS` for a die of your own.
"""

import itertools
import re
from collections.abc import Iterable

from dicekit import Die, InvalidInput

FAIR = Die()
KINDS = {
    die.name or "fair": die
    for die in (
        FAIR,
        Die(name="weighted", weights=[10, 1, 1, 1, 1, 1]),
        Die(name="favourable", weights=[6, 0, 1, 1, 6, 4]),
        Die(name="heavenly", weights=[7, 2, 2, 2, 2, 4]),
        Die(name="odd", weights=[8, 2, 8, 2, 8, 2]),
        Die(name="lucky", weights=[6, 1, 2, 3, 4, 6]),
        Die(name="pie", weights=[6, 1, 3, 3, 0, 0]),
        Die(name="devil", wild=1),
    )
}
SPELLINGS = {"favorable": "favourable", "devils": "devil", "plain": "fair", "ordinary": "fair"}


def read_kind(word: str) -> Die:
    """Read a die's name, the start of one, or six weights such as 3/1/1/1/1/2."""
    if re.fullmatch(r"\d{1,5}(/\d{1,5}){5}", word):
        return Die(name=word, weights=map(int, word.split("/")))
    found = [die for name, die in KINDS.items() if name.startswith(SPELLINGS.get(word, word))]
    if len(found) != 1:
        raise InvalidInput(
            f"{word[:20]!r} is no kind of die. Choose from {', '.join(KINDS)}, "
            "or give six weights, as in 3/1/1/1/1/2."
        )
    return found[0]


def read_kinds(text: str) -> list[Die]:
    """Read a list such as "2 weighted, devil"."""
    plain = re.sub(r"['’]s\b|\b(die|dice|and)\b", "", text.lower())
    items = re.finditer(r"(?:(\d{1,2})(?![\d/])\s*[x×]?\s*)?([^\s,]+)", plain)
    return [die for item in items for die in [read_kind(item[2])] * int(item[1] or 1)]


def written(dice: Iterable[Die]) -> str:
    """Return dice as `read_kinds` reads them."""
    runs = ((len(list(run)), die.name or "fair") for die, run in itertools.groupby(dice))
    return ", ".join(name if count == 1 else f"{count} {name}" for count, name in runs)
