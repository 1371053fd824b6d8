"""The scorecard games that come with dicekit, as tables. Import them from `dicekit` itself."""

__all__: list[str] = []
