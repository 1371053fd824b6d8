"""Intervals, against published tables and by how often they hold."""

import random
import statistics

import pytest

from dicekit.simulation.estimates import Mean


def mean_of(samples, is_share=False):
    mean = Mean(is_share)
    for sample in samples:
        mean.add(sample)
    return mean


@pytest.mark.parametrize(
    ("count", "among", "t"),
    [(2, 1, 12.706), (3, 1, 4.303), (5, 1, 2.776), (31, 1, 2.042), (6, 5, 4.032), (5000, 1, 1.962)],
)
def test_students_t(count, among, t):
    figure = mean_of(range(count)).figure(among)
    error = statistics.stdev(range(count)) / count**0.5
    assert (figure.high - figure.value) / error == pytest.approx(t, abs=1e-3)


@pytest.mark.parametrize("count", [2, 3, 10])
def test_an_interval_of_few_samples_holds_the_true_mean(count):
    rng = random.Random(1)
    figures = [mean_of(rng.gauss() for _ in range(count)).figure() for _ in range(2000)]
    assert 0.935 < statistics.fmean(each.low < 0 < each.high for each in figures) < 0.965
