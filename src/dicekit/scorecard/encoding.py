"""A scorecard game as the actions and observations of a learning environment."""

from dicekit.core.hold import every_hold
from dicekit.core.moves import Roll, Score, Strike
from dicekit.core.scorecard import summary_of
from dicekit.envs.encoding import Features, Layout
from dicekit.scorecard.rules import ScorecardRules, scoring_table
from dicekit.scorecard.state import ScorecardState

__all__ = ["layout"]


def layout(rules: ScorecardRules) -> Layout:
    """Return an action for each hold, each box to score and each box to strike."""
    names = scoring_table(rules).names
    rolls = map(Roll, every_hold(rules.dice_count)[:-1])
    return Layout((*rolls, *map(Score, names), *map(Strike, names)), rules.dice_count, _features)


def _features(state: ScorecardState, seats: list[int]) -> Features:
    scoring = scoring_table(state.rules)
    shares = [min(state.throw / scoring.rolls, 1), state.throw == 1]
    for seat in seats:
        summary = summary_of(state.cards[seat])
        for boxes in summary.filled, summary.scored:
            shares += [boxes >> box & 1 for box in range(len(scoring.names))]
        for bonus, had in zip(scoring.bonuses, summary.progress, strict=True):
            shares += [max(had or 0, 0) / bonus.at_least, had is None]
    points = [state.cards[seat].total / 100 for seat in seats]
    if scoring.carry_rolls:
        saved = state.saved_rolls or (0,) * len(seats)
        points += [state.rolls_left / 10, *(saved[seat] / 10 for seat in seats)]
    return shares, points
