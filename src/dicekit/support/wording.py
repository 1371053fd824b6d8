"""Small pieces of error messages."""

import difflib
import reprlib
from collections.abc import Iterable

__all__ = ["join_words", "pluralize", "quoted", "rough_bytes", "rough_count", "span", "suggestion"]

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


def span(low: int, high: int) -> str:
    """Give a range as a sentence does: `from 2 to 4`, `exactly 4`."""
    return f"exactly {low:,}" if low == high else f"from {low:,} to {high:,}"


def rough_count(number: int) -> str:
    """Round a count that may be huge: `12,345`, `27 million`."""
    if number < 10**6:
        return f"{number:,}"
    return _in_units(number // 1000, ("million", "billion", "trillion"))


def rough_bytes(number: int) -> str:
    """Round a size in bytes that may be huge: `27 MB`, `2.5 GB`."""
    return _in_units(max(number // 1000, 1000), ("MB", "GB", "TB"))


def _in_units(thousandths: int, units: tuple[str, ...]) -> str:
    # In whole numbers, as a game of a thousand boxes would overflow a float.
    for unit in units:
        if thousandths < 10_000:
            return f"{round(thousandths / 1000, 1):g} {unit}"
        if thousandths < 10**6 or (unit == units[-1] and thousandths < 10**9):
            return f"{thousandths // 1000:,} {unit}"
        thousandths //= 1000
    return f"over a million {units[-1]}"


def suggestion(given: object, choices: Iterable[str]) -> str:
    """Name the choice that was probably meant, or else all of them."""
    known = list(choices)
    if isinstance(given, str):
        # "3 of a kind" is nearer to "four" than to "three", until its digit is spelled out.
        spelled = {choice.translate(_DIGITS_SPELLED): choice for choice in known}
        for close in difflib.get_close_matches(
            given[:200].translate(_DIGITS_SPELLED), spelled, 1, 0.65
        ):
            return f"Did you mean {spelled[close]!r}?"
    return f"Choose from {join_words(map(repr, known))}." if known else "There is none to choose."
