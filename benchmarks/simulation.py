"""Optimal games of Five Dice beside yatzy-solver's, on two processes, and in memory.

Needs `pip install yatzy-solver`. Tables are loaded and workers started before the clock is.
"""

import functools
import os
import time
from concurrent.futures import ProcessPoolExecutor

from timing import ONE_THREAD, compare, peak_bytes

from dicekit import Farkle, FiveDice, bots
from dicekit.simulation import simulate

GAMES = 10_000


def main() -> None:
    os.environ.update(ONE_THREAD)  # before NumPy or the peer starts any
    import yatzy_solver

    from dicekit.solver import solve

    rules = FiveDice(joker="free")
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant("american"))
    optimal = functools.partial(simulate, rules, [bots.optimal(rules)], seed=1, progress=False)
    optimal(1)
    compare(
        f"{GAMES:,} optimal games, yatzy-solver / dicekit",
        lambda: peer.simulate(GAMES),
        lambda: optimal(GAMES),
        rounds=5,
    )

    people = functools.partial(simulate, Farkle(), bots.ladder(Farkle())[2:4], progress=False)
    with ProcessPoolExecutor(2) as pool:
        for name, play, games in ("optimal", optimal, 4 * GAMES), ("Farkle", people, GAMES // 10):
            play(100, executor=pool)
            compare(
                f"{games:,} {name} games, one process / two",
                functools.partial(play, games),
                functools.partial(play, games, executor=pool),
                rounds=7,
                clock=time.perf_counter,
            )

    few, many = (peak_bytes(functools.partial(optimal, games)) for games in (5_000, 50_000))
    print(f"peak memory, 50,000 games / 5,000: {many / few:.2f} ({many / 1e6:.0f} MB)")

    (result,) = simulate(FiveDice(), [bots.optimal(FiveDice())], 100_000, seed=1).by_bot
    low, high = result.mean_interval
    print(
        f"mean of 100,000 games: {result.mean:.2f} (95%: {low:.2f} to {high:.2f}); "
        f"solved: {solve(FiveDice()).expected:.2f}"
    )


if __name__ == "__main__":
    main()
