"""A rule set, its traits, the referee that plays it, and its default board and features."""

__all__: list[str] = []
