"""Whole games under drawn options."""

import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dicekit import (
    Bank,
    Banked,
    BonusEarned,
    DicekitError,
    Farkled,
    Game,
    GameOver,
    Roll,
    Score,
    Scored,
    Strike,
)
from tests import model
from tests.helpers import any_rules, throws

HOLDS = [[place for place in range(6) if bits >> place & 1] for bits in range(64)]
CONCEIVABLE = [
    *(kind(hold) for kind in (Roll, Bank) for hold in HOLDS),
    *(kind(box) for kind in (Score, Strike) for box in {**model.FIVE_DICE, **model.GDICE}),
]


class WholeGame(RuleBasedStateMachine):
    game = None

    @initialize(rules=any_rules, players=st.integers(1, 3), seed=st.integers(0, 99))
    def start(self, rules, players, seed):
        self.game = Game(rules, players, seed)

    @precondition(lambda self: not self.game.over)
    @rule(data=st.data(), real=st.booleans())
    def play(self, data, real):
        game = self.game
        move = data.draw(st.sampled_from(game.moves()))
        count = len(game.rules.throws(game.state, move))
        game.play(move, data.draw(throws(count)) if real else None)

    @rule()
    def the_listed_moves_are_exactly_those_accepted(self):
        game, accepted = self.game, set()
        before = game.state
        for move in CONCEIVABLE:
            try:
                game.play(move)
            except DicekitError:
                assert game.state is before
            else:
                accepted.add(game.history[-1].move)  # an alias is played as its box
                game.undo(force=True)
        assert sorted(map(str, accepted)) == sorted(map(str, game.moves()))

    @invariant()
    def there_is_a_move_until_the_end(self):
        assert bool(self.game.moves()) != self.game.over

    @invariant()
    def totals_are_the_events_added_up(self):
        totals = dict.fromkeys(self.game.players, 0)
        for event in self.game.events:
            match event:
                case Scored(who, _, points) | BonusEarned(who, _, points) | Banked(who, points):
                    totals[who] += points
                case Farkled(who, penalty=penalty):
                    totals[who] -= penalty
        assert self.game.totals == totals

    def teardown(self):
        game, rng = self.game, random.Random(0)
        if game is None:
            return
        for _ in range(5000):
            if not game.over:
                banks = [move for move in game.moves() if isinstance(move, Bank)]
                game.play(banks[-1] if banks else rng.choice(game.moves()))
        self.totals_are_the_events_added_up()
        best = max(game.totals.values())
        assert game.winners == tuple(name for name in game.players if game.totals[name] == best)
        assert [e for e in game.events if isinstance(e, GameOver)] == [GameOver(game.winners)]


TestWholeGame = pytest.mark.slow(WholeGame.TestCase)
TestWholeGame.settings = settings(stateful_step_count=80)
