"""Hypothesis strategies for dice, holds and positions, to test your own game with."""

from dicekit.core.dice import Dice
from dicekit.core.hold import Hold
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import StateT
from dicekit.play.game import Game
from dicekit.support.extras import requires_extra

with requires_extra("dicekit.strategies", "hypothesis"):
    from hypothesis import strategies as st

__all__ = ["dice", "holds", "states"]


def dice(count: int = 5, sides: int = 6) -> st.SearchStrategy[Dice]:
    """Draw `count` dice. Many alike come far more often than on a table, to reach rare rules.

    >>> from hypothesis import given
    >>> from dicekit import FiveDice
    >>> @given(dice())
    ... def test_chance(roll):
    ...     assert FiveDice().score("chance", roll) == sum(roll)
    >>> test_chance()
    """
    face = st.integers(1, sides)
    few_faces = st.lists(face, min_size=1, max_size=2).map(st.sampled_from)
    faces = (st.just(face) | few_faces).flatmap(
        lambda one: st.lists(one, min_size=count, max_size=count)
    )
    return faces.map(lambda drawn: Dice(drawn, sides))


def holds(dice_count: int = 5) -> st.SearchStrategy[Hold]:
    """Draw a hold of none, some or all of so many dice."""
    held = st.lists(st.booleans(), min_size=dice_count, max_size=dice_count)
    return held.map(lambda flags: Hold([place for place, flag in enumerate(flags) if flag]))


def states(
    rules: RuleSet[StateT], players: int | None = None, max_moves: int = 100
) -> st.SearchStrategy[StateT]:
    """Draw a position that up to `max_moves` legal moves reach; it may be a finished game.

    Without `players`, the fewest that the rules allow play, or one more.
    """
    seats = st.integers(rules.min_players, min(rules.min_players + 1, rules.max_players))

    @st.composite
    def reachable(draw: st.DrawFn) -> StateT:
        game = Game(rules, draw(seats) if players is None else players, seed=0)
        for _ in range(draw(st.integers(0, max_moves))):
            if game.over:
                break
            move = draw(st.sampled_from(game.moves()))
            game.play(move, draw(dice(len(rules.throws(game.state, move)), rules.sides)))
        return game.state

    return reachable()
