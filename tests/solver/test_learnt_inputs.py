"""What a network is shown, and the look through the next throw, against plain models."""

import itertools

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossings import Crossings
from dicekit import Game, Pile, Roll, bots, per_player, per_turn
from dicekit.simulation import simulate
from dicekit.solver import learn, load
from dicekit.solver.learning.comparisons import compared
from dicekit.solver.learning.inputs import Inputs, details_for, sample_for
from dicekit.solver.learning.lookahead import Lookahead
from dicekit.solver.learning.network import Network
from liars_dice import LiarsDice
from tests.card_games import Shedding
from tests.helpers import ROOT
from tests.own_games import Counted, Race, Three, variant
from tests.recursion import throws

SQUARES = st.lists(st.integers(-1, 20), min_size=6, max_size=6)
BY_SEAT = [[0, 1], [2, 3], [4, 5]]


def one(comparison, numbers):
    return compared([comparison], np.array([numbers], np.float32))[0][0].tolist()


@given(SQUARES)
def test_pieces_are_counted_by_square_and_by_distance(squares):
    stretches = list(itertools.pairwise([-1, 0, 6, 12, 18, 19, 20]))
    passed = [
        sum(min(max(squares[at] - start, 0) / (end - start), 1) for at in own)
        for own in BY_SEAT
        for start, end in stretches
    ]
    assert one(["progress", BY_SEAT, -1, 20], squares) == pytest.approx(passed)
    on = [at for at in range(6) if -1 < squares[at] < 20]
    stacked = [squares[at] == squares[at ^ 1] and at in on for at in range(6)]
    lone = [(squares[at] + 1 + 21 / 4) * (not stacked[at]) for at in range(6)]
    pairs = [(own, other) for own in on if own < 2 for other in on if other >= 2]
    wanted = [
        sum(stake[p[whose]] * max(1 - abs(squares[p[1]] - squares[p[0]] - d) / 3, 0) for p in pairs)
        for stake in (lone, stacked)
        for whose in (0, 1)
        for d in range(-21, 22, 3)
    ]
    wanted += [stacked[first] + stacked[second] for first, second in BY_SEAT]
    assert one(["distances", BY_SEAT, -1, 20], squares) == pytest.approx(wanted, abs=1e-4)


@given(SQUARES, st.lists(st.integers(0, 9), min_size=2, max_size=2))
def test_places_are_summed_by_who_leads(counts, worths):
    leads = [counts[place] - max(counts[place + 2], counts[place + 4]) for place in (0, 1)]
    signs = [(lead > 0) - (lead < 0) for lead in leads]
    wanted = [sum(signs), sum(map(int.__mul__, signs, worths))]
    assert one(["places", BY_SEAT, [[6, 7]]], counts + worths)[:2] == wanted
    assert one(["leads", BY_SEAT], counts) == leads


@attrs.frozen
class Laned(Counted):
    kept: tuple = per_player((0, 0, 0))
    gained: tuple = per_turn((0, 0, 0))


def test_a_turns_gains_are_added_to_the_movers_own_places():
    rules = variant(Race, start=lambda s, p: Laned.new(s, p))(target=8)
    state = Game(rules, 2).state.replace(seat=1, kept=((9, 9, 9), (1, 2, 3)), gained=(10, 0, 30))
    details = details_for(sample_for(rules, 2))
    numbers = Inputs(rules, details)([state], [None])[0].tolist()
    assert [11, 2, 33] in (numbers[at : at + 3] for at in range(len(numbers)))


@attrs.frozen
class Cluttered(Counted):
    deck: Pile = Pile(range(50))
    history: tuple = ()
    holder: int | None = None
    lives: tuple = per_player(0)


def test_a_deck_and_a_history_are_brief_and_a_seat_is_relative():
    def apply(self, state, move, thrown):
        after, events = Race.apply(self, state, move, thrown)
        after = after.replace(history=(*state.history, *thrown), holder=state.seat)
        after = after.replace(deck=Pile(range(len(state.deck) - 1)))
        return after.replace_own(lives=state.turn), events

    rules = variant(Race, start=lambda s, p: Cluttered.new(s, p), apply=apply)
    rules.search_key = lambda self, state: (state.deck, state.history, state.holder, state.lives)
    details = details_for(sample_for(rules(target=20), 2))
    shapes = {name: shape[0] for name, _, shape in details["fields"]}
    assert (shapes["deck"], shapes["history"], "points" in shapes) == ("recent", "recent", False)
    assert [kind for kind, *_ in details["plan"]] == ["seat", "leads"]


def test_a_bid_has_features_for_the_dice_that_its_bidder_holds():
    game = Game(LiarsDice(), 2)
    game.play("roll", "44426"), game.play("roll", "11111")
    method, seen = (
        learn(game.rules, games=1, seed=1)._method,
        game.rules.seen_by(game.state, "Player 1"),
    )
    features = method._move_features([seen], [game.moves()], method._rows([seen], 1))
    for bid, row in zip(game.moves(), features, strict=True):
        own = "44426".count(str(bid.face))
        assert np.flatnonzero(row[-19:]).tolist() == [own, 5 + max(bid.count - own, 0)]


def test_holds_merge_only_where_places_do_not_matter():
    rules = variant(Three, order_matters=True)()
    assert details_for(sample_for(rules, 1))["by_hold"]
    assert not details_for(sample_for(Crossings(), 1))["by_hold"]
    game = Game(rules)
    game.play(Roll(), [2] * rules.dice_count)
    rolls = [first for first, _, move in Lookahead(rules, True).leaves(game.state) if move == first]
    assert sorted(len(roll.hold) for roll in rolls) == [*range(rules.dice_count)]


def test_a_move_is_judged_through_the_next_throw():
    learnt = learn(Race(target=12), 2, games=30, seed=1)
    game = Game(learnt.rules, 2)
    game.play("roll", "4")
    deep = {each.move: each.expected for each in learnt.advise(game.state)}[Roll()]
    learnt._method.details["replies"] = 0
    chances = [
        (p, learnt.win_chances(after)["Player 1"]) for after, p in throws(game.state, Roll())
    ]
    assert deep == pytest.approx(sum(p * own for p, own in chances), abs=1e-5)


def test_a_bluffer_sees_only_its_own_cup_and_mixes_its_moves(tmp_path):
    rules = LiarsDice(dice_each=1)
    learn(rules, games=1500, seed=1).save(tmp_path / "liars.learnt")
    learnt, answers = load(tmp_path / "liars.learnt", rules), []
    for hidden in "2", "6":
        game = Game(rules, 2)
        game.play("roll", "3"), game.play("roll", hidden)
        state = game.state
        answers.append((learnt.strategy(state), learnt.advise(state), learnt.win_chances(state)))
    assert answers[0] == answers[1] and learnt.exploitability is None
    assert len(answers[0][0]) > 1 and sum(answers[0][0].values()) == pytest.approx(1)
    table = [bots.following(learnt), bots.random_bot()]
    assert simulate(rules, table, 300, seed=1).by_bot[0].win_rate > 0.65


@pytest.mark.parametrize("players", [2, 3])
def test_only_a_bluffer_for_two_is_the_mean_of_its_later_networks(players, monkeypatch):
    biases, rescale = [], Network.rescale

    def noting(self, targets):
        rescale(self, targets)
        biases.append(self.arrays["first_bias"].copy())

    monkeypatch.setattr(Network, "rescale", noting)
    monkeypatch.setattr("dicekit.solver.learning.training._LEAST_STEPS", 0)
    learnt = learn(LiarsDice(dice_each=1), players, games={2: 1200, 3: 400}[players], seed=1)
    means = [np.mean(biases[first:], axis=0) for first in range(1, len(biases) - 1)]
    bias = learnt._network.arrays["first_bias"]
    assert any(np.allclose(bias, mean, atol=1e-6) for mean in means) == (players == 2)


def test_three_players_with_hands_learn_to_score():
    table = [bots.following(learn(Shedding(), 3, games=300, seed=1)), *[bots.random_bot()] * 2]
    assert simulate(Shedding(), table, 100, seed=1).by_bot[0].win_rate > 0.7


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "rules", "expected"),
    [("race_2", Race(target=12), 0.50094), ("shedding", Shedding(), 0.50000)],
)
def test_files_of_format_2_keep_opening_and_stay_fresh(name, rules, expected):
    learnt = load(ROOT / "tests" / "saves" / f"{name}.learnt", rules)
    assert learnt.expected == pytest.approx(expected, abs=1e-4)
