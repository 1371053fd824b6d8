"""The measures that the benchmarks share."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

Work = Callable[[], object]

ONE_THREAD = dict.fromkeys(["RAYON_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")


def seconds(work: Work, clock: Callable[[], float] = time.process_time) -> float:
    """Time `work`; by default in processor time, all this process's threads together."""
    start = clock()
    work()
    return clock() - start


def compare(
    what: str, top: Work, bottom: Work, rounds: int, clock: Callable[[], float] = time.process_time
) -> None:
    """Print the time of `top` over that of `bottom`: the median of rounds in which both run.

    They take turns, so that a busy moment of the machine hits both alike.
    """
    pairs = [(seconds(top, clock), seconds(bottom, clock)) for _ in range(rounds)]
    ratios = sorted(over / under for over, under in pairs)
    over, under = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what}: {statistics.median(ratios):.2f} "
        f"(middle half {ratios[rounds // 4]:.2f} to {ratios[-1 - rounds // 4]:.2f}; "
        f"{over:.3g} s / {under:.3g} s)"
    )


def peak_bytes(work: Work) -> int:
    """Return the most memory that `work` holds at any moment."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
