"""How much one client may ask of a worker."""

import contextlib
import ipaddress
import threading
import time
from collections import Counter
from collections.abc import Iterator

from dicekit.web.settings import Settings
from dicekit.web.table import Refusal

__all__ = ["Limits", "client_at"]

_RATE_SECONDS = 10  # the rate is a mean over so long, since a page asks in bursts
_MOST_HINTS = 3  # at once


def client_at(host: str) -> str:
    """Return whom an address counts for. In IPv6 one household has a whole network."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class _Quota:
    """A fixed-window rate limit for each client."""

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._used: Counter[str] = Counter()
        self._lock, self._start = threading.Lock(), time.monotonic()

    def take(self, client: str) -> None:
        with self._lock:
            if time.monotonic() - self._start >= self._seconds:
                self._used, self._start = Counter(), time.monotonic()
            if 0 < self._most <= self._used[client]:
                raise Refusal(429, self._refusal)
            self._used[client] += 1

    @contextlib.contextmanager
    def borrow(self, client: str) -> Iterator[None]:
        self.take(client)
        try:
            yield
        finally:
            with self._lock:
                self._used -= Counter([client])


class Limits:
    """The quotas of `requests`, `tables`, `streams` and `hints`. No address is ever stored."""

    def __init__(self, settings: Settings) -> None:
        self.requests = _Quota(
            settings.max_rate * _RATE_SECONDS, _RATE_SECONDS, "Too many requests. Wait a moment."
        )
        self.tables = _Quota(
            settings.max_tables, 3600, "You have made too many tables. Try again in an hour."
        )
        self.streams = _Quota(
            settings.max_streams, float("inf"), "You watch too many tables at once. Close some."
        )
        self.hints = _Quota(_MOST_HINTS, float("inf"), "Wait for the hints that you asked for.")
