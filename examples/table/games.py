"""The games on offer."""

from typing import Any

from dicekit import Farkle, FiveDice, GDice, RuleSet

GAMES: dict[str, type[RuleSet[Any]]] = {kind.name: kind for kind in (FiveDice, GDice, Farkle)}
