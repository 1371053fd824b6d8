"""Wording, input checks, limits, files and progress bars: nothing here knows about dice."""

__all__: list[str] = []
