"""Fifty web tables at once through two workers, one of which is killed in the middle."""

import contextlib
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx

from dicekit import FiveDice, Game

TABLES, WORKERS = 50, 2
MOVES = [move for box in Game(FiveDice()).state.card for move in ("roll", "roll", f"strike {box}")]
SERVE = [sys.executable, "-m", "dicekit", "serve"]


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("The server does not answer.")
        time.sleep(0.01)


class Player:
    """Plays one table, and sends a move again when its answer does not come."""

    def __init__(self, url: str) -> None:
        self.client = httpx.Client(timeout=60, trust_env=False)
        made = self.client.post(f"{url}/api/tables", json={"game": FiveDice.name, "seats": 1})
        self.url = f"{url}/api/tables/{made.json()['id']}"
        self.client.post(f"{self.url}/seats", json={"name": "Ann", "contribution": self.url[-9:]})
        self.acknowledged: dict[int, list[Any]] = {}  # each move's events, by revision
        self.repeats = 0

    def play(self) -> None:
        for revision, move in enumerate(MOVES):
            answer = self.send({"move": move, "revision": revision})
            # A stale move was stored by the worker that died before it could answer.
            if answer.json().get("code") != "stale_move":
                self.acknowledged[revision] = answer.raise_for_status().json()["game"]["events"]

    def send(self, body: dict[str, object]) -> httpx.Response:
        for _ in range(10):
            with contextlib.suppress(httpx.TransportError):
                return self.client.post(f"{self.url}/moves", json=body)
            self.repeats += 1
        raise SystemExit("The server does not answer.")

    def lost(self) -> int:
        """Count the acknowledged moves that are not in the record as they were told."""
        steps = Game.from_json(
            self.client.get(f"{self.url}/record").raise_for_status().text
        ).history
        stored = [[str(event) for event in step.events] for step in steps]
        told = {n: [event["text"] for event in events] for n, events in self.acknowledged.items()}
        return sum(stored[n : n + 1] != [texts] for n, texts in told.items())


def moves_a_second_without_a_server() -> float:
    """Open, play, save and view each move in this process: the library's share of the work."""
    start = time.perf_counter()
    for seed in range(TABLES):
        save = Game(FiveDice(), 1, seed).to_json()
        for revision, move in enumerate(MOVES):
            game = Game.from_json(save)
            game.play(move)
            save = game.to_json()
            game.view(since=revision)
    return TABLES * len(MOVES) / (time.perf_counter() - start)


def late_over_early_move(url: str) -> float:
    """Return the time of a game's 1,000th move over that of its 100th, as medians of forty."""
    client, times = httpx.Client(timeout=60, trust_env=False), []
    wish = {"game": "farkle", "seats": 1, "options": {"target": 10**8}}
    url += f"/api/tables/{client.post(f'{url}/api/tables', json=wish).json()['id']}"
    client.post(f"{url}/seats", json={"name": "Ann", "contribution": "long"})
    answer = client.get(url)
    for revision in range(1020):
        move, start = answer.json()["game"]["moves"][-1], time.perf_counter()
        answer = client.post(f"{url}/moves", json={"move": move, "revision": revision})
        times.append(time.perf_counter() - start)
    return statistics.median(times[980:]) / statistics.median(times[80:120])


def measure(log: Path) -> None:
    wait_for(lambda: log.read_text().count("startup complete") == WORKERS)
    (url,) = re.findall(r"running on (\S+)", log.read_text())
    worker = int(re.findall(r"server process \[(\d+)\]", log.read_text())[0])
    print(f"The 1,000th move over the 100th: {late_over_early_move(url):.2f}")
    players = [Player(url) for _ in range(TABLES)]
    start, moves = time.perf_counter(), TABLES * len(MOVES)
    with ThreadPoolExecutor(TABLES) as threads:
        playing = threads.map(Player.play, players)
        wait_for(lambda: sum(len(player.acknowledged) for player in players) > moves / 2)
        os.kill(worker, signal.SIGKILL)
        list(playing)
    rate = moves / (time.perf_counter() - start)
    acknowledged = sum(len(player.acknowledged) for player in players)
    print(f"Moves a second: {rate:.0f}")
    print(f"Over the rate without a server: {rate / moves_a_second_without_a_server():.2f}")
    print(f"Sent again after the kill: {sum(player.repeats for player in players)}")
    lost = sum(player.lost() for player in players)
    print(f"Lost, of {acknowledged:,} acknowledged moves: {lost}")
    sys.exit(bool(lost))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        log, database = Path(folder, "log"), Path(folder, "web.sqlite")
        options = ["--port=0", f"--workers={WORKERS}", f"--database={database}"]
        options.append("--max-rate=0")  # all the players are one client
        with log.open("w") as output:
            server = subprocess.Popen([*SERVE, *options], stderr=output)
        try:
            measure(log)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
