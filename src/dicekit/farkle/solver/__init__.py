"""Farkle's quick solvers, for points and for two players. This needs NumPy."""

__all__: list[str] = []
