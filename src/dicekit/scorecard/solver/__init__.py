"""The quick solver of scorecard games. `solution.py` has its method. This needs NumPy."""

__all__: list[str] = []
