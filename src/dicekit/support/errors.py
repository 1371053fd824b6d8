"""The errors that dicekit raises."""

from typing import Any

import attrs

__all__ = [
    "BadSave",
    "DicekitError",
    "IllegalMove",
    "InvalidInput",
    "MissingExtra",
    "NoSuchIndex",
    "NoSuchKey",
]

# Only the fields are frozen: test runners and executors attach things of their own to errors.
_READ_ONLY = attrs.setters.frozen


@attrs.define(slots=False, on_setattr=_READ_ONLY)
class DicekitError(Exception):
    """The base of every error here: a `message` for people and a stable `code` for programs.

    >>> error = IllegalMove("roll before you bank.", "must_roll_first")
    >>> str(error), error.code
    ('roll before you bank.', 'must_roll_first')
    """

    message: str
    code: str = "error"

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), attrs.astuple(self, recurse=False)


@attrs.define(slots=False, on_setattr=_READ_ONLY)
class InvalidInput(DicekitError, ValueError):
    """Input that is wrong in any position, or names a die, box or player that does not exist."""

    code: str = "invalid_input"


@attrs.define(slots=False, on_setattr=_READ_ONLY)
class IllegalMove(DicekitError):
    """A well-formed move that the rules forbid now."""

    code: str = "wrong_move"


@attrs.define(slots=False, on_setattr=_READ_ONLY)
class BadSave(DicekitError):
    """A saved game that cannot be opened. The message names the place and the cause."""

    code: str = "bad_save"


@attrs.define(slots=False, on_setattr=_READ_ONLY)
class MissingExtra(DicekitError, ImportError):
    """A feature needs a package that is not installed. The message gives the command."""

    code: str = "missing_extra"


class NoSuchKey(InvalidInput, KeyError):
    """`InvalidInput` from a mapping, where Python's protocols expect a `KeyError`."""


class NoSuchIndex(InvalidInput, IndexError):
    """`InvalidInput` from a sequence, where Python's protocols expect an `IndexError`."""
