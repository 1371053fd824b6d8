"""The games behind one row of a report, each cut down to a few numbers where it is played."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from dicekit.bots.general import RANDOM
from dicekit.core.goal import Ending, Goal, ending_of, goal_of
from dicekit.core.moves import Move
from dicekit.core.state import State, seat_in_turn
from dicekit.play.game import Game
from dicekit.play.seeds import numbered_seed
from dicekit.rules.referee import referee_for
from dicekit.simulation.match import play_game
from dicekit.simulation.running import Series
from dicekit.support.errors import InvalidInput

__all__ = ["LISTED_GAMES", "STAGES", "BalanceSeries", "GameSummary"]

LISTED_GAMES = 200  # in which the legal moves are listed, which can cost more than playing
STAGES = 10  # the equal parts of a game, after each of which the lead is looked at
_PATIENCE, _LEAST_MOVES = 10, 1000  # a multiple of the bot's moves, for random players; the least


class GameSummary(NamedTuple):
    """One game with the bot in every seat, and how its seed went with random players."""

    ending: Ending
    turns: int
    chosen: frozenset[Move]
    legal: Counter[Move] | None  # at how many decisions each was, in the first games
    decisions: int
    lead_changes: int
    is_comeback: bool
    has_lead: bool  # whether the totals ever differ before the end
    course: tuple[int, ...]  # by stage: whether a winner leads alone; for one side, its total
    with_random: Ending | None  # None if it was cut off


class BalanceSeries(Series):
    """A series with one bot in all seats."""

    def summaries(self, numbers: range) -> list[GameSummary]:
        """Play these games. This is what a worker does."""
        return [self._summary(number, self.game(number)) for number in numbers]

    def _summary(self, number: int, game: Game[Any]) -> GameSummary:
        goal, steps, ending = goal_of(self.rules), game.history, ending_of(game.state)
        states = [step.before for step in steps]
        turns = _first_of_each(states, [(state.turn, seat_in_turn(state)) for state in states])
        # Within a round, whoever has just moved has had one turn more.
        rounds = _first_of_each(turns, [state.turn for state in turns])
        path = [*(rounds if len(rounds) > 1 else turns), game.state]
        leaders = [_leaders(goal, state) for state in path]
        alone = [sides for sides in leaders if len(sides) == 1]
        winners = set(map(goal.side, ending.winners))
        stages = [stage * (len(path) - 1) // STAGES for stage in range(STAGES + 1)]
        side_count = goal.side_count(len(self.bots))
        if side_count > 1:
            course = [int(len(leaders[at]) == 1 and leaders[at] <= winners) for at in stages]
        else:
            course = [sum(card.total for card in path[at].cards) for at in stages]
        listed = map(referee_for(self.rules).playable, states if number < LISTED_GAMES else ())
        decisions = [moves for moves in listed if len(moves) > 1]
        return GameSummary(
            ending,
            turns=len(turns),
            chosen=frozenset([step.move for step in steps if step.move]),
            legal=Counter(itertools.chain(*decisions)) if number < LISTED_GAMES else None,
            decisions=len(decisions),
            lead_changes=sum(one != other for one, other in itertools.pairwise(alone)),
            is_comeback=bool(winners) and not winners & leaders[stages[STAGES // 2]],
            has_lead=any(len(sides) < side_count for sides in leaders[:-1]),
            course=tuple(course),
            with_random=self._with_random(number, max(_PATIENCE * len(steps), _LEAST_MOVES)),
        )

    def _with_random(self, number: int, max_moves: int) -> Ending | None:
        """Play the seed again: the bot keeps one side, in turn; if there is only one, none."""
        goal, seed = goal_of(self.rules), numbered_seed(self.seed, number)
        sides = goal.side_count(len(self.bots))
        own = number % sides if sides > 1 else None
        bots = [bot if goal.side(seat) == own else RANDOM for seat, bot in enumerate(self.bots)]
        try:
            return ending_of(play_game(self.rules, bots, seed, max_moves=max_moves).state)
        except InvalidInput as refusal:
            if refusal.code != "never_ends":
                raise
            return None


def _first_of_each(states: Sequence[State], keys: Sequence[object]) -> list[State]:
    """Return the states at which the key changes."""
    return [state for at, state in enumerate(states) if not at or keys[at] != keys[at - 1]]


def _leaders(goal: Goal, state: State) -> set[int]:
    return goal.leading_sides([card.total for card in state.cards], range(len(state.cards)))
