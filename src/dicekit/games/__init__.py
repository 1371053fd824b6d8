"""The games that come with dicekit. Import them from `dicekit` itself."""

__all__: list[str] = []
