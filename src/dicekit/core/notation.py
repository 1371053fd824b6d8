"""Moves as text: the inverse of `str(move)`, and what players type."""

from collections.abc import Iterable

from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.moves import Bank, Move, Roll, Score, Strike
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import typed_text
from dicekit.support.wording import join_words, quoted

__all__ = ["by_faces", "not_now", "parse_move", "require_own_text"]

_BY_BOX = {"score": Score, "strike": Strike}
_BY_PLACE = {"roll": Roll, "bank": Bank}
_BY_FACE = {"keep": Roll, "hold": Roll, "bank": Bank}
_STANDARD = (Roll, Bank, Score, Strike)
_EXAMPLES = "'roll', 'keep 1 5', 'bank 1 5', 'score full house' or 'strike ones'"


def parse_move(text: str, legal: Iterable[Move], dice: Dice | None) -> Move:
    """Read a move. `legal` makes a game's own moves known, and `dice` lets faces be named."""
    plain = typed_text(text, "a move", "bad_move")
    legal = tuple(legal)
    own = [move for move in legal if type(move) not in _STANDARD]
    # The exact text goes first, for moves that differ only in case.
    found = [move for move in own if str(move) == text] or [
        move for move in own if typed_text(str(move), "a move", "bad_move") == plain
    ]
    if found:
        return found[0]
    verb, _, rest = plain.partition(" ")
    keyword, _, places = rest.partition(" ")
    if verb in _BY_BOX and rest:
        return _BY_BOX[verb](rest)
    if verb in _BY_PLACE and not rest:
        return _BY_PLACE[verb]()
    if verb in _BY_PLACE and keyword == "holding":
        return _BY_PLACE[verb](_places(places))
    if verb in _BY_FACE and rest:
        if dice is None:
            raise _no_dice(text, in_game=bool(legal))
        return _BY_FACE[verb](Hold.of(dice, rest))
    if any(str(move).casefold().startswith(f"{verb} ") for move in own):
        raise not_now(text, legal, dice)
    # A game's own move is known only while it is listed, so this one may just be out of place.
    what = "a move that can be played now" if legal else "a move"
    raise InvalidInput(
        f"cannot read {quoted(text)} as {what}. Try {_examples(legal, dice) or _EXAMPLES}.",
        "bad_move",
    )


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
        return f"{'keep' if isinstance(move, Roll) else 'bank'} {move.hold.pick(dice)}"
    return str(move).replace("_", " ") if isinstance(move, Score | Strike) else str(move)


def _examples(legal: Iterable[Move], dice: Dice | None) -> str:
    """Quote one legal move of each kind, as a player would type it."""
    kinds: dict[str, str] = {}
    for move in legal:
        text = by_faces(move, dice)
        kinds.setdefault(text.partition(" ")[0], repr(text))
    return join_words(kinds.values())


def _places(text: str) -> Hold:
    numbers = text.replace(",", " ").split()
    if not numbers or not all(number.isdecimal() for number in numbers):
        raise InvalidInput(
            f"'holding' takes places counted from 0, as in 'roll holding 0 3', not {quoted(text)}.",
            "bad_move",
        )
    return Hold(map(int, numbers))


def _no_dice(text: str, in_game: bool) -> IllegalMove | InvalidInput:
    if in_game:
        return IllegalMove("there are no dice to hold yet. Roll first.", "must_roll_first")
    return InvalidInput(
        f"{quoted(text)} names faces, which takes dice on the table. "
        "Read it with game.parse_move during a turn.",
        "bad_move",
    )
