"""A numbered series of games, any stretch of which can be played anywhere with the same result."""

from typing import Any, NamedTuple

import attrs

from dicekit.bots import Bot
from dicekit.bots.ladders import OPTIMAL
from dicekit.core.ruleset import RuleSet
from dicekit.play.seeds import SeededDice, numbered_seed
from dicekit.scorecard.rules import ScorecardRules
from dicekit.simulation.match import play_game

__all__ = ["Outcome", "Series"]


class Outcome(NamedTuple):
    """How one game ended."""

    totals: list[int]  # by seat
    winners: list[int]  # their seats


@attrs.frozen
class Series:
    """Games 0, 1, 2 and so on, in which the bots take it in turns to begin."""

    rules: RuleSet[Any]
    bots: tuple[Bot, ...]
    seed: str
    max_moves: int

    def seating(self, number: int) -> list[int]:
        """Return which bot has each seat in a game."""
        return [(number + seat) % len(self.bots) for seat in range(len(self.bots))]

    @property
    def plays_in_step(self) -> bool:
        """Whether every seat just plays its own card best, which can be done for many at once."""
        if not isinstance(self.rules, ScorecardRules):
            return False
        longest = len(self.rules.categories) * (self.rules.rolls + 1)
        return longest <= self.max_moves and all(bot == OPTIMAL for bot in self.bots)

    def play(self, numbers: range) -> list[Outcome]:
        """Play these games. This is what a worker does."""
        outcomes = self._play_in_step(numbers) if self.plays_in_step else None
        return outcomes or [self._play_one(number) for number in numbers]

    def _play_one(self, number: int) -> Outcome:
        bots = [self.bots[bot] for bot in self.seating(number)]
        seed = numbered_seed(self.seed, number)
        game = play_game(self.rules, bots, seed, max_moves=self.max_moves)
        return Outcome(list(game.totals.values()), list(map(game.players.index, game.winners)))

    def _play_in_step(self, numbers: range) -> list[Outcome] | None:
        from dicekit.scorecard.solver.batch_player import in_step

        assert isinstance(self.rules, ScorecardRules)
        if (player := in_step(self.rules)) is None:
            return None
        seats = range(len(self.bots))
        games = (SeededDice(numbered_seed(self.seed, number)) for number in numbers)
        totals = player.totals([(dice, seat) for dice in games for seat in seats])
        by_game = (totals[at : at + len(seats)] for at in range(0, len(totals), len(seats)))
        return [Outcome(own, [s for s in seats if own[s] == max(own)]) for own in by_game]
