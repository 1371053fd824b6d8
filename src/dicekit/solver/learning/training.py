"""Training a network on its own games.

Self-play fills a window of the latest positions, and the network is fitted to random batches of it.
Play begins at random, and at first only the results of whole games are believed. The noise, the λ
of TD(λ) and the rate then fall as the time or the games run out.
The window grows with the run, so that early play is soon forgotten, and the scales follow it.
"""

import collections
import math
import random
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dicekit.solver.learning.method import Episode, Exploration, Method
from dicekit.solver.learning.network import Network, Singles

__all__ = ["Run", "clock", "train"]

_BATCH, _LAST_STEPS = 256, 200  # the positions of a step; the steps after Ctrl-C
_NOISE, _TRUST, _LEAST_WINDOW = 0.2, 2, 2000
_WINDOW_BYTES = 200_000_000
_NEW_RAMPS = (0.04, 0.2)  # the shares of the run at which better play has met new values
_AVERAGED_FROM, _LEAST_STEPS = 0.4, 500  # the share of all learning, and the steps of this run
clock = time.monotonic


class Run(NamedTuple):
    """When a run of training ends, and the games that it goes on from."""

    games: float
    deadline: float  # by `clock`
    earlier_games: int


def train(
    method: Method,
    start: Network | None,
    run: Run,
    seed: str,
    show: Callable[[float, int, float], None],
) -> tuple[Network, int]:
    """Train until the games or the seconds are used up, or Ctrl-C. Return the games played too.

    `show` is told the share that is done, the games so far, and their mean result of late.
    """
    rng, settings = random.Random(seed), Exploration()
    trainer = _Trainer(method, start, np.random.default_rng(rng.getrandbits(64)))
    results: collections.deque[float] = collections.deque(maxlen=300)
    played, begun, shown = 0, clock(), 0.0
    seconds, side_by_side = max(run.deadline - begun, 1e-9), int(min(64, 1 + run.games / 100))
    if start:
        _settle(settings, method, 1.0)
    try:
        for episode in method.episodes(trainer.network, settings, rng, side_by_side):
            done = min(max(played / run.games, (clock() - begun) / seconds), 1.0)
            if done == 1:
                break
            # Learning goes on as if this run and the earlier ones were one long run.
            earlier = run.earlier_games * done / played if played else math.inf
            progress = 1 - (1 - done) / (1 + earlier) if start else done
            if episode:
                played += episode.result is not None
                results += [] if episode.result is None else [episode.result]
                trainer.take(episode, done, progress)
            if trainer.has_begun:
                _settle(settings, method, progress)
            if done > shown + 0.005 and results:
                show(shown := done, played, statistics.fmean(results))
    except KeyboardInterrupt:
        if not played:
            raise
        trainer.cool_down()
    return trainer.mean or trainer.network, played


def _settle(settings: Exploration, method: Method, progress: float) -> None:
    settings.noise = _NOISE * (1.3 - progress) + 3 * math.exp(-40 * progress)
    settings.traces, settings.trust = method.training.traces * progress, min(_TRUST * progress, 1)
    settings.progress = progress


class _Trainer:
    def __init__(self, method: Method, start: Network | None, rng: np.random.Generator) -> None:
        self.network = Network.new(method.classes, len(method.weights), method.training.hidden, rng)
        if start:
            self.network = Network(start.classes, {k: v.copy() for k, v in start.arrays.items()})
        self._method, self._weights, self._rng = method, np.array(method.weights, np.float32), rng
        self._rows = np.zeros((0, 0), np.float32)  # a ring of inputs, each with its targets
        self._seen = self._steps = self._averaged = 0
        self.mean: Network | None = None  # of the later networks, if the method asks for it
        self._ramps_due = [*[0.0] * (not start), *_NEW_RAMPS]

    @property
    def has_begun(self) -> bool:
        return self._steps > 0

    def take(self, episode: Episode, done: float, progress: float) -> None:
        rows, outputs = np.hstack([episode.inputs, episode.targets]), len(self._weights)
        if not self._seen:
            size = min(self._method.training.most_window, _WINDOW_BYTES // (4 * rows.shape[1]))
            self._rows = np.zeros((size, rows.shape[1]), np.float32)
        self._rows[(self._seen + np.arange(len(rows))) % len(self._rows)] = rows
        self._seen += len(rows)
        if self._seen < _LEAST_WINDOW / 2 and done < 0.02:
            return
        if (
            self._ramps_due
            and done >= self._ramps_due[0]
            and (not self._ramps_due.pop(0) or progress < 0.5)
        ):
            linear = frozenset(self._method.linear)
            self.network.add_ramps(self._some(5000)[:, :-outputs], linear, self._rng)
            self.mean, self._averaged = None, 0
        while self._steps * _BATCH < self._seen * self._method.training.reuse:
            self._step(progress)

    def cool_down(self) -> None:
        """Take some small steps, as at the end of a run, for one that was stopped early."""
        for _ in range(min(self._steps, _LAST_STEPS)):
            self._step(0.9)

    def _step(self, progress: float) -> None:
        outputs, rate = (
            len(self._weights),
            self._method.training.rate * (0.02 + (1 - progress) ** 2),
        )
        if self._method.training.whitens and not self.network.is_whitened:
            self.network.whiten(self._some(5000)[:, :-outputs])
        if not self._steps % 20:
            self.network.rescale(self._some(2000)[:, -outputs:])
            is_late = progress > _AVERAGED_FROM and self._steps >= _LEAST_STEPS
            if is_late and self._method.training.averages:
                self._add_to_mean()
        batch = self._some(_BATCH)
        self.network.fit(batch[:, :-outputs], batch[:, -outputs:], self._weights, rate)
        self._steps += 1

    def _add_to_mean(self) -> None:
        self._averaged += 1
        mean, now = (self.mean or self.network).arrays, self.network.arrays
        arrays = {name: old + (now[name] - old) / self._averaged for name, old in mean.items()}
        self.mean = Network(self.network.classes, arrays)

    def _some(self, count: int) -> Singles:
        window = max(_LEAST_WINDOW, int(self._method.training.window_share * self._seen))
        ages = self._rng.integers(min(window, self._seen, len(self._rows)), size=count)
        return self._rows[(self._seen - 1 - ages) % len(self._rows)]
