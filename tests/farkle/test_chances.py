"""The spread of a turn, targets and chances to win in Farkle."""

import functools
from collections import Counter

import pytest

from dicekit import Bank, Dice, Die, Farkle, Game, Roll, bots
from dicekit.farkle.solver import race
from dicekit.simulation import simulate
from dicekit.solver import solve, solve_duel, solve_target
from tests.helpers import bank, bust, error_of
from tests.recursion import throws

TWO_DICE = Farkle(dice_count=2, dice=[Die(weights=[2, 1, 1, 1, 1, 1])], target=400, triple_farkle=0)


def turn_under(solution, start):
    """The turn's points, by recursion. Beyond 4,000 lies less than a millionth."""

    @functools.cache
    def spread(state):
        found = Counter()
        for after, chance in throws(state, solution.advise(state)[0].move):
            if after.dice is None:
                found[after.cards[start.seat].total - start.card.total] += chance
            elif after.turn_points < 4000:
                later = spread(after.replace(kept=(), throw=1))
                found.update({points: chance * own for points, own in later.items()})
        return found

    return spread(start)


@pytest.mark.parametrize("changes", [{}, {"must_roll_again": True}, {"min_bank": 300}])
@pytest.mark.parametrize("solver", [solve, solve_duel, functools.partial(solve_target, total=350)])
def test_a_turns_spread_is_what_following_the_advice_gives(solver, changes):
    rules = Farkle(**{**TWO_DICE.options, **changes})
    game, solution = Game(rules, 2), solver(rules)
    for _ in range(2):
        exact, found = solution.distribution(game.state), turn_under(solution, game.state)
        assert all(exact.get(p, 0) == pytest.approx(found[p], abs=1e-6) for p in {*exact, *found})
        game.dice or game.play(Roll(), "15")


@pytest.mark.parametrize("total", [0, 50, 120, 400])
def test_a_target_is_the_best_chance(total):
    @functools.cache
    def value(state):
        def worth(after):
            return (
                after.card.total >= total
                if after.dice is None
                else value(after.replace(kept=(), throw=1))
            )

        legal = (
            TWO_DICE.moves(state) if state.turn_points < total + 50 else TWO_DICE.moves(state)[-1:]
        )
        return max(sum(chance * worth(after) for after, chance in throws(state, m)) for m in legal)

    solution = solve_target(TWO_DICE, total)
    assert solution.expected == pytest.approx(value(TWO_DICE.start(("Ann",))))
    assert solution.distribution().at_least(total) == pytest.approx(solution.expected)


@pytest.mark.parametrize(("preset", "mean"), [("basic", 446.571440), ("zilch", None)])
def test_the_mean_of_a_turn(preset, mean):
    rules = Farkle.preset(preset, triple_farkle=0)
    assert solve(rules).distribution().mean == pytest.approx(
        mean or solve(rules).expected, abs=1e-5
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        Farkle(dice_count=3, target=600, triple_farkle=150, break_in=200),
        Farkle(dice_count=3, target=500, final_round=False, dice_by_seat=[[], [Die(wild=2)]]),
    ],
)
def test_the_chances_of_three_agree_with_many_games(rules):
    game = Game(rules, 3)
    bank(game, "112", "11")
    game.play(Roll(), "523")
    chances = solve(rules).win_chances(game.state)
    results = simulate(rules, [bots.optimal(rules)] * 3, 2000, seed=1, start=game.state)
    assert sum(chances.values()) == pytest.approx(1)
    assert list(chances.values()) == pytest.approx([r.win_rate for r in results.by_seat], abs=0.025)


def test_the_chances_in_the_final_round():
    game, solution = Game(Farkle(target=1000), ["Ann", "Bob", "Cy"]), solve(Farkle(target=1000))
    bust(game)
    bank(game, "111234", "111")
    bust(game)
    turn = solution.distribution(game.state)
    ann = turn.at_least(1050) + turn[1000] / 2
    assert solution.win_chances(game.state) == pytest.approx({"Ann": ann, "Bob": 1 - ann, "Cy": 0})


@pytest.mark.slow
def test_the_top_bot_weighs_the_penalty_at_stake():
    def choice(farkles):
        state = Farkle(target=3000).start(("Ann", "Bob")).replace(farkles=(farkles, 0))
        state = state.with_card(state.card.add("bank", 1000))
        state = state.replace(dice=Dice("5234"), throw=2, turn_points=100)
        return type(bots.to_win(state.rules).choose(state))

    assert (choice(0), choice(2)) == (Roll, Bank)


@pytest.mark.slow
def test_the_chances_of_many_players():
    rules = Farkle(target=2000)
    chances = list(solve(rules).win_chances(Game(rules, 32).state).values())
    assert sum(chances) == pytest.approx(1)
    assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize("changes", [{"break_in": 10**4}, {"triple_farkle": 10**9}])
def test_a_game_that_goes_on_too_long_is_refused(changes):
    rules = Farkle(**changes)
    error = error_of(solve(rules).win_chances, Game(rules, 2).state)
    assert error.code == "too_large" and "20,000 turns" in error.message


def test_a_far_target_is_refused_after_a_small_part_of_the_work(monkeypatch):
    turns, after_turn = [], race._Race.after_turn
    monkeypatch.setattr(race._Race, "after_turn", lambda *a: turns.append(1) or after_turn(*a))
    rules = Farkle(target=10**7)
    assert error_of(solve(rules).win_chances, Game(rules, 2).state).code == "too_large"
    assert len(turns) < 1100
