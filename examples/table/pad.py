"""A score pad: the cards of people who throw real dice, and where they are saved."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Self

from dicekit import BadSave, Dice, Entry, Scorecard
from table.games import GAMES

Edit = Callable[[Scorecard], Scorecard]


class Pad:
    def __init__(self, cards: dict[str, Scorecard], path: Path) -> None:
        self.cards, self.path = cards, path
        self.rules = next(iter(cards.values())).rules

    def rewrite(self, name: str, place: int, edit: Edit) -> None:
        """Put what `edit` writes in the place of an entry, as the card was then.

        In its place and not at the end, because a joker or a bonus may hang on the order.
        """
        entries = self.cards[name].entries
        edited = edit(Scorecard(self.rules, entries[:place]))
        self.cards[name] = Scorecard(self.rules, [*edited.entries, *entries[place + 1 :]])

    def save(self) -> None:
        cards = {
            name: [
                [each.label, each.points, each.dice and list(each.dice)] for each in card.entries
            ]
            for name, card in self.cards.items()
        }
        saved = {"rules": self.rules.name, "options": self.rules.options, "cards": cards}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        scratch = self.path.with_suffix(".tmp")
        scratch.write_text(json.dumps(saved))
        scratch.replace(self.path)

    @classmethod
    def load(cls, path: Path) -> Self:
        content = path.read_bytes()
        try:
            saved = json.loads(content)
            rules = GAMES[saved["rules"]](**saved["options"])
            cards = {
                name: Scorecard(rules, [Entry(a, b, dice and Dice(dice)) for a, b, dice in entries])
                for name, entries in saved["cards"].items()
            }
            return cls(cards, path)
        except Exception as error:  # whatever has become of the file
            raise BadSave(f"{path} is damaged. Start a new score pad.") from error
