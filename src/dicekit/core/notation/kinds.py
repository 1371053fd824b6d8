"""Dice that are not plain, as people type them: `* 6 6`, `gold skull`, `green:gold`."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dicekit.core.dice import (
    Dice,
    DiceLike,
    cannot_show,
    dice_of,
    plain_dice_text,
    special_kinds,
    trusted_dice,
)
from dicekit.core.die import Die, Draw, fair_die, kind_name
from dicekit.core.notation.faces import NUMBER_WORDS, read_faces
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import as_int, ordered_items, typed_text
from dicekit.support.limits import MAX_DICE
from dicekit.support.wording import join_words, pluralize, quoted

__all__ = ["leftmost_places", "read_any", "read_places", "read_throw", "with_kind_names"]

_MOST_READINGS = 20
_DASH = re.compile(r"(?<=[\d*])[-·](?=[\d*])")  # between two dice


class _Typed(NamedTuple):
    """One die as it was given."""

    kind: str | Die | None
    shows: str | int  # a number here is always a face; typed digits may be a label
    is_value: bool = False  # but one in a list is a value, on a die that has its own


def _folded(text: str) -> str:
    return typed_text(text, "typed dice", "bad_dice")


def _names(die: Die) -> set[str]:
    aliases = {"plain", "fair"} if die == fair_die(die.sides) else set()
    return {_folded(kind_name(die)), *aliases} - {""}


def _fits(kind: str | Die | None, die: Die) -> bool:
    return kind is None or kind == die or kind in _names(die)


def _face(typed: _Typed, die: Die) -> int | None:
    """Return the face that a label, a number or `*` means on a die, if it can show one."""
    possible = [face for face, weight in enumerate(die.weights, 1) if weight]
    shows = typed.shows
    if typed.is_value:
        return next((face for face in possible if die.values[face - 1] == shows), None)
    if isinstance(shows, int):
        return shows if shows in possible else None
    faces = [face for face in possible if _folded(die.labels[face - 1]) == shows]
    faces += [face for face in possible if shows == "*" and face in die.wild]
    renumbered = any(x.isdecimal() and x != str(face) for face, x in enumerate(die.labels, 1))
    if shows.isdecimal() and not renumbered:
        faces += [face for face in possible if face == int(shows)]
    return faces[0] if faces else None


def _pattern(kinds: Iterable[Die]) -> re.Pattern[str]:
    """Return a pattern for one typed die. Labels and names may hold spaces, so they are listed."""
    dice = set(kinds)
    labels = {_folded(label) for die in dice for label in die.labels}
    names = {name for die in dice for name in _names(die)}
    digits = r"\d+" if any(len(x) > 1 and x.isdecimal() for x in labels) else r"\d"

    def any_of(texts: set[str]) -> str:
        return "".join(f"{re.escape(text)}(?![^\\W\\d])|" for text in sorted(texts, key=len)[::-1])

    words = {label for label in labels if not label.isdecimal()}
    return re.compile(
        rf"(?:({any_of(names)}[^\W\d]\w*) ?: ?)?({any_of(words)}\*|{digits}|[^\s,;\d*]+)"
    )


def _plain(text: str, kinds: Iterable[Die]) -> str:
    """Return a text folded, and unless a label or a name could suffer, tidied as plain dice are."""
    own = {_folded(word) for die in kinds for word in (die.name, *die.labels) if word}
    samples = (sample for word in own for sample in (word, f"1 {word} 1"))
    return plain_dice_text(text) if all(plain_dice_text(s) == s for s in samples) else _folded(text)


def read_throw(given: DiceLike, parts: Sequence[Die | Draw], taker: str) -> Dice:
    """Read the real dice of a throw. A drawn die needs its kind, unless only one fits."""
    every = {die for part in parts for die in (part.dice if isinstance(part, Draw) else [part])}
    typed = _typed_dice(given, every, any(isinstance(part, Draw) for part in parts))
    count = sum(part.count if isinstance(part, Draw) else 1 for part in parts)
    if len(typed) != count:
        raise InvalidInput(
            f"{taker} {pluralize(count)}, but got {len(typed)}: {quoted(given)}.",
            "wrong_dice_count",
        )
    faces: list[int] = []
    kinds: list[Die] = []
    for part in parts:
        cup = Counter(part.dice if isinstance(part, Draw) else [part])
        for _ in range(part.count if isinstance(part, Draw) else 1):
            die, face = _one_die(typed[len(faces)], list(+cup), len(faces) + 1)
            cup[die] -= 1
            faces.append(face)
            kinds.append(die)
    return dice_of(tuple(faces), tuple(kinds))


def read_any(text: str, kinds: Sequence[Die]) -> Dice:
    """Read any number of dice, each of the first of these kinds that can show what was typed."""
    found = []
    for number, typed in enumerate(_typed_dice(text, set(kinds)), 1):
        fitting = [die for die in kinds if _face(typed, die)]
        found.append(_one_die(typed, [(fitting or kinds)[0]], number))
    return dice_of(tuple(face for _, face in found), tuple(die for die, _ in found))


def _typed_dice(given: DiceLike, kinds: set[Die], draws: bool = False) -> list[_Typed]:
    if isinstance(given, str):
        text = _plain(given, kinds)
        if not any(_DASH.search(word) for die in kinds for word in (die.name, *die.labels)):
            text = _DASH.sub(" ", text)
        return [_Typed(kind or None, shows) for kind, shows in _pattern(kinds).findall(text)]
    if isinstance(given, Dice):
        # Plain dice stand for just their faces, except where plain ones may be drawn.
        is_told = special_kinds(given) or (draws and fair_die(given.sides) in kinds)
        return list(map(_Typed, given.kinds if is_told else [None] * len(given), given.faces))
    items = ordered_items(given, MAX_DICE)
    if items and all(isinstance(item, str) or as_int(item) is not None for item in items):
        texts = {item: _typed_dice(item, kinds) for item in items if isinstance(item, str)}
        return [each for item in items for each in texts.get(item, [_Typed(None, item, True)])]
    return [_Typed(None, face) for face in Dice(given, max(die.sides for die in kinds))]


def _one_die(typed: _Typed, choices: list[Die], number: int) -> tuple[Die, int]:
    names = join_words(dict.fromkeys(kind_name(die) or repr(die) for die in choices))
    named = [die for die in choices if _fits(typed.kind, die)]
    if not named:
        kind = typed.kind if isinstance(typed.kind, str) else repr(typed.kind)
        raise InvalidInput(f"die {number} cannot be {quoted(kind)}: it is {names}.", "bad_dice")
    fitting = [(die, face) for die in named if (face := _face(typed, die))]
    if not fitting:
        raise cannot_show(number, named[0], typed.shows)
    if len(fitting) > 1:
        example = f"{kind_name(fitting[0][0]) or 'name'}:{typed.shows}"
        raise InvalidInput(
            f"die {number} is drawn, and may be {names}. Give its kind, as in {example!r}; each "
            "kind needs a name of its own for that.",
            "ambiguous",
        )
    return fitting[0]


def read_places(text: str, table: Dice) -> list[tuple[int, ...]]:
    """Return the places of each different choice among the table's dice that a text can mean."""
    if special_kinds(table) is None:
        return [leftmost_places(table.faces, faces) for faces in read_faces(text, table)]
    pattern = _pattern(table.kinds)
    labels = {_folded(label) for die in table.kinds for label in die.labels}
    named: list[_Typed] = []

    def take_out(match: re.Match[str]) -> str:
        if not (match[1] or match[2] == "*" or (match[2] in labels and not match[2].isdecimal())):
            return match[0]
        named.append(_Typed(match[1], match[2]))
        return " "

    singular = _without_plurals(_plain(text, table.kinds), labels, table)
    rest = pattern.sub(take_out, singular).strip(" ,;")
    numbers = [int(x) for x in table.labels if x.isdecimal()]
    by_label = trusted_dice(tuple(numbers), max([table.sides, *numbers]), None)
    if "0" in labels:  # which is no face, so only a plain list is read
        readings = [[_Typed(None, each) for _, each in pattern.findall(rest)]]
    elif rest or not named:
        faces = read_faces(rest.replace(",", " "), by_label if numbers else table)
        readings = [[_Typed(None, str(face)) for face in each] for each in faces]
    else:
        readings = [[]]
    found = [places for each in readings for places in _choices([*named, *each], table)]
    if not found:
        raise InvalidInput(
            f"cannot hold {quoted(text)}: the dice are {with_kind_names(table, table)}.",
            "no_such_die",
        )
    return found


def _without_plurals(text: str, labels: set[str], table: Dice) -> str:
    """Spell `cows` out as all the table's dice that show `cow`, and `two cows` as two."""

    def spelled(match: re.Match[str]) -> str:
        word = match[2]
        label = next((x for x in labels if word in (f"{x}s", f"{x}es", match[1] and x)), None)
        if label is None or labels & {match[0], match[1] or word}:
            return match[0]
        shown = list(map(_folded, table.labels))
        count = NUMBER_WORDS.index(match[1]) + 1 if match[1] else max(shown.count(label), 1)
        return " ".join([label] * count)

    return re.sub(rf"\b(?:({'|'.join(NUMBER_WORDS)}) )?([^\W\d]+)\b", spelled, text)


def leftmost_places(shown: Sequence[object], wanted: Iterable[object]) -> tuple[int, ...]:
    """Return the first places that show what is wanted, as far as it is there."""
    missing, places = list(wanted), []
    for place, each in enumerate(shown):
        if each in missing:
            missing.remove(each)
            places.append(place)
    return tuple(places)


def _choices(wanted: list[_Typed], table: Dice) -> Iterator[tuple[int, ...]]:
    """Go through the ways to find these dice, of which each takes other kinds."""
    shown = list(zip(map(_folded, table.labels), table.kinds, strict=True))
    options = []
    for typed, count in Counter(wanted).items():
        # A number means a wild or labelled face only if no die shows that number.
        exact = [(label, die) for label, die in shown if label == typed.shows]
        by_face = [
            (x, d) for x, d in shown if (f := _face(typed, d)) and _folded(d.labels[f - 1]) == x
        ]
        fitting = [(label, die) for label, die in exact or by_face if _fits(typed.kind, die)]
        options.append(itertools.combinations_with_replacement(dict.fromkeys(fitting), count))
    choices = (
        leftmost_places(shown, itertools.chain(*each)) for each in itertools.product(*options)
    )
    complete = (places for places in choices if len(places) == len(wanted))
    yield from dict.fromkeys(itertools.islice(complete, _MOST_READINGS))


def with_kind_names(dice: Dice, table: Dice) -> str:
    """Return some of the table's dice as text, with the kind where another shows the same."""
    kinds_by_label: dict[str, set[Die]] = {}
    for label, die in zip(table.labels, table.kinds, strict=True):
        kinds_by_label.setdefault(label, set()).add(die)
    return " ".join(
        f"{kind_name(die)}:{label}" if len(kinds_by_label[label]) > 1 and kind_name(die) else label
        for label, die in zip(dice.labels, dice.kinds, strict=True)
    )
