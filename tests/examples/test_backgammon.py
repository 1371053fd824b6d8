"""Backgammon, against a model that plays whole turns with lists of checkers."""

import random

import pytest

from backgammon import Backgammon
from dicekit import Game, Roll
from dicekit.play.game import game_from
from dicekit.table import Sitting
from dicekit.testing import check_rules

RULES = Backgammon()


def position(own, other, seat=0):
    """Both are lists of distances to go, in which 25 is the bar. The other checkers are off."""
    sides = [tuple(c.count(n) if n else 15 - len(c) for n in range(26)) for c in (own, other)]
    sides = tuple(sides[::-1] if seat else sides)
    return RULES.start(("Ann", "Bob")).replace(sides=sides, seat=seat, has_begun=True)


def after_die(own, other, die):
    for at in {25} if 25 in own else set(own):
        to, rest = at - die, list(own)
        rest.remove(at)
        if to > 0 and other.count(25 - to) < 2:
            yield sorted([*rest, to]), sorted(25 if n == 25 - to else n for n in other)
        elif to <= 0 and max(own) <= 6 and (to == 0 or at == max(own)):
            yield sorted(rest), other


def model_turns(own, other, dice):
    """Return every end of a turn that uses the most dice, and then the most pips."""
    ends = {}

    def play(own, other, left, used):
        used = used if own else used + left  # a player who has won owes no move
        worth = len(used), sum(used)
        ends.setdefault(worth, set()).add((tuple(own), tuple(other)))
        for die in set(left):
            for after in after_die(own, other, die):
                play(*after, left[1:] if die == left[0] else left[:1], [*used, die])

    play(own, other, dice * 2 if dice[0] == dice[1] else dice, [])
    return ends[max(ends)]


def turns(state, seat):
    if state.over or state.seat != seat:
        sides = state.sides[seat], state.sides[1 - seat]
        return {tuple(tuple(n for n in range(1, 26) for _ in range(s[n])) for s in sides)}
    return set().union(*(turns(RULES.step(state, move)[0], seat) for move in RULES.moves(state)))


def test_every_turn_has_the_ends_that_the_model_has():
    rng = random.Random(1)
    for _ in range(600):
        own = sorted(rng.choices([*range(1, rng.choice([4, 7, 9, 26]))], k=rng.randint(1, 4)))
        free = [n for n in range(1, 25) if 25 - n not in own]
        other = sorted(rng.sample(free, 7) + rng.sample(free, 8))
        other = sorted([*other[:5], *other[-5:] * 2])
        dice, seat = [rng.randint(1, 6), rng.randint(1, 6)], rng.randrange(2)
        state, _ = RULES.step(position(own, other, seat), Roll(), dice)
        assert turns(state, seat) == model_turns(own, other, dice), (own, other, dice)


def test_the_higher_die_is_played_if_only_one_can_be():
    game = game_from(position([24], [12, 12]), "")
    game.play("roll", "56")
    assert list(map(str, game.moves())) == ["move 24 18"]
    game.play("move 24 18")
    assert Sitting(game).log()[-1] == "Ann moves from 24 to 18, and can move no more."


def test_the_opening_throw_says_who_begins_and_with_what():
    game = Game(RULES, ["Ann", "Bob"])
    game.play("roll", "33"), game.play("roll", "15")
    assert (game.player, game.state.to_play) == ("Bob", (1, 5))
    assert [sum(n * count for n, count in enumerate(side)) for side in game.state.sides] == [
        167
    ] * 2


@pytest.mark.parametrize(
    ("loser", "stake"), [([25] * 14, 1), ([18] * 15, 2), ([6] * 14 + [19], 3), ([6] * 14 + [25], 3)]
)
def test_gammons_and_backgammons_are_paid(loser, stake):
    state, _ = RULES.step(position([1], loser, seat=1), Roll(), "21")
    state, _ = RULES.step(state, RULES.parse_move("move 24 off", state))
    assert state.winners == ("Bob",) and RULES.payoffs(state) == [-stake, stake]


def test_a_hit_is_told():
    game = game_from(position([13, 13], [17, 1]), "")
    game.play("roll", "52"), game.play("move 13 8")
    assert Sitting(game).log()[-1] == "Ann moves from 13 to 8. Bob's piece is sent from 8 to bar."


def test_the_contract():
    check_rules(RULES, games=1)
