"""What a bot is."""

import functools
import random
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import attrs

from dicekit.core.moves import Move
from dicekit.core.referee import game_over
from dicekit.core.state import State, require_state
from dicekit.support.errors import InvalidInput

__all__ = ["Bot", "Opponent", "Policy", "any_move", "kept_legal"]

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
    """A bot that comes with dicekit, as `ladder`, `optimal` and `random_bot` return it.

    Attributes:
        name: What it is called.
        style: How it plays, in one sentence.
    """

    name: str
    style: str
    _policy: Policy
    _state_class: type[State] = State

    def choose(self, state: State, rng: random.Random | None = None) -> Move:
        """Return a legal move for the player whose turn it is.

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
        return self._policy(state, rng)

    def __repr__(self) -> str:
        return f"<Opponent {self.name!r}>"


def any_move(state: State, rng: random.Random | None) -> Move:
    """Pick a legal move at random."""
    return (rng or random.SystemRandom()).choice(state.rules.moves(state))


def kept_legal(bot: Opponent) -> Opponent:
    """Return a bot that plays at random whenever the move of this one is illegal."""
    return attrs.evolve(bot, policy=functools.partial(_if_legal, bot._policy))


def _if_legal(policy: Policy, state: State, rng: random.Random | None) -> Move:
    move = policy(state, rng)
    return move if move in state.rules.moves(state) else any_move(state, rng)
