"""Try a bot of ten lines against Five Dice's ladder, and plot the scores. Needs matplotlib."""

import argparse
import random
import signal
from concurrent.futures import ProcessPoolExecutor

from dicekit import DicekitError, FiveDice, Move, Roll, Score, ScorecardState, bots
from dicekit.simulation import Results, simulate


class HighRoller:
    name = "High Roller"

    def choose(self, state: ScorecardState, rng: random.Random | None = None) -> Move:
        if state.dice is None:
            return Roll()
        roll = Roll([place for place, face in enumerate(state.dice) if face >= 5])
        preview = state.rules.preview(state)
        box = max(preview, key=lambda name: preview[name])
        return roll if preview[box] < 25 and roll in state.rules.moves(state) else Score(box)


def plot(results: Results, path: str) -> None:
    from matplotlib.figure import Figure  # not at the top, where each worker would load it too

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for bot in results.by_bot:
        label = f"{bot.name} ({bot.mean:.0f})"
        axes.ecdf(list(bot.totals), list(bot.totals.values()), complementary=True, label=label)
    axes.set(xlabel="final total", ylabel="share of games above it")
    axes.set_title(f"Five Dice, {results.games:,} games")
    axes.legend(title="bot (mean)")
    figure.savefig(path)


def ignore_ctrl_c() -> None:
    """Ctrl-C reaches the workers too. They finish what they have begun, and the pool stops them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def stop(_signal: int, _frame: object) -> None:
    ignore_ctrl_c()  # a second one would break off the wait for the workers
    raise KeyboardInterrupt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--plot", default="tournament.png", help="the picture to write")
    arguments = parser.parse_args()
    rules = FiveDice()
    players: list[bots.Bot] = [HighRoller(), *bots.ladder(rules)]
    try:
        signal.signal(signal.SIGINT, stop)
        print(f"Playing {arguments.games:,} games. Ctrl-C stops.", flush=True)
        with ProcessPoolExecutor(initializer=ignore_ctrl_c) as pool:
            results = simulate(rules, players, arguments.games, arguments.seed, pool)
        print(results)
        plot(results, arguments.plot)
    except KeyboardInterrupt:
        parser.exit(130, "\nStopped.\n")
    except ModuleNotFoundError as error:
        parser.error(f"the plot needs {error.name}. Install it: python -m pip install matplotlib")
    except (DicekitError, OSError, ValueError) as error:
        parser.error(str(error))
    print(f"The scores are plotted in {arguments.plot}.")


if __name__ == "__main__":
    main()
