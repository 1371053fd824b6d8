"""Exact odds, as fractions, in pure Python."""

from dicekit.farkle.odds import farkle
from dicekit.scorecard.odds import chance

__all__ = ["chance", "farkle"]
