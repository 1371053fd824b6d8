"""Learning a game without secrets, by TD(λ) over *afterstates*: positions just before a throw."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from dicekit.core.dice import picked
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.inputs import details_for, sample_for
from dicekit.solver.learning.lookahead import Leaf, Lookahead
from dicekit.solver.learning.method import Episode, Exploration, Training
from dicekit.solver.learning.network import Network, Singles
from dicekit.solver.learning.values import ValueMethod, first_best

__all__ = ["SelfPlay"]

_STRETCH = 600  # steps, after which a long game is learnt from and goes on
_LEAST_TRACE = 0.5  # the λ of TD(λ)
_MOST_REPLIES = 150  # leaves, up to which a move is judged through the next throw
# In a race of pieces, moves differ by less than a larger or quicker network's noise.
_FOR_PIECES = Training(hidden=(48, 24), rate=1e-3, window_share=0.25, traces=80, whitens=True)


@attrs.define
class _Game:
    state: State
    leaves: list[Leaf]
    path: list[Any] = attrs.Factory(list)  # the steps that have not been learnt from
    length: int = 0


class SelfPlay(ValueMethod):
    """The method for any rules without secrets. `Method` describes it."""

    def __init__(self, rules: RuleSet[Any], players: int, details: dict[str, Any] | None) -> None:
        details = details or details_for(sample_for(rules, players)) | {"replies": _MOST_REPLIES}
        super().__init__(rules, players, details)
        if any(kind == "distances" for kind, *_ in details.get("plan", ())):
            self.training = _FOR_PIECES
        self._is_by_hold = details.get("by_hold", False)
        self._lookahead = Lookahead(rules, self._is_by_hold)

    def _judge(self, network: Network, leaves: Sequence[Leaf]) -> tuple[Singles, Singles]:
        """Return the inputs and the values of some leaves."""
        _, states, throws = zip(*leaves, strict=True)
        inputs = self._inputs(states, throws)
        return inputs, self._absolute(network(inputs), states)

    def _for_movers(self, outputs: Singles, seats: Sequence[int], counts: Any) -> Any:
        wanted = self._wanted[seats].repeat(counts)
        return self.sign * outputs[np.arange(len(outputs)), wanted]

    def episodes(
        self, network: Network, settings: Exploration, rng: random.Random, side_by_side: int
    ) -> Iterator[Episode | None]:
        noise, games = np.random.default_rng(rng.getrandbits(64)), [self._new_game(rng)]
        gap = 1.0  # between the best choice and the mean one, of late
        while True:
            leaves = [leaf for game in games for leaf in game.leaves]
            counts = np.array([len(game.leaves) for game in games])
            inputs, outputs = self._judge(network, leaves)
            values = self._for_movers(outputs, [game.state.seat for game in games], counts)
            best = first_best(values, counts)
            if (counts > 1).any():
                gaps = values[best] - np.add.reduceat(values, counts.cumsum() - counts) / counts
                gap += 0.05 * (float(gaps[counts > 1].mean()) - gap)
            gumbel_noise = (settings.noise * gap + 1e-9) * noise.gumbel(size=len(leaves))
            chosen = first_best(values + gumbel_noise, counts)
            steps = zip(inputs[chosen], outputs[chosen], outputs[best], strict=True)
            for at, (number, step) in enumerate(zip(chosen.tolist(), steps, strict=True)):
                game = games[at]
                game.path.append((leaves[number][1], *step))
                self._advance(game, leaves[number], rng)
                if game.state.over or len(game.path) >= _STRETCH:
                    yield self._learn_from(game.path, game.state, settings)
                    game.path = []
                if game.state.over:  # more join in as games end, so that the first ends soon
                    games[at] = self._new_game(rng)
                    games += [self._new_game(rng)] if len(games) < side_by_side else []
            yield None

    def _new_game(self, rng: random.Random) -> _Game:
        return _Game(state := self._opening(rng), self._lookahead.leaves(state))

    def _advance(self, game: _Game, leaf: Leaf, rng: random.Random) -> None:
        """Play a leaf's throw. After a forced one, further forced ones teach nothing."""
        referee, is_forced = self._referee, len(game.leaves) == 1
        while True:
            _, state, throw = leaf
            state = referee.sample(state, throw, rng) if throw else referee.settled(state, rng)
            if state.dice and self._is_by_hold:  # sorted dice come again, and so are cached
                order = sorted(range(len(state.dice)), key=state.dice.faces.__getitem__)
                state = state.replace(dice=picked(state.dice, order))
            game.length += 1
            game.state = self._with_mover(state, game.length, rng)
            if game.state.over:
                return
            game.leaves = self._lookahead.leaves(game.state)
            if not is_forced or len(game.leaves) > 1:
                return
            (leaf,) = game.leaves

    def _learn_from(self, path: list[Any], end: State, settings: Exploration) -> Episode:
        states, *rows = zip(*path, strict=True)
        inputs, chosen, best = map(np.array, rows)
        # Each is worth a mix of the choice that followed and of its own target, and as far as the
        # network can be trusted, what exploring gave up there.
        trace = max(1 - settings.traces / len(path), _LEAST_TRACE)
        targets = np.empty_like(best)
        targets[-1] = self._final(end) if end.over else chosen[-1]
        later = ((1 - trace) * chosen + settings.trust * (best - chosen))[1:]
        for step in reversed(range(len(later))):
            targets[step] = later[step] + trace * targets[step + 1]
        return self._episode(inputs, self._relative(targets, states), end)

    def _through_replies(self, network: Network, leaves: list[Leaf]) -> Singles:
        """Judge some leaves by each throw and the best move after it, if those are few."""
        replies = self._lookahead.replies(leaves, self.details.get("replies", 0))
        if not replies:
            return self._judge(network, leaves)[1]
        owners, chances, seats, following = zip(*replies, strict=True)
        outputs = self._judge(network, [leaf for own in following for leaf in own])[1]
        counts = np.array(list(map(len, following)))
        best = outputs[first_best(self._for_movers(outputs, list(seats), counts), counts)]
        means = np.zeros((len(leaves), best.shape[1]), np.float32)
        np.add.at(means, list(owners), best * np.array(chances, np.float32)[:, None])
        return means

    def _lines(self, network: Network, state: State) -> dict[Move, Singles]:
        """Return the outputs at the end of the best line after each move, the best of all first."""
        leaves = self._lookahead.leaves(state)
        outputs = self._through_replies(network, leaves)
        lines: dict[Move, Singles] = {}
        for number in np.argsort(-self.sign * outputs[:, self._wanted[state.seat]], kind="stable"):
            lines.setdefault(leaves[number][0], outputs[number])
        return lines

    def by_move(self, network: Network, state: State) -> dict[Move, float]:
        lines, wanted = self._lines(network, state), self._wanted[state.seat]
        return {move: float(outputs[wanted]) for move, outputs in lines.items()}

    def _values(self, network: Network, state: State) -> Singles:
        return next(iter(self._lines(network, state).values()))
