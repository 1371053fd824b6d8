"""How a family of games hands its quicker tools to the general ones.

A general tool never asks which game it has. It asks `traits_of(rules).family` for a quicker form
of itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from dicekit.board.parts import Part
from dicekit.core.dice import Dice

if TYPE_CHECKING:
    from dicekit.bots.bot import Opponent, Policy
    from dicekit.envs.encoding import Layout
    from dicekit.play.seeds import SeededDice
    from dicekit.rules.ruleset import RuleSet
    from dicekit.rules.traits import Traits
    from dicekit.solver.learning.method import Method
    from dicekit.solver.solution import DuelSolution, Solution

__all__ = ["Family", "PlayBatch", "family_for", "register_family"]

RulesT = TypeVar("RulesT", bound="RuleSet[Any]")

PlayBatch: TypeAlias = Callable[[Sequence[tuple["SeededDice", int]]], list[int]]
"""Takes a game's dice and a seat for each of many cards, and returns their final totals."""


class Family(Generic[RulesT]):
    """What a family offers for one rule set. This base offers nothing; None means "not from me"."""

    def __init__(self, rules: RulesT, traits: Traits) -> None:
        self.rules, self.traits = rules, traits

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


_FAMILIES: dict[type, tuple[type[Family[Any]], type[Family[Any]]]] = {}


def register_family(
    base: type[RulesT], family: type[Family[RulesT]], exact: type[Family[RulesT]]
) -> None:
    """Make `family` serve the rules made from `base`, and `exact` those that follow its tables."""
    _FAMILIES[base] = family, exact


def family_for(rules: RuleSet[Any], traits: Traits) -> Family[Any]:
    """Return what serves these rules."""
    kinds = (_FAMILIES[base] for base in type(rules).__mro__ if base in _FAMILIES)
    family, exact = next(kinds, (Family, Family))
    return (exact if traits.follows_tables else family)(rules, traits)
