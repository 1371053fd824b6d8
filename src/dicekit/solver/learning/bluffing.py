"""Learning a game with secrets, by a policy gradient that is regularised with entropy.

One network is both actor and critic. As the actor it is shown what the mover sees, and gives a
weight for each feature of a move: a move's logit is the sum of its weights. As the critic it is
shown the true position, and says by how much a move did better than expected (GAE). Only the actor
plays once learning is over. Each step's target is its old output, moved along the gradient, so the
training loop is that of the other methods.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.inputs import details_for, sample_for
from dicekit.solver.learning.method import Episode, Exploration, Training
from dicekit.solver.learning.move_features import MoveFeatures, move_details_for
from dicekit.solver.learning.network import Network, Singles
from dicekit.solver.learning.values import ValueMethod, first_best

__all__ = ["Bluffing"]

_STEP = 2.0  # along the gradient
_TRACE, _VALUE_TRACE = 0.8, 0.85  # the λ of GAE, and that of the values' own targets
_STRETCH = 24  # steps, after which a game is learnt from: older ones are of an older policy
_FIRST_ENTROPY, _LAST_ENTROPY = 0.06, 0.04  # its weight, in typical advantages
_POLICY_WEIGHT = 0.3  # of each output in training
_FORCED_SHARE = 0.1  # of the forced moves whose positions are learnt too
_RAREST = 0.01  # a move with less than this chance is not played


@attrs.define
class _Game:
    state: State
    moves: Sequence[Move] = ()
    path: list[Any] = attrs.Factory(list)  # the steps that have not been learnt from
    length: int = 0


class Bluffing(ValueMethod):
    """The method for rules with secrets. `Method` describes it."""

    training = Training(window_share=1, most_window=8000, reuse=3)

    def __init__(self, rules: RuleSet[Any], players: int, details: dict[str, Any] | None) -> None:
        if details is None:
            sample = sample_for(rules, players)
            details = details_for(sample) | {"advantage": 0.0}
            details["moves"] = move_details_for(sample, details["plan"])
        super().__init__(rules, players, details)
        # Two sides circle around an equilibrium, so their mean is much harder to exploit.
        self.training = self.training._replace(averages=self._goal.side_count(players) == 2)
        self._move_features, self._policy = MoveFeatures(details["moves"]), len(self.weights)
        self.weights = [*self.weights, *[_POLICY_WEIGHT] * self._move_features.count]

    def _rows(self, states: Sequence[State], actors: int) -> Singles:
        """Return the inputs for some positions, of which the first are for the actor."""
        is_critic = np.arange(len(states), dtype=np.float32)[:, None] >= actors
        return np.hstack([self._inputs(states, [None] * len(states)), is_critic])

    def _logs(self, outputs: Singles, features: Singles, counts: Any) -> Any:
        """Return the logarithm of each move's chance."""
        starts = counts.cumsum() - counts
        logits = np.einsum("ij,ij->i", features, outputs[:, self._policy :].repeat(counts, axis=0))
        logits -= np.maximum.reduceat(logits, starts).repeat(counts)
        return logits - np.log(np.add.reduceat(np.exp(logits), starts)).repeat(counts)

    def episodes(
        self, network: Network, settings: Exploration, rng: random.Random, side_by_side: int
    ) -> Iterator[Episode | None]:
        noise, games = np.random.default_rng(rng.getrandbits(64)), [self._new_game(rng)]
        while True:
            states, counts = [game.state for game in games], np.array([len(g.moves) for g in games])
            seen, size = list(map(self._referee.seen_by_mover, states)), len(games)
            moves, starts = (
                [move for game in games for move in game.moves],
                counts.cumsum() - counts,
            )
            inputs = self._rows(seen + states, size)
            outputs = network(inputs)
            features = self._move_features(seen, [game.moves for game in games], inputs[:size])
            logs = self._logs(outputs[:size], features, counts)
            chosen, chances = first_best(logs + noise.gumbel(size=len(logs)), counts), np.exp(logs)
            mean = np.add.reduceat(features * chances[:, None], starts)
            # The gradients of the chosen move's logarithm, and of the entropy.
            surprise = (chances * logs)[:, None] * (features - mean.repeat(counts, axis=0))
            gradients = np.stack([features[chosen] - mean, -np.add.reduceat(surprise, starts)], 1)
            values, policy = self._absolute(outputs[size:], states), outputs[:size, self._policy :]
            steps = zip(
                states, seen, inputs[:size], inputs[size:], values, policy, gradients, strict=True
            )
            for at, (number, step) in enumerate(zip(chosen.tolist(), steps, strict=True)):
                game = games[at]
                game.path.append(step)
                self._advance(game, moves[number], rng)
                if game.state.over or len(game.path) > _STRETCH:
                    yield self._learn_from(game.path, game.state, settings)
                    game.path = game.path[-1:]
                if game.state.over:  # more join in as games end, so that the first ends soon
                    games[at] = self._new_game(rng)
                    games += [self._new_game(rng)] if len(games) < side_by_side else []
            yield None

    def _new_game(self, rng: random.Random) -> _Game:
        return _Game(state := self._opening(rng), self._referee.playable(state))

    def _advance(self, game: _Game, move: Move, rng: random.Random) -> None:
        """Play a move, and most of the forced ones that follow."""
        while True:
            game.length += 1
            after = self._referee.sample(game.state, move, rng)
            game.state = self._with_mover(after, game.length, rng)
            if game.state.over:
                return
            game.moves = self._referee.playable(game.state)
            if len(game.moves) > 1 or rng.random() < _FORCED_SHARE:
                return
            (move,) = game.moves

    def _learn_from(self, path: list[Any], end: State, settings: Exploration) -> Episode:
        """Learn from some steps. If the game goes on, the last only gives its value."""
        states, seen, *rows = zip(*path[: None if end.over else -1], strict=True)
        actor, critic, values, policy, gradients = map(np.array, rows)
        later = np.vstack([values[1:], self._final(end) if end.over else path[-1][4]])
        returns, judged = (_returns(later, trace) for trace in (_VALUE_TRACE, _TRACE))
        own = np.arange(len(states)), self._wanted[[state.seat for state in states]]
        advantages, typical = self.sign * (judged - values)[own], self.details["advantage"]
        size = float(np.sqrt(np.square(advantages).mean()))
        typical = self.details["advantage"] = typical + 0.01 * (size - typical) if typical else size
        entropy = _LAST_ENTROPY + (_FIRST_ENTROPY - _LAST_ENTROPY) * (1 - settings.progress)
        advantages = (advantages / (typical or 1)).clip(-4, 4)[:, None]
        policy += _STEP * (advantages * gradients[:, 0] + entropy * gradients[:, 1])
        targets = np.block(
            [
                [self._relative(returns, seen), policy],
                [self._relative(returns, states), policy * np.nan],
            ]
        )
        return self._episode(np.vstack([actor, critic]), targets, end)

    def _judge(self, network: Network, state: State) -> tuple[Sequence[Move], Any, Singles]:
        """Return the legal moves, their logarithms and the values, from what the mover sees."""
        seen = self._referee.seen_by_mover(state)
        moves, inputs = self._referee.playable(seen), self._rows([seen], 1)
        outputs, features = network(inputs), self._move_features([seen], [moves], inputs)
        logs = self._logs(outputs, features, np.array([len(moves)]))
        return moves, logs, self._absolute(outputs, [seen])[0]

    def strategy(self, network: Network, state: State) -> dict[Move, float]:
        moves, logs, _ = self._judge(network, state)
        chances = np.exp(logs.astype(float))
        chances *= chances >= min(_RAREST, chances.max() / 2)
        order = np.argsort(-chances, kind="stable")
        return {moves[at]: float(chances[at] / chances.sum()) for at in order if chances[at]}

    def by_move(self, network: Network, state: State) -> dict[Move, float]:
        # Where such a policy settles, a move's advantage is in proportion to its logarithm.
        moves, logs, values = self._judge(network, state)
        advantages = _LAST_ENTROPY * self.details["advantage"] * (logs - np.exp(logs) @ logs)
        means = values[self._wanted[state.seat]] + self.sign * advantages
        return dict(
            zip(moves, (means.clip(0, 1) if self.is_for_the_win else means).tolist(), strict=True)
        )

    def _values(self, network: Network, state: State) -> Singles:
        return self._judge(network, state)[2]


def _returns(later: Singles, trace: float) -> Singles:
    """Return each step's λ-return, given the values after each."""
    returns = later.copy()
    for step in reversed(range(len(later) - 1)):
        returns[step] += trace * (returns[step + 1] - later[step])
    return returns
