"""Each rung of each ladder against the one below, as the table of the manual."""

import itertools
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from dicekit import Farkle, FiveDice, GDice, RuleSet, bots
from dicekit.simulation import simulate

GAMES = 1000
LADDERS: list[RuleSet[Any]] = [FiveDice(), GDice(), Farkle()]


def main() -> None:
    print("| Game | Bot | Against | Wins | 95% interval | Mean totals |\n|---|---|---|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for rules in LADDERS:
            for pair in itertools.pairwise(bots.ladder(rules)):
                lower, higher = simulate(rules, pair, GAMES, seed="ladder", executor=pool).by_bot
                low, high = higher.win_rate_interval
                print(
                    f"| {rules.title} | {higher.name} | {lower.name} | {higher.win_rate:.1%} "
                    f"| {low:.1%} to {high:.1%} | {higher.mean:,.0f} to {lower.mean:,.0f} |",
                    flush=True,
                )
                if low <= 0.5:
                    raise SystemExit(f"{higher.name} is not shown to be the better.")


if __name__ == "__main__":
    main()
