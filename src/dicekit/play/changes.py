"""What a step changed, in words, from the two positions as a reader sees them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from dicekit.board import Board, Map
from dicekit.core.fields import fields_of
from dicekit.core.pile import Pile, card_name
from dicekit.core.state import State, eliminated_of, seat_in_turn
from dicekit.rules.shown_fields import HIDDEN, record_of, shown_fields, words_for
from dicekit.support.wording import join_words, pluralize

__all__ = ["field_changes", "piece_changes", "score_changes", "turn_changes"]

_MOST_ITEMS, _LONGEST_VALUE = 4, 30


def piece_changes(before: Board, after: Board, mover: str) -> list[str]:
    """Tell which pieces have moved on the maps of a board, the mover's first."""

    def places(board: Board) -> dict[str, Counter[object]]:
        found: dict[str, Counter[object]] = {own: Counter()}
        for piece in (p for part in board.parts if isinstance(part, Map) for p in part.pieces):
            found.setdefault(piece.name, Counter())[piece.at] += 1
        return found

    own, told = f"{mover}'s piece", []
    old, new = places(before), places(after)
    for name in old | new:
        were, are = old.get(name, Counter()), new.get(name, Counter())
        start, end = _listed((were - are).elements()), _listed((are - were).elements())
        subject = f"T{name[1:]}" if name.startswith("the ") else name
        if start and end:
            verb = "moves" if name.startswith((f"{mover}'s ", "the ")) else "is sent"
            told.append(f"{mover if name == own else subject} {verb} from {start} to {end}.")
        elif start or end:
            told.append(f"{subject} leaves {start}." if start else f"{subject} enters on {end}.")
    return told


def score_changes(before: State, after: State) -> Iterator[str]:
    """Tell who has won or lost points, and who has been knocked out."""
    gains: dict[int, list[str]] = {}
    for name, total in after.totals.items():
        gains.setdefault(total - before.totals[name], []).append(name)
    for gain, names in gains.items():
        verb = ("gain" if gain > 0 else "lose") + "s" * (len(names) == 1)
        points = pluralize(abs(gain), "point", "points")
        yield from [f"{join_words(names, 'and')} {verb} {points}."] * bool(gain)
    yield from (f"{name} is out." for name in eliminated_of(after)[len(eliminated_of(before)) :])


def field_changes(
    before: State, after: State, reader: str | None, known: Counter[object]
) -> Iterator[str]:
    """Tell how the lasting fields have changed, by owner. What is `known` needs no telling."""
    changes: dict[str | None, list[str]] = {before.player: []}
    old_fields, declared = dict(shown_fields(before, reader)), fields_of(type(after))
    for name, by_owner in shown_fields(after, reader):
        olds = {} if name in declared.fresh_turn | declared.factories else old_fields.get(name, {})
        for owner in (owner for owner in by_owner if owner in olds):
            found = _differences(name.replace("_", " "), olds[owner], by_owner[owner], known)
            changes.setdefault(owner, []).extend(found)
    for owner, told in changes.items():
        if text := _listed(told, str):
            yield f"{owner}: {text}." if owner else f"{text[0].upper()}{text[1:]}."


def _differences(name: str, old: Any, new: Any, known: Counter[object]) -> Iterator[str]:
    is_named = new in known and any(isinstance(x, str) and name.startswith(x) for x in known)
    if (
        old == new or is_named or (not isinstance(new, Pile) and HIDDEN in words_for(new))
    ):  # "Ann bids 3" tells the field `bid`
        return
    if type(old) is type(new) and record_of(new):
        for key, value in record_of(new).items():
            yield from _differences(f"{name} {key}", record_of(old)[key], value, known)
    elif not (type(old) is type(new) and isinstance(new, tuple | frozenset | Pile)):
        yield f"{name} from {_short(old)} to {_short(new)}"
    elif isinstance(new, tuple) and len(old) == len(new) and not _is_sorted(old, new):
        for place, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _differences(f"{name} #{place}", *pair, known)
    else:
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        if isinstance(new, tuple) and lost and gained:
            yield f"{name} from {_listed(lost.elements())} to {_listed(gained.elements())}"
        else:
            for verb, items in ("gets", gained - known), ("loses", lost - known):
                listed = _listed(sorted((x for x in items.elements() if x is not None), key=str))
                yield from [f"{name} {verb} {listed}"] * bool(listed)


def _is_sorted(old: tuple[object, ...], new: tuple[object, ...]) -> bool:
    """Say whether two tuples are numbers in order, such as pieces, whose places mean nothing."""
    both: list[Any] = [old, new]
    return all(type(n) is int for n in old + new) and all(list(x) == sorted(x) for x in both)


def _short(value: object) -> str:
    text = card_name(value) if record_of(value) else words_for(value)
    text = "none" if text == "-" else text
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _listed(items: Iterable[object], wording: Callable[[object], str] = _short) -> str:
    words = list(map(wording, items))
    if len(words) > _MOST_ITEMS:
        words[_MOST_ITEMS - 1 :] = [f"{len(words) - _MOST_ITEMS + 1} more"]
    return join_words(words, "and")


def turn_changes(before: State, after: State, reader: str | None, threw: bool) -> Iterator[str]:
    """Tell of a turn that a throw has ended, with what it cost, and of a turn out of order."""
    seat, next_seat = seat_in_turn(before), seat_in_turn(after)
    if after.over or (seat, before.turn) == (next_seat, after.turn):
        return
    name, following = before.players[seat], after.players[next_seat]
    if threw and name in after.playing:  # "is out" says the rest
        own = dict(shown_fields(before, reader)) if after.cards == before.cards else {}
        lost = [
            f"{field.replace('_', ' ')} from {had} to 0"
            for field, fresh in fields_of(type(before)).fresh_turn.items()
            if fresh == 0 and type(had := own.get(field, {}).get(None)) is int and had > 0
        ]
        yield f"{name}'s turn ends" + f": {_listed(lost, str)}" * bool(lost) + "."
    order = [n for n in (after.players * 2)[seat + 1 :] if n in after.playing]
    if order and following != order[0]:
        yield f"{name} has another turn." if following == name else f"The turn goes to {following}."
