"""In every kind of game, each reader gets a log, a board and a result that fit the game."""

import random
import re

import pytest

from dicekit import Game
from dicekit.play.log import sentences
from dicekit.rules.referee import traits_of
from dicekit.web.screen import screen_for
from tests.matrix import games, secrets

RULES = {
    f"{kind}-{kind.seed}": module.rules_of(kind)
    for module in (games, secrets)
    for kind in module.KINDS
}


@pytest.mark.parametrize("name", RULES)
def test_every_reader_can_follow_every_step(name):
    rules, rng = type(RULES[name])(), random.Random(name)
    # Finding this out takes most of the time, and the matrix of tools covers it.
    traits_of(rules).has_points = getattr(rules.kind, "points", False)
    game = Game(rules, rules.max_players, seed=name)
    check_boards(game)
    while not game.over:
        player = rng.choice(game.to_move)
        game.play(rng.choice(game.moves(player)), player=player)
        check_boards(game)
        for reader in None, *game.players:
            lines = list(sentences(game.history[-1], reader))
            assert lines and all(line.strip() for line in lines)
    if traits_of(rules).goal.has_own_payoffs:
        result = screen_for(game, None)["result"]
        paid = dict(zip(game.players, rules.payoffs(game.state), strict=True))
        assert {row["name"]: row["total"] for row in result} == paid


def check_boards(game):
    has_rivals = len(game.players) > 1 and game.rules.team_count != 1
    for reader in None, *game.players:
        board = game.board(reader)
        assert board.moves == (game.moves(reader) if reader else ())
        assert max(map(len, str(board).splitlines())) <= 80
        told = [(name, int(rank)) for rank, name in re.findall(r"(\d)\. (Player \d)", board.result)]
        standings = game.standings if game.over and has_rivals else {}
        assert told == sorted(standings.items(), key=lambda each: each[1])
