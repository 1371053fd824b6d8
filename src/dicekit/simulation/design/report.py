"""What `balance` returns: its figures as rows, as text and as a page."""

import html
import textwrap
from typing import Any

import attrs

from dicekit.core.moves import Move
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.design.findings import fairest_of, findings, method, unused_in
from dicekit.simulation.design.row import Row
from dicekit.support.errors import MissingExtra
from dicekit.support.inputs import harmless
from dicekit.support.text_tables import columns, html_table
from dicekit.support.wording import pluralize

__all__ = ["BalanceReport"]

_MEASURES = ("ties", "turns", "decisions", "skill", "lead_changes", "comebacks")
# Every rule names the class, since a notebook shares its styles with all its cells.
_STYLE = """
.dicekit-balance { font: 16px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff;
  max-width: 60rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
.dicekit-balance li:first-child { font-weight: 600 }
.dicekit-balance .plots { display: grid; gap: 1rem;
  grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)) }
.dicekit-balance svg { width: 100%; height: auto }
.dicekit-balance .table { overflow-x: auto; margin: 1rem 0 }
.dicekit-balance table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.dicekit-balance :is(th, td) { padding: .25rem .5rem; text-align: right; white-space: nowrap;
  border-bottom: 1px solid #d0d7de }
.dicekit-balance :is(th, td):first-child { text-align: left }
"""


@attrs.frozen(repr=False, eq=False)
class BalanceReport:
    """A designer's report. It prints, and shows in a notebook.

    Attributes:
        seed: The seed that gives it again.
    """

    seed: str
    _rows: tuple[Row, ...]

    @property
    def fairest(self) -> RuleSet[Any] | None:
        """The rules whose seats came out most even; None for one side, or if only Random played."""
        row = fairest_of(self._rows)
        return row.rules if row else None

    @property
    def unused_moves(self) -> tuple[Move, ...]:
        """The moves that were often legal and never chosen, but for those that hold dice."""
        return unused_in(self._rows)

    def rows(self) -> list[dict[str, Any]]:
        """Return a row of plain values for each combination of options, as a data frame takes them.

        An option that has the name of a figure is under that name with `option_` before it.
        """
        rows = []
        for row in self._rows:
            wins, low, high, *_ = row.wins[0]
            figures = {"first_wins": wins, "first_wins_low": low, "first_wins_high": high}
            own = figures | {"exact": row.exact, "payoff": row.results[0].value, "bot": row.bot}
            own |= {name: row[name].value if row.has(name) else None for name in _MEASURES}
            options = {"option_" * (k in own) + k: value for k, value in row.options.items()}
            rows.append(options | own)
        return rows

    def html(self) -> str:
        """Return one page with plots, which has no script and fetches nothing. Needs matplotlib."""
        return (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{html.escape(self._title)}</title></head><body>{self._body()}</body></html>\n"
        )

    def _repr_html_(self) -> str | None:
        try:
            return self._body()
        except MissingExtra:
            return None  # and the notebook shows the text

    def __str__(self) -> str:
        def paragraph(text: str, bullet: str = "") -> str:
            indent = " " * len(bullet)
            return textwrap.fill(
                harmless(text), 80, initial_indent=bullet, subsequent_indent=indent
            )

        sentences = "\n".join(paragraph(sentence, "- ") for sentence in findings(self._rows))
        tables = ("\n".join(map(harmless, columns(table))) for table in self._tables())
        closing = paragraph(method(self._rows, self.seed))
        return "\n\n".join([self._title, sentences, *tables, closing])

    __repr__ = __str__

    @property
    def _title(self) -> str:
        row = self._rows[0]
        return f"{row.rules.title}, for {pluralize(row.players, 'player', 'players')}"

    def _tables(self) -> list[list[list[str]]]:
        """Return two tables, since one would not fit a terminal."""
        first, *_ = rows = self._rows
        result = "payoff" if first.goal.has_own_payoffs else "total"
        result = "wins" if first.is_for_the_win else result
        names = ["turns", "decisions", *["ties"] * (first.sides > 1)]
        names += ["lead_changes", "comebacks"] * any(row.has_lead for row in rows)
        heads = ["first " * (first.sides > 1) + result, *["others"] * (first.sides > 2)]
        results = [[*first.options, "bot", *heads, "skill"]]
        play = [[*first.options, *(name.replace("_", " ") for name in names)]]
        for row in rows:
            options = list(map(str, row.options.values()))
            skill = row["skill"].short if row.has("skill") and row["decisions"].value else "-"
            own = [f"{row.results[0]}{' (exact)' * row.exact}"]
            if first.sides > 2:
                own.append(f"{min(row.results[1:]).rounded} to {max(row.results[1:]).rounded}")
            results.append([*options, row.bot, *own, skill])
            play.append([*options, *(row[name].short for name in names)])
        return [results, play]

    def _body(self) -> str:
        from dicekit.simulation.design.plots import plots_of

        def each(tag: str, texts: list[str]) -> str:
            return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

        def table(header: list[str], *rows: list[str]) -> str:
            return f'<div class="table">{html_table(rows, header)}</div>'

        # The last two classes keep a notebook from reading text between two $ as mathematics.
        return (
            f'<div class="dicekit-balance tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>'
            f"{each('h1', [self._title])}<ul>{each('li', findings(self._rows))}</ul>"
            f'<div class="plots">{"".join(plots_of(self._rows))}</div>'
            f"{''.join(table(*rows) for rows in self._tables())}"
            f"{each('p', [method(self._rows, self.seed)])}</div>"
        )
