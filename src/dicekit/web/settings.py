"""What the host of a web table decides."""

import contextlib
import functools
import socket
from collections.abc import Mapping, Sequence

import attrs

__all__ = ["Settings", "public_host"]


@attrs.frozen(kw_only=True)
class Settings:
    """The flags of `dicekit serve`, as plain data that reaches each worker. A limit of 0 is off."""

    database: str
    games: Sequence[str] = ()
    options: Mapping[str, str] = attrs.Factory(dict)
    fixed_options: bool = False
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    pace: float = 0.9
    patience: float = 120
    max_tables: int = 60
    max_streams: int = 30
    max_rate: int = 50
    keep_days: int = 0  # so that no upgrade deletes a table unasked


@functools.cache
def public_host(host: str) -> str | None:
    """Return the name by which other machines reach a server on `host`, or None if they cannot."""
    if host not in ("0.0.0.0", "::", ""):
        return None if host.startswith("127.") or host in ("localhost", "::1") else host
    name, addresses = socket.gethostname(), []
    with contextlib.suppress(OSError):
        addresses = socket.gethostbyname_ex(name)[2]
    # Many Linux machines give their own name a loopback address, but answer to it by mDNS.
    local = f"{name.partition('.')[0]}.local"
    return next((each for each in addresses if not each.startswith("127.")), local)
