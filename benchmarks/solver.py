"""The solvers' processor time on one thread, beside yatzy-solver (`pip install yatzy-solver`).

Each measure runs in a fresh process, with the imports done before the clock starts.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import yatzy_solver
from timing import ONE_THREAD, seconds

from dicekit import Farkle, FiveDice, Game, RuleSet
from dicekit.solver import solve, solve_duel

sys.path.append(str(Path(__file__).parent.parent / "examples"))
from yatzy import Yatzy

ROUNDS = 3
GAMES: dict[str, RuleSet[Any]] = {"american": FiveDice(joker="free"), "yatzy-scandinavian": Yatzy()}
DUELS = {"basic": Farkle.preset("basic"), "default": Farkle(triple_farkle=0)}


def advice_seconds(rules: RuleSet[Any]) -> float:
    solution, game, times = solve(rules), Game(rules, 4, seed=1), []
    while not game.over:
        times.append(seconds(lambda: game.play(solution.advise(game.state)[0].move)))
    return statistics.mean(times)


def measure_here(task: str, name: str) -> None:
    taken = {
        "peer": lambda: seconds(lambda: yatzy_solver.Solver.build(yatzy_solver.Variant(name))),
        "solve": lambda: seconds(lambda: solve(GAMES[name])),
        "advise": lambda: advice_seconds(GAMES[name]),
        "duel": lambda: seconds(lambda: solve_duel(DUELS[name])),
    }[task]()
    print(taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)


def measure(task: str, name: str, cache: str) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of one task."""
    environment = {**os.environ, **ONE_THREAD, "DICEKIT_CACHE": cache}
    printed = subprocess.check_output([sys.executable, __file__, task, name], env=environment)
    taken, megabytes = map(float, printed.split())
    return taken, megabytes


def main() -> None:
    peer_seconds = {}
    for name, rules in GAMES.items():
        rounds = []
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as cache:
                rounds.append(
                    [measure(t, name, cache) for t in ("peer", "solve", "solve", "advise")]
                )
        peer, cold, warm, advice = (
            statistics.median(t for t, _ in task) for task in zip(*rounds, strict=True)
        )
        peer_seconds[name] = peer
        print(
            f"{rules}: yatzy-solver / cold solve: {peer / cold:.2f} ({peer:.2f} s / {cold:.2f} s)"
        )
        print(f"  peak memory: {rounds[0][1][1]:.0f} MB; yatzy-solver: {rounds[0][0][1]:.0f} MB")
        print(f"  cold / from the cache: {cold / warm:.0f} ({warm * 1000:.0f} ms)")
        print(f"  cold / one advice: {cold / advice:,.0f} ({advice * 1000:.2f} ms)")
    for name in DUELS:
        with tempfile.TemporaryDirectory() as cache:
            (cold, megabytes), (warm, _) = (
                measure("duel", name, cache),
                measure("duel", name, cache),
            )
        ratio = cold / peer_seconds["american"]
        print(
            f"{name} duel / yatzy-solver's american: {ratio:.2f} ({cold:.1f} s, {megabytes:.0f} MB)"
        )
        print(f"  cold / from the cache: {cold / warm:,.0f}")


if __name__ == "__main__":
    measure_here(*sys.argv[1:]) if len(sys.argv) > 1 else main()
