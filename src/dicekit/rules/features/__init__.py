"""Positions as numbers, for learning and for environments, from nothing but the rules."""

__all__: list[str] = []
