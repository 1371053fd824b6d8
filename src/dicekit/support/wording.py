"""Small pieces of error messages."""

import difflib
import reprlib
from collections.abc import Iterable

__all__ = ["join_words", "pluralize", "quoted", "suggestion"]

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlist = _SHORT.maxtuple = 12
_SHORT.maxlevel = 2
_LONGEST = 150
_DIGITS_SPELLED = str.maketrans(
    dict(zip("123456", ["one", "two", "three", "four", "five", "six"], strict=True))
)


def quoted(value: object) -> str:
    """Quote what a user gave: cut short, and with control characters escaped."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # Python will not print an int of thousands of digits
        return "a huge number"
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def join_words(items: Iterable[object], conjunction: str = "or") -> str:
    """Join items as a sentence does: `1, 2 or 3`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def pluralize(count: int, one: str = "die", many: str = "dice") -> str:
    """Put a count before its noun: `1 die`, `2 dice`."""
    return f"{count} {one if count == 1 else many}"


def suggestion(given: object, choices: Iterable[str]) -> str:
    """Name the choice that was probably meant, or else all of them."""
    known = list(choices)
    if isinstance(given, str):
        # "3 of a kind" is nearer to "four" than to "three", until its digit is spelled out.
        spelled = {choice.translate(_DIGITS_SPELLED): choice for choice in known}
        for close in difflib.get_close_matches(given[:200].translate(_DIGITS_SPELLED), spelled, 1):
            return f"Did you mean {spelled[close]!r}?"
    return f"Choose from {join_words(map(repr, known))}." if known else "There is none to choose."
