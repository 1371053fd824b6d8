"""What a bot is."""

import random
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeAlias

import attrs

from dicekit.core.moves import Move
from dicekit.core.state import State, require_state
from dicekit.rules.referee import game_over, referee_for
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import printable_name
from dicekit.support.wording import quoted

__all__ = ["Bot", "Opponent", "Policy", "any_move", "first_legal", "require_bot"]

Policy: TypeAlias = Callable[[Any, random.Random | None], Move]


class Bot(Protocol):
    """Anything with a `name` and a `choose`. It keeps nothing between calls.

    >>> class Hasty:
    ...     name = "Hasty"
    ...     def choose(self, state, rng=None):
    ...         return state.rules.moves(state)[-1]
    """

    @property
    def name(self) -> str:
        """What results call this bot."""

    def choose(self, state: Any, rng: random.Random | None = None) -> Move:
        """Return a legal move. Take all chance from `rng`, so that a seed repeats the game."""


@attrs.frozen(repr=False)
class Opponent:
    """A bot that comes with dicekit, as the functions of this module return it.

    Attributes:
        name: What it is called.
        style: How it plays, in one sentence.
    """

    name: str
    style: str
    _policy: Policy
    _state_class: type[State] = State

    def choose(self, state: State, rng: random.Random | None = None) -> Move:
        """Return a legal move for the player whose turn it is, going only by what they may see.

        >>> from dicekit import Farkle, Game, bots
        >>> bots.ladder(Farkle())[0].choose(Game(Farkle()).state)
        Roll(hold=Hold())
        """
        require_state(state, "choose")
        if not isinstance(state, self._state_class):
            raise InvalidInput(
                f"{self.name} cannot play {state.rules.title}. Take a bot from that game's ladder.",
                "other_rules",
            )
        if state.over:
            raise game_over()
        return self._policy(referee_for(state.rules).seen_by_mover(state), rng)

    def __repr__(self) -> str:
        return f"<Opponent {self.name!r}>"


def require_bot(bot: Any) -> None:
    """Refuse anything but a bot."""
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


def any_move(state: State, rng: random.Random | None) -> Move:
    """Pick a legal move at random."""
    return (rng or random.SystemRandom()).choice(referee_for(state.rules).playable(state))


def first_legal(state: State, wanted: Iterable[Move], rng: random.Random | None) -> Move:
    """Return the first of some moves that is legal; if none is, any legal move."""
    legal = referee_for(state.rules).playable(state)
    return next((move for move in wanted if move in legal), None) or any_move(state, rng)
