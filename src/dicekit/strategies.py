"""Hypothesis strategies for dice, holds and positions, to test your own game with."""

from collections.abc import Iterable

from dicekit.core.chances import Throw
from dicekit.core.dice import Dice
from dicekit.core.die import Die, Draw
from dicekit.core.hold import Hold
from dicekit.core.state import StateT
from dicekit.play.game import Game
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import requires_extra

with requires_extra("dicekit.strategies", "hypothesis"):
    from hypothesis import strategies as st

__all__ = ["dice", "holds", "states"]


def dice(
    count: int = 5, sides: int = 6, *, kinds: Iterable[Die | Draw] | None = None
) -> st.SearchStrategy[Dice]:
    """Draw `count` dice. Many alike come far more often than on a table, to reach rare rules.

    With `kinds`, a list such as `dice_for` returns, those dice are thrown instead.

    >>> from hypothesis import given
    >>> from dicekit import FiveDice
    >>> @given(dice())
    ... def test_chance(roll):
    ...     assert FiveDice().score("chance", roll) == sum(roll)
    >>> test_chance()
    """
    if kinds is not None:
        return _thrown(Throw(tuple(kinds), sides, ordered=True))
    face = st.integers(1, sides)
    few_faces = st.lists(face, min_size=1, max_size=2).map(st.sampled_from)
    faces = (st.just(face) | few_faces).flatmap(
        lambda one: st.lists(one, min_size=count, max_size=count)
    )
    return faces.map(lambda drawn: Dice(drawn, sides))


@st.composite
def _thrown(draw: st.DrawFn, throw: Throw) -> Dice:
    return throw.roll(lambda _place, count, _is_draw: draw(st.integers(0, count - 1)))


def holds(dice_count: int = 5) -> st.SearchStrategy[Hold]:
    """Draw a hold of none, some or all of `dice_count` dice."""
    held = st.lists(st.booleans(), min_size=dice_count, max_size=dice_count)
    return held.map(lambda flags: Hold([place for place, flag in enumerate(flags) if flag]))


def states(
    rules: RuleSet[StateT], players: int | None = None, max_moves: int = 100
) -> st.SearchStrategy[StateT]:
    """Draw a position that up to `max_moves` legal moves reach; it may be a finished game.

    Without `players`, the fewest that the rules allow play, or one more.
    """
    seats = st.integers(
        traits_of(rules).fewest_players, min(traits_of(rules).fewest_players + 1, rules.max_players)
    )

    @st.composite
    def reachable(draw: st.DrawFn) -> StateT:
        game = Game(rules, draw(seats) if players is None else players, seed=0)
        for _ in range(draw(st.integers(0, max_moves))):
            if game.over:
                break
            move = draw(st.sampled_from(game.moves()))
            throw = referee_for(rules).throw_for(game.state, move)
            game.play(
                move, draw(dice(throw.count, rules.sides) if throw.is_plain else _thrown(throw))
            )
        return game.state

    return reachable()
