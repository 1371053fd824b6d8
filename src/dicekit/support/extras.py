"""Importing what only some users install."""

import contextlib
from collections.abc import Iterator

from dicekit.support.errors import MissingExtra

__all__ = ["requires_extra"]


@contextlib.contextmanager
def requires_extra(feature: str, *packages: str) -> Iterator[None]:
    """Turn a failed import of one of these packages into the command that installs them all."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        if missing not in packages:
            raise
        # Never "pip install dicekit[...]": on PyPI that name is someone else's.
        raise MissingExtra(
            f"{feature} needs {missing}. Install it with: python -m pip install "
            + " ".join(packages)
        ) from error
