"""How a family of games hands its quicker tools to the general ones.

A general tool never asks which game it has. It calls `family_of(rules)`, and asks that for a
quicker form of itself. Solvers ask `exact_family_of(rules)`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from dicekit.board.parts import Part
from dicekit.core.dice import Dice
from dicekit.core.goal import goal_of
from dicekit.rules.referee import referee_for, require_rules
from dicekit.rules.ruleset import RuleSet

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent, Policy
    from dicekit.envs.encoding import Layout
    from dicekit.play.seeds import SeededDice
    from dicekit.solver.learning.method import Method
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = [
    "Family",
    "PlayBatch",
    "departs_from_tables",
    "exact_family_of",
    "family_of",
    "playing_family_of",
    "register_family",
]

RulesT = TypeVar("RulesT", bound=RuleSet[Any])

PlayBatch: TypeAlias = Callable[[Sequence[tuple["SeededDice", int]]], list[int]]
"""Takes a game's dice and a seat for each of many cards, and returns their final totals."""


class Family(Generic[RulesT]):
    """What a family offers for one rule set. This base offers nothing; None means "not from me"."""

    def __init__(self, rules: RulesT) -> None:
        self.rules = rules

    def owns_search_key(self) -> bool:
        """Say whether the rules' `search_key` is inherited from the family."""
        return False

    def rolls_depend_on_hold_alone(self) -> bool:
        """Say whether the faces that a `Roll` lets go make no difference to what follows it."""
        return False

    def require_solvable(self) -> None:
        """Refuse what `solve` would, as far as that shows without solving anything."""

    def solve(self, cache: bool, progress: bool | None) -> Solution[Any] | None:
        """Return the best play for points, if the family can find it exactly."""
        return None

    def solve_duel(self, cache: bool, progress: bool | None) -> DuelSolution[Any] | None:
        """Return the best play of two who want to win."""
        return None

    def has_quick_duel(self) -> bool:
        """Say whether `solve_duel` from the start costs about as much as the top bot's tables."""
        return False

    def solve_target(self, total: int, cache: bool, progress: bool | None) -> Solution[Any] | None:
        """Return the play with the best chance of a total."""
        return None

    def to_win(self) -> Policy | None:
        """Return the strongest way to play against others."""
        return None

    def ladder(self) -> tuple[Opponent, ...] | None:
        """Return the opponents, weakest first."""
        return None

    def learning_method(self, details: dict[str, Any] | None) -> Method | None:
        """Return a better way to learn these rules than the general one, new or from a file."""
        return None

    def batch_player(self, max_moves: int) -> PlayBatch | None:
        """Return what plays many seats at once, just as `bots.optimal` would one by one."""
        return None

    def layout(self) -> Layout | None:
        """Return the actions and observations of a learning environment."""
        return None

    def scoring_parts(self) -> Iterable[Part]:
        """Return what tells players the scoring, under the options in force."""
        return ()

    def check_scores(self, dice: Dice | None) -> None:
        """Raise `AssertionError` if these dice (with None, any) do not always score alike."""


@functools.singledispatch
def _family(rules: RuleSet[Any]) -> Family[Any]:
    return Family(rules)


def register_family(base: type[RulesT], family: type[Family[RulesT]]) -> None:
    """Make `family` serve all rule sets that are made from `base`."""
    _family.register(base, family)


def family_of(rules: RuleSet[Any]) -> Family[Any]:
    """Return what the family of these rules offers for them."""
    require_rules(rules)
    return _family(rules)


def exact_family_of(rules: RuleSet[Any]) -> Family[Any]:
    """Return the family to ask for exact answers: none, if the rules depart from its tables."""
    return Family(rules) if departs_from_tables(rules) else family_of(rules)


def playing_family_of(rules: RuleSet[Any]) -> Family[Any]:
    """Return the family to ask for bots: none, if they would play for the wrong thing."""
    is_usual = "total_of" not in referee_for(rules).overridden and goal_of(rules).is_usual
    return family_of(rules) if is_usual else Family(rules)


def departs_from_tables(rules: RuleSet[Any]) -> bool:
    """Say whether the rules override a method of play, or declare another goal."""
    return bool(referee_for(rules).overridden) or not goal_of(rules).is_usual
