"""In every kind of game, each reader gets a log, a board and a result that fit the game."""

import random
import re

import pytest

from dicekit import Game
from dicekit.play.log import sentences
from tests.matrix import games, secrets

RULES = {
    f"{kind}-{kind.seed}": module.rules_of(kind)
    for module in (games, secrets)
    for kind in module.KINDS
}


@pytest.mark.parametrize("name", RULES)
def test_every_reader_can_follow_every_step(name):
    rules, rng = RULES[name], random.Random(name)
    for seed in range(2):
        game = Game(rules, rules.max_players, seed=seed)
        check_boards(game)
        while not game.over:
            player = rng.choice(game.to_move)
            game.play(rng.choice(game.moves(player)), player=player)
            check_boards(game)
            for reader in None, *game.players:
                lines = list(sentences(game.history[-1], reader))
                assert lines and all(line.strip() for line in lines)


def check_boards(game):
    has_rivals = len(game.players) > 1 and game.rules.team_count != 1
    for reader in None, *game.players:
        board = game.board(reader)
        assert board.moves == (game.moves(reader) if reader else ())
        assert max(map(len, str(board).splitlines())) <= 80
        told = [(name, int(rank)) for rank, name in re.findall(r"(\d)\. (Player \d)", board.result)]
        standings = game.standings if game.over and has_rivals else {}
        assert told == sorted(standings.items(), key=lambda each: each[1])
