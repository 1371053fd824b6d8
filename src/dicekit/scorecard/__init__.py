"""The family of scorecard games: their parts and rules, and their own odds, solver and bots."""

__all__: list[str] = []
