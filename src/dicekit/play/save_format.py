"""Saved games, to and from JSON. What this writes must open in every later release."""

import itertools
import json
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from dicekit.core.plain_data import plain_data
from dicekit.play.cards import NO_CARDS, Dealing, DealtCard
from dicekit.play.history import Undone
from dicekit.play.seeds import read_seed
from dicekit.support.errors import BadSave, InvalidInput
from dicekit.support.limits import MAX_SAVE_BYTES
from dicekit.support.players import read_players
from dicekit.support.wording import quoted

__all__ = ["SavedGame", "SavedMove", "from_json", "to_json"]

FORMAT = 2

_T = TypeVar("_T")
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "a text",
    int: "a whole number",
    bool: "true or false",
}
_MAX_REVISION = 2**53
_MAX_DEPTH = 64
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes, 1 and -1
_NO_MARKS = bytes(set(range(256)) - set(b'[]{}"'))


@attrs.frozen
class SavedMove:
    """A move's text with the faces that it threw, or a departure, which has no text."""

    player: str
    text: str | None
    faces: tuple[Any, ...] = ()
    real: bool = False
    drawn: tuple[Any, ...] = ()  # for each drawn die, its index among the dice of its `Draw`
    dealing: Dealing = NO_CARDS

    @property
    def needs_no_seed(self) -> bool:
        """Whether it threw real dice or none, and dealt real cards or none."""
        return (self.real or not self.faces) and (self.dealing.real or not self.dealing.cards)


@attrs.frozen
class SavedGame:
    """All that a saved game holds: well-formed, but not yet checked under any rules."""

    name: str
    options: dict[str, Any]
    players: tuple[str, ...]
    seed: str | None  # None in a record to share, all of whose dice are real
    daily: bool
    revision: int
    undone: Undone
    opening: Dealing
    moves: tuple[SavedMove, ...]
    result: dict[str, Any] | None  # what the moves led to; None in a file from before 1.3.0


def to_json(game: SavedGame) -> str:
    """Write a game, with a line for each move."""
    head: dict[str, Any] = {
        "format": FORMAT,
        "rules": {"name": game.name, "options": plain_data(game.options)},
        "players": game.players,
        "seed": game.seed,
        "daily": game.daily,
        "revision": game.revision,
        "undone": game.undone.spans,
        "result": game.result,
    }
    if game.opening.cards:
        head["opening"] = _dealing_object(game.opening)
    if game.undone.known_from:
        head["undone_known_from"] = game.undone.known_from
    line = json.JSONEncoder(ensure_ascii=False).encode
    fields = "".join(f'  "{key}": {line(value)},\n' for key, value in head.items())
    moves = ",".join(f"\n    {line(_move_object(move))}" for move in game.moves)
    text = f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'
    if _too_large(text):
        raise InvalidInput(
            f"this game would save as more than {MAX_SAVE_BYTES // 10**6} MB, the limit for "
            "opening one.",
            "too_large",
        )
    return text


def _move_object(move: SavedMove) -> dict[str, Any]:
    if move.text is None:
        return {"left": move.player} | _dealing_object(move.dealing)
    written: dict[str, Any] = {"player": move.player, "move": move.text}
    if move.faces:
        written["faces"] = move.faces
    if move.drawn:
        written["drawn"] = move.drawn
    if move.real:
        written["real"] = True
    return written | _dealing_object(move.dealing)


def _dealing_object(dealing: Dealing) -> dict[str, Any]:
    written = {"dealt": dealing.cards, "real_cards": dealing.real}
    return {key: value for key, value in written.items() if value}


def _read_dealing(data: dict[str, Any], place: str) -> Dealing:
    data = {"dealt": [], "real_cards": False, **data}
    for card in (cards := _field(data, "dealt", list, place)):
        if not isinstance(card, list) or list(map(type, card)) != [str, int, int] or card[1] < 0:
            raise BadSave(f'"dealt" of {place} has {quoted(card)}, not a name, a place and a size.')
    return Dealing(tuple(map(DealtCard._make, cards)), _field(data, "real_cards", bool, place))


def from_json(text: str | bytes) -> SavedGame:
    """Read a game, however an editor has laid it out or encoded it."""
    data = _parse(text)
    if not isinstance(data, dict):
        raise BadSave(f"a saved game is a JSON object, but this is {quoted(data)}.")
    version = _field(data, "format", int)
    if version > FORMAT:
        raise BadSave(
            f'"format" is {quoted(version)}, and this release of dicekit reads up to {FORMAT}. '
            "Open it with a newer one.",
            "newer_format",
        )
    if version < 1:
        raise BadSave(f'"format" is {quoted(version)}, but formats are numbered from 1.')
    rules, moves = _field(data, "rules", dict), _field(data, "moves", list)
    revision = _field(data, "revision", int)
    if not len(moves) <= revision <= _MAX_REVISION:
        raise BadSave(
            f'"revision" is {quoted(revision)}, but each of the {len(moves)} "moves" adds one.'
        )
    if version == 1:
        data = _from_format_1(data, revision, len(moves))
    seed = data.get("seed", "")
    opening = _read_dealing(_field({"opening": {}, **data}, "opening", dict), '"opening"')
    is_record = seed is None and all(_read_move(m, "a move").needs_no_seed for m in moves)
    is_record &= opening.real or not opening.cards
    if type(seed) is not int and (not is_record or version == 1):
        seed = _field(data, "seed", str)
    return SavedGame(
        name=_field(rules, "name", str, '"rules"'),
        options=_field(rules, "options", dict, '"rules"'),
        players=_checked(
            "players", lambda names: read_players(names, saved=True), _field(data, "players", list)
        ),
        seed=None if seed is None else _checked("seed", read_seed, seed),
        daily=_field(data, "daily", bool),
        revision=revision,
        undone=_read_undone(data, revision, len(moves)),
        opening=opening,
        moves=tuple(_read_move(move, f"move {n}") for n, move in enumerate(moves, 1)),
        result=_field(data, "result", dict) if "result" in data else None,
    )


def _from_format_1(data: dict[str, Any], revision: int, moves: int) -> dict[str, Any]:
    """Migrate to format 2. The options added since then are filled in by `replay.py`."""
    spans, known_from = Undone.guessed(revision, moves)
    return {**data, "undone": list(map(list, spans)), "undone_known_from": known_from}


def _read_undone(data: dict[str, Any], revision: int, moves: int) -> Undone:
    spans = _field(data, "undone", list)
    known_from = _field({"undone_known_from": 0, **data}, "undone_known_from", int)
    last = taken_back = 0
    for span in spans:
        is_pair = isinstance(span, list) and list(map(type, span)) == [int, int]
        if not (is_pair and last < span[0] <= span[1] <= revision):
            raise BadSave(f'"undone" must hold rising pairs of revisions, not {quoted(span)}.')
        last, taken_back = span[1], taken_back + span[1] - span[0] + 1
    if taken_back + moves != revision or not 0 <= known_from <= revision:
        raise BadSave(
            f'"revision" is {revision}, which does not fit the {moves} "moves" and the '
            f'{taken_back} revisions of "undone".'
        )
    return Undone(tuple(map(tuple, spans)), known_from)


def _read_move(move: object, place: str) -> SavedMove:
    if not isinstance(move, dict):
        raise BadSave(f"{place} must be an object, not {quoted(move)}.")
    if "left" in move and "move" not in move:
        return SavedMove(_field(move, "left", str, place), None, dealing=_read_dealing(move, place))
    move = {"faces": [], "real": False, "drawn": [], **move}
    return SavedMove(
        _field(move, "player", str, place),
        _field(move, "move", str, place),
        tuple(_field(move, "faces", list, place)),
        _field(move, "real", bool, place),
        tuple(_field(move, "drawn", list, place)),
        _read_dealing(move, place),
    )


def _field(data: dict[str, Any], key: str, kind: type[_T], place: str = "the saved game") -> _T:
    if key not in data:
        raise BadSave(f'{place} has no "{key}".')
    value = data[key]
    if type(value) is not kind:
        raise BadSave(f'"{key}" of {place} must be {_KINDS[kind]}, not {quoted(value)}.')
    return value


def _checked(key: str, read: Callable[[Any], _T], value: object) -> _T:
    try:
        return read(value)
    except InvalidInput as error:
        raise BadSave(f'"{key}": {error}') from None


def _too_large(text: str | bytes) -> bool:
    if isinstance(text, str) and len(text) <= MAX_SAVE_BYTES:
        text = text.encode(errors="replace")
    return len(text) > MAX_SAVE_BYTES


def _parse(text: str | bytes) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise BadSave(
            f"from_json takes the text of a saved game, not {quoted(text)}. For a file, use load."
        )
    if _too_large(text):
        raise BadSave(
            f"this is larger than {MAX_SAVE_BYTES // 10**6} MB, the limit for a saved game.",
            "too_large",
        )
    try:
        decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
        _require_shallow(decoded)
        return json.loads(decoded.lstrip("\ufeff"), object_pairs_hook=_object, parse_float=_number)
    except UnicodeDecodeError as error:
        raise BadSave(
            f"byte {error.start:,} is not {error.encoding} text. The file is cut off, or was "
            "saved in an old encoding: save it as UTF-8."
        ) from None
    except json.JSONDecodeError as error:
        raise BadSave(
            f"line {error.lineno}, column {error.colno} is not JSON ({error.msg}). "
            "The file is cut off, damaged or no saved game."
        ) from None
    except ValueError:
        raise BadSave("the JSON holds a number with thousands of digits.") from None


def _require_shallow(text: str) -> None:
    """Refuse deep nesting before the parser meets it, which under Pyodide is fatal."""
    raw = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = raw.translate(_DEPTH_STEPS, _NO_MARKS).replace(b'""', b"")
    steps = b"".join(marks.split(b'"')[::2])  # those outside strings
    depths = itertools.accumulate(memoryview(steps).cast("b"))
    if b"\x01" * (_MAX_DEPTH + 1) in steps or max(depths, default=0) > _MAX_DEPTH:
        raise BadSave(f"the JSON is nested more than {_MAX_DEPTH} deep, which is the limit.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadSave(f"the key {quoted(key)} stands twice in one object. Remove one of the two.")
    return data


def _number(text: str) -> float:
    """Read 5.0 as 5, for the tools that write every number as a float."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < _MAX_REVISION else number
