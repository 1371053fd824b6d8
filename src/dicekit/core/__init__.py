"""What every game is made of. Import these names from `dicekit` itself."""

__all__: list[str] = []
