"""Training a network on its own games.

Self-play fills a window of the latest positions, and the network is fitted to random batches of it.
Play begins at random, and at first only the results of whole games are believed. The noise, the λ
of TD(λ) and the rate then fall as the time or the games run out.
The window grows with the run, so that early play is soon forgotten, and the scales follow it.
"""

import collections
import contextlib
import math
import random
import statistics
import time
from collections.abc import Callable

import numpy as np

from dicekit.solver.learning.method import Episode, Exploration, Method
from dicekit.solver.learning.network import Network, Singles

__all__ = ["train"]

_BATCH, _REUSE = 256, 8  # how many positions a step has, and how often each is used
_RATE, _NOISE, _TRACES, _TRUST = 2e-3, 0.2, 40, 2
_WINDOW_SHARE, _LEAST_WINDOW, _MOST_WINDOW = 0.1, 2000, 100_000
_WINDOW_BYTES = 200_000_000
_NEW_RAMPS = (0.04, 0.2)  # the shares of the run at which better play has met new values
_clock = time.monotonic


def train(
    method: Method,
    games: float,
    seconds: float,
    seed: str,
    show: Callable[[float, int, float], None],
) -> tuple[Network, int]:
    """Train until the games or the seconds are used up, or Ctrl-C. Return the games played too.

    `show` is told the share that is done, the games so far, and their mean result of late.
    """
    rng = random.Random(seed)
    trainer, settings = _Trainer(method, np.random.default_rng(rng.getrandbits(64))), Exploration()
    results: collections.deque[float] = collections.deque(maxlen=300)
    played, start, shown = 0, _clock(), 0.0
    side_by_side = int(min(64, 1 + games / 100))
    with contextlib.suppress(KeyboardInterrupt):
        for episode in method.episodes(trainer.network, settings, rng, side_by_side):
            done = max(played / games, (_clock() - start) / seconds)
            if done >= 1 and played:
                break
            if episode:
                if episode.result is not None:
                    played += 1
                    results.append(episode.result)
                trainer.take(episode, min(done, 1))
            if trainer.has_begun:
                settings.noise = _NOISE * (1.3 - done) + 3 * math.exp(-40 * done)
                settings.traces, settings.trust = _TRACES * done, min(_TRUST * done, 1)
            if done > shown + 0.005 and results:
                show(shown := done, played, statistics.fmean(results))
    if not played:
        raise KeyboardInterrupt
    return trainer.network, played


class _Trainer:
    def __init__(self, method: Method, rng: np.random.Generator) -> None:
        self.network = Network.new(method.classes, len(method.weights), rng)
        self._weights, self._rng = np.array(method.weights, np.float32), rng
        self._rows = np.zeros((0, 0), np.float32)  # a ring of inputs, each with its targets
        self._seen = self._steps = 0
        self._ramps_due = [0.0, *_NEW_RAMPS]

    @property
    def has_begun(self) -> bool:
        return self._steps > 0

    def take(self, episode: Episode, done: float) -> None:
        rows, outputs = np.hstack([episode.inputs, episode.targets]), len(self._weights)
        if not self._seen:
            size = min(_MOST_WINDOW, _WINDOW_BYTES // (4 * rows.shape[1]))
            self._rows = np.zeros((size, rows.shape[1]), np.float32)
        self._rows[(self._seen + np.arange(len(rows))) % len(self._rows)] = rows
        self._seen += len(rows)
        if self._seen < _LEAST_WINDOW / 2 and done < 0.02:
            return
        if self._ramps_due and done >= self._ramps_due[0]:
            self._ramps_due.pop(0)
            self.network.add_ramps(self._some(5000)[:, :-outputs], self._rng)
        rate = _RATE * (0.02 + (1 - done) ** 2)
        while self._steps * _BATCH < self._seen * _REUSE:
            if not self._steps % 20:
                self.network.rescale(self._some(2000)[:, -outputs:])
            batch = self._some(_BATCH)
            self.network.fit(batch[:, :-outputs], batch[:, -outputs:], self._weights, rate)
            self._steps += 1

    def _some(self, count: int) -> Singles:
        window = max(_LEAST_WINDOW, int(_WINDOW_SHARE * self._seen))
        ages = self._rng.integers(min(window, self._seen, len(self._rows)), size=count)
        return self._rows[(self._seen - 1 - ages) % len(self._rows)]
