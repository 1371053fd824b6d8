"""Each rung of each ladder against the one below, as the tables of the manual."""

import argparse
import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from dicekit import Farkle, FiveDice, GDice, Move, RuleSet, Score, ScorecardState, Strike, bots
from dicekit.simulation import simulate

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from pig import Pig
from shut_the_box import ShutTheBox

UPPER = {box.name for box in FiveDice().categories[:6]}


class FiveDiceInOrder(FiveDice):
    """Only the first open box may be filled."""

    name = "five_dice_in_order"

    def moves(self, state: ScorecardState) -> list[Move]:
        first = state.card.open[0]
        usual = super().moves(state)
        return [m for m in usual if not isinstance(m, Score | Strike) or m.category == first]


class FiveDiceUpperFirst(FiveDice):
    """The upper section must be filled first."""

    name = "five_dice_upper_first"

    def moves(self, state: ScorecardState) -> list[Move]:
        allowed = UPPER.intersection(state.card.open) or state.card.open
        usual = super().moves(state)
        return [m for m in usual if not isinstance(m, Score | Strike) or m.category in allowed]


GAMES = 1000
LADDERS: list[RuleSet[Any]] = [FiveDice(), GDice(), Farkle()]
WINS = "| Game | Bot | Against | Wins | 95% interval | Mean totals |\n|---|---|---|--:|--:|--:|"


def duels(rules: RuleSet[Any], games: int, pool: ProcessPoolExecutor | None = None) -> list[str]:
    """Print a row for each pair, and return the rungs that are not shown to be the better."""
    doubtful = []
    for pair in itertools.pairwise(bots.ladder(rules)):
        lower, higher = simulate(rules, pair, games, seed="ladder", executor=pool).by_bot
        low, high = higher.win_rate_interval
        print(
            f"| {rules.title} | {higher.name} | {lower.name} | {higher.win_rate:.1%} "
            f"| {low:.1%} to {high:.1%} | {higher.mean:,.0f} to {lower.mean:,.0f} |",
            flush=True,
        )
        if low <= 0.5:
            doubtful.append(f"{higher.name} in {rules.title}")
    return doubtful


def alone(rules: RuleSet[Any], games: int) -> list[str]:
    """Print each rung's mean, and return those whose interval is not above the one below."""
    print("\n| Game | Bot | Mean | 95% interval |\n|---|---|--:|--:|")
    doubtful, to_beat = [], float("-inf")
    for bot in bots.ladder(rules):
        (result,) = simulate(rules, [bot], games, seed="ladder").by_bot
        low, high = result.mean_interval
        print(
            f"| {rules.title} | {bot.name} | {result.mean:.1f} | {low:.1f} to {high:.1f} |",
            flush=True,
        )
        if low <= to_beat:
            doubtful.append(f"{bot.name} in {rules.title}")
        to_beat = high
    return doubtful


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--own", action="store_true", help="measure games of one's own instead")
    is_own = parser.parse_args().own
    print(WINS)
    if is_own:  # few games, so a close pair is reported and does not fail the run
        doubtful = duels(Pig(target=20), 400) + duels(FiveDiceInOrder(), 100)
        doubtful += duels(FiveDiceUpperFirst(), 100) + alone(ShutTheBox(), 400)
        print(f"\nNot shown to be the better: {', '.join(doubtful) or 'none'}.")
        return
    with ProcessPoolExecutor() as pool:
        doubtful = [rung for rules in LADDERS for rung in duels(rules, GAMES, pool)]
    if doubtful:
        raise SystemExit(f"Not shown to be the better: {', '.join(doubtful)}.")


if __name__ == "__main__":
    main()
