"""Small games that are no table, as users write them."""

from itertools import combinations

import attrs

from dicekit import (
    Bank,
    Category,
    Move,
    Roll,
    Rolled,
    RuleSet,
    Score,
    ScorecardRules,
    State,
    fixed,
    has_alike,
    option,
    per_turn,
    sum_of_face,
)


def variant(base, **members):
    """Return a subclass with some methods or attributes replaced."""
    return type("Variant", (base,), {"name": "variant", **members})


@attrs.frozen
class Counted(State):
    points: int = per_turn(0)


class OneDie(RuleSet[Counted]):
    def start(self, players):
        return Counted.new(self, players)

    def throws(self, state, move):
        return [0] if move == Roll() else []


@attrs.frozen(kw_only=True)
class Race(OneDie):
    """Pig, in which a winning turn must be banked."""

    name = "race"
    target: int = option(20)

    def moves(self, state):
        has_won = state.card.total + state.points >= self.target
        return [Roll()] * (not has_won) + [Bank()] * (state.points > 0)

    def apply(self, state, move, thrown):
        if move == Bank():
            state = state.with_card(state.card.add("bank", state.points))
            return (state.finish() if state.card.total >= self.target else state.pass_turn()), []
        if thrown.total == 1:
            return state.pass_turn(), []
        return state.replace(dice=thrown, points=state.points + thrown.total), []

    def search_key(self, state):
        return state.seat, *state.totals.values(), state.points


class Twelve(OneDie):
    """One turn each: add up to five throws, for nothing if they pass 12. It has no key."""

    name = "twelve"

    def moves(self, state):
        return [Roll()] * (state.points < 12 and state.throw < 5) + [Bank()]

    def apply(self, state, move, thrown):
        if move == Roll():
            return state.replace(points=state.points + thrown.total), [Rolled(state.player, thrown)]
        card = state.card.add("hand", state.points * (state.points <= 12))
        return self.end_turn(state.with_card(card)), []

    def end_turn(self, state):
        return state.finish() if state.pass_turn().turn else state.pass_turn()


@attrs.frozen
class Close(Move):
    tiles: tuple[int, ...]


@attrs.frozen
class Tiles(State):
    open: frozenset[int] = frozenset(range(1, 10))


class NineTiles(RuleSet[Tiles]):
    """Shut the Box with two dice throughout, for one point if all nine are closed."""

    name = "nine_tiles"
    max_players, order_matters = 1, False

    def start(self, players):
        return Tiles.new(self, players)

    def moves(self, state):
        if state.dice is None:
            return [Roll()]
        sets = (some for n in range(1, 5) for some in combinations(sorted(state.open), n))
        return [Close(some) for some in sets if sum(some) == state.dice.total]

    def throws(self, state, move):
        return [0, 1] if move == Roll() else []

    def apply(self, state, move, thrown):
        if move == Roll():
            state = state.replace(dice=thrown)
            return (state if self.moves(state) else state.finish()), []
        state = state.replace(open=state.open - set(move.tiles)).pass_turn()
        return (state if state.open else state.with_card(state.card.add("all", 1)).finish()), []

    def search_key(self, state):
        return state.open, sum(state.dice or ())


class Three(ScorecardRules):
    name = "three"
    dice_count, sides, rolls = 3, 4, 2
    categories = (
        Category("fours", sum_of_face(4)),
        Category("alike", fixed(15, when=has_alike(3))),
        Category("chance", sum),
    )


def top_down(self, state):
    """A `moves` under which only the first open box may be scored, and none struck."""
    usual = ScorecardRules.moves(self, state)
    return [move for move in usual if isinstance(move, Roll) or move == Score(state.card.open[0])]


TopDown = variant(Three, moves=top_down)
