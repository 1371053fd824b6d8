"""Seeded dice. What a seed gives is promised for good, so nothing here may change a face."""

import functools
import hashlib
import itertools
import re
import secrets
import struct
from collections.abc import Sequence
from typing import TypeGuard

from dicekit.core.chances import Throw
from dicekit.core.dice import Dice, trusted_dice
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import as_int
from dicekit.support.limits import MAX_TEXT

__all__ = ["WORDS", "SeededDice", "fair_limit", "is_seed_text", "numbered_seed", "read_seed"]

WORDS = 32  # 16-bit words in a digest
_RETRY_STRIDE = 128  # more than there can be places, so that no two places share a word
_DRAW_BLOCKS = 2**63  # where the words for drawing a die start, far from those for faces
_CARD_BLOCKS = 2**62  # and those for dealing a card
_MESSAGE = struct.Struct("<4Q").pack
_DIGEST_WORDS = struct.Struct(f"<{WORDS}H").unpack
_FEW = 6  # the words that most games need, which are quicker to read than all
_FIRST_WORDS = struct.Struct(f"<{_FEW}H").unpack_from


def read_seed(seed: int | str | None) -> str:
    """Return a seed as text, or a new secret one for None."""
    if seed is None:
        return secrets.token_hex(16)
    if is_seed_text(seed):
        return seed
    if (number := as_int(seed)) is not None and number.bit_length() <= 3 * MAX_TEXT:
        return str(number)
    raise InvalidInput(  # without the seed itself, which may be a secret
        f"a seed is a whole number or a text, of {MAX_TEXT:,} characters at most. "
        f"This {type(seed).__name__} is not.",
        "bad_seed",
    )


def is_seed_text(text: object) -> TypeGuard[str]:
    """Say whether something is a text that is short enough, and that UTF-8 can hold."""
    is_short = isinstance(text, str) and len(text) <= MAX_TEXT
    return is_short and not re.search("[\ud800-\udfff]", str(text))


def numbered_seed(seed: str, number: int) -> str:
    """Return the seed of one game in a series: `7/0`, `7/1` and so on."""
    if len(seed) > MAX_TEXT // 2:  # so that the number still fits
        seed = hashlib.blake2b(seed.encode()).hexdigest()
    return f"{seed}/{number}"


@functools.lru_cache(maxsize=256)
def fair_limit(sides: int) -> int:
    """Return the bound below which 16-bit words fall evenly on the faces."""
    return 65536 - 65536 % sides


class SeededDice:
    """Every throw and card, as a function of the seed. With `daily`, all seats throw alike."""

    def __init__(self, seed: str, daily: bool = False) -> None:
        self.seed = seed
        self.daily = daily
        # BLAKE2 allows no length extension, so a key in front of the message makes a keyed hash.
        self._keyed = hashlib.blake2b(hashlib.blake2b(seed.encode()).digest())

    def digest(self, seat: int, turn: int, throw: int, block: int = 0) -> bytes:
        """Return one block of a throw's words. Nearly every throw needs only the first."""
        keyed = self._keyed.copy()
        keyed.update(_MESSAGE(0 if self.daily else seat, turn, throw, block))
        return keyed.digest()

    def throw(self, seat: int, turn: int, throw: int, places: Sequence[int], sides: int) -> Dice:
        """Return the faces that these places show in one throw."""
        words = _FIRST_WORDS(self.digest(seat, turn, throw))
        limit = fair_limit(sides)
        faces = []
        for place in places:
            word = words[place] if place < _FEW else limit
            if word >= limit:
                word = self._fair_word(seat, turn, throw, place, limit)
            faces.append(word % sides + 1)
        return trusted_dice(tuple(faces), sides, None)

    def throw_any(
        self, seat: int, turn: int, throw: int, places: Sequence[int], dice: Throw
    ) -> Dice:
        """Return what these places show in one throw of any dice: weighted, mixed or drawn."""

        def below(index: int, count: int, is_draw: bool) -> int:
            first_block = _DRAW_BLOCKS if is_draw else 0
            word = self._fair_word(seat, turn, throw, places[index], fair_limit(count), first_block)
            return word % count

        return dice.roll(below)

    def card(self, number: int, size: int) -> int:
        """Return the place, in a pile of this size, of a game's card with this number."""
        return self._fair_word(0, number, 0, 0, fair_limit(size), _CARD_BLOCKS) % size

    def _fair_word(
        self, seat: int, turn: int, throw: int, place: int, limit: int, first_block: int = 0
    ) -> int:
        spots = (divmod(index, WORDS) for index in itertools.count(place, _RETRY_STRIDE))
        words = (
            _DIGEST_WORDS(self.digest(seat, turn, throw, first_block + block))[at]
            for block, at in spots
        )
        return next(int(word) for word in words if word < limit)
