"""Writing HTML and SVG in which all text stays text."""

from collections.abc import Mapping
from html import escape

from dicekit.support.inputs import harmless

__all__ = ["classes", "escaped", "tag"]


def escaped(text: str) -> str:
    """Return text as markup."""
    return "<br>".join(escape(harmless(line)) for line in text.splitlines())


def tag(name: str, inner: str, attributes: Mapping[str, str | None] | None = None) -> str:
    """Return an element around some markup. An attribute that is None is left out."""
    given = (attributes or {}).items()
    written = "".join(f' {key}="{escape(value)}"' for key, value in given if value is not None)
    return f"<{name}{written}>{inner}</{name}>"


def classes(*names: str | None) -> str | None:
    """Return the board's own CSS classes for some names."""
    return " ".join(f"dk-{name}" for name in names if name) or None
