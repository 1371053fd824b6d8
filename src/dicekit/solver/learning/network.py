"""A small neural network in NumPy, which sets its own scales.

Each number that goes in is spread over some *ramps*, each of which rises from 0 to 1 between two
values that were met. So any scale will do, and a value that was never met does no harm.
"""

import itertools
import math
from collections.abc import Container
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

__all__ = ["Network", "Singles"]

Singles: TypeAlias = NDArray[np.float32]

_FEW_VALUES, _QUANTILES = 24, 10  # a number with few values gets a ramp between each two
_MOST_RAMPS = 1500
_WHITE, _RIDGE = 0.3, 0.01  # the spread of a whitened ramp; the variance below which it is damped


class Network:
    """Two hidden layers, and a skip connection past them, which files call `straight`.

    Attributes:
        classes: How many of the first outputs are chances that add up to 1.
        arrays: All that a learnt file holds. `ramps` has a row each for the number's index, the
            ramp's start, its slope and its mean; `scales` the mean and the spread of each output.
    """

    def __init__(self, classes: int, arrays: dict[str, Singles]) -> None:
        self.classes, self.arrays = classes, arrays
        self._moments: dict[str, tuple[Singles, Singles]] = {}
        self._steps = 0
        self._whitening: Singles | None = None

    @classmethod
    def new(
        cls, classes: int, outputs: int, hidden: tuple[int, int], rng: np.random.Generator
    ) -> "Network":
        """Return a network with no ramps yet, which gives 0 for everything."""
        first, second = hidden
        arrays = {
            "ramps": np.zeros((4, 0)),
            "scales": np.array([np.zeros(outputs), np.ones(outputs)]),
            "first": np.zeros((0, first)),
            "first_bias": np.zeros(first),
            "second": rng.normal(0, math.sqrt(2 / first), (first, second)),
            "second_bias": np.zeros(second),
            "last": np.zeros((second, outputs)),
            "last_bias": np.zeros(outputs),
            "straight": np.zeros((0, outputs)),
        }
        return cls(classes, {name: each.astype(np.float32) for name, each in arrays.items()})

    def add_ramps(self, inputs: Singles, linear: Container[int], rng: np.random.Generator) -> None:
        """Add the ramps that these samples call for. Except the first, they change no output."""
        arrays = self.arrays
        known = set(map(tuple, arrays["ramps"][:3].T.tolist()))
        found = []
        for index, column in enumerate(inputs.T):
            knots = np.unique(column)
            if index in linear:
                knots = np.unique(knots[[0, -1]])[: 0 if index in arrays["ramps"][0] else 2]
            elif len(knots) > _FEW_VALUES:
                shares = np.linspace(0, 1, _QUANTILES + 1)
                knots = np.unique(np.quantile(column, shares, method="nearest"))
            for rank, (low, high) in enumerate(itertools.pairwise(knots)):
                if (index, float(low), float(slope := 1 / (high - low))) not in known:
                    found.append(
                        (rank, index, low, slope, ((column - low) * slope).clip(0, 1).mean())
                    )
        kept = [ramp[1:] for ramp in sorted(found)[: _MOST_RAMPS - len(known)]]
        spread = 0 if known else math.sqrt(4 / max(len(kept), 1))
        new = {
            "first": rng.normal(0, spread, (len(kept), arrays["first"].shape[1])),
            "straight": np.zeros((len(kept), arrays["straight"].shape[1])),
        }
        for name, rows in new.items():
            arrays[name] = np.vstack([arrays[name], rows.astype(np.float32)])
        arrays["ramps"] = np.hstack([arrays["ramps"], np.array(kept, np.float32).reshape(-1, 4).T])
        self._moments, self._steps, self._whitening = {}, 0, None

    @property
    def is_whitened(self) -> bool:
        """Whether `whiten` has been called since ramps were last added."""
        return self._whitening is not None

    def whiten(self, inputs: Singles) -> None:
        """Take later steps as if the ramps of these samples were not correlated.

        Neighbouring ramps nearly always rise together, so plain steps are slow to tell them apart.
        """
        ramps = self._layers(inputs)[0]
        variances, axes = np.linalg.eigh(ramps.T @ ramps / len(ramps))
        self._whitening = axes * (_WHITE / np.sqrt(variances.clip(0) + _RIDGE)) @ axes.T

    def rescale(self, targets: Singles) -> None:
        """Count the outputs in the units of these targets from now on, without changing them."""
        # An output that only some rows have a target for keeps its scale. Those come last.
        arrays, own = self.arrays, slice(self.classes, int(np.isfinite(targets).all(axis=0).sum()))
        (mean, spread), new_mean = arrays["scales"][:, own], targets[:, own].mean(axis=0)
        new_spread = targets[:, own].std(axis=0)
        new_spread = np.where(new_spread > 1e-6 * (1 + abs(new_mean)), new_spread, spread)
        for name in "last", "straight":
            arrays[name][:, own] *= spread / new_spread
        bias = arrays["last_bias"][own]
        bias[:] = (bias * spread + mean - new_mean) / new_spread if self._steps or bias.any() else 0
        arrays["scales"][:, own] = new_mean, new_spread

    def __call__(self, inputs: Singles) -> Singles:
        """Return the outputs by (sample, output)."""
        mean, spread = self.arrays["scales"]
        outputs: Singles = self._layers(inputs)[-1] * spread + mean
        return outputs

    def _layers(self, inputs: Singles) -> list[Any]:
        arrays = self.arrays
        index, start, slope, mean = arrays["ramps"]
        ramps = inputs.take(index.astype(np.intp), axis=1)
        ramps -= start
        ramps *= slope
        ramps.clip(0, 1, out=ramps)
        ramps -= mean
        first = np.maximum(ramps @ arrays["first"] + arrays["first_bias"], 0)
        second = np.maximum(first @ arrays["second"] + arrays["second_bias"], 0)
        outputs = second @ arrays["last"] + ramps @ arrays["straight"] + arrays["last_bias"]
        if self.classes:
            logits = outputs[:, : self.classes]
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            outputs[:, : self.classes] = odds / odds.sum(axis=1, keepdims=True)
        return [ramps, first, second, outputs]

    def fit(self, inputs: Singles, targets: Singles, weights: Singles, rate: float) -> None:
        """Take one step of Adam towards some targets, whose outputs count by these weights."""
        arrays = self.arrays
        ramps, first, second, outputs = self._layers(inputs)
        mean, spread = arrays["scales"]
        # Cross-entropy after a softmax and squared error have the same gradient.
        error = np.nan_to_num(outputs - (targets - mean) / spread, False).clip(-3, 3)
        error *= weights / len(inputs)
        at_second = error @ arrays["last"].T * (second > 0)
        at_first = at_second @ arrays["second"].T * (first > 0)
        gradients = {
            "first": ramps.T @ at_first,
            "first_bias": at_first.sum(axis=0),
            "second": first.T @ at_second,
            "second_bias": at_second.sum(axis=0),
            "last": second.T @ error,
            "last_bias": error.sum(axis=0),
            "straight": ramps.T @ error,
        }
        self._steps += 1
        step = rate * math.sqrt(1 - 0.99**self._steps) / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            whitening = self._whitening if name in ("first", "straight") else None
            gradient = gradient if whitening is None else whitening @ gradient
            gradient += 1e-12  # so that no moment fades into the subnormal numbers, which are slow
            if name not in self._moments:
                self._moments[name] = np.zeros_like(gradient), np.zeros_like(gradient)
            first_moment, second_moment = self._moments[name]
            first_moment += 0.1 * (gradient - first_moment)
            second_moment += 0.01 * (gradient * gradient - second_moment)
            change = step * first_moment / (np.sqrt(second_moment) + 1e-6)
            arrays[name] -= change if whitening is None else whitening @ change
