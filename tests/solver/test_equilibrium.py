"""Equilibria of games with secrets, against values worked out by hand."""

import functools
import pickle
import random
from collections import Counter

import attrs
import pytest
from pytest import approx

from dicekit import Dice, Game, Move, Roll, RuleSet, State, bots, option, per_player
from dicekit.solver import solve, solve_duel, solve_target
from dicekit.solver.equilibrium import solution as module
from tests.helpers import error_of
from tests.own_games import variant


@attrs.frozen
class Show(Move):
    number: int


@attrs.frozen
class Fists(State):
    shown: tuple[int, ...] = per_player(0)
    last: str = ""  # who has answered


@attrs.frozen(kw_only=True)
class Match(RuleSet[Fists]):
    """Both show 0 or 1. The first player wins if they match, but two 0s may be played again."""

    name = "match"
    min_players = max_players = 2

    def start(self, players):
        return Fists.new(self, players).ask()

    def moves(self, state):
        return [Show(0), Show(1)]

    def throws(self, state, move):
        return range(len(state.waiting) == 1)

    def apply(self, state, move, thrown):
        state = state.replace_own(shown=move.number).replace(last=state.player).answered()
        if state.waiting:
            return state, []
        if state.shown == (0, 0) and thrown[0] > 3:
            return state.replace(last="").ask(), []
        return state.finish([state.players[len(set(state.shown)) - 1]]), []

    def seen_by(self, state, player):  # a blank looks just like a true 0
        shown = [n * (name == player) for name, n in zip(state.players, state.shown, strict=True)]
        return state.replace(shown=tuple(shown))

    def search_key(self, state):
        return state.seat, state.shown, state.last


# With a = (1 + v) / 2 for two 0s, the value is v = a / (1 + a), and 0 is shown with chance 1 - v.
MATCH = 2**0.5 - 1


def test_a_round_that_comes_again_and_a_blank_that_looks_true():
    solution = solve_duel(Match())
    assert solution.first_player_wins == approx(MATCH, abs=2e-4)
    assert solution.strategy(Game(Match(), 2).state)[Show(0)] == approx(1 - MATCH, abs=0.01)


def test_answers_come_in_any_order_under_any_names_from_one_solve(monkeypatch):
    solution = solve_duel(Match())
    monkeypatch.setattr(module, "Tree", None)
    for first in "Ann", "Bob":
        chances = []
        for number in 0, 1:
            game = Game(Match(), ["Ann", "Bob"])
            game.play(Show(number), player=first)
            assert solution.strategy(game.state)[Show(0)] == approx(1 - MATCH, abs=0.01)
            chances.append(solution.win_chances(game.state)["Ann"])
        assert chances[0] == chances[1] == approx(MATCH, abs=0.01)


def test_the_master_mixes_from_its_rng_without_imagine():
    rules = Match()
    assert [bot.name for bot in bots.ladder(rules)] == ["Random", "Master"]
    state, master = Game(rules, 2).state, bots.ladder(rules)[-1]
    one, other = ([master.choose(state, random.Random(n)) for n in range(400)] for _ in range(2))
    assert one == other and Counter(one)[Show(0)] / 400 == approx(1 - MATCH, abs=0.07)


@attrs.frozen
class Sealed(State):
    shown: tuple[int, ...] = per_player(0, private=True)


class BestOfMany(RuleSet[Sealed]):
    """The first player scores on two 1s or, twice, on two 2s. The second scores if they differ."""

    name = "best_of_many"
    min_players = max_players = 2

    def start(self, players):
        return Sealed.new(self, players).ask()

    def moves(self, state):
        return [Show(1), Show(2)]

    def throws(self, state, move):
        return ()

    def apply(self, state, move, thrown):
        state = state.replace_own(shown=move.number).answered()
        if state.waiting:
            return state, []
        first, second = state.shown
        state = state.pass_turn(to=state.players[first != second]).replace(shown=(0, 0))
        state = state.with_card(state.card.add("round", first if first == second else 1))
        return state.finish() if state.card.total >= 8 else state.ask(), []

    def search_key(self, state):
        return state.seat, state.shown


def test_rounds_are_merged_where_a_declared_secret_is_known_to_all():
    @functools.cache
    def wins(own, other):
        if max(own, other) >= 8:
            return float(own > other)
        lost = wins(own, other + 1)
        one, two = (wins(own + points, other) - lost for points in (1, 2))
        return lost + one * two / (one + two)

    solution = solve_duel(BestOfMany(), max_positions=5000)
    assert solution.first_player_wins == approx(wins(0, 0), abs=2e-4)


@attrs.frozen
class Cups(State):
    cup: tuple[Dice, ...] = per_player(Dice(()), private=True)


@attrs.frozen(kw_only=True)
class Higher(RuleSet[Cups]):
    """The first player rolls two hidden dice, and picks one by its place. A 3 wins."""

    name, sides, order_matters = "higher", 3, False
    min_players = max_players = 2
    count: int = option(2)

    def start(self, players):
        return Cups.new(self, players)

    def moves(self, state):
        return [Show(n) for n in range(len(state.cup[0]))] or [Roll()]

    def throws(self, state, move):
        return range(self.count * (move == Roll()))

    def apply(self, state, move, thrown):
        if move == Roll():
            return state.replace_own(cup=thrown).replace(dice=thrown), []
        return state.finish([state.players[state.cup[0][move.number] < 3]]), []


def test_a_move_by_place_is_right_in_every_order_of_the_dice():
    solution = pickle.loads(pickle.dumps(solve_duel(Higher())))
    assert solution.expected == approx(5 / 9, abs=2e-4)
    for faces, best in ("13", 1), ("31", 0):
        game = Game(Higher(), 2)
        game.play("roll", faces)
        assert solution.strategy(game.state) == {Show(best): 1}
        assert [each.expected for each in solution.advise(game.state)] == approx([1, 0])
        assert dict(solution.distribution(game.state)) == approx({0: 1})


def test_refusals_name_what_works():
    for refusal in error_of(solve, Match()), error_of(solve_target, Match(), 1):
        assert refusal.code == "unsupported" and "solve_duel" in refusal.message
    large = error_of(solve_duel, Higher(count=8), max_positions=1000)
    assert large.code == "too_large" and "learn" in large.message and "sort" in large.message
    three = error_of(solve_duel, variant(Higher, min_players=3, max_players=3)())
    assert "learn" in three.message and "solve_duel" not in three.message
    unopposed = variant(Higher, payoffs=lambda _, state: (0, state.cup[0].total))
    assert "same sum" in error_of(solve_duel, unopposed()).message


def test_a_game_of_very_many_small_rounds_is_refused_before_it_is_walked(monkeypatch):
    def apply(self, state, move, thrown):
        state = state.replace_own(shown=move.number + 1).answered()
        if state.waiting:
            return state, []
        winner, cards = len(set(state.shown)) - 1, [*state.cards]
        cards[winner] = cards[winner].add("win", 1)
        state = state.replace(cards=tuple(cards), shown=(0, 0))
        return state.finish() if cards[winner].total == 5000 else state.ask(), []

    def search_key(self, state):
        return state.shown, *state.totals.values()

    hooks = {"moves": lambda *_: [*map(Show, range(6))], "throws": lambda *_: ()}
    series = variant(Match, apply=apply, search_key=search_key, **hooks)
    monkeypatch.setattr(module, "Tree", None)
    assert error_of(solve_duel, series(), max_positions=60_000).code == "too_large"


def test_a_game_that_one_side_can_drag_on_for_ever_is_refused():
    def apply(self, state, move, thrown):
        after, _ = Match.apply(self, state, move, thrown)
        return self.start(state.players) if after.over and after.shown != (1, 1) else after, []

    assert "for ever" in error_of(solve_duel, variant(Match, apply=apply)()).message


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"moves": lambda _, state: [Show(0), Show(1)][: 2 - any(state.shown)]}, "cannot see"),
        ({"search_key": lambda _, state: state.seat}, "search_key"),
    ],
)
def test_wrong_rules_are_refused(methods, words):
    assert words in error_of(solve_duel, variant(Match, **methods)()).message
