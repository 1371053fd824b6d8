"""The spread of a total, and who wins when several are drawn."""

import itertools
import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from dicekit.solver.arrays import Floats, Ints
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted

__all__ = ["Distribution", "as_arrays", "share_against", "win_shares"]

_ROUNDING = 1e-12


class Distribution(Mapping[int, float]):
    """Each total that can come, lowest first, with its chance.

    >>> spread = Distribution({10: 0.25, 20: 0.75})
    >>> spread.mean, spread.at_least(15), spread.quantile(0.5)
    (17.5, 0.75, 20)
    """

    def __init__(self, chances: Mapping[int, float] | Iterable[tuple[int, float]]) -> None:
        sums: dict[int, float] = {}
        for total, chance in chances.items() if isinstance(chances, Mapping) else chances:
            sums[int(total)] = sums.get(int(total), 0.0) + float(chance)
        self._chances = {total: sums[total] for total in sorted(sums) if sums[total] > 0}

    @property
    def mean(self) -> float:
        """The expected total."""
        return math.fsum(total * chance for total, chance in self.items())

    @property
    def stdev(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return math.sqrt(math.fsum((total - mean) ** 2 * chance for total, chance in self.items()))

    def at_least(self, total: float) -> float:
        """Return the chance of this total or more."""
        if not isinstance(total, numbers.Real) or total != total:
            raise InvalidInput(f"a total is a number, not {quoted(total)}.", "bad_argument")
        return min(math.fsum(chance for each, chance in self.items() if each >= total), 1.0)

    def quantile(self, q: float) -> int:
        """Return the least total whose running chance reaches `q`: with 0.5, the median."""
        if not (isinstance(q, int | float) and 0 <= q <= 1):
            raise InvalidInput(
                f"a quantile is from 0 to 1, such as 0.95, not {quoted(q)}.", "bad_argument"
            )
        running = zip(self, itertools.accumulate(self.values()), strict=True)
        reached = (total for total, chance in running if q < 1 and chance >= q - _ROUNDING)
        return next(reached, max(self))

    def __getitem__(self, total: int) -> float:
        return self._chances[total]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Distribution from {min(self)} to {max(self)}, mean {self.mean:.4f}>"


def share_against(totals: Ints, others: Sequence[tuple[Ints, Floats]]) -> Floats:
    """Return the share of the win that each total earns against independent others.

    Each of those is its rising totals and their chances. To be level with k others earns
    1 / (k + 1), the integral of x ** k from 0 to 1, which Gauss's rule gives exactly.
    """
    nodes, weights = np.polynomial.legendre.leggauss(len(others) // 2 + 1)
    products = np.ones((*totals.shape, len(nodes)))
    for theirs, chances in others:
        running = np.concatenate([[0], np.cumsum(chances)])
        below = running[theirs.searchsorted(totals)]
        up_to = running[theirs.searchsorted(totals, "right")]
        products *= below[..., None] + (up_to - below)[..., None] * (nodes + 1) / 2
    return np.asarray(products @ weights / 2)


def win_shares(players: Sequence[tuple[Ints, Floats]]) -> list[float]:
    """Return each player's share of the win, where the highest of independent totals wins."""
    return [
        float(chances @ share_against(totals, [*players[:n], *players[n + 1 :]]))
        for n, (totals, chances) in enumerate(players)
    ]


def as_arrays(spread: Distribution) -> tuple[Ints, Floats]:
    """Return a spread as `share_against` takes it."""
    return np.array(list(spread)), np.array(list(spread.values()))
