"""Values and spreads by plain recursion through the real rules, with every throw in every order."""

import itertools
import math
from collections import Counter


def throws(state, move):
    """Go through the positions after a move, with their chances."""
    rules = state.rules
    dice = rules.dice_for(state, move) if rules.throws(state, move) else ()
    for faces in itertools.product(*(range(1, die.sides + 1) for die in dice)):
        if chance := math.prod(float(d.chance(face)) for d, face in zip(dice, faces, strict=True)):
            yield rules.step(state, move, faces)[0], chance


def key(state):
    cards = tuple((card.total, *sorted(dict(card).items())) for card in state.cards)
    return state.replace(cards=(), dice=None), cards, tuple(sorted(state.dice or ()))


def best_value(payoff):
    """Return what gives the mover's value of a move, or with None of the best, for one or two."""
    known = {}

    def for_seat(state, seat):
        if state.over:
            return payoff(state, seat)
        if key(state) not in known:
            known[key(state)] = value(state, None)
        return known[key(state)] if state.seat == seat else 1 - known[key(state)]

    def value(state, move):
        if move is None:
            return max(value(state, each) for each in state.rules.moves(state))
        return sum(chance * for_seat(after, state.seat) for after, chance in throws(state, move))

    return value


def endings_under(solution, start):
    """Return the chance of each (totals, winners) when all play the solution's first advice."""
    known = {}

    def endings(state):
        if state.over:
            return {(tuple(state.totals.values()), state.winners): 1}
        if key(state) not in known:
            found = Counter()
            for after, chance in throws(state, solution.advise(state)[0].move):
                found.update({end: chance * own for end, own in endings(after).items()})
            known[key(state)] = found
        return known[key(state)]

    return endings(start)
