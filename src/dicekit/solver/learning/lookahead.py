"""Where a player's own moves lead, up to the next throw or another's choice."""

from typing import Any, TypeAlias

from dicekit.core.dealing import pending_deals
from dicekit.core.dice import Dice, trusted_dice
from dicekit.core.moves import Move, Roll, with_leftmost_hold
from dicekit.core.state import State
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet

__all__ = ["Leaf", "Lookahead"]

Leaf: TypeAlias = tuple[Move, State, Move | None]
"""The first move on the way, the position reached, and the throw about to be made there, if any."""

_MOST_LEAVES = 48  # beyond the first level
_DEEPEST = 8
_LEAVES_PER_OUTCOME = 2  # as a forecast, so that little work is begun in vain


class Lookahead:
    """Follows the moves that throw nothing, so that the network need not judge what can be seen."""

    def __init__(self, rules: RuleSet[Any], is_by_hold: bool) -> None:
        self._rules, self._referee, self._is_by_hold = rules, referee_for(rules), is_by_hold
        self._no_dice = trusted_dice((), rules.sides, None)

    def leaves(self, root: State) -> list[Leaf]:
        """Return the ends of all the mover's lines. Each level is followed whole, or not at all."""
        throws, afterstate, no_dice = self._rules.throws, self._referee.afterstate, self._no_dice
        leaves: list[Leaf] = []
        level: list[tuple[Any, State, Any]] = [(None, root, self._moves(root))]
        for depth in range(_DEEPEST):
            if depth and len(leaves) + sum([len(moves) for *_, moves in level]) > _MOST_LEAVES:
                break
            following = []
            for first, state, moves in level:
                for move in moves:
                    if throws(state, move):
                        leaves.append((first or move, state, move))
                        continue
                    after = afterstate(state, move, no_dice)
                    later = () if after.over or pending_deals(after) else self._moves(after)
                    if len(later) == 1 or (later and after.seat == root.seat):
                        following.append((first or move, after, later))
                    else:
                        leaves.append((first or move, after, None))
            if not (level := following):
                break
        return leaves + [(first, state, None) for first, state, _ in level]

    def replies(self, leaves: list[Leaf], most: int) -> list[tuple[int, float, int, list[Leaf]]]:
        """Go on through each leaf's throw, unless that leads to more than `most` leaves.

        For each outcome, return the leaf's number, its chance, who is to move, and their leaves.
        """
        referee, replies = self._referee, []
        throws = [referee.throw_for(state, move) if move else None for _, state, move in leaves]
        if (
            len(leaves) == 1
            or _LEAVES_PER_OUTCOME * sum(t.outcome_count for t in throws if t) > most
        ):
            return []
        for number, ((first, state, move), throw) in enumerate(zip(leaves, throws, strict=True)):
            outcomes = [(state, 1.0)]
            if move and throw:
                pairs, total = zip(throw.outcomes, throw.weights, strict=True), sum(throw.weights)
                outcomes = [(referee.afterstate(state, move, dice), n / total) for dice, n in pairs]
            for after, chance in outcomes:
                is_leaf = after.over or pending_deals(after)
                own: list[Leaf] = [(first, after, None)] if is_leaf else self.leaves(after)
                replies.append((number, chance, after.seat, own))
                if (most := most - len(own)) < 0:
                    return []
        return replies

    def _moves(self, state: State) -> Any:
        moves = self._referee.playable(state)
        if state.dice is None or len(moves) < 3:
            return moves
        if self._is_by_hold:  # one roll for each group of faces
            alike = _first_alike(state.dice).__getitem__
            keys = [
                m if type(m) is not Roll else (*sorted(map(alike, m.hold.positions)),)
                for m in moves
            ]
            return list(dict(zip(keys[::-1], moves[::-1], strict=True)).values())[::-1]
        if self._rules.order_matters:
            return moves
        twins = [with_leftmost_hold(move, state.dice) for move in moves]
        return [m for m, twin in zip(moves, twins, strict=True) if twin is m or twin not in moves]


def _first_alike(dice: Dice) -> list[int]:
    """Return, for each die, the first place that shows the same."""
    shown = list(zip(dice.labels, dice.kinds, strict=True))
    return list(map(shown.index, shown))
