"""What kind of game a rule set is. Every tool reads this one record, and refuses by it."""

from __future__ import annotations

import contextlib
import itertools
import random
from typing import TYPE_CHECKING, Any

from dicekit.core.definition.declaration import check_declaration
from dicekit.core.definition.overriding import defines, overrides, overrides_play
from dicekit.core.fields import fields_of
from dicekit.core.goal import goal_of
from dicekit.core.state import State
from dicekit.rules.family import Family, family_for
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.players import read_players
from dicekit.support.wording import join_words

if TYPE_CHECKING:
    from dicekit.rules.referee import Referee
    from dicekit.rules.ruleset import RuleSet

__all__ = ["Traits", "require_standard_play"]

_SAMPLED_MOVES, _LONGEST_SAMPLED_GAME = 3000, 1500


class Traits:
    """The traits of one rule set, as `referee.traits_of` returns them.

    Attributes:
        goal: What the players play for, as the rules declare it.
        overridden: The methods of play that the rules have written for themselves.
        follows_tables: Whether a family's tables say all, so that its quicker tools are exact.
        has_usual_goal: Whether each player plays alone for the highest sum of points.
        has_key: Whether `search_key` merges positions.
        inherits_key: Whether that key is a family's, so that the author has not checked it.
        has_own_features: Whether the rules have written `features_for`.
        has_own_board: Whether they have a `board_for` other than the default.
    """

    def __init__(self, rules: RuleSet[Any], referee: Referee[Any]) -> None:
        self._rules, self._referee = rules, referee
        self.goal, self.overridden = goal_of(rules), frozenset(overrides_play(rules))
        self.follows_tables = not self.overridden and self.goal.is_usual
        self.has_usual_goal = "total_of" not in self.overridden and self.goal.is_usual
        self.has_key = defines(rules, "search_key")
        self.inherits_key = self.has_key and not overrides(rules, "search_key")
        self.has_own_features = defines(rules, "features_for")
        self.has_own_board = defines(rules, "board_for")

    @cached_property
    def family(self) -> Family[Any]:
        """What offers quicker tools for these rules. It offers only those that are right."""
        return family_for(self._rules, self)

    @cached_property
    def has_secrets(self) -> bool:
        """Whether a player may see less than the whole position."""
        if self.overridden & {"seen_by", "event_seen_by"}:
            return True
        if "start" not in self.overridden:
            return False
        return bool(fields_of(type(self._rules.start(read_players(self.usual_players)))).secrets)

    @cached_property
    def can_imagine(self) -> bool:
        """Whether the rules can fill in what a player does not see."""
        if defines(self._rules, "imagine") or not self.has_secrets:
            return True
        is_declared = "seen_by" not in self.overridden
        return is_declared and self._referee.imaginer(self.usual_players).is_enough

    @property
    def fewest_players(self) -> int:
        """The fewest who can play, with nobody missing from a team."""
        return max(self._rules.min_players, self.goal.teams or 1)

    @cached_property
    def usual_players(self) -> int:
        """Two, or the nearest number of players that makes a game."""
        counts = range(min(max(self.fewest_players, 2), most := self._rules.max_players), most + 1)
        for count in (*counts, self.fewest_players):
            with contextlib.suppress(Exception):  # `start` may refuse some numbers
                self._rules.start(read_players(count))
                return count
        return counts[0]

    @cached_property
    def has_points(self) -> bool:
        """False if random play scores no point, and shows that something else decides the game."""
        for players in dict.fromkeys((self.fewest_players, self.usual_players)):
            games = self._referee.random_play(players, random.Random(0), _LONGEST_SAMPLED_GAME)
            is_decided_otherwise = False
            with contextlib.suppress(Exception):  # a fault in the rules is for real play to report
                for state, _ in itertools.islice(games, _SAMPLED_MOVES):
                    if any(card.total or len(card) for card in state.cards):
                        return True
                    is_decided_otherwise |= state.over and state.winners != state.players
            if is_decided_otherwise:
                return False
        return True

    def is_for_the_win(self, players: int) -> bool:
        """Say whether the payoffs are shares of the win, and not points or money."""
        goal = self.goal
        return not goal.has_own_payoffs and bool(players > 1 or goal.teams or not self.has_points)

    def usual_payoffs(self, state: State) -> tuple[float, ...]:
        """Return each seat's share of the win; alone, any points, negated if the lowest wins."""
        if len(state.players) == 1 and self.goal.teams is None:
            total = state.cards[0].total
            if total or self.has_points:
                return (self.goal.sign * total,)
        return tuple(map(self.goal.winning(state).share, range(len(state.players))))

    def payoffs(self, state: State) -> tuple[float, ...]:
        """Return what each seat of a finished game gets, and wants the most of."""
        is_own = self.goal.has_own_payoffs
        return self.goal.own_payoffs(state) if is_own else self.usual_payoffs(state)

    def require_no_secrets(self, asker: str) -> None:
        """Refuse a game with secrets to a tool that would look at them."""
        if self.has_secrets:
            has_two_sides = self.goal.side_count(self.usual_players) == 2
            duel = "solve_duel solves a small one for two sides, and " * has_two_sides
            raise InvalidInput(
                f"{asker} cannot take {self._rules.title}, which has secrets. {duel}"
                "dicekit.solver.learn learns any game with secrets.",
                "unsupported",
            )


def require_standard_play(rules: Any, base: type, asker: str) -> None:
    """Refuse rules that are played in any other way than `base` is."""
    check_declaration(rules)
    title = rules.title
    if not isinstance(rules, base):
        why = f"needs a {base.__name__}, and {title} is none"
    elif overridden := join_words(overrides_play(rules), "and"):
        why = f"cannot model {title} exactly, because it overrides {overridden}"
    else:
        return
    raise InvalidInput(
        f"{asker} {why}. dicekit.simulation.simulate estimates chances under any rules. "
        "dicekit.solver.solve is exact, but only for a small game, or near the end of a large one.",
        "unsupported",
    )
