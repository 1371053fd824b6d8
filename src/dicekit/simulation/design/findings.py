"""The sentences that lead a report. Each makes a false claim in 5% of reports at most."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dicekit.bots.general import RANDOM
from dicekit.core.moves import Move
from dicekit.simulation.design.games import LISTED_GAMES
from dicekit.simulation.design.row import Row
from dicekit.support.wording import join_words

__all__ = ["fairest_of", "findings", "method", "side_name", "unused_in"]

_OFTEN = 25  # decisions at which a move was legal
_MOST_NAMED = 6
_TOLERANCE = 1e-6  # exact figures that differ by less are equal


def findings(rows: Sequence[Row]) -> list[str]:
    """Return the sentences. Those on one row are on the fairest, or else the middle one."""
    row = fairest_of(rows) or rows[len(rows) // 2]
    on_seats = _on_seats(row) if row.sides > 1 else _on_difficulty(row)
    own = [on_seats, _on_length(row), *_on_skill(row), *_on_lead(row)]
    if len(rows) > 1:
        own[0] = f"With {row.label}, {own[0][0].lower()}{own[0][1:]}"
        own.insert(0, _on_fairest(rows, row) if row.sides > 1 else _on_hardest(rows))
        if not all(row.is_telling for row in rows):
            own[0] = "Only random players could play this game, so the rows are not ranked."
    if unused := unused_in(rows):
        own.append(f"Often legal and never chosen: {_some([repr(str(m)) for m in unused])}.")
    return own


def fairest_of(rows: Sequence[Row]) -> Row | None:
    """Return the first row whose sides are most even, if there are sides and good players."""
    if rows[0].sides == 1 or not all(row.is_telling for row in rows):
        return None
    least = min(row.gap().value for row in rows)
    return next(row for row in rows if row.gap().value <= least + _TOLERANCE)


def unused_in(rows: Sequence[Row]) -> tuple[Move, ...]:
    """Return the moves that no row chose. One that holds dice by their places says nothing."""
    legal = sum((row.legal for row in rows), Counter[Move]())
    unused = (move for move in legal if not any(move in row.chosen for row in rows))
    return tuple(m for m in unused if legal[m] >= _OFTEN and not getattr(m, "hold", None))


def side_name(row: Row, side: int) -> str:
    """Return what the report calls a side."""
    kind = "team" if row.goal.teams else "seat"
    return f"{kind} {side + 1}" if side else f"the first {kind}"


def _on_fairest(rows: Sequence[Row], best: Row) -> str:
    most = best.gap(len(rows)).high + _TOLERANCE
    rivals = [row for row in rows if row is not best and row.gap(len(rows)).low <= most]
    if not rivals:
        return f"{best.label} is fairest."
    others = _some([row.label for row in rivals], "or")
    if all(row.exact for row in (best, *rivals)):
        return f"{best.label} is fairest, but no fairer than {others}."
    return f"{best.label} looks fairest, but these games do not show it to be fairer than {others}."


def _on_hardest(rows: Sequence[Row]) -> str:
    order = sorted(rows, key=lambda row: row.sign * row.results[0].value)
    worst, best = order[0], order[-1]
    low, high = sorted(row.results_among(len(rows))[0] for row in (worst, best))
    if low.high + _TOLERANCE >= high.low:
        return "These games show no row to be harder than another."
    return (
        f"{worst.label} is harder than {best.label}: the {_result_name(best)} is "
        f"{worst.results[0]} against {best.results[0]}."
    )


def _result_name(row: Row) -> str:
    if row.is_for_the_win:
        return "share of games won"
    return "mean payoff" if row.goal.has_own_payoffs else "mean total"


def _on_seats(row: Row) -> str:
    results, verb = row.results, "wins" if row.is_for_the_win else "gets"
    first = f"{side_name(row, 0).capitalize()} {verb} {results[0]}"
    if row.gap().low <= _TOLERANCE:
        return f"{first}: " + ("that is fair." if row.exact else "no advantage shows.")
    order = sorted(range(row.sides), key=lambda side: -results[side].value)
    if row.sides == 2:
        return f"{first}: it is better to go {'second' if order[0] else 'first'}."
    best, worst = (f"{side_name(row, s)}, with {results[s].rounded}" for s in (order[0], order[-1]))
    return f"{first}. The seats are uneven: {best}, does better than {worst}."


def _on_difficulty(row: Row) -> str:
    who = "Played perfectly," if row.exact else f"Played by {row.bot},"
    text = f"{who} the {_result_name(row)} is {row.results[0]}"
    if row.has("random") and row.bot != RANDOM.name:
        text += f"; with random play, {row['random']}"
    if not row.is_for_the_win and row["unwon"].value:
        text += f". It is won in {row.wins[0]} of games"
    return f"{text}."


def _on_length(row: Row) -> str:
    counts = sorted(row.lengths.items())
    short, long = (_quantile(counts, share * row.games) for share in (0.05, 0.95))
    usual = f"; nine in ten had {short} to {long}" * (short < long)
    text = f"A game has {row['turns'].rounded} turns on average{usual}."
    for name, words in ("ties", "The win is shared in"), ("unwon", "Nobody wins"):
        if row.sides > 1 and row[name].low > 0.01:
            text += f" {words} {row[name]} of games."
    return text


def _quantile(counts: Sequence[tuple[int, int]], rank: float) -> int:
    for value, count in counts:
        if (rank := rank - count) <= 0:
            return value
    return counts[-1][0]


def _on_skill(row: Row) -> Iterator[str]:
    if not row["decisions"].value:
        yield "It is pure luck: no choice came up."
    elif row.bot == RANDOM.name:
        yield "Random players played, so this says little about good play. Give a bot of your own."
    elif row.has("skill"):
        skill, sides = row["skill"], row.sides
        matters = row["edge"].low > 0 if sides > 1 else skill.low > 0.5
        figures = f"{row.bot} does better than random play in {skill} of games; 50% is even."
        if sides > 1:  # what all get on average, which is less if some games are not won
            even = (skill.value + (sides - 1) * row["random"].value) / sides
            verb, text = ("wins", f"{even:.0%}") if skill.is_share else ("gets", f"{even:z.2f}")
            figures = f"{row.bot} {verb} {skill} against random play, where {text} is even."
        verdict = "Choices matter" if matters else "Choices are not shown to matter"
        yield f"{verdict}: {figures}"
    if row.cut_off:
        yield f"With random players {row.cut_off:,} games went on too long, and are left out."


def _on_lead(row: Row) -> Iterator[str]:
    if row.sides > 1 and row.has_lead:
        yield (
            f"The lead changes {row['lead_changes'].rounded} times a game, and "
            f"{row['comebacks']} of games are won from behind at half time."
        )


def method(rows: Sequence[Row], seed: str) -> str:
    """Say who played, and which figures are exact."""
    first, exact = rows[0], sum(row.exact for row in rows)
    bots = list(dict.fromkeys(row.bot for row in rows))
    text = f"{join_words(bots, 'or')} played every seat. "
    if len(bots) > 1:
        text += "A difference between rows may come from their bots. "
    if exact:
        result = "wins are" if first.is_for_the_win else f"{_result_name(first)} is"
        where = "" if exact == len(rows) else " where it says so"
        text += f"The {result} exact{where}, for perfect play. The other figures are "
    else:
        text += "Better players may find otherwise. All figures are "
    games = f"{first.games:,} games" + " a row" * (len(rows) > 1)
    listed = f" (decisions from the first {LISTED_GAMES})" * (first.games > LISTED_GAMES)
    return f"{text}estimates from {games}{listed} with the seed {seed}, and have 95% intervals."


def _some(names: Sequence[str], conjunction: str = "and") -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return join_words([*names[:_MOST_NAMED], *more], conjunction)
