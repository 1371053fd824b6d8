"""A score pad: the cards of people who throw real dice, and where they are saved."""

import json
import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from dicekit import (
    BadSave,
    Dice,
    Entry,
    ExtraBonus,
    Farkle,
    FiveDice,
    Game,
    GDice,
    RuleSet,
    Scorecard,
    ScorecardRules,
)

GAMES: dict[str, type[RuleSet[Any]]] = {kind.name: kind for kind in (FiveDice, GDice, Farkle)}
Edit = Callable[[Scorecard], Scorecard]


def extra_bonuses(rules: RuleSet[Any]) -> list[ExtraBonus]:
    bonuses = rules.bonuses if isinstance(rules, ScorecardRules) else ()
    return [bonus for bonus in bonuses if isinstance(bonus, ExtraBonus)]


def saved_entry(label: str, points: int, dice: list[int] | None, *extras: str) -> Entry:
    return Entry(label, points, Dice(dice) if dice else None, extras=extras)


class Pad:
    def __init__(self, cards: dict[str, Scorecard], path: Path) -> None:
        self.cards, self.path = cards, path
        self.rules = next(iter(cards.values())).rules

    def rewrite(self, name: str, place: int, edit: Edit) -> None:
        """Put what `edit` writes in the place of an entry, as the card was then.

        In its place and not at the end, because a joker or a bonus may depend on the order.
        """
        entries = list(self.cards[name].entries)
        if place < len(entries):
            # The box that this entry's extra bonus needs may have been written again since.
            old = entries[place]
            needed = {each.after for each in extra_bonuses(self.rules) if each.name in old.extras}
            last = max([place, *(n for n, each in enumerate(entries) if each.label in needed)])
            entries.insert(last, entries.pop(place))
            place = last
        edited = edit(Scorecard(self.rules, entries[:place]))
        self.cards[name] = Scorecard(self.rules, [*edited.entries, *entries[place + 1 :]])

    def save(self) -> None:
        cards = {
            name: [
                [each.label, each.points, each.dice and list(each.dice), *each.extras]
                for each in card.entries
            ]
            for name, card in self.cards.items()
        }
        options = Game(self.rules).view()["rules"]["options"]
        saved = {"rules": self.rules.name, "options": options, "cards": cards}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists() and not (
            os.access(self.path, os.W_OK) and self.path.stat().st_mode & 0o222
        ):
            raise PermissionError(f"{self.path} is read-only.")  # a rename would not mind
        scratch = self.path.with_name(f".pad-{secrets.token_hex(8)}.tmp")
        try:
            scratch.write_text(json.dumps(saved))
            scratch.replace(self.path)
        finally:
            scratch.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: Path) -> Self:
        content = path.read_bytes()
        try:
            saved = json.loads(content)
            rules = GAMES[saved["rules"]].from_options(saved["options"])
            cards = {
                name: Scorecard(rules, [saved_entry(*entry) for entry in entries])
                for name, entries in saved["cards"].items()
            }
            return cls(cards, path)
        except Exception as error:  # whatever has become of the file
            raise BadSave(f"{path} is damaged. Start a new score pad.") from error
