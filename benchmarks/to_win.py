"""Spreads, targets and chances to win in Five Dice: the published figures, and what they take.

Each measure runs in a fresh process on one thread, and is timed in processor time.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from timing import ONE_THREAD, seconds

from dicekit import FiveDice, Game, ScorecardState, bots
from dicekit.solver import solve, solve_target

RULES = FiveDice(joker="free")
PUBLISHED = {  # the chance of at least a total: played for points, and for that total
    200: ("86.36%", "91.08%"),
    250: ("48.37%", "54.19%"),
    300: ("14.33%", "17.60%"),
    400: ("3.84%", "4.93%"),
    500: ("0.72%", "1.00%"),
}
SAMPLE_GAMES = 10
Figures = dict[str, Any]


def positions(players: int, seed: int) -> list[ScorecardState]:
    """Return the position before each move of a game that is played for points."""
    game, bot = Game(RULES, players, seed=seed), bots.optimal(RULES)
    while not game.over:
        game.play(bot.choose(game.state))
    return [step.before for step in game.history]


def cold_solve() -> Figures:
    return {"seconds": seconds(lambda: solve(RULES))}


def spread(*totals: int) -> Figures:
    solution = solve(RULES)
    taken = seconds(solution.distribution)
    return {"seconds": taken, "chances": list(map(solution.distribution().at_least, totals))}


def target(total: int) -> Figures:
    start = time.process_time()
    chance = solve_target(RULES, total).expected
    return {"seconds": time.process_time() - start, "chance": chance}


def last_turns() -> Figures:
    """Time a new solution's advice with three boxes open, for the total that the card expects."""
    times = []
    for seed in range(SAMPLE_GAMES):
        state = next(each for each in positions(1, seed) if len(each.card.open) == 3)
        total = round(solve(RULES).advise(state)[0].expected)
        times.append(seconds(partial(solve_target(RULES, total).advise, state)))
    return {"seconds": statistics.median(times), "slowest": max(times)}


def second_half() -> Figures:
    """Time `win_chances` after each move, once neither of two cards has over six boxes open."""
    solution = solve(RULES)
    times = [
        seconds(partial(solution.win_chances, state))
        for seed in range(SAMPLE_GAMES)
        for state in positions(2, seed)
        if all(len(card.open) <= 6 for card in state.cards)
    ]
    return {"seconds": statistics.median(times), "slowest": max(times)}


def measure_here(task: str, *numbers: str) -> None:
    tasks: list[Any] = [cold_solve, spread, target, last_turns, second_half]
    figures = {each.__name__: each for each in tasks}[task](*map(int, numbers))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(json.dumps({**figures, "megabytes": megabytes}))


def measure(cache: str, *task: object) -> Figures:
    environment = {**os.environ, **ONE_THREAD, "DICEKIT_CACHE": cache}
    command = [sys.executable, __file__, "--here", *map(str, task)]
    figures: Figures = json.loads(subprocess.check_output(command, env=environment))
    return figures


def check_published(cache: str, totals: list[int]) -> list[str]:
    """Print the times and the table of targets, and return the rows that differ."""
    unit = measure(cache, "cold_solve")["seconds"]
    print(f"cold solve: {unit:.2f} s")

    def timed(what: str, *task: object) -> Figures:
        figures = measure(cache, *task)
        taken, slowest = figures["seconds"], figures.get("slowest")
        worst = f"; slowest {slowest / unit:.3g} ({slowest:.3g} s)" if slowest else ""
        scale = f"{taken:.3g} s, {figures['megabytes']:.0f} MB"
        print(f"{what} / cold solve: {taken / unit:.3g} ({scale}){worst}", flush=True)
        return figures

    for_points = timed("spread, cold", "spread", *totals)["chances"]
    timed("spread, cached", "spread")
    timed("last three turns of a target", "last_turns")
    timed("win_chances in the second half", "second_half")
    wrong = []
    for total, by_points in zip(totals, for_points, strict=True):
        chances = by_points, timed(f"target of {total}", "target", total)["chance"]
        published = PUBLISHED.get(total)
        print(f"  for points {chances[0]:.6g}, for that total {chances[1]:.6g}; {published=}")
        if published and tuple(f"{chance:.2%}" for chance in chances) != published:
            wrong.append(str(total))
    return wrong


def draw_spread(path: Path) -> None:
    from matplotlib.figure import Figure

    totals = solve(RULES).distribution()
    print(f"standard deviation {totals.stdev:.4f}, median {totals.quantile(0.5)}")
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.bar(list(totals), [100 * each for each in totals.values()], width=1, color="#2f7d5d")
    axes.axvline(totals.mean, color="#444444", linestyle="--", linewidth=1)
    axes.text(
        totals.mean,
        1,
        f"mean {totals.mean:.1f}",
        ha="center",
        va="bottom",
        transform=axes.get_xaxis_transform(),
    )
    axes.set(xlim=(100, 550), xlabel="Final total", ylabel="Chance of each total (%)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--targets", type=int, nargs="+", default=[250, 300], metavar="TOTAL")
    parser.add_argument("--picture", type=Path, help="only draw the spread; needs matplotlib")
    parser.add_argument("--here", nargs="+", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.here:
        measure_here(*arguments.here)
    elif arguments.picture:
        draw_spread(arguments.picture)
    else:
        with tempfile.TemporaryDirectory() as cache:
            wrong = check_published(cache, arguments.targets)
        if wrong:
            raise SystemExit(f"Not as published: the chances of {' and '.join(wrong)}.")


if __name__ == "__main__":
    main()
