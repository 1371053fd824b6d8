"""Test your own rule set as the built-in ones are tested. This needs no extra."""

from dicekit.testing.contract import check_rules

__all__ = ["check_rules"]
