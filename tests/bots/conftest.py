import pytest


@pytest.fixture
def giving_up_soon(monkeypatch):
    """Let the top bots find out sooner that a game of full size is too large to solve."""
    monkeypatch.setattr("dicekit.bots.best._SMALL_GAME", 3000)
