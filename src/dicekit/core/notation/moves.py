"""Moves as text: the inverse of `str(move)`, and what players type."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

import attrs

from dicekit.core.dice import Dice, special_kinds
from dicekit.core.hold import Hold, leftmost_twin
from dicekit.core.moves import Bank, Move, Roll, Score, Strike, text_of, with_leftmost_hold
from dicekit.core.notation.box_names import BoxNames
from dicekit.core.notation.faces import in_digits
from dicekit.core.notation.kinds import read_places, with_kind_names
from dicekit.core.pile import card_name
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import typed_text
from dicekit.support.wording import join_words, quoted

__all__ = [
    "MoveReader",
    "by_faces",
    "by_label",
    "by_own_text",
    "not_now",
    "require_own_text",
    "without_brackets",
]

_BY_BOX = {"score": Score, "strike": Strike}
_BY_PLACE = {"roll": Roll, "bank": Bank}
_BY_FACE: dict[str, type[Roll | Bank]] = {"keep": Roll, "hold": Roll, "bank": Bank}
_STANDARD = (Roll, Bank, Score, Strike)
_EVERYTHING = ("all", "everything", "them all", "all dice", "it")
_NOTHING = ("none", "nothing")
_ALL_BUT = ("all but ", "all except ")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)( ?[x×*] ?|[-–])(?=\d)")
_EXAMPLES = "'roll', 'keep 1 5', 'bank 1 5', 'score full house' or 'strike ones'"


class MoveReader(NamedTuple):
    """Reads moves in one position. What has two legal readings is refused with both.

    Attributes:
        legal: The legal moves, which also make a game's own kinds of move known.
        dice: What lies on the table, so that faces can be named.
        boxes: The game's boxes, if it has any.
        take_all: Gives the hold that "all" means for `Roll` or `Bank`, if not simply every die.
        banks_by_kind: Whether it matters which kinds of dice a bank leaves.
        describe: Gives the text that players are shown, if the rules word their moves themselves.
    """

    legal: Sequence[Move] = ()
    dice: Dice | None = None
    boxes: BoxNames | None = None
    take_all: Callable[[type[Roll | Bank]], Hold | None] = lambda _kind: None
    banks_by_kind: bool = False
    describe: Callable[[Move], str] | None = None

    def read(self, text: str) -> Move:
        """Return the move that a text means."""
        plain = _plain(text)
        if described := self._described_as(text):
            return self._only_legal(text, described)
        own = [move for move in self.legal if type(move) not in _STANDARD]
        # The more exact readings go first, for moves that differ only in case or in brackets.
        for spelling in str, _plain, _bare_words:
            if len(same := [m for m in own if spelling(str(m)) == spelling(text)]) == 1:
                return same[0]
        if same := [m for m in own if _bare_words(_spoken(m)) == _bare_words(text)]:
            return self._only_legal(text, same)
        loose = _loose_words(plain)
        alike = [move for move in own if loose in _loose_spellings(move, self.dice)]
        try:
            standard = self._standard_move(text, plain)
        except (IllegalMove, InvalidInput):
            if not any(_has_shape_of(move, loose) or move in alike for move in own):
                raise
            standard = None
        if alike:
            return self._only_legal(text, [*alike, *filter(None, [standard])])
        if standard in self.legal or (standard and not own):
            return cast(Move, standard)
        if any(_has_shape_of(move, loose) for move in own):
            raise not_now(text, self.legal, self.dice)
        if standard and (str(standard) == plain or type(standard) in map(type, self.legal)):
            return standard
        # A game's own move is known only while it is listed, so this one may just be out of place.
        what = "a move that can be played now" if self.legal else "a move"
        examples = _examples(self.legal, self.dice) or _EXAMPLES
        raise InvalidInput(f"cannot read {quoted(text)} as {what}. Try {examples}.", "bad_move")

    def _described_as(self, text: str) -> list[Move]:
        """Return the legal moves that are shown as this text, unless it is a move's own text."""
        if self.describe is None or by_own_text(text, self.legal) in self.legal:
            return []
        shown = {move: self.describe(move) for move in self.legal}
        same = [move for move in shown if shown[move] == text]
        same = same or [move for move in shown if _bare_words(shown[move]) == _bare_words(text)]
        return [
            move
            for move in same
            if (twin := with_leftmost_hold(move, self.dice)) == move or twin not in same
        ]

    def _standard_move(self, text: str, plain: str) -> Move | None:
        plain = re.sub("^([a-z]+): ?", r"\1 ", plain)
        verb, _, rest = plain.partition(" ")
        if verb in _BY_BOX and rest:
            box = self._box(rest) or self._box(re.sub("^(out|in|as) ", "", rest))
            return _BY_BOX[verb](box or rest)
        verb, _, rest = plain.rstrip(" .!").replace("re-roll", "reroll").partition(" ")
        keyword, _, places = rest.partition(" ")
        if verb in _BY_PLACE and keyword == "holding":
            return _BY_PLACE[verb](self._places(places))
        if verb in ("roll", "reroll") and rest in ("", "again", *_EVERYTHING):
            return Roll()
        if verb == "bank" and rest in ("", *_EVERYTHING):
            return self._bank_all(said_all=bool(rest))
        if _BY_FACE.get(verb) is Roll and rest.startswith(_ALL_BUT):
            verb, rest = "reroll", rest.split(" ", 2)[2]
        if verb == "roll" and self.dice:
            verb = "reroll"
        if self.dice is None and not _names_dice(rest):
            return self._bare_box(text, plain)
        if verb == "reroll" or (verb in _BY_FACE and rest):
            return self._by_faces(text, verb, rest)
        return self._bare_box(text, plain)

    def _box(self, text: str) -> str | None:
        return self.boxes.find(text) if self.boxes else None

    def _bare_box(self, text: str, plain: str) -> Move | None:
        box = self._box(plain)
        if box is None:
            return None
        readings: list[Move] = [Score(box)]
        if self.dice is not None:
            with contextlib.suppress(InvalidInput):  # "fives" may also be the dice to keep
                readings += map(Roll, read_places(plain, self.dice))
        return self._only_legal(text, readings)

    def _bank_all(self, said_all: bool) -> Move:
        if Bank() in self.legal or self.dice is None:
            return Bank()
        return Bank(self.take_all(Bank) or range(len(self.dice) if said_all else 0))

    def _by_faces(self, text: str, verb: str, rest: str) -> Move:
        dice, kind = self.dice, _BY_FACE.get(verb, Roll)
        if dice is None:
            raise _no_dice(text, in_game=bool(self.legal))
        if rest in _EVERYTHING:
            return kind(self.take_all(kind) or range(len(dice)))
        if rest in _NOTHING and verb != "reroll":
            return kind()
        try:
            readings = read_places(rest, dice)
        except InvalidInput:
            if kind is Bank and re.fullmatch(r"[\d,. ]*\d0( points| pts)?", rest):
                raise self._bank_names_dice(text) from None
            raise
        if verb == "reroll":
            others = (Hold(set(range(len(dice))) - set(places)) for places in readings)
            readings = [leftmost_twin(dice, hold).positions for hold in others]
        moves = [kind(places) for places in readings]
        if kind is Bank and not self.banks_by_kind:
            shown = [sorted(move.hold.pick(dice).labels) for move in moves]
            moves = [move for n, move in enumerate(moves) if shown[n] not in shown[:n]]
        return self._only_legal(text, moves)

    def _only_legal(self, text: str, readings: Sequence[Move]) -> Move:
        """Return the one legal reading, or with none the likeliest, which play will explain."""
        legal = [move for move in readings if move in self.legal]
        if len(legal) > 1:
            meanings = join_words(repr(by_faces(move, self.dice)) for move in legal)
            raise InvalidInput(
                f"{quoted(text)} can mean {meanings}. Type one of those.", "ambiguous"
            )
        return (legal or readings)[0]

    def _places(self, text: str) -> Hold:
        numbers = text.replace(",", " ").split()
        if not numbers or not all(number.isdecimal() for number in numbers):
            raise _not_places(text)
        places = list(map(int, numbers))
        if len(set(places)) < len(places) and self.dice and Counter(places) <= self.dice.counts:
            raise _not_places(text)
        return Hold(places)

    def _bank_names_dice(self, text: str) -> InvalidInput:
        banks = [move for move in self.legal if isinstance(move, Bank) and move.hold]
        example = f", as in {by_faces(banks[-1], self.dice)!r}" if banks else ""
        return InvalidInput(
            f"cannot read {quoted(text)}: a bank names dice, not points{example}. "
            "Just 'bank' takes the most points.",
            "bad_move",
        )


def by_own_text(text: str, legal: Sequence[Move]) -> Move | None:
    """Return the move whose `str` this is. Saved games rest on it, so it forgives nothing."""
    own = (move for move in legal if type(move) not in _STANDARD and str(move) == text)
    return next(own, None) or _standard_by_own_text(text)


@functools.lru_cache(maxsize=1024)
def _standard_by_own_text(text: str) -> Move | None:
    if box := re.fullmatch(r"(score|strike) (\w+)", text):
        return _BY_BOX[box[1]](box[2])
    held = re.fullmatch(r"(roll|bank)(?: holding((?: [0-9]{1,2})+))?", text)
    return _BY_PLACE[held[1]](map(int, (held[2] or "").split())) if held else None


def _plain(text: str) -> str:
    return typed_text(text, "a move", "bad_move")


def _bare_words(text: str) -> list[str]:
    return _words(_plain(text).rstrip(" .!"))


def _loose_words(plain: str) -> list[str]:
    """Return a move's words without what people vary: `bid three fours` is `bid 3 x 4`."""
    spaced = _BETWEEN_NUMBERS.sub(" ", re.sub(r"['’](?=s\b)", "", plain))
    words = _words(in_digits(spaced.rstrip(" .!").replace("_", " ")))
    return [re.sub("(?<=.)(e?s|e)$", "", word) for word in words if word != "and"]


def _labelled(move: Move, dice: Dice | None) -> Iterator[str]:
    """Go through a move's texts with a label for its field `face`."""
    fields = attrs.asdict(move, recurse=False) if dice and special_kinds(dice) else {}
    if dice and type(face := fields.get("face")) is int:
        labels = {die.labels[face - 1] for die in dice.kinds if 1 <= face <= die.sides}
        for label in sorted(label for label in labels if not label.isdecimal()):
            yield " ".join(map(str, [str(move).split()[0], *(fields | {"face": label}).values()]))


def _loose_spellings(move: Move, dice: Dice | None) -> list[list[str]]:
    return [_loose_words(_plain(text)) for text in (str(move), *_labelled(move, dice))]


def by_label(move: Move, legal: Sequence[Move], dice: Dice | None) -> str | None:
    """Return `keep worm` for `keep 6`, if that is the face's one label and reads as this move."""
    texts = [*_labelled(move, dice)]
    if len(texts) == 1 and _spoken(move) == str(move) and type(move).__str__ is Move.__str__:
        # Reading is slow, so moves that differ in more than their face are left out.
        own = {"face": attrs.asdict(move, recurse=False)["face"]}
        alike = [m for m in legal if type(m) is not type(move) or attrs.evolve(m, **own) == move]
        with contextlib.suppress(IllegalMove, InvalidInput):
            return texts[0] if MoveReader(alike, dice).read(texts[0]) == move else None
    return None


def _has_shape_of(move: Move, loose: list[str]) -> bool:
    """Say whether some words are this move's, but for their numbers."""
    has_tuple = any(isinstance(value, tuple) for value in attrs.astuple(move, recurse=False))
    numbers = r"-?\d+( -?\d+)*" if has_tuple else r"-?\d+"
    both = loose, _loose_words(_plain(str(move)))
    return len({re.sub(numbers, "#", " ".join(words)) for words in both}) == 1


def _names_dice(text: str) -> bool:
    has_word = re.search(r"[^\W\d]{2}", in_digits(text).replace("and", ""))
    return text in _EVERYTHING + _NOTHING or not has_word


def without_brackets(move: Move, legal: Sequence[Move]) -> str | None:
    """Return `shut 3 5` for `shut (3, 5)`, and cards by name, if no other move reads the same."""
    if (spoken := _spoken(move)) == str(move):
        return None
    others = (text for other in legal if other != move for text in {str(other), _spoken(other)})
    return None if _bare_words(spoken) in map(_bare_words, others) else spoken


def _spoken(move: Move) -> str:
    is_worded = type(move) in _STANDARD or type(move).__str__ is not Move.__str__
    return str(move) if is_worded else " ".join(text_of(move, _by_name).split())


def _by_name(value: object) -> str:
    if isinstance(value, tuple | frozenset):
        return " ".join((list if isinstance(value, tuple) else sorted)(map(_by_name, value)))
    return "None" if value is None else card_name(value)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s()\[\],'\"]+", text)


def not_now(text: str, legal: Iterable[Move], dice: Dice | None) -> IllegalMove:
    """Explain a move that is not among the legal ones."""
    return IllegalMove(
        f"{quoted(text)} cannot be played now. Try {_examples(legal, dice)}.", "wrong_move"
    )


def require_own_text(move: Move, legal: Iterable[Move]) -> None:
    """Refuse a move that a saved game would take for another."""
    if type(move) in _STANDARD:
        return
    text = str(move)
    if sum(type(other) is type(move) and str(other) == text for other in legal) > 1:
        raise InvalidInput(
            f"two listed moves have the text {quoted(text)}, so a saved game could not tell them "
            f"apart. Decorate {type(move).__name__} with @attrs.frozen, and list each move once.",
            "bad_rules",
        )


def by_faces(move: Move, dice: Dice | None) -> str:
    """Return a move as a player would type it, naming faces instead of places."""
    if isinstance(move, Roll | Bank) and move.hold and dice is not None:
        verb, held = "keep" if isinstance(move, Roll) else "bank", move.hold.pick(dice)
        if special_kinds(dice) is None:
            return f"{verb} {held}"
        for text in str(held), with_kind_names(held, dice):
            with contextlib.suppress(InvalidInput):
                plain = _plain(text).rstrip(" .!")
                if plain in _EVERYTHING + _NOTHING or plain.startswith(_ALL_BUT):
                    continue  # labels that would be read as these words
                meant = [leftmost_twin(dice, Hold(each)) for each in read_places(text, dice)]
                if meant == [leftmost_twin(dice, move.hold)]:
                    return f"{verb} {text}"
    return str(move).replace("_", " ") if isinstance(move, Score | Strike) else str(move)


def _examples(legal: Iterable[Move], dice: Dice | None) -> str:
    """Quote one legal move of each kind, as a player would type it."""
    kinds: dict[str, str] = {}
    for move in legal:
        text = without_brackets(move, ()) or by_faces(move, dice)
        kinds.setdefault(text.partition(" ")[0], repr(text))
    return join_words(kinds.values())


def _not_places(text: str) -> InvalidInput:
    return InvalidInput(
        f"'holding' takes different places counted from 0, as in 'roll holding 0 3', not "
        f"{quoted(text)}. To name faces, use 'keep'.",
        "bad_move",
    )


def _no_dice(text: str, in_game: bool) -> IllegalMove | InvalidInput:
    if in_game:
        return IllegalMove("there are no dice to hold yet. Roll first.", "must_roll_first")
    return InvalidInput(
        f"{quoted(text)} names faces, which takes dice on the table. "
        "Read it with game.parse_move during a turn.",
        "bad_move",
    )
