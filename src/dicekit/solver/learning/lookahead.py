"""Where a player's own moves lead, up to the next throw or another's choice."""

from typing import Any, TypeAlias

from dicekit.core.dealing import pending_deals
from dicekit.core.dice import trusted_dice
from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet

__all__ = ["Leaf", "Lookahead"]

Leaf: TypeAlias = tuple[Move, State, Move | None]
"""The first move on the way, the position reached, and the throw about to be made there, if any."""

_MOST_LEAVES = 48  # beyond the first level
_DEEPEST = 8


class Lookahead:
    """Follows the moves that throw nothing, so that the network need not judge what can be seen."""

    def __init__(self, rules: RuleSet[Any]) -> None:
        self._rules, self._referee = rules, referee_for(rules)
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

    def _moves(self, state: State) -> Any:
        moves = self._referee.playable(state)
        if self._rules.order_matters or state.dice is None or len(moves) < 3:
            return moves
        twins = [with_leftmost_hold(move, state.dice) for move in moves]
        return [m for m, twin in zip(moves, twins, strict=True) if twin is m or twin not in moves]
