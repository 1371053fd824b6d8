import contextlib
import os
import shutil
from unittest.mock import Mock

import pytest
from fastapi.testclient import TestClient

from dicekit.web.app import create_app
from dicekit.web.settings import Settings
from tests.web.serving import GAMES

collect_ignore_glob = [] if os.name == "posix" else ["test_serving.py", "test_browser.py"]


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Start the application in this process, where it starts no solve for hints or chances."""
    monkeypatch.setattr("dicekit.table.Lineup.warm_up", lambda *_: None)
    monkeypatch.setattr("dicekit.table.lineup.best_play", lambda *_: Mock(solution=None))
    with contextlib.ExitStack() as stack:

        def started(**settings):
            usual = {"database": str(tmp_path / "web.sqlite"), "games": GAMES, "pace": 0}
            return stack.enter_context(TestClient(create_app(Settings(**usual | settings))))

        yield started


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH; on Debian: apt-get install chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=quiet)
