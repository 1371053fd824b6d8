"""Monte Carlo tree search (UCT) with chance nodes, for any number of players.

Each playout walks down the tree, choosing moves by UCB1 for whoever is to move and sampling the
dice, adds one node, and plays the game to its end. The nth playout of every first move gets the
same random numbers, so that luck cancels out of their comparison.

Where a budget of work allows too few whole games, a playout stops at the end of the turn, or of the
round, and `heuristic.py` judges the position there.

In a game with secrets each playout starts from a position that the rules `imagine`, and a node is
what its mover sees (information set search).
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State, seat_in_turn
from dicekit.rules.referee import referee_for
from dicekit.search.heuristic import STEP_WORK, heuristic_for

__all__ = ["Budget", "Evaluate", "best_move"]

Choose: TypeAlias = Callable[[State, random.Random], Move]
Evaluate: TypeAlias = Callable[[State], Sequence[float]]

_EXPLORATION = 0.7  # in spans of the rewards seen
_LONGEST_PLAYOUT = 2000  # moves, after which the leader counts as the winner
_PLAYOUTS_PER_MOVE = 40  # that are wanted, to tell the moves apart
_SHORT_PLAYOUTS = 10  # that stand for one of the budget's
_MANY_MOVES = 16  # from which a short search takes holds of the same faces to be alike
_MOVE_PENALTY = 1e-5  # what a move takes off a win, so that a sure one is not put off


class Budget(NamedTuple):
    """The most that one search may spend."""

    playouts: float = math.inf
    seconds: float = math.inf
    work: float = math.inf  # the moves that are listed, and `STEP_WORK` for each that is applied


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
        self._work, self._turns = 0, math.inf  # how many turns a playout may begin or go on with
        self._lowest, self._highest = math.inf, -math.inf

    def run(self, budget: Budget) -> Move:
        deadline = time.monotonic() + budget.seconds
        moves = self._different_moves(self._state)
        if len(moves) == 1:
            return moves[0]
        first_seed, played, playouts = self._rng.getrandbits(64), 0, budget.playouts
        if budget.work < math.inf:
            self._turns = self._horizon(budget, len(moves))
            playouts *= 1 if self._turns == math.inf else _SHORT_PLAYOUTS
            moves = self._different_moves(self._state)
        while played < playouts and (self._work < budget.work or not played):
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

    def _horizon(self, budget: Budget, moves: int) -> float:
        """Return how many turns a playout can afford, going by one that is tried."""
        state, wanted = self._imagined(self._rng), _PLAYOUTS_PER_MOVE * moves
        first, turns, round_work = state, 0, math.inf
        while not state.over and self._work < budget.work / wanted:
            after = self._referee.sample(state, self._rng.choice(self._listed(state)), self._rng)
            state, turns = after, turns + _has_passed(state, after)
            round_work = min(round_work, self._work) if turns >= len(first.playing) else math.inf
        if state.over:
            return math.inf
        return len(first.playing) if round_work * wanted <= budget.work else 1

    def _imagined(self, rng: random.Random) -> State:
        state, has_secrets = self._state, self._referee.traits.has_secrets
        return state.rules.imagine(state, rng) if has_secrets else state

    def _listed(self, state: State) -> Sequence[Move]:
        moves = self._referee.playable(state)
        self._work += STEP_WORK + len(moves)
        return moves

    def _different_moves(self, state: State) -> Sequence[Move]:
        moves = self._listed(state)
        is_hurried = self._turns < math.inf and len(moves) > _MANY_MOVES
        if (state.rules.order_matters and not is_hurried) or state.dice is None:
            return moves
        self._work += 2 * len(moves)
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
        referee, state, path, turns = self._referee, self._imagined(rng), [], self._turns
        self._work += STEP_WORK * (2 + 4 * referee.traits.has_secrets)
        while True:
            path.append((edge, state.seat))
            before, state = state, referee.sample(state, move, rng, merge=True)
            key, turns = referee.seen_by_mover(state), turns - _has_passed(before, state)
            is_new = key not in edge.children
            node = edge.children.setdefault(key, {})
            if is_new or state.over or not turns:
                break
            move, edge = self._select(node, self._different_moves(state), self._rng)
        evaluate = self._evaluate
        rewards = evaluate(state) if evaluate else self._play_on(state, rng, len(path), turns)
        own = rewards if self._turns == math.inf else [rewards[self._state.seat]]
        self._lowest, self._highest = min(self._lowest, *own), max(self._highest, *own)
        for edge, seat in path:
            edge.visits += 1
            edge.reward += rewards[seat]

    def _play_on(
        self, state: State, rng: random.Random, played: int, turns: float
    ) -> Sequence[float]:
        """Play to the end, or for some more turns, and return each seat's reward."""
        referee, policy, traits = self._referee, self._policy, self._referee.traits
        while not state.over and played < _LONGEST_PLAYOUT and turns:
            if policy is None:
                moves = self._listed(state)
                move = moves[int(rng.random() * len(moves))]
            else:
                move = referee.admit(state, policy(referee.seen_by_mover(state), rng))[0]
            before, state, played = state, referee.sample(state, move, rng), played + 1
            turns -= turns < math.inf and _has_passed(before, state)
        if not state.over and self._turns < math.inf:
            self._work += STEP_WORK * len(state.players)
            return heuristic_for(state)(state)
        if not state.over:  # with a single team, nobody leads
            state = state.finish([] if traits.goal.teams == 1 else None)
        penalty = _MOVE_PENALTY * played if traits.is_for_the_win(len(state.players)) else 0
        return [payoff * (1 - penalty) for payoff in traits.payoffs(state)]


def _has_passed(before: State, after: State) -> bool:
    return before.turn != after.turn or seat_in_turn(before) != seat_in_turn(after)
