"""What a player can do."""

import functools
import re
from collections.abc import Callable

import attrs

from dicekit.core.dice import Dice
from dicekit.core.hold import Hold, as_hold, leftmost_twin
from dicekit.support.fast_attrs import fast_astuple
from dicekit.support.inputs import box_name

__all__ = ["Bank", "Move", "Roll", "Score", "Strike", "kind_of", "text_of", "with_leftmost_hold"]

_WORD_START = re.compile("(?<=[a-z0-9])(?=[A-Z])")


def kind_of(value: object, separator: str = "_") -> str:
    """Return the words of a value's class name: a `HotDice` is `Hot_Dice`."""
    return _words(type(value).__name__, separator)


@functools.lru_cache(maxsize=1024)
def _words(name: str, separator: str) -> str:
    return _WORD_START.sub(separator, name)


@attrs.frozen
class Move:
    """The base of every move. Subclass it for a move of your own.

    Its text, which saved games hold and players may type, is its class name and its fields.

    >>> @attrs.frozen
    ... class DoubleDown(Move):
    ...     stake: int
    >>> print(DoubleDown(20))
    double down 20
    """

    def __str__(self) -> str:
        return text_of(self, str)


def text_of(move: Move, wording: Callable[[object], str]) -> str:
    """Return a move's kind, and then each of its fields in some wording."""
    words = [kind_of(move, " ").lower()]
    for value in fast_astuple(move):
        if not isinstance(value, Hold):
            words.append(wording(value))
        elif value:
            words += ["holding", *map(str, value)]
    return " ".join(words)


@attrs.frozen
class Roll(Move):
    """Throw the dice, all but those held. In Farkle the held dice are set aside.

    >>> print(Roll([0, 3]))
    roll holding 0 3
    """

    hold: Hold = attrs.field(default=Hold(), converter=as_hold)


@attrs.frozen
class Score(Move):
    """Fill a box with the dice on the table. Case, spaces and hyphens do not matter.

    >>> Score("Full House")
    Score(category='full_house')
    """

    category: str = attrs.field(converter=box_name)


@attrs.frozen
class Strike(Move):
    """Fill a box with its `strike`, usually 0, whatever the dice would make there."""

    category: str = attrs.field(converter=box_name)


@attrs.frozen
class Bank(Move):
    """End the turn and take its points. In Farkle the held dice are set aside first."""

    hold: Hold = attrs.field(default=Hold(), converter=as_hold)


def with_leftmost_hold(move: Move, dice: Dice | None) -> Move:
    """Return the move that holds the same faces from the leftmost places; any other as it is."""
    if isinstance(move, Roll | Bank) and dice and move.hold and move.hold.positions[-1] < len(dice):
        hold = leftmost_twin(dice, move.hold)
        return move if hold == move.hold else attrs.evolve(move, hold=hold)
    return move
