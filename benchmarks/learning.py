"""The strength that `learn` reaches in 180 seconds of one thread's processor time.

No setting is tuned for a game. `--more MODULE` adds the games of a module whose `GAMES` maps each
name to its rules and a rival.
"""

import argparse
import importlib
import os
import random
import resource
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from timing import ONE_THREAD, seconds

from dicekit import Dice, Event, FiveDice, Game, Move, Roll, RuleSet, Scorecard, bots
from dicekit.simulation import play_game, simulate

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from crossings import Crossings
from liars_dice import Counter, LiarsDice
from summit import CLIMBERS, HEIGHTS, Climb, Stop, Summit, SummitState

SECONDS = 180


class SummitAlone(Summit):
    """Reach three summits in as few turns as you can."""

    name = "summit_alone"
    min_players = max_players = 1
    lowest_wins = True

    def apply(
        self, state: SummitState, move: Move, thrown: Dice
    ) -> tuple[SummitState, list[Event]]:
        if isinstance(move, Climb):
            return super().apply(state, move, thrown)
        after, events = super().apply(state.with_card(Scorecard(self)), move, thrown)
        after = after.with_card(state.card if after.dice else state.card.add("turn", 1))
        return after.finish() if len(after.taken) >= self.columns_to_win else after, events


class RuleOf28:
    """The published rule of thumb: stop once the climbers' steps, weighed by column, reach 28."""

    name = "Rule of 28"

    def choose(self, state: SummitState, rng: random.Random | None = None) -> Move:
        moves, climbers = state.rules.moves(state), dict(state.climbers)
        if climbs := [move for move in moves if isinstance(move, Climb)]:
            return max(climbs, key=lambda climb: self.appeal(climb, climbers))
        summits = sum(HEIGHTS[column] == height for column, height in climbers.items())
        wins = summits + state.card.total >= 3
        return Stop() if wins or (len(climbers) == CLIMBERS and self.risk(state) >= 28) else Roll()

    def appeal(self, climb: Climb, climbers: dict[int, int]) -> int:
        new_climbers = len(set(climb.columns) - set(climbers))
        return sum(6 - abs(column - 7) for column in climb.columns) - 6 * new_climbers

    def risk(self, state: SummitState) -> int:
        camps, columns = dict(state.camps[state.seat]), dict(state.climbers)
        steps = sum((at - camps.get(n, 0) + 1) * (abs(n - 7) + 1) for n, at in columns.items())
        odd = sum(column % 2 for column in columns)
        one_side = max(columns) < 8 or min(columns) > 6
        return steps + 2 * (odd == CLIMBERS) - 2 * (odd == 0) + 4 * one_side


TASKS: dict[str, tuple[RuleSet[Any], list[bots.Bot]]] = {
    "crossings": (Crossings(), []),
    "summit-alone": (SummitAlone(), []),
    "summit": (Summit(), [RuleOf28()]),
    "five-dice": (FiveDice(), []),
    "liars": (LiarsDice(), [Counter()]),
    "liars-4": (LiarsDice(), [Counter()] * 3),
    "liars-one-die": (LiarsDice(dice_each=1), [Counter()]),
}


def best_reply_wins(solution: Any) -> float:
    """Return how often a best reply wins one-die Liar's Dice, as the mean of both seats."""
    rules, faces = solution.rules, range(1, 7)

    def shaken(*cups: int) -> Any:
        state = Game(rules, 2).state
        for face in cups:
            state, _ = rules.step(state, Roll(), [face])
        return state

    def wins(worlds: list[tuple[Any, float]], seat: int) -> float:
        """Take the positions that the replier cannot tell apart, each with its chance."""
        if not worlds or worlds[0][0].over:
            return sum(chance for state, chance in worlds if state.players[seat] in state.winners)
        is_own, values = worlds[0][0].seat == seat, []
        mixes: list[Any] = [{} if is_own else solution.strategy(state) for state, _ in worlds]
        for move in rules.moves(worlds[0][0]):
            pairs = zip(worlds, (mix.get(move, is_own) for mix in mixes), strict=True)
            after = [(rules.step(s, move)[0], p * share) for (s, p), share in pairs if share]
            values.append(wins(after, seat))
        return max(values) if is_own else sum(values)

    first = sum(wins([(shaken(own, other), 1 / 36) for other in faces], 0) for own in faces)
    second = sum(wins([(shaken(other, own), 1 / 36) for other in faces], 1) for own in faces)
    return (first + second) / 2


def measure(task: str, seed: int, allowed: float, games: int) -> None:
    from dicekit.solver import learn
    from dicekit.solver.learning import training

    training.clock = time.process_time  # so that a busy machine costs no learning
    rules, rivals = TASKS[task]
    solution = learn(rules, 1 + len(rivals), seconds=allowed, seed=seed, progress=False)
    learner = bots.following(solution)
    result = simulate(rules, [learner, *rivals], games, seed, progress=False).by_bot[0]
    figure, (low, high) = (result.mean, result.mean_interval)
    if rivals:
        figure, (low, high) = result.win_rate, result.win_rate_interval
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"{task}, seed {seed}: {figure:.4g} ({low:.4g} to {high:.4g}), from {solution.games:,} "
        f"games in {megabytes:.0f} MB",
        flush=True,
    )
    if task == "liars-one-die":
        print(f"  a best reply wins {best_reply_wins(solution):.1%}", flush=True)
    game: Game[Any] = play_game(rules, [learner, *rivals], seed)
    slowest = max(seconds(partial(learner.choose, step.before)) for step in game.history)
    print(f"  its slowest move in one game takes {1000 * slowest:.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+")
    parser.add_argument("--more", metavar="MODULE")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--games", type=int, default=1000, help="for each measurement")
    parser.add_argument("--seconds", type=float, default=SECONDS)
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)  # before NumPy is imported
    if arguments.more:
        more = importlib.import_module(arguments.more).GAMES
        TASKS.update({name: (rules, [rival]) for name, (rules, rival) in more.items()})
    for seed in arguments.seeds:
        for task in arguments.tasks or TASKS:
            measure(task, seed, arguments.seconds, arguments.games)


if __name__ == "__main__":
    main()
