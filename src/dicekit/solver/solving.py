"""Choosing the solver: a family's quick one where that is exact, and otherwise the general one."""

from typing import Any

from dicekit.core.state import StateT
from dicekit.rules.family import Family
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.equilibrium.solution import EquilibriumSolution
from dicekit.solver.general import GeneralDuel, GeneralSolution, GeneralTarget
from dicekit.solver.solution import DuelSolution, Solution
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import read_count, whole_number
from dicekit.support.limits import MAX_POSITIONS

__all__ = ["solve", "solve_duel", "solve_target"]


def solve(
    rules: RuleSet[StateT],
    cache: bool = True,
    progress: bool | None = None,
    *,
    max_positions: int = MAX_POSITIONS,
) -> Solution[StateT]:
    """Work out the play that makes the best total, or the best `payoffs` of the rules' own.

    Teams play for the win, and so does everyone in a game without points.

    Scorecard games and Farkle that override no method of play have quick solvers. All others get
    the general one, which works from the position asked, when it is asked. What is too large, might
    never end or has secrets is refused with `InvalidInput`.

    Args:
        rules: The game.
        cache: Keep a quick solver's table in the user's cache folder, or in `DICEKIT_CACHE`.
        progress: Show a progress bar; by default only on a terminal.
        max_positions: The most new positions that the general solver explores for one question.

    >>> from dicekit import Farkle
    >>> round(solve(Farkle.preset("basic")).expected, 2)
    446.57
    """
    family, limit = _checked("solve", rules, max_positions)
    return family.solve(cache, progress) or GeneralSolution(rules, limit, progress)


def solve_duel(
    rules: RuleSet[StateT],
    cache: bool = True,
    progress: bool | None = None,
    *,
    max_positions: int = MAX_POSITIONS,
) -> DuelSolution[StateT]:
    """Work out how two sides best play to win, under any rules.

    A shared win counts a half, and a game that nobody wins counts nothing. With `payoffs` of the
    rules' own, they play for those, which must always have the same sum.

    With secrets it works out an equilibrium at once, whose `strategy` mixes its moves.
    A scorecard game is solved from the position asked, which in a large one must be near the end.
    Farkle must have `triple_farkle=0`. The other arguments are as for `solve`.

    >>> from dicekit import Farkle
    >>> round(solve_duel(Farkle.preset("basic", target=2000)).first_player_wins, 2)
    0.58
    """
    traits, limit = traits_of(rules), read_count(max_positions, "max_positions")
    if traits.goal.side_count(traits.usual_players) != 2:
        traits.require_no_secrets("Unless it has two sides, a solver")
        raise InvalidInput(
            f"a duel is for two opposed sides, which {rules.title} does not have. Use solve.",
            "unsupported",
        )
    if traits.has_secrets:
        return EquilibriumSolution(rules, limit, progress)
    return traits.family.solve_duel(cache, progress) or GeneralDuel(rules, limit, progress)


def solve_target(
    rules: RuleSet[StateT],
    total: int,
    cache: bool = True,
    progress: bool | None = None,
    *,
    max_positions: int = MAX_POSITIONS,
) -> Solution[StateT]:
    """Work out the play with the best chance of ending on `total` or more, under any rules.

    Where the lowest wins, it is that of `total` or less.
    In Farkle it is the chance of banking that total in this turn. It works from the position asked,
    when it is asked. The other arguments are as for `solve`.

    >>> from dicekit import Farkle
    >>> round(solve_target(Farkle(), 1000).expected, 2)
    0.33
    """
    family, limit = _checked("solve_target", rules, max_positions)
    total = whole_number(total, "the total", -(10**15), 10**15, "bad_argument")
    quick = family.solve_target(total, cache, progress)
    return quick or GeneralTarget(rules, total, limit, progress)


def _checked(asker: str, rules: RuleSet[Any], max_positions: int) -> tuple[Family[Any], int]:
    traits_of(rules).require_no_secrets(asker)
    return traits_of(rules).family, read_count(max_positions, "max_positions")
