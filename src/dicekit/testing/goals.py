"""Noticing a goal that the rules have, but do not declare."""

from collections.abc import Sequence

from dicekit.core.goal import Ending, ending_of, goal_of
from dicekit.core.state import State
from dicekit.support.errors import warn

__all__ = ["warn_of_undeclared_goal"]

_EVIDENCE = 4  # games that must point to it, while none speaks against it


def warn_of_undeclared_goal(finals: Sequence[State]) -> None:
    """Warn if the winners of some finished games fit `team_count` or `lowest_wins`."""
    rules, goal = finals[0].rules, goal_of(finals[0].rules)
    endings = [ending_of(state) for state in finals if len(state.players) > 1 and not state.left]
    if goal.has_own_payoffs or goal.teams:
        return
    for teams in 1, 2, 3:
        larger = [ending for ending in endings if len(ending.totals) > teams]
        shared = [ending for ending in larger if teams == 1 or len(ending.winners) > 1]
        if len(shared) >= _EVIDENCE and all(_wins_in_teams(each, teams) for each in larger):
            warn(
                f"in every game of {rules.title}, the seats won or lost in {teams} fixed "
                f"team{'s' * (teams > 1)}. If that is its goal, declare team_count = {teams}, or "
                "bots, solvers and results will go by another."
            )
            return
    decided = [each for each in endings if each.winners and len(set(each.totals)) > 1]
    lowest = (each.totals[seat] == min(each.totals) for each in decided for seat in each.winners)
    if goal.sign > 0 and len(decided) >= _EVIDENCE and all(lowest):
        warn(
            f"in every game of {rules.title}, the lowest total won. If that is its goal, declare "
            "lowest_wins = True, or bots and solvers will play for a high one."
        )


def _wins_in_teams(ending: Ending, teams: int) -> bool:
    seats = range(len(ending.totals))
    return all((seat in ending.winners) == (seat % teams in ending.winners) for seat in seats)
