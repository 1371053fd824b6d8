"""The errors that dicekit raises, and its warnings."""

import contextlib
import inspect
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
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
    "requires_extra",
    "warn",
]

_OUR_CODE = str(Path(__file__).parent.parent), "<attrs"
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


@contextlib.contextmanager
def requires_extra(feature: str, *packages: str) -> Iterator[None]:
    """Turn a failed import of one of these packages into the command that installs them all."""
    try:
        yield
    except ImportError as error:
        package = (error.name or "").partition(".")[0]
        if package not in packages:
            raise
        is_installed = sys.modules.get(package) is not None  # so it lacks a part that is newer
        needs, flag = (f"a newer {package}", "--upgrade ") if is_installed else (package, "")
        # Never "pip install dicekit[...]": on PyPI that name is someone else's.
        command = f"python -m pip install {flag}{' '.join(packages)}"
        raise MissingExtra(f"{feature} needs {needs}. Install it with: {command}") from error


def warn(message: str) -> None:
    """Issue a `UserWarning` from the nearest caller outside dicekit."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(_OUR_CODE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
