"""Hunting for leaks in a game with secrets."""

import copy
import random
from typing import Any

from dicekit.core.dice import Dice
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.rules.referee import referee_for, traits_of
from dicekit.support.wording import quoted

__all__ = ["check_secrets", "require"]

_THROWS_TRIED = 6


def check_secrets(game: Game[Any], state: State, move: Move, rng: random.Random) -> None:
    """Raise `AssertionError` if a position, or the move about to be played, gives a secret away."""
    referee = referee_for(game.rules)
    if not referee.traits.has_secrets:
        return
    _check_the_movers_side(state, rng)
    throw = referee.throw_for(state, move)
    twins: dict[Dice, Game[Any]] = {}
    for _ in range(_THROWS_TRIED if throw.count else 0):
        thrown, twin = throw.sample(rng), copy.copy(game)
        twin.play(move, thrown, player=state.player)
        twins[thrown] = twin
    for player in None, *game.players:
        by_looks: dict[State, tuple[Dice, Game[Any]]] = {}
        for thrown, twin in twins.items():
            other, earlier = by_looks.setdefault(
                referee.seen_by(twin.state, player), (thrown, twin)
            )
            if earlier.state == twin.state:
                continue
            one, two = earlier.view(player), twin.view(player)
            for key in (key for key in one if one[key] != two.get(key)):
                raise AssertionError(
                    f"{str(move)!r} with {other} and with {thrown} look the same to "
                    f"{player or 'an onlooker'} by seen_by, but their view's {key!r} differs: "
                    f"{one[key]} and {two.get(key)}. Hide it in event_seen_by, or in view."
                )


def _check_the_movers_side(state: State, rng: random.Random) -> None:
    rules, referee = state.rules, referee_for(state.rules)
    seen = referee.seen_by_mover(state)
    require(referee.seen_by_mover(seen) == seen, "seen_by changes what it has blanked already.")
    same_turn = (seen.seat, seen.over) == (state.seat, state.over)
    require(same_turn, "seen_by must leave `seat` and `over` as they are.")
    same_moves = tuple(rules.moves(seen)) == tuple(rules.moves(state))
    require(same_moves, "the mover's moves hang on what seen_by hides, and so give it away.")
    # A bot imagines only when it has a choice. Before that, its own dice may not be thrown yet.
    if not traits_of(rules).can_imagine or len(rules.moves(state)) < 2:
        return
    seed = rng.getrandbits(64)
    imagined = rules.imagine(seen, random.Random(seed))
    agrees = isinstance(imagined, State) and referee.seen_by(imagined, state.player) == seen
    require(agrees, f"imagine must agree with what was seen, but gives {quoted(imagined)}.")
    repeats = rules.imagine(seen, random.Random(seed)) == imagined
    require(repeats, "imagine must take all its chance from rng.")


def require(condition: object, complaint: str) -> None:
    """Raise `AssertionError` unless a condition holds."""
    if not condition:  # not `assert`, which python -O removes
        raise AssertionError(complaint)
