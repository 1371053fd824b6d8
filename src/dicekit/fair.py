"""Dice that players can check, by commit and reveal.

The host makes a secret and publishes its commitment. Then each player contributes some text, and
the game is played with the seed made from all of them. At the end the host reveals the secret.

That proves that the dice were fixed before play, and that nobody chose them alone. It does not keep
the host from knowing them in advance, so a host who writes the last contribution can choose them.

>>> from dicekit import FiveDice, Game
>>> secret, words = new_secret(), ["Ann's word", "Bob's word"]
>>> commitment = commit(secret)
>>> game = Game(FiveDice(), 2, seed=seed(secret, words))
>>> _ = game.play("roll")
>>> verify(Game.from_json(game.to_json(seed=False)), commitment, secret, words)
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import Any

from dicekit.core.asking import throw_number
from dicekit.core.pile import card_name
from dicekit.play.game import Game, dealt_cards
from dicekit.play.seeds import SeededDice, is_seed_text
from dicekit.rules.referee import referee_for
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import ordered_items, require_instance
from dicekit.support.limits import MAX_TEXT
from dicekit.support.wording import quoted

__all__ = ["commit", "new_secret", "seed", "verify"]

# The secret is not the key: HMAC replaces a long key by its SHA-256, which is the commitment.
_KEY = b"dicekit fair seed 1"
_MOST_CONTRIBUTIONS = 1000


def new_secret() -> str:
    """Return a secret of 256 random bits, as text. Use each for one game only."""
    return secrets.token_hex(32)


def commit(secret: str) -> str:
    """Return the SHA-256 of a secret's UTF-8 text, in hex. Publish it before anyone contributes.

    >>> commit("swordfish")[:16]
    'b9f195c5cc7ef6af'
    """
    return hashlib.sha256(_encoded(secret, "the secret")).hexdigest()


def seed(secret: str, contributions: Iterable[str]) -> str:
    """Return the seed of a game, from the host's secret and each player's text, in their order."""
    texts = ordered_items(contributions, _MOST_CONTRIBUTIONS)
    if texts is None or len(texts) > _MOST_CONTRIBUTIONS:
        raise InvalidInput(
            f"give the contributions as a list of texts in their order, {_MOST_CONTRIBUTIONS:,} at "
            f"most, not {quoted(contributions)}.",
            "bad_seed",
        )
    parts = [_encoded(secret, "the secret"), *(_encoded(text, "a contribution") for text in texts)]
    message = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    return hmac.new(_KEY, message, "sha256").hexdigest()


def verify(game: Game[Any], commitment: str, secret: str, contributions: Iterable[str]) -> None:
    """Raise `InvalidInput` (`not_fair`) unless the secret fits, and gives each die and card."""
    require_instance(game, Game, "verify takes a Game", "Open a record with Game.from_json.")
    published = _encoded(commitment, "the commitment").strip().lower()
    if not hmac.compare_digest(commit(secret).encode(), published):
        raise InvalidInput("the secret is not the one that the host committed to.", "not_fair")
    source, referee = SeededDice(seed(secret, contributions)), referee_for(game.rules)
    for number, step in enumerate(game.history, 1):
        if step.move is None or not step.thrown:
            continue
        state, move = step.before, step.move
        places, dice = state.rules.throws(state, move), referee.throw_for(state, move)
        due = source.throw_any(*throw_number(state), places, dice)
        if due != step.thrown:
            raise InvalidInput(
                f"move {number} threw {step.thrown}, but this secret and these contributions give "
                f"{due}.",
                "not_fair",
            )
    for number, dealt in enumerate(dealt_cards(game)):
        if source.card(number, dealt.size) != dealt.place:
            raise InvalidInput(
                f"card {number + 1} of the game was {card_name(dealt.card)}, but this secret and "
                "these contributions give another.",
                "not_fair",
            )


def _encoded(text: object, what: str) -> bytes:
    if not is_seed_text(text):
        # Without the text itself, which may be the secret.
        raise InvalidInput(f"{what} must be text, of {MAX_TEXT:,} characters at most.", "bad_seed")
    return text.encode()
