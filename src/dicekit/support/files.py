"""Writing a file so that it is always whole."""

import contextlib
import errno
import os
import secrets
import stat
from pathlib import Path

__all__ = ["write_atomically"]


def write_atomically(path: Path, *chunks: bytes | memoryview) -> None:
    """Replace a file's content in one step: a reader, or a crash, finds the old or the new."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "Not an ordinary file", str(path))
    # Beside the target, because only a rename within one file system is atomic.
    scratch = target.with_name(f".dicekit-{secrets.token_hex(8)}.tmp")
    try:
        with scratch.open("xb") as file:
            with contextlib.suppress(OSError):
                scratch.chmod(stat.S_IMODE(target.stat().st_mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()
