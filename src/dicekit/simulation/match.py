"""One game between bots."""

import random
from collections.abc import Iterable
from typing import Any

import attrs

from dicekit.bots import Bot
from dicekit.bots.bot import require_bot
from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.state import State, StateT, require_state
from dicekit.play.game import Game, game_from
from dicekit.play.history import transcript
from dicekit.play.seeds import read_seed
from dicekit.rules.referee import game_over, referee_for, require_rules
from dicekit.rules.ruleset import RuleSet, require_seats
from dicekit.support.errors import DicekitError, InvalidInput
from dicekit.support.inputs import items_of, read_count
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
    start: StateT | None = None,
) -> Game[StateT]:
    """Play one game with the bots in the seats given, and return it, to review or save.

    The seed decides the dice, each bot's `rng`, and the order in which players answer `ask`.
    A game that has not ended after `max_moves` for each seat is given up with `InvalidInput`. One
    that plays on from a `start` cannot be saved.

    >>> from dicekit import GDice, bots
    >>> game = play_game(GDice(), bots.ladder(GDice())[:2], seed=1)
    >>> game.over, game.players
    (True, ('Player 1', 'Player 2'))
    """
    seated, seed = seat_bots(rules, bots, start), read_seed(seed)
    game = Game(rules, len(seated), seed) if start is None else game_from(start, seed)
    referee = referee_for(game.rules)
    # Bots are trusted code: one that tried could work the seed out of its rng.
    rngs = [random.Random(f"{seed} bot {seat}") for seat in range(len(seated))]
    order = None
    for _ in range(read_count(max_moves, "max_moves") * len(seated)):
        state = game.state
        if len(seats := seats_to_move(state)) > 1:  # at a table, anyone may answer first
            order = order or random.Random(f"{seed} order")
            state = as_mover(state, order.choice(seats))
        bot = seated[state.seat]
        try:
            move = bot.choose(referee.seen_by_mover(state), rngs[state.seat])
        except Exception as error:
            what = f"{quoted(bot.name)} raised {type(error).__name__}: {error}"
            raise _failure(what, game, state.player, seated, seed) from error
        try:
            game.play(move, player=state.player)
        except DicekitError as error:
            what = f"{quoted(bot.name)} chose {quoted(move)}, which was refused: {error}"
            raise _failure(what, game, state.player, seated, seed) from error
        if game.over:
            return game
    raise InvalidInput(
        f"{rules!r} has not ended after {game.revision:,} moves, with the seed {seed!r} and the "
        f"totals {list(game.totals.values())}. Choose options that these bots can finish, or "
        "raise max_moves.",
        "never_ends",
    )


def seat_bots(rules: RuleSet[Any], bots: Iterable[Bot], start: State | None) -> tuple[Bot, ...]:
    """Return the bots, if they are bots and the rules, or the `start`, are for that number."""
    require_rules(rules)
    given: tuple[Any, ...] | None = items_of(bots, MAX_PLAYERS)
    if given is None:
        raise InvalidInput(f"give the bots as a list, not {quoted(bots)}.", "bad_argument")
    require_seats(rules, read_players(len(given)))
    for bot in given:
        require_bot(bot)
    if start is not None:
        require_state(start, "start=")
        if start.rules != rules:
            raise InvalidInput(f"start is from {start.rules!r}, not {rules!r}.", "other_rules")
        if start.over:
            raise game_over()
        if len(start.players) != len(given):
            raise InvalidInput(
                f"start has {len(start.players)} seats, so give as many bots, not {len(given)}.",
                "bad_players",
            )
    return given


def _failure(
    what: str, game: Game[Any], player: str, bots: tuple[Bot, ...], seed: str
) -> BotFailed:
    seats = ", ".join(quoted(bot.name) for bot in bots)
    story = f"after:\n{transcript(game.history)}" if game.revision else "before any move."
    return BotFailed(
        f"{what}\nAs {player} in Game({game.rules!r}, {len(bots)}, seed={seed!r}), with the "
        f"seats {seats}, {story}",
        seed=seed,
        game=game,
    )
