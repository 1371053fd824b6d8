"""The default of `features_for`: every field of a state, as one seat sees it."""

import contextlib
import functools
import math
import numbers
import random
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from dicekit.core.fields import is_per_player
from dicekit.core.pile import Pile
from dicekit.core.state import State, asking_of
from dicekit.rules.features.sampling import Sample, sample_of
from dicekit.rules.features.shapes import Shape, Writer, shape_of, writer_for
from dicekit.rules.referee import referee_for
from dicekit.support.caching import cached_on_instance

__all__ = ["Features", "as_numbers", "default_features", "shapes_of_fields", "write_safely"]

_LONG, _FEW_KINDS, _RECENT = 8, 4, 3  # items of a collection


class Features:
    """Writes the states of one game, given what `shapes_of_fields` found."""

    def __init__(self, fields: list[Any]) -> None:
        self._fields = [(name, by_seat, writer_for(shape)) for name, by_seat, shape in fields]

    def write(self, state: State, seat: int, out: list[Any]) -> None:
        """Add a position's numbers to a list, the fields' last. They may need `as_numbers`."""
        names, cards = state.players, state.cards
        if seat:
            names, cards = names[seat:] + names[:seat], cards[seat:] + cards[:seat]
        count, totals = len(names), [card.total for card in cards]
        out += (state.turn, state.throw, *totals)
        if count > 1:
            asking = asking_of(state)
            waiting = asking.waiting if asking else ()
            asker = asking.asker if asking and waiting else state.seat
            out += (seat, (state.seat - seat) % count, (asker - seat) % count)
            out += [totals[0] - other for other in totals[1:]]
            out += [(seat + n) % count in waiting for n in range(count)]
            playing = state.playing
            out += [name not in playing for name in names]
        for name, by_seat, writer in self._fields:
            value = getattr(state, name, None)
            if name == "cards":
                value = [tuple(card.values()) for card in cards]
            elif by_seat and seat and isinstance(value, tuple):
                value = value[seat:] + value[:seat]
            write_safely(writer, value, out, names)


def write_safely(writer: Writer, value: object, out: list[Any], names: tuple[str, ...]) -> None:
    """Write a value, of which whatever does not fit its shape counts as 0."""
    end = len(out) + writer.size
    try:  # noqa: SIM105 (this runs millions of times, and `suppress` is slow)
        writer.write(value, out, names)
    except (TypeError, ValueError, AttributeError, IndexError):
        pass
    if len(out) != end:
        out[:] = [*out, *[0] * writer.size][:end]


def as_numbers(values: Sequence[object]) -> list[float]:
    """Return some values as finite floats, with 0 for whatever is none."""
    floats = []
    for value in values:
        number = 0.0
        with contextlib.suppress(OverflowError):
            number = float(value) if isinstance(value, numbers.Real) else 0.0
        floats.append(number if math.isfinite(number) else 0.0)
    return floats


def shapes_of_fields(rules: Any, sample: Sample, brief: bool = False) -> list[Any]:
    """Return the name of each field that counts, whether it is by seat, and its shape.

    If `brief`, a deck or a long history counts only by its length and its last items, and what the
    `search_key` leaves out does not count.
    """
    states = sample.states
    players, own = states[0].players, attrs.fields(type(states[0]))
    referee = referee_for(rules)
    seen = list(map(referee.seen_by_mover, states)) if brief and referee.traits.has_secrets else []
    found: list[Any] = [["dice", False, shape_of([s.dice for s in (*states, *seen)], players)]]
    if len(states[0].card):
        cards = [tuple(card.values()) for state in states[::5] for card in state.cards]
        found.append(["cards", True, ["record", [shape_of(cards, players)] * len(players)]])
    for field in (field for field in own if field.name not in attrs.fields_dict(State)):
        if brief and _is_unread(field.alias, states):
            continue
        values: list[Any] = [getattr(state, field.name, None) for state in (*states, *seen)]
        by_seat = all(isinstance(v, tuple) and len(v) == len(players) for v in values) and (
            is_per_player(field) or _grows_with_the_table(rules, field.name, len(players))
        )
        if by_seat:  # all seats get one shape, since they change places
            shape = [
                "record",
                [shape_of([x for v in values for x in v], players, brief)] * len(players),
            ]
        else:
            shape = (brief and _summary(values, sample, bool(seen))) or shape_of(
                values, players, brief
            )
        found.append([field.name, by_seat, shape])
    return found


def _is_unread(name: str, states: Sequence[State]) -> bool:
    """Say whether the rules' own `search_key` leaves a field out."""
    rules, some = (
        states[0].rules,
        [state for state in states[:: 1 + len(states) // 200] if not state.over],
    )
    try:
        pairs = zip(some, some[::-1], strict=True)
        twins = [(one, one.replace(**{name: getattr(other, name)})) for one, other in pairs]
        are_alike = all(rules.search_key(one) == rules.search_key(twin) for one, twin in twins)
    except Exception:  # the key reads it, and such positions cannot be
        return False
    return are_alike and any(one != twin for one, twin in twins)


def _summary(values: list[Any], sample: Sample, has_secrets: bool) -> Shape | None:
    """Return the shape of a field that is a deck or a history, whose details drown the rest."""
    if not all(isinstance(value, tuple | Pile) for value in values):
        return None
    lengths, items = set(map(len, values)), [item for value in values[::10] for item in value]
    is_long = max(lengths) > _LONG and len(set(items)) > _FEW_KINDS
    # With secrets, the last moves tell the most.
    if len(lengths) == 1 or not (is_long or (has_secrets and isinstance(values[0], tuple))):
        return None
    steps = [each for each in zip(values, values[1:], *sample, strict=False) if each[-1]]
    shrinking = [(state, moves[0]) for old, new, state, moves in steps if len(new) < len(old)]
    is_drawn = shrinking and all(state.rules.throws(state, move) for state, move in shrinking)
    if isinstance(values[0], Pile) or (is_long and is_drawn and values[0]):
        return ["recent", ["number"], 0]
    players = sample.states[0].players
    is_history = all(new[: len(old)] == old for old, new, *_ in steps if len(new) > len(old))
    return ["recent", shape_of(items, players), _RECENT] if is_history and players[1:] else None


def _grows_with_the_table(rules: Any, name: str, players: int) -> bool:
    """Tell a tuple by seat from one that just happens to be as long."""
    others = [n for n in (players + 1, players - 1) if rules.min_players <= n <= rules.max_players]
    value = (
        getattr(referee_for(rules).opening(others[0], random.Random(0)), name, None)
        if others
        else None
    )
    return not others or (isinstance(value, tuple) and len(value) == others[0])


def default_features(state: State, seat: int) -> list[float]:
    """Return a position as numbers, as many as for any other of these rules and players."""
    out: list[Any] = []
    _by_players(state.rules)(len(state.players)).write(state, seat, out)
    return as_numbers(out)


@cached_on_instance
def _by_players(rules: Any) -> Callable[[int], Features]:
    return functools.cache(lambda n: Features(shapes_of_fields(rules, sample_of(rules, n))))
