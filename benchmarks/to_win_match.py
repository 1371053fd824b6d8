"""How much more often `bots.to_win` wins Five Dice than `bots.optimal`, measured in two ways.

Each seed is played twice with the seats swapped. Counting the wins needs very many games, as the
edge is small. So it also adds up what each of `to_win`'s moves does to its exact chance, if both
played for points after it. Those gains have the same mean as the wins' edge, without most of the
dice's luck (the performance difference lemma).
"""

import argparse
import math
import statistics
import time
from typing import NamedTuple

from dicekit import Die, FiveDice, Game, Move, Roll, ScorecardState, bots
from dicekit.core.chances import sorted_throws
from dicekit.solver import solve

RULES = FiveDice()


class Played(NamedTuple):
    """One game, from `to_win`'s side."""

    share: float  # of the win
    gain: float  # in its chance to win, by moves other than the best for points
    slowest: float  # of its moves, in seconds


def chance_after(game: Game[ScorecardState], move: Move) -> float:
    """Return the mover's exact chance to win, if both play for points after this move."""
    thrown = RULES.dice_count - len(move.hold) if isinstance(move, Roll) else 0
    throws = sorted_throws(thrown, Die(RULES.sides))
    chance, name = 0.0, game.state.player
    for faces, ways in throws.items():
        fork = game.fork()
        fork.play(move, faces or None)
        chance += ways * solve(RULES).win_chances(fork.state)[name]
    return chance / sum(throws.values())


def play(seed: str, seat: int, champion: bots.Bot, master: bots.Bot) -> Played:
    game, gain, slowest = Game(RULES, 2, seed=seed), 0.0, 0.0
    while not game.over:
        move = for_points = master.choose(game.state)
        if game.state.seat == seat:
            start = time.process_time()
            move = champion.choose(game.state)
            slowest = max(slowest, time.process_time() - start)
            if move != for_points:
                before = solve(RULES).win_chances(game.state)[game.state.player]
                gain += chance_after(game, move) - before
        game.play(move)
    winners = game.state.winners
    return Played((game.players[seat] in winners) / len(winners), gain, slowest)


def report(what: str, edges: list[float]) -> None:
    mean, margin = statistics.mean(edges), 1.96 * statistics.stdev(edges) / math.sqrt(len(edges))
    verdict = "" if mean > margin else "; the edge is not shown"
    print(f"  {what}: {mean:+.2%} ({mean - margin:+.2%} to {mean + margin:+.2%}){verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="pairs of games")
    parser.add_argument("--minutes", type=int, default=60, help="stop after so long")
    arguments = parser.parse_args()
    champion, master = bots.to_win(RULES), bots.optimal(RULES)
    for bot in champion, master:  # so that no timed move waits for the table
        bot.choose(Game(RULES, 2).state)
    deadline = time.monotonic() + 60 * arguments.minutes
    pairs: list[list[Played]] = []
    while len(pairs) < 2 or (len(pairs) < arguments.pairs and time.monotonic() < deadline):
        pairs.append([play(f"to win {len(pairs)}", seat, champion, master) for seat in range(2)])
    print(f"to_win's share less optimal's, over {len(pairs)} pairs of games (95% interval)")
    report("by the wins", [first.share + second.share - 1 for first, second in pairs])
    report("by the moves' gains", [first.gain + second.gain for first, second in pairs])
    print(f"slowest move: {max(each.slowest for pair in pairs for each in pair):.2f} s")


if __name__ == "__main__":
    main()
