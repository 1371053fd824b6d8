"""A report's plots, as SVG to put into a page."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from dicekit.simulation.design.findings import fairest_of, side_name
from dicekit.simulation.design.games import STAGES
from dicekit.simulation.design.row import Row
from dicekit.support.errors import requires_extra

with requires_extra("the report's page", "matplotlib"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

__all__ = ["plots_of"]

_MOST_LINES, _MOST_TICKS, _BINS = 5, 10, 30
_SETTINGS: Any = {
    "svg.fonttype": "none",  # so that the browser sets the text, in any script
    "text.parse_math": False,
    "text.usetex": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "legend.fontsize": "small",
    "legend.frameon": False,
}


def plots_of(rows: Sequence[Row]) -> Iterator[str]:
    """Yield the plots that the game has something to show in."""
    some = _spread_over(rows)
    if len(rows) > 1 or rows[0].sides > 1:
        yield _svg(lambda axes: _results(axes, rows))
    if len({turns for row in some for turns in row.lengths}) > 1:
        yield _svg(lambda axes: _spreads(axes, "Length", "turns", some, [r.lengths for r in some]))
    if any(len(row.totals) > 1 for row in some):
        yield _svg(lambda axes: _spreads(axes, "Totals", "points", some, [r.totals for r in some]))
    if any(row.has_lead or (row.sides == 1 and any(row.course)) for row in some):
        yield _svg(lambda axes: _course(axes, some))


def _spread_over(rows: Sequence[Row]) -> list[Row]:
    """Pick as many rows as a plot has room for, the fairest among them."""
    if len(rows) <= _MOST_LINES:
        return list(rows)
    picked = [rows[n * (len(rows) - 1) // (_MOST_LINES - 2)] for n in range(_MOST_LINES - 1)]
    return [row for row in rows if row in (*picked, fairest_of(rows))]


def _svg(draw: Callable[[Axes], None]) -> str:
    text = io.StringIO()
    with matplotlib.rc_context(_SETTINGS | {"svg.hashsalt": "dicekit"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # that matplotlib's own font lacks
        figure = Figure((4.8, 3.4), layout="constrained")
        draw(figure.subplots())
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(text, format="svg", metadata=no_metadata)
    return text.getvalue()[text.getvalue().index("<svg") :]


def _results(axes: Axes, rows: Sequence[Row]) -> None:
    """Plot each side's result over the options; without options, the sides side by side."""
    first = rows[0]
    for side in range(first.sides):
        values, lows, highs, *_ = zip(*(row.results[side] for row in rows), strict=True)
        places = list(range(len(rows))) if len(rows) > 1 else [side]
        name = side_name(first, side).removeprefix("the ") if first.sides > 1 else None
        (line,) = axes.plot(places, values, "o-", markersize=5, label=name)
        axes.vlines(places, lows, highs, color=line.get_color())
    labels = [", ".join(map(str, row.options.values()))[:24] for row in rows]
    if len(rows) == 1:
        labels = [str(side + 1) for side in range(first.sides)]
        axes.set_xlabel("team" if first.goal.teams else "seat")
        axes.set_xlim(-0.5, first.sides - 0.5)
    else:
        axes.set_xlabel(", ".join(first.options))
        if 1 < first.sides <= _MOST_TICKS:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    step = math.ceil(len(labels) / _MOST_TICKS)
    is_crowded = len("  ".join(labels[::step])) > 45
    slant: Any = {"rotation": 30, "ha": "right"} if is_crowded else {}
    axes.set_xticks(range(0, len(labels), step), labels[::step], **slant)
    title = "Mean payoff" if first.goal.has_own_payoffs else "Mean total"
    if first.is_for_the_win:
        title = "Wins"
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if first.sides > 1:
            axes.axhline(1 / first.sides, color="grey", linestyle=":")
    axes.set_title(title + (" by team" if first.goal.teams else " by seat") * (first.sides > 1))


def _spreads(
    axes: Axes, title: str, unit: str, rows: Sequence[Row], counts: Sequence[Counter[int]]
) -> None:
    """Plot a histogram for each row, over the same bins of whole numbers."""
    low, high = min(map(min, counts)), max(map(max, counts))
    # Totals that go in fifties need bins that do too.
    grain = math.gcd(*(value - low for each in counts for value in each)) or 1
    width = grain * math.ceil((high - low + 1) / grain / _BINS)
    edges = [edge - grain / 2 for edge in range(low, high + width + 1, width)]
    for row, each in zip(rows, counts, strict=True):
        shares = [count / each.total() for count in each.values()]
        kind: Any = "step" if len(rows) > 1 else "stepfilled"
        axes.hist(list(each), edges, weights=shares, histtype=kind, lw=1.5, label=row.label[:40])
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _name(axes, title, unit, rows)


def _course(axes: Axes, rows: Sequence[Row]) -> None:
    for row in rows:
        axes.plot([stage / STAGES for stage in range(STAGES + 1)], row.course, label=row.label[:40])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if has_rivals := rows[0].sides > 1:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(0, 1.02)
    title = "How often the winner is in the lead" if has_rivals else "Mean total so far"
    _name(axes, title, "of the game played", rows)


def _name(axes: Axes, title: str, unit: str, rows: Sequence[Row]) -> None:
    axes.set(xlabel=unit)
    axes.set_title(title)
    if len(rows) > 1:
        axes.legend()
