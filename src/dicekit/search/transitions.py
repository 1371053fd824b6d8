"""One step ahead: where each move of a position leads, and with what chances."""

import random
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

import attrs

from dicekit.core.chances import Throw
from dicekit.core.dice import trusted_dice
from dicekit.core.moves import Move, Roll
from dicekit.core.referee import referee_for
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import State
from dicekit.family import family_of

__all__ = ["Branch", "Ending", "IsBest", "Transitions", "ending_of"]


@attrs.frozen
class Ending:
    """How a game ended. It is the key of every finished position."""

    totals: tuple[int, ...]  # by seat
    winners: tuple[int, ...]  # their seats

    def share(self, seat: int) -> float:
        """Return a seat's share of the win."""
        return 1 / len(self.winners) if seat in self.winners else 0.0


def ending_of(state: State) -> Ending:
    """Return how a finished game ended."""
    totals = tuple([card.total for card in state.cards])
    return Ending(totals, tuple(map(state.players.index, state.winners)))


IsBest: TypeAlias = Callable[[Ending, int], bool]
"""Says whether nothing could be better for a seat than this ending."""


class Branch(NamedTuple):
    """A legal move, before its dice are thrown."""

    move: Move
    throw: Throw
    after: State | None  # where it leads, if it throws nothing
    afterstate: Hashable  # equal for branches with the same outcomes; None if that is not known


class Transitions:
    """The steps of one rule set. `applied` counts the moves that it has had the rules apply."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        self.rules, self.applied = rules, 0
        self._referee = referee_for(rules)
        self._search_key = rules.search_key
        self._no_dice = trusted_dice((), rules.sides)
        self._rolls_alike = family_of(rules).rolls_depend_on_hold_alone()

    def key(self, state: State) -> Hashable:
        """Return `search_key`, completed by what that need not cover."""
        if state.over:
            return ending_of(state)
        if state.left:
            return Ending, self._search_key(state), frozenset(map(state.players.index, state.left))
        return self._search_key(state)

    def branches(self, state: State, is_best: IsBest | None = None) -> list[Branch]:
        """Return a position's moves; or just one, if it ends the game in a way that `is_best`."""
        referee, branches = self._referee, []
        rest = (state.throw, self.key(state.replace(dice=None))) if self._rolls_alike else None
        for move in referee.playable(state):
            throw = referee.throw_for(state, move)
            if throw.count:
                held = self._held(state, move) if rest and type(move) is Roll else None
                branches.append(Branch(move, throw, None, held and (rest, throw, held)))
                continue
            self.applied += 1
            after = referee.apply(state, move, self._no_dice)[0]
            branches.append(Branch(move, throw, after, None))
            if after.over and is_best and is_best(ending_of(after), state.seat):
                return branches[-1:]
        return branches

    def outcomes(
        self, state: State, branch: Branch, shuffle: random.Random | None = None
    ) -> Iterator[tuple[State, int]]:
        """Go through the positions after a branch, with their weights.

        With `shuffle`, sorted throws are put in some other order first.
        """
        move, throw, after, _ = branch
        if after is not None:
            yield after, 1
            return
        apply = self._referee.apply
        self.applied += throw.outcome_count
        for thrown, weight in throw.outcomes:
            yield (
                apply(state, move, throw.shuffled(thrown, shuffle) if shuffle else thrown)[0],
                weight,
            )

    def chances(
        self,
        state: State,
        branch: Branch,
        name: Callable[[State], Any],
        shuffle: random.Random | None = None,
    ) -> dict[Any, float]:
        """Return the chance of each position after a branch, by the `name` that it is given."""
        if branch.after is not None:
            return {name(branch.after): 1.0}
        weights: dict[Any, int] = {}
        for after, weight in self.outcomes(state, branch, shuffle):
            named = name(after)
            weights[named] = weights.get(named, 0) + weight
        total = branch.throw.total_weight
        return {named: weight / total for named, weight in weights.items()}

    def _held(self, state: State, roll: Roll) -> Hashable:
        faces, places = state.dice.faces if state.dice else (), roll.hold.positions
        held = [faces[place] for place in places]
        return (places, tuple(held)) if self.rules.order_matters else (None, tuple(sorted(held)))
