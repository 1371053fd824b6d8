"""Means of samples, with their intervals."""

import functools
import math
import statistics
from typing import NamedTuple

__all__ = ["Figure", "Mean"]

_RISK = 0.05  # that an interval misses the true value
_MANY = 1000  # degrees of freedom, from which Student's t hardly changes


class Figure(NamedTuple):
    """A number and its 95% interval, which has no width if the number is exact."""

    value: float
    low: float
    high: float
    is_share: bool
    exact: bool = False

    def __str__(self) -> str:
        if self.exact:
            return self.rounded
        return f"{self.rounded} ({self._written(self.low)} to {self._written(self.high)})"

    @property
    def rounded(self) -> str:
        """The number alone."""
        return self._written(self.value)

    @property
    def short(self) -> str:
        """The number, and the wider half of its interval."""
        margin = max(self.high - self.value, self.value - self.low)
        return f"{self.rounded} ±{self._written(margin).rstrip('%')}"

    def _written(self, number: float) -> str:
        digits = 2 if abs(self.value) < 10 else 1
        return f"{number:z.1%}" if self.is_share else f"{number:z,.{digits}f}"


class Mean:
    """Welford's running mean, which holds no samples. A *share* has samples from 0 to 1."""

    def __init__(self, is_share: bool = False) -> None:
        self.is_share, self.count, self._sum, self._squares = is_share, 0, 0.0, 0.0

    def add(self, number: float) -> None:
        """Count a sample."""
        before = self._sum / self.count if self.count else number
        self.count, self._sum = self.count + 1, self._sum + number
        self._squares += (number - before) * (number - self.value)

    @property
    def value(self) -> float:
        """The mean."""
        return self._sum / self.count

    @property
    def stdev(self) -> float:
        """The sample standard deviation; 0 for a single sample."""
        return math.sqrt(max(self._squares, 0) / max(self.count - 1, 1))

    def figure(self, among: int = 1) -> Figure:
        """Return the mean, with Wilson's interval for a share and otherwise Student's.

        It is widened so that `among` such intervals all hold in 95% of cases (Bonferroni).
        """
        mean, risk = self.value, _RISK / among
        if self.is_share:
            pull = statistics.NormalDist().inv_cdf(1 - risk / 2) ** 2 / self.count
            centre = (mean + pull / 2) / (1 + pull)
            margin = math.sqrt(pull * (max(mean * (1 - mean), 0) + pull / 4)) / (1 + pull)
            # Rounding must not push a bound past the mean itself, or past 0 or 1.
            low, high = max(min(centre - margin, mean), 0.0), min(max(centre + margin, mean), 1.0)
            return Figure(mean, low, high, True)
        margin = math.inf
        if self.count > 1:
            margin = _student(risk, min(self.count - 1, _MANY)) * self.stdev / math.sqrt(self.count)
        return Figure(mean, mean - margin, mean + margin, False)


@functools.lru_cache(maxsize=1024)
def _student(risk: float, freedom: int) -> float:
    """Return the t that is exceeded, either way, with this risk."""
    low, high, is_odd = 0.0, math.pi / 2, freedom % 2
    for _ in range(40):  # bisect the angle whose tangent is t / sqrt(freedom)
        angle = (low + high) / 2
        series, term = 0.0, math.sin(angle) * math.cos(angle) ** is_odd
        for power in range(2 + is_odd, freedom + 1, 2):
            series, term = series + term, term * math.cos(angle) ** 2 * (power - 1) / power
        within = (angle + series) * 2 / math.pi if is_odd else series
        low, high = (angle, high) if within < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(low)
