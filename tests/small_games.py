"""Tiny scorecard games with every kind of part, and a search that plays them by brute force."""

import itertools
from fractions import Fraction

from hypothesis import strategies as st

from dicekit import Bonus, Category, ExtraBonus, Joker
from tests.helpers import define


@st.composite
def small_games(draw, most_boxes=3):
    count, sides = draw(st.sampled_from([(2, 2), (2, 3), (3, 2), (1, 3)]))
    rolls = list(itertools.combinations_with_replacement(range(1, sides + 1), count))
    names = "abcd"[: draw(st.sampled_from([*range(most_boxes, 0, -1), most_boxes]))]

    def table(values):
        drawn = {roll: draw(values) for roll in rolls}
        return lambda dice: drawn[dice.faces]

    points = st.sampled_from([2, 0, 1, 3, 0, 7, -2])
    box = st.sampled_from(names)
    boxes = st.lists(box, unique=True, max_size=2)
    some_boxes = st.lists(box, unique=True, min_size=1)
    reward = st.sampled_from([10, 1, -3])
    categories = [
        Category(
            name,
            table(points),
            table(points) if draw(st.booleans()) else None,
            after=draw(st.sampled_from([None, None, None, *names.replace(name, "")])),
        )
        for name in names
    ]
    bonuses = [
        Bonus(
            f"b{n}",
            draw(some_boxes),
            draw(st.integers(1, 6)),
            draw(reward),
            every_box=draw(st.booleans()),
        )
        for n in range(draw(st.integers(0, 2)))
    ]
    bonuses += [
        ExtraBonus(f"e{n}", when=table(st.booleans()), after=draw(box), points=draw(reward))
        for n in range(draw(st.integers(0, 2)))
    ]
    jokers = [
        Joker(
            when=table(st.booleans()),
            filled=draw(boxes),
            scored=draw(boxes),
            counts_as={name: draw(st.sampled_from(rolls)) for name in draw(boxes)},
            forces=draw(st.lists(boxes, max_size=2)),
        )
        for _ in range(draw(st.integers(0, 2)))
    ]
    return define(
        dice_count=count,
        sides=sides,
        rolls=draw(st.sampled_from([2, 3, 1])),
        categories=categories,
        bonuses=bonuses,
        jokers=jokers,
    )


class Search:
    """The exact value of a solo position, by trying every move and throw in the real rules."""

    def __init__(self, rules, goal=lambda state: state.card.total if state.over else None):
        self.rules, self.goal, self.known = rules, goal, {}

    def position(self, state):
        if (reached := self.goal(state)) is not None:
            return reached
        written = tuple((entry.label, entry.points) for entry in state.card.entries)
        key = written, state.card.total, state.throw, tuple(sorted(state.dice or ()))
        if key not in self.known:
            self.known[key] = max(self.move(state, move) for move in self.rules.moves(state))
        return self.known[key]

    def move(self, state, move):
        faces = range(1, self.rules.sides + 1)
        throws = list(itertools.product(faces, repeat=len(self.rules.throws(state, move))))
        values = [self.position(self.rules.step(state, move, throw)[0]) for throw in throws]
        return Fraction(sum(values), len(throws))
