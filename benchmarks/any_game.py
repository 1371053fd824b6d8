"""The general solver and the search bot beside OpenSpiel, in the Pig of `examples/pig.py`.

Needs `pip install open_spiel cvxpy`.
"""

import argparse
import os
import random
import resource
import sys
import time
from pathlib import Path

from timing import ONE_THREAD, compare

from dicekit import Game, bots

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from pig import Pig

PLAYOUTS = 500


def dicekit_solves(target: int) -> float:
    from dicekit.solver import solve_duel

    return solve_duel(Pig(target=target), progress=False).first_player_wins


def open_spiel_solves(target: int) -> float:
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("pig", {"winscore": target})
    values = value_iteration(game, -1, 1e-7, cyclic_game=True)
    return float(values[str(game.new_initial_state())] + 1) / 2


def dicekit_searches() -> None:
    """Choose one move in Pig to 100, after a first throw of 4."""
    game = Game(Pig(), 2)
    game.play("roll", faces="4")
    bots.search(game.rules, PLAYOUTS).choose(game.state, random.Random(1))


def open_spiel_searches() -> None:
    """Choose the same move, by the search that is written in Python."""
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import mcts

    game, rng = pyspiel.load_game("pig", {"winscore": 100}), np.random.RandomState(1)
    state = game.new_initial_state()
    state.apply_action(0)  # roll
    state.apply_action(3)  # a 4
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    mcts.MCTSBot(game, 2, PLAYOUTS, rollouts, solve=False, random_state=rng).step(state)


def side_by_side() -> None:
    ours, theirs = dicekit_solves(20), open_spiel_solves(20)  # which also does the imports
    print(f"Pig to 20, the first player wins: dicekit {ours:.6f}, OpenSpiel {theirs:.6f}")
    compare(
        "Solving Pig to 20, OpenSpiel / dicekit",
        lambda: open_spiel_solves(20),
        lambda: dicekit_solves(20),
        rounds=7,
    )
    open_spiel_searches()
    compare(
        f"{PLAYOUTS} playouts in Pig to 100, OpenSpiel / dicekit",
        open_spiel_searches,
        dicekit_searches,
        rounds=7,
    )


def whole_game() -> None:
    start = time.process_time()
    chance = dicekit_solves(100)
    taken = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"Pig to 100, the first player wins: {chance:.6f} ({taken:.0f} s, {megabytes:,.0f} MB)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pig-100", action="store_true", help="solve Pig to 100 instead")
    run = whole_game if parser.parse_args().pig_100 else side_by_side
    os.environ.update(ONE_THREAD)  # before NumPy is imported
    run()


if __name__ == "__main__":
    main()
