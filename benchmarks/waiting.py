"""The longest that anyone waits, in processor time: for a warm bot's move, and for `dicekit check`.

Give it files of games, such as examples/*.py. With --games, each rung also plays the one below.
"""

import argparse
import contextlib
import functools
import io
import itertools
import os
from typing import Any

from timing import ONE_THREAD, seconds

from dicekit import InvalidInput, State, bots
from dicekit.cli import main as command
from dicekit.rules.referee import traits_of
from dicekit.simulation import play_game, simulate
from dicekit.table import Lineup, load_game

POSITIONS = 6  # spread over a random game


def decisions(lineup: Lineup, players: int) -> list[State]:
    game: Any = play_game(lineup.rules, [bots.random_bot()] * players, seed=1)
    states = [step.before for step in game.history if len(lineup.rules.moves(step.before)) > 1]
    seen = [lineup.rules.seen_by(state, state.player) for state in states]
    return seen[:: 1 + len(seen) // POSITIONS]


def measure(name: str, games: int) -> None:
    lineup = load_game(name)
    players = traits_of(lineup.rules).usual_players
    with contextlib.redirect_stdout(io.StringIO()):
        figures = [f"check {seconds(lambda: command(['check', name])):.1f}"]
    states = decisions(lineup, players)
    for bot in list(lineup.bots.values())[1:]:
        bot.choose(states[0])  # which warms it
        slowest = max(seconds(functools.partial(bot.choose, state)) for state in states)
        figures.append(f"{bot.name} {slowest:.3f}")
    print(f"{lineup.rules.title}: {', '.join(figures)}", flush=True)
    for pair in itertools.pairwise(bots.ladder(lineup.rules)) if games and players == 2 else ():
        better = simulate(lineup.rules, pair, games, seed=1, progress=False).by_bot[1]
        print(f"  {better.name} wins {better.win_rate:.0%} against {pair[0].name}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--games", type=int, default=0)
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)  # before NumPy is imported
    for file in arguments.files:
        with contextlib.suppress(InvalidInput):  # a file that holds no game
            measure(file, arguments.games)
