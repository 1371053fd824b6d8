"""The Farkle family: its rules, and its own odds, solvers and bots."""

__all__: list[str] = []
