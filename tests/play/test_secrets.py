"""Games in which not everybody sees everything."""

import random

import attrs
import pytest

from dicekit import Event, Game, Move, Roll, Rolled, RuleSet, State, bots
from dicekit.simulation import play_game, simulate
from dicekit.testing import check_rules
from tests.helpers import advance, error_of
from tests.own_games import Race, Three, variant


@attrs.frozen
class Guess(Move):
    total: int


@attrs.frozen
class Peeked(Event):
    player: str


@attrs.frozen
class Cups(State):
    under: tuple[int, ...] = (0, 0)
    guesses: tuple[int, ...] = ()


class Nearest(RuleSet[Cups]):
    """Each throws a die under a cup, and then guesses the sum. The nearer guess wins."""

    name = "nearest"
    min_players = max_players = 2

    def start(self, players):
        return Cups.new(self, players)

    def moves(self, state):
        return [Guess(total) for total in range(2, 13)] if state.turn else [Roll()]

    def throws(self, state, move):
        return [0] if move == Roll() else []

    def apply(self, state, move, thrown):
        if move == Roll():
            under = (thrown[0], 0) if state.seat == 0 else (state.under[0], thrown[0])
            return state.replace(under=under).pass_turn(), [Rolled(state.player, thrown)]
        state = state.replace(guesses=(*state.guesses, move.total))
        if len(state.guesses) < 2:
            return state.pass_turn(), []
        off = [abs(guess - sum(state.under)) for guess in state.guesses]
        return state.finish(
            n for n, own in zip(state.players, off, strict=True) if own == min(off)
        ), []

    def preview(self, state):
        return {"sum": sum(state.under)}

    def seen_by(self, state, player):
        pairs = zip(state.players, state.under, strict=True)
        return state.replace(
            under=tuple(die * (state.over or name == player) for name, die in pairs)
        )

    def event_seen_by(self, event, player):
        return (
            Peeked(event.player) if isinstance(event, Rolled) and event.player != player else event
        )

    def imagine(self, seen, rng):
        return seen.replace(under=tuple(die or rng.randint(1, 6) for die in seen.under))


def dealt(ann, bob):
    game = Game(Nearest(), ["Ann", "Bob"])
    game.play("roll", [ann])
    game.play("roll", [bob])
    return game


def test_no_way_out_hangs_on_a_hidden_die():
    games = [dealt(3, bob) for bob in range(1, 7)]

    def ways_out(game):
        chosen = [bot.choose(game.state, random.Random(1)) for bot in bots.ladder(game.rules)[:3]]
        return game.view("Ann", since=0), game.view(since=0), game.preview(), game.moves(), chosen

    assert all(ways_out(game) == ways_out(games[0]) for game in games)
    ann, bob, onlooker = (games[5].view(name, since=0) for name in ("Ann", "Bob", None))
    assert [view["under"] for view in (ann, bob, onlooker)] == [[3, 0], [0, 6], [0, 0]]
    assert [event["type"] for event in ann["events"]] == ["rolled", "peeked"]
    assert (ann["preview"], len(ann["moves"])) == ({"sum": 3}, 11)
    assert (bob["preview"], bob["moves"], onlooker["moves"]) == ({}, [], [])
    assert error_of(games[0].view, "Cy").code == "unknown_player"


class Honest:
    name = "Honest"

    def choose(self, state, rng=None):
        assert state.under[1 - state.seat] == 0
        return rng.choice(state.rules.moves(state))


def test_a_study_and_a_playout_policy_see_only_their_own():
    searcher = bots.search(Nearest(), playouts=100, policy=Honest())
    assert simulate(Nearest(), [searcher, Honest()], 60, seed=1).by_bot[0].win_rate > 0.7


def test_an_agent_sees_only_its_own():
    from dicekit.envs import TableEnv

    moves = [Roll(), *map(Guess, range(2, 13))]
    env = TableEnv(Nearest(), moves=moves, observe=lambda state, seat: state.under)
    env.reset(seed=1)
    first, second = env.game.state.under
    assert [env.observe(a)["observation"].tolist() for a in env.agents] == [[first, 0], [0, second]]


@pytest.mark.parametrize(
    "rules", [Nearest(), variant(Three, seen_by=lambda _, state, player: state)()]
)
def test_the_solvers_for_points_refuse(rules, monkeypatch):
    from dicekit.solver import solve, solve_target

    monkeypatch.setattr("dicekit.solver.sharing.SMALL_WITH_SECRETS", 10_000)
    for call in solve, lambda r: solve_target(r, 1):
        assert error_of(call, rules).code == "unsupported"
    assert play_game(rules, [bots.to_win(rules), bots.ladder(rules)[1]], seed=1).over


def test_without_imagine_no_bot_searches():
    rules = variant(Nearest, imagine=RuleSet.imagine)()
    check_rules(rules, games=2)
    assert not {"Scout", "Strategist"} & {bot.name for bot in bots.ladder(rules)}
    assert (
        "imagine" in error_of(bots.search(rules).choose, advance(Game(rules, 2), 2).state).message
    )


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"event_seen_by": RuleSet.event_seen_by}, "event_seen_by"),
        ({"event_seen_by": lambda _, event, player: None if player else event}, "an onlooker"),
        (
            {
                "event_seen_by": lambda _, e, p: (
                    None if getattr(e, "dice", [0])[0] > 3 else Peeked("x")
                )
            },
            "event_seen_by",
        ),
        ({"imagine": lambda _, seen, rng: seen.replace(under=(6, 6))}, "agree with what was seen"),
        (
            {"imagine": lambda self, seen, rng: Nearest.imagine(self, seen, random.Random())},
            "from rng",
        ),
        ({"moves": lambda self, s: Nearest.moves(self, s)[: 1 + sum(s.under)]}, "give it away"),
        ({"seen_by": lambda *_: None}, "must return a state"),
    ],
)
def test_the_checker_finds_leaks(members, words):
    check_rules(Nearest(), games=4)
    with pytest.raises(AssertionError, match=words):
        check_rules(variant(Nearest, **members)())


def test_the_turn_can_go_to_anyone_and_no_dice_come_again():
    state = Game(Race(), ["Ann", "Bob", "Cy"]).state.replace(points=3)
    seen = set()
    for name in "Ann", "Cy", "Bob", "Bob", "Ann", "Bob":
        state = state.pass_turn(to=name)
        assert (state.player, state.points) == (name, 0) and (state.seat, state.turn) not in seen
        seen.add((state.seat, state.turn))
    assert state.replace(left=("Ann", "Cy")).pass_turn(to="Cy").player == "Bob"
    assert error_of(state.pass_turn, to="Di").code == "unknown_player"
