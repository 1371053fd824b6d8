"""A warning that points at the user's own line."""

import inspect
import warnings
from pathlib import Path

__all__ = ["warn"]

_OURS = str(Path(__file__).parent.parent), "<attrs"


def warn(message: str) -> None:
    """Issue a `UserWarning` from the nearest caller outside dicekit."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(_OURS):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
