"""The log, for screens."""

from dicekit.play.log import sentences

__all__ = ["sentences"]
