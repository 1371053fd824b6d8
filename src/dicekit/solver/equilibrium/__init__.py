"""An equilibrium for two sides in a game with secrets."""

__all__: list[str] = []
