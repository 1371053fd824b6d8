import asyncio

import pytest

from dicekit.table import Lineup
from tests.examples.table.sitting import until_idle


@pytest.fixture(autouse=True)
def no_solving(monkeypatch):
    """Keep the solver from starting behind the tests that do not look at its work."""
    monkeypatch.setattr(Lineup, "warm_up", lambda *_: None)
    monkeypatch.setattr("table.play_screen.has_chances", lambda _: False)


@pytest.fixture(autouse=True)
def steady_pilot(monkeypatch):
    """The pilot's own wait goes by CPU time, so on a busy machine it ends too soon."""
    monkeypatch.setattr("textual.pilot.wait_for_idle", until_idle)
    monkeypatch.setattr("textual.app.wait_for_idle", until_idle)


@pytest.fixture
def pauses(monkeypatch):
    """Let each pause for the eye last until the test releases it, and not by the clock."""
    gate = asyncio.Semaphore(0)
    monkeypatch.setattr("table.play_screen.PlayScreen.pause", lambda self: gate.acquire())
    return gate
