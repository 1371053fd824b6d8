"""Playing a game. Import these names from `dicekit` itself."""

__all__: list[str] = []
