"""Settings for every test, the examples in docstrings included."""

import os
from collections.abc import Iterator

import pytest
from hypothesis import HealthCheck, Phase, settings

# There is a worker for each core already, and NumPy's threads would only compete with them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, and free of clocks, so that a run on a busy machine gives the same verdict.
settings.register_profile(
    "dicekit",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("dicekit"), max_examples=1000, derandomize=False
)
settings.register_profile(
    "unshrunk", settings.get_profile("dicekit"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("dicekit")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Mark all that drive a browser. Keep what plain `pytest` leaves out from the quick run too."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.system)
        if item.get_closest_marker("published") or item.get_closest_marker("system"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory: pytest.TempPathFactory, worker_id: str) -> Iterator[None]:
    """Keep solved tables for this run alone, away from the user's own. Its workers share them."""
    folder = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        folder = folder.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICEKIT_CACHE", str(folder / "tables"))
        yield


@pytest.fixture
def small_samples(monkeypatch: pytest.MonkeyPatch) -> None:
    """Play fewer random moves to find out about rules, which is enough for a tiny game.

    A file that is learnt with this fixture is stale without it, and so in another process.
    """
    monkeypatch.setattr("dicekit.rules.traits._SAMPLED_MOVES", 200)
    monkeypatch.setattr("dicekit.rules.imagining._SAMPLED_MOVES", 150)
    monkeypatch.setattr("dicekit.rules.features.sampling._STEPS", 250)
    monkeypatch.setattr("dicekit.solver.learning.fingerprint._MOVES_PLAYED", 100)
