"""Dice that are not plain, and a small game that draws them from a bag."""

import attrs
from hypothesis import strategies as st

from dicekit import Bank, Die, Draw, Roll, Rolled, RuleSet, State, option

WEIGHTED = Die(weights=[10, 1, 1, 1, 1, 1], name="weighted")
DEVIL = Die(wild=1, name="devil")
PIE = Die(weights=[6, 1, 3, 3, 0, 0], name="pie")
OAK = Die(labels=["acorn", "acorn", "dry leaf"], name="old oak")
ELM = Die(labels=["acorn", "dry leaf", "wasp", "wasp"], weights=[1, 2, 1, 1], name="elm")
DIGITS = Die(labels=list("0123456789"), name="digits")

weighted_dice = (
    st.lists(st.integers(0, 4), min_size=1, max_size=3)
    .filter(any)
    .map(lambda weights: Die(weights=weights))
)


@attrs.frozen(kw_only=True)
class Forage(RuleSet[State]):
    """Throw one die and two from a bag, up to twice, and bank a point for each acorn."""

    name = "forage"
    order_matters = False
    first: Die = option(OAK)
    bag: tuple[Die, ...] = option((OAK, ELM, OAK))

    def start(self, players):
        return State.new(self, players)

    def moves(self, state):
        return [Roll()] * (state.throw < 2) + [Bank()] * (state.throw > 0)

    def throws(self, state, move):
        return range(3 * isinstance(move, Roll))

    def dice_for(self, state, move):
        return [self.first, Draw(self.bag, 2)]

    def apply(self, state, move, thrown):
        if isinstance(move, Roll):
            return state.replace(dice=thrown), [Rolled(state.player, thrown)]
        state = state.with_card(state.card.add("acorns", state.dice.labels.count("acorn")))
        passed = state.pass_turn()
        return state.finish() if passed.card.entries else passed, []
