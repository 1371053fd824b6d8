"""Importing what only some users install."""

import contextlib
import sys
from collections.abc import Iterator

from dicekit.support.errors import MissingExtra

__all__ = ["requires_extra"]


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
