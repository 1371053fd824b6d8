"""One row of a report: what the games under one set of options come to."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from dicekit.core.goal import Ending, goal_of
from dicekit.core.moves import Move
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.design.games import STAGES, GameSummary
from dicekit.simulation.design.players import ExactFigures
from dicekit.simulation.estimates import Figure, Mean

__all__ = ["Row"]


class Row:
    """Counts games as they come, in memory that does not grow with their number.

    Attributes:
        options: The values of the options that are varied.
        bot: The name of the bot that played.
        has_lead: Whether the totals ever differ before a game's end.
        lengths: How many games had each number of turns.
        totals: How often a seat made each total.
        legal: At how many of the listed decisions each move was legal.
        chosen: Those of them that were played in any game.
    """

    def __init__(
        self,
        rules: RuleSet[Any],
        players: int,
        options: Mapping[str, Any],
        bot: str,
        exact: ExactFigures | None,
        is_last_resort: bool,
    ) -> None:
        self.rules, self.players, self.options, self.bot = rules, players, options, bot
        self.goal, self.games, self.has_lead = goal_of(rules), 0, False
        self.sides = self.goal.side_count(players)
        self.is_for_the_win = traits_of(rules).is_for_the_win(players)
        self.lengths, self.totals = Counter[int](), Counter[int]()
        self.legal, self.chosen = Counter[Move](), set[Move]()
        self._wins = [Mean(True) for _ in range(self.sides)]
        self._results = [Mean(self.is_for_the_win) for _ in range(self.sides)]
        self._exact, self._is_last_resort = exact, is_last_resort
        self._course = [0] * (STAGES + 1)
        self._means = {name: Mean(True) for name in ("ties", "unwon", "comebacks")}
        self._means |= {name: Mean() for name in ("turns", "decisions", "lead_changes", "edge")}
        self._means["random"] = Mean(self.is_for_the_win)
        self._means["skill"] = Mean(self.is_for_the_win or self.sides == 1)

    def add(self, game: GameSummary) -> None:
        """Count the next game."""
        ending, means = game.ending, self._means
        for side in range(self.sides):  # whose first seat has its number
            self._wins[side].add(ending.share(side))
            self._results[side].add(self._result(ending, side))
        means["ties"].add(ending.sides > 1)
        means["unwon"].add(not ending.winners)
        means["turns"].add(game.turns)
        means["lead_changes"].add(game.lead_changes)
        means["comebacks"].add(game.is_comeback)
        if game.legal is not None:
            means["decisions"].add(game.decisions)
            self.legal += game.legal
        self.chosen |= game.chosen if game.legal is not None else game.chosen & self.legal.keys()
        if game.with_random and self.sides > 1:
            results = [self._result(game.with_random, side) for side in range(self.sides)]
            own = results.pop(self.games % self.sides)
            means["skill"].add(own)
            means["random"].add(other := statistics.fmean(results))
            means["edge"].add(own - other)
        elif game.with_random:
            own, other = self._result(ending, 0), self._result(game.with_random, 0)
            means["random"].add(other)
            means["skill"].add(0.5 if own == other else self.sign * own > self.sign * other)
        self.lengths[game.turns] += 1
        self.totals.update(ending.totals)
        self._course = [sum(pair) for pair in zip(self._course, game.course, strict=True)]
        self.has_lead |= game.has_lead
        self.games += 1

    def _result(self, ending: Ending, seat: int) -> float:
        if self.is_for_the_win:
            return ending.share(seat)
        return (ending.own_payoffs or ending.totals)[seat]

    @property
    def sign(self) -> int:
        """-1 if the lower `results` are the better, else 1."""
        return 1 if self.is_for_the_win or self.goal.has_own_payoffs else self.goal.sign

    @property
    def exact(self) -> bool:
        """Whether `wins` and `results` are from a solver."""
        return self._exact is not None

    @property
    def is_telling(self) -> bool:
        """False if choices came up, and Random made them for want of a better bot."""
        return not (self._is_last_resort and self["decisions"].value)

    @property
    def label(self) -> str:
        """The varied options, as in `target=20`."""
        return ", ".join(f"{name}={value}" for name, value in self.options.items())

    @property
    def wins(self) -> list[Figure]:
        """Each side's share of the wins."""
        return self._figures(self._wins, self._exact.wins if self._exact else None)

    @property
    def results(self) -> list[Figure]:
        """What each side plays for: its share of the wins, its own payoff, or alone its total."""
        return self.results_among(1)

    def results_among(self, count: int) -> list[Figure]:
        """Return the `results`, with intervals of which `count` all hold in 95% of reports."""
        return self._figures(self._results, self._exact.results if self._exact else None, count)

    def _figures(
        self, means: list[Mean], exact: Sequence[float] | None, among: int = 1
    ) -> list[Figure]:
        if not exact:
            return [mean.figure(among) for mean in means]
        return [Figure(x, x, x, m.is_share, True) for m, x in zip(means, exact, strict=False)]

    def gap(self, rows: int = 1) -> Figure:
        """Return how much more the best side gets than the worst, as one of some `rows`."""
        # Two sides make one comparison.
        results = self.results_among(rows * (self.sides if self.sides > 2 else 1))
        values, lows, highs, *_ = zip(*results, strict=True)
        least, most = max(max(lows) - min(highs), 0), max(highs) - min(lows)
        return Figure(max(values) - min(values), least, most, self.is_for_the_win, self.exact)

    @property
    def course(self) -> list[float]:
        """By stage: the share of games whose winner leads; for one side, its mean total."""
        return [each / self.games for each in self._course]

    @property
    def cut_off(self) -> int:
        """How many of the games with random players did not end in time."""
        return self.games - self._means["skill"].count

    def has(self, name: str) -> bool:
        """Say whether a figure was measured."""
        return self._means[name].count > 0

    def __getitem__(self, name: str) -> Figure:
        return self._means[name].figure()
