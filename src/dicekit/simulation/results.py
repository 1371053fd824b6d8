"""What a series of games comes to."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from dicekit.core.goal import Ending
from dicekit.simulation.estimates import Mean
from dicekit.support.text_tables import columns

__all__ = ["BotResult", "ResultCounter", "Results"]


@attrs.frozen
class BotResult:
    """How one bot, or one seat, did.

    Attributes:
        name: The bot's name, or the seat's.
        mean: Its mean final total.
        stdev: The sample standard deviation of its totals; 0 after a single game.
        mean_interval: The 95% interval of the mean, by Student's t.
        win_rate: Its share of the wins. A shared win is split, but not within a team.
        win_rate_interval: The 95% interval of the win rate, by Wilson's method.
        totals: In how many games it made each total, lowest first.
        payoff: Its mean payoff, where the rules have `payoffs` of their own.
    """

    name: str
    mean: float
    stdev: float
    mean_interval: tuple[float, float]
    win_rate: float
    win_rate_interval: tuple[float, float]
    totals: Mapping[int, int] = attrs.field(repr=False, hash=False)
    payoff: float | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Results:
    """What `simulate` returns. It prints as a table.

    Attributes:
        games: How many games were played.
        seed: The seed that gives these results again.
        by_bot: A result for each bot, in the order given.
        by_seat: A result for each seat, under its player's name: is it better to begin?
    """

    games: int
    seed: str
    by_bot: tuple[BotResult, ...]
    by_seat: tuple[BotResult, ...]

    def rows(self) -> list[dict[str, Any]]:
        """Return a row of plain values for each bot, as a data frame or a CSV writer takes them."""
        return [
            {
                "bot": result.name,
                "games": self.games,
                "mean": result.mean,
                "stdev": result.stdev,
                "mean_low": result.mean_interval[0],
                "mean_high": result.mean_interval[1],
                "win_rate": result.win_rate,
                "win_rate_low": result.win_rate_interval[0],
                "win_rate_high": result.win_rate_interval[1],
                **({} if result.payoff is None else {"payoff": result.payoff}),
            }
            for result in self.by_bot
        ]

    def __str__(self) -> str:
        rows = [[f"{self.games:,} games", "mean", "stdev", "wins", "95% interval"]]
        rows[0] += ["payoff"] * (self.by_bot[0].payoff is not None)
        for each in self.by_bot:
            low, high = each.win_rate_interval
            figures = f"{each.mean:.1f}", f"{each.stdev:.1f}", f"{each.win_rate:.1%}"
            payoff = [] if each.payoff is None else [f"{each.payoff:.2f}"]
            rows.append([each.name, *figures, f"{low:.1%} to {high:.1%}", *payoff])
        return "\n".join(columns(rows))


class ResultCounter:
    """One bot's games, counted in memory that does not grow with their number."""

    def __init__(self) -> None:
        self._totals: Counter[int] = Counter()
        self._total, self._wins, self._payoff = Mean(), Mean(is_share=True), Mean()

    def add(self, ending: Ending, seat: int) -> None:
        """Count one seat of one game."""
        self._totals[ending.totals[seat]] += 1
        self._total.add(ending.totals[seat])
        self._wins.add(ending.share(seat))
        if ending.own_payoffs:
            self._payoff.add(ending.own_payoffs[seat])

    def result(self, name: str) -> BotResult:
        """Return the figures so far."""
        total, wins = self._total.figure(), self._wins.figure()
        return BotResult(
            name,
            mean=total.value,
            stdev=self._total.stdev,
            mean_interval=(total.low, total.high),
            win_rate=wins.value,
            win_rate_interval=(wins.low, wins.high),
            totals=dict(sorted(self._totals.items())),
            payoff=self._payoff.value if self._payoff.count else None,
        )
