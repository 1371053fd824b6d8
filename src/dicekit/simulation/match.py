"""One game between bots."""

import random
from collections.abc import Iterable
from typing import Any

import attrs

from dicekit.bots import Bot
from dicekit.core.referee import require_rules
from dicekit.core.ruleset import RuleSet, require_seats
from dicekit.core.state import StateT
from dicekit.play.game import Game
from dicekit.play.history import transcript
from dicekit.play.seeds import read_seed
from dicekit.support.errors import DicekitError, InvalidInput
from dicekit.support.inputs import items_of, printable_name, read_count
from dicekit.support.limits import MAX_MOVES, MAX_PLAYERS
from dicekit.support.players import read_players
from dicekit.support.wording import quoted

__all__ = ["BotFailed", "play_game", "seat_bots"]


@attrs.define(slots=False, on_setattr=attrs.setters.frozen, repr=False)
class BotFailed(DicekitError):
    """A bot raised an error or chose an illegal move. The message has the seed and the moves.

    Attributes:
        seed: The seed of that game: `play_game` with it, and the same seats, fails the same way.
        game: The game as the bot found it.
    """

    code: str = "bot_failed"
    seed: str = ""
    game: Game[Any] | None = None


def play_game(
    rules: RuleSet[StateT],
    bots: Iterable[Bot],
    seed: int | str | None = None,
    *,
    max_moves: int = MAX_MOVES,
) -> Game[StateT]:
    """Play one game with the bots in the seats given, and return it, to review or save.

    The seed decides the dice and each bot's `rng`. A game that has not ended after `max_moves` for
    each seat is given up with `InvalidInput`.

    >>> from dicekit import GDice, bots
    >>> game = play_game(GDice(), bots.ladder(GDice())[:2], seed=1)
    >>> game.over, game.players
    (True, ('Player 1', 'Player 2'))
    """
    seated, seed = seat_bots(rules, bots), read_seed(seed)
    game = Game(rules, len(seated), seed)
    # Bots are trusted code: one that tried could work the seed out of its rng.
    rngs = [random.Random(f"{seed} bot {seat}") for seat in range(len(seated))]
    for _ in range(read_count(max_moves, "max_moves") * len(seated)):
        state = game.state
        bot = seated[state.seat]
        try:
            move = bot.choose(state, rngs[state.seat])
        except Exception as error:
            what = f"{quoted(bot.name)} raised {type(error).__name__}: {error}"
            raise _failure(what, game, seated, seed) from error
        try:
            game.play(move)
        except DicekitError as error:
            what = f"{quoted(bot.name)} chose {quoted(move)}, which was refused: {error}"
            raise _failure(what, game, seated, seed) from error
        if game.over:
            return game
    raise InvalidInput(
        f"{rules!r} has not ended after {game.revision:,} moves, with the seed {seed!r} and the "
        f"totals {list(game.totals.values())}. Choose options that these bots can finish, or "
        "raise max_moves.",
        "never_ends",
    )


def seat_bots(rules: RuleSet[Any], bots: Iterable[Bot]) -> tuple[Bot, ...]:
    """Return the bots, if they are bots and the rules are for so many."""
    require_rules(rules)
    given: tuple[Any, ...] | None = items_of(bots, MAX_PLAYERS)
    if given is None:
        raise InvalidInput(f"give the bots as a list, not {quoted(bots)}.", "bad_argument")
    require_seats(rules, read_players(len(given)))
    for bot in given:
        if isinstance(bot, type):
            raise InvalidInput(
                f"give a bot as an instance: {bot.__name__}(), with the brackets.", "bad_argument"
            )
        if not (isinstance(getattr(bot, "name", 0), str) and callable(getattr(bot, "choose", 0))):
            raise InvalidInput(
                f"{quoted(bot)} is not a bot, which has a name and a choose(state, rng=None).",
                "bad_argument",
            )
        printable_name(bot.name, "a bot's name", "bad_argument")
    return given


def _failure(what: str, game: Game[Any], bots: tuple[Bot, ...], seed: str) -> BotFailed:
    seats = ", ".join(quoted(bot.name) for bot in bots)
    story = f"after:\n{transcript(game.history)}" if game.revision else "before any move."
    return BotFailed(
        f"{what}\nAs {game.player} in Game({game.rules!r}, {len(bots)}, seed={seed!r}), with the "
        f"seats {seats}, {story}",
        seed=seed,
        game=game,
    )
