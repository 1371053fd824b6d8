"""The games that a saved file may name."""

from typing import Any

from dicekit.core.ruleset import RuleSet
from dicekit.farkle.rules import Farkle
from dicekit.games.five_dice import FiveDice
from dicekit.games.gdice import GDice

__all__ = ["BUILT_IN"]

BUILT_IN: dict[str, type[RuleSet[Any]]] = {kind.name: kind for kind in (FiveDice, GDice, Farkle)}
