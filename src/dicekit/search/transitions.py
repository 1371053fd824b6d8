"""One step ahead: where each move of a position leads, and with what chances."""

import contextlib
import operator
import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs

from dicekit.core.boxes import boxes_of
from dicekit.core.chances import Throw
from dicekit.core.dealing import pending_deals
from dicekit.core.dice import Dice, in_any_order, picked, trusted_dice
from dicekit.core.goal import Ending, ending_of
from dicekit.core.moves import Move, Roll
from dicekit.core.state import State, asking_of, eliminated_of, is_plain
from dicekit.rules.referee import Outcomes, referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.support.caching import cached_on_instance

__all__ = [
    "Branch",
    "IsBest",
    "KeptTotal",
    "Transitions",
    "add_up",
    "as_chances",
    "totals_of",
    "with_points",
]

_Name = TypeVar("_Name", bound=Hashable)
_total = operator.attrgetter("total")


def add_up(names: Iterable[_Name], weights: Iterable[float]) -> dict[_Name, float]:
    """Return each name's weights together."""
    sums: dict[_Name, float] = {}
    for name, weight in zip(names, weights, strict=True):
        sums[name] = sums[name] + weight if name in sums else weight
    return sums


def as_chances(names: Iterable[_Name], weights: Sequence[float]) -> dict[_Name, float]:
    """Return each name's share of some weights."""
    total = sum(weights)
    return {name: weight / total for name, weight in add_up(names, weights).items()}


def totals_of(state: State) -> tuple[int, ...]:
    """Return the totals by seat."""
    return tuple(map(_total, state.cards))


def with_points(state: State, seat: int, points: int) -> State:
    """Return a position with points added to a seat's card, which has no boxes."""
    cards = [*state.cards]
    cards[seat] = cards[seat].add("points", points)
    return state.replace(cards=tuple(cards))


@cached_on_instance
def _may_leave_out_totals(rules: RuleSet[Any]) -> bool:
    """Say whether positions with different totals may have one `search_key`."""
    traits = traits_of(rules)
    if not traits.has_key or traits.inherits_key:
        return False
    if boxes_of(rules):  # whose totals cannot be changed at will
        return True
    state = referee_for(rules).opening(traits.usual_players, random.Random(0))
    with contextlib.suppress(Exception):  # a key that trips over such totals reads them
        return any(
            rules.search_key(with_points(state, seat, 10**6))
            == rules.search_key(with_points(state, seat, 2 * 10**6))
            for seat in range(len(state.players))
        )
    return False


KeptTotal: TypeAlias = Callable[[int], int] | None
"""What is added to a key that leaves out a total: all of it (`int`), a part, or nothing."""

IsBest: TypeAlias = Callable[[Ending, int], bool]
"""Says whether nothing could be better for a seat than this ending."""


@attrs.define
class Branch:
    """A legal move, before its dice are thrown."""

    move: Move
    throw: Throw
    after: State | None  # where it leads, if chance has no part in it
    afterstate: Hashable  # equal for branches with the same outcomes; None if that is not known


class Transitions:
    """The steps of one rule set. It counts the moves that the rules have `listed` and `applied`.

    Attributes:
        search_key: That of the rules, with what is `kept` of any totals that it leaves out.
        merges_totals: Whether positions with different totals may still have one key.
    """

    def __init__(self, rules: RuleSet[Any], kept: KeptTotal = None) -> None:
        self.rules, self.listed, self.applied = rules, 0, 0
        self._referee = referee_for(rules)
        self.search_key: Callable[[State], Hashable] = rules.search_key
        self.merges_totals = _may_leave_out_totals(rules) and kept is not int
        if kept and _may_leave_out_totals(rules):
            self.search_key = lambda state: (rules.search_key(state), *map(kept, totals_of(state)))
        self._no_dice = trusted_dice((), rules.sides, None)
        self._rolls_alike = traits_of(rules).family.rolls_depend_on_hold_alone()

    def key(self, state: State) -> Hashable:
        """Return `search_key`, completed by what that need not cover."""
        if state.over:
            return Ending, ending_of(state)  # the class keeps it apart from any key of the rules
        if is_plain(state):
            return self.search_key(state)
        asking, out = asking_of(state), state.left + eliminated_of(state)
        asked = (asking.asker, asking.waiting) if asking and asking.waiting else ()
        if out or asked:
            seats = [frozenset(map(state.players.index, each)) for each in (out, state.left)]
            return Ending, self.search_key(state), *seats, asked
        return self.search_key(state)

    def branches(self, state: State, is_best: IsBest | None = None) -> list[Branch]:
        """Return a position's moves; or just one, if it ends the game in a way that `is_best`."""
        referee, branches = self._referee, []
        best: dict[Ending, Branch] = {}
        rest = None
        if self._rolls_alike:
            rest = state.throw, totals_of(state), self.key(state.replace(dice=None))
        moves = referee.playable(state)
        self.listed += len(moves)
        for move in moves:
            throw = referee.throw_for(state, move)
            if throw.count:
                held = self._held(state, move) if rest and type(move) is Roll else None
                branches.append(Branch(move, throw, None, held and (rest, throw, held)))
                continue
            self.applied += 1
            after = referee.afterstate(state, move, self._no_dice)
            if pending_deals(after):
                branches.append(Branch(move, throw, None, None))
                continue
            branches.append(Branch(move, throw, after, None))
            is_last_choice = after.over and len(moves) > 1
            if is_last_choice and is_best and is_best(ending := ending_of(after), state.seat):
                best[ending] = branches[-1]
        # Of several, one that does not depend on the order of the moves, so that twins agree.
        return [best[max(best)]] if best else branches

    def following(
        self, state: State, branch: Branch, shuffle: random.Random | None = None
    ) -> Outcomes[State]:
        """Return the positions that a branch leads to, and their weights.

        With `shuffle`, sorted throws are put in some other order first.
        """
        if branch.after is not None:
            return [branch.after], (1,)
        throw, throws = branch.throw, branch.throw.outcomes
        if shuffle and throw.count > 1:
            throws = tuple(throw.shuffled(each, shuffle) for each in throws)
        return self.outcomes(state, branch.move, throws, throw.weights)

    def outcomes(
        self, state: State, move: Move, throws: Sequence[Dice], weights: Sequence[float]
    ) -> Outcomes[State]:
        """Return the positions that a move leads to with some throws, and their weights."""
        outcomes = self._referee.outcomes(state, move, throws, weights)
        self.applied += max(len(throws), len(outcomes[0]))
        return outcomes

    def _held(self, state: State, roll: Roll) -> Hashable:
        if state.dice is None:
            return None
        held = picked(state.dice, roll.hold.positions)
        return (roll.hold, held) if self.rules.order_matters else (None, in_any_order(held))
