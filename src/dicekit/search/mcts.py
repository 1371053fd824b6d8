"""Monte Carlo tree search (UCT) with chance nodes, for any number of players.

Each playout walks down the tree, choosing moves by UCB1 for whoever is to move and sampling the
dice, adds one node, and plays the game to its end. The nth playout of every first move gets the
same random numbers, so that luck cancels out of their comparison.

In a game with secrets each playout starts from a position that the rules `imagine`, and a node is
what its mover sees (information set search).
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from dicekit.core.goal import goal_of
from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State
from dicekit.rules.referee import referee_for

__all__ = ["Budget", "Evaluate", "best_move"]

Choose: TypeAlias = Callable[[State, random.Random], Move]
Evaluate: TypeAlias = Callable[[State], Sequence[float]]

_EXPLORATION = 0.7  # in spans of the rewards seen
_LONGEST_PLAYOUT = 2000  # moves, after which the leader counts as the winner
_MOVE_PENALTY = 1e-5  # what a move takes off a win, so that a sure one is not put off


class Budget(NamedTuple):
    """The most that one search may spend."""

    playouts: float = math.inf
    seconds: float = math.inf
    moves: float = math.inf  # of all playouts together


class _Edge:
    """One move from one node: the mover's rewards so far, and the node after each throw."""

    __slots__ = ("children", "reward", "visits")

    def __init__(self) -> None:
        self.visits, self.reward = 0, 0.0
        self.children: dict[State, _Node] = {}


_Node: TypeAlias = dict[Move, _Edge]


def best_move(
    state: State,
    rng: random.Random,
    budget: Budget,
    policy: Choose | None,
    evaluate: Evaluate | None,
) -> Move:
    """Search until some part of the budget is used up, and return the best move."""
    return _Search(state, rng, policy, evaluate).run(budget)


class _Search:
    def __init__(
        self, state: State, rng: random.Random, policy: Choose | None, evaluate: Evaluate | None
    ) -> None:
        self._state, self._rng, self._policy = state, rng, policy
        self._evaluate = evaluate
        self._referee = referee_for(state.rules)
        self._root: _Node = {}
        self._moves_played = 0
        self._lowest, self._highest = math.inf, -math.inf

    def run(self, budget: Budget) -> Move:
        deadline = time.monotonic() + budget.seconds
        moves = self._different_moves(self._state)
        if len(moves) == 1:
            return moves[0]
        first_seed, played = self._rng.getrandbits(64), 0
        while played < budget.playouts and self._moves_played < budget.moves:
            if played and time.monotonic() >= deadline:
                break
            move, edge = self._select(self._root, moves, self._rng)
            self._playout(move, edge, random.Random(first_seed + edge.visits))
            played += 1
        # Few visits may have been lucky, so the mean is weighed less one standard error or so.
        spread = (self._highest - self._lowest) / 4

        def safe_mean(move: Move) -> float:
            edge = self._root[move]
            return edge.reward / edge.visits - spread / math.sqrt(edge.visits)

        return max(self._root, key=safe_mean)

    def _different_moves(self, state: State) -> Sequence[Move]:
        moves = self._referee.playable(state)
        if state.rules.order_matters or state.dice is None:
            return moves
        legal = set(moves)
        twins = [with_leftmost_hold(move, state.dice) for move in moves]
        return [m for m, twin in zip(moves, twins, strict=True) if twin is m or twin not in legal]

    def _select(self, node: _Node, moves: Sequence[Move], rng: random.Random) -> tuple[Move, _Edge]:
        edges = [node.get(move) for move in moves]
        if untried := [move for move, edge in zip(moves, edges, strict=True) if edge is None]:
            move = rng.choice(untried)
            return move, node.setdefault(move, _Edge())
        tried = [edge for edge in edges if edge]
        exploration_bonus = _EXPLORATION * ((self._highest - self._lowest) or 1)
        exploration_bonus *= math.sqrt(math.log(sum(edge.visits for edge in tried)))
        bounds = [
            edge.reward / edge.visits + exploration_bonus / math.sqrt(edge.visits) for edge in tried
        ]
        best = bounds.index(max(bounds))
        return moves[best], tried[best]

    def _playout(self, move: Move, edge: _Edge, rng: random.Random) -> None:
        referee, state, path = self._referee, self._state, []
        if referee.traits.has_secrets:
            state = state.rules.imagine(state, rng)
        while True:
            path.append((edge, state.seat))
            state = referee.sample(state, move, rng, merge=True)
            key = referee.seen_by_mover(state)
            is_new = key not in edge.children
            node = edge.children.setdefault(key, {})
            if is_new or state.over:
                break
            move, edge = self._select(node, self._different_moves(state), self._rng)
        if self._evaluate:
            rewards = self._evaluate(state)
        else:
            rewards = self._rewards(*self._to_the_end(state, rng, len(path)))
        self._lowest, self._highest = min(self._lowest, *rewards), max(self._highest, *rewards)
        for edge, seat in path:
            edge.visits += 1
            edge.reward += rewards[seat]

    def _to_the_end(self, state: State, rng: random.Random, played: int) -> tuple[State, int]:
        referee, policy, draw = self._referee, self._policy, rng.random
        while not state.over and played < _LONGEST_PLAYOUT:
            if policy is None:
                moves = referee.playable(state)
                move = moves[int(draw() * len(moves))]
            else:
                move = referee.admit(state, policy(referee.seen_by_mover(state), rng))[0]
            state = referee.sample(state, move, rng)
            played += 1
        self._moves_played += played
        # With a single team, nobody leads.
        is_lost = goal_of(state.rules).teams == 1
        return state if state.over else state.finish([] if is_lost else None), played

    def _rewards(self, state: State, played: int) -> Sequence[float]:
        traits = self._referee.traits
        penalty = _MOVE_PENALTY * played if traits.is_for_the_win(len(state.players)) else 0
        return [payoff * (1 - penalty) for payoff in traits.payoffs(state)]
