"""Reading what players type, and writing it back."""

__all__: list[str] = []
