"""Looking ahead through the real rules, for any game, in pure Python."""

__all__: list[str] = []
