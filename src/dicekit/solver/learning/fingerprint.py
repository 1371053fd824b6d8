"""Telling whether rules still play as they did when they were learnt.

Learnt files hold these hashes, so what goes into them is part of that format.
"""

import hashlib
import inspect
import itertools
import json
import random
import sys
from collections.abc import Iterator
from typing import Any

from dicekit.core.goal import ending_of
from dicekit.play.game import Game
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.method import Method

__all__ = ["hash_of_code", "hash_of_play"]

_MOVES_PLAYED, _MOVES_LISTED, _LONGEST_GAME = 3000, 30_000, 1500
_INPUTS_EVERY = 10  # moves


def hash_of_play(rules: RuleSet[Any], players: int, method: Method) -> str:
    """Return a hash of some seeded games of random moves, and of what a network sees of them."""
    return hashlib.sha256(
        json.dumps(list(_random_play(rules, players, method))).encode()
    ).hexdigest()


def _random_play(rules: RuleSet[Any], players: int, method: Method) -> Iterator[object]:
    rng, played, listed = random.Random(0), 0, 0
    for seed in itertools.count():
        game = Game(rules, players, seed)
        while not game.over and game.revision < _LONGEST_GAME:
            moves = sorted(game.moves(), key=str)
            yield game.to_move, list(map(str, moves)), list(game.totals.values())
            if not game.revision % _INPUTS_EVERY:
                yield [f"{number:z.4g}" for number in method.numbers_of(game.state)]
            game.play(moves[int(rng.random() * len(moves))])
            listed += len(moves)
        if game.over:
            ending = ending_of(game.state)
            yield ending.totals, ending.winners, [f"{each:z.6g}" for each in ending.own_payoffs]
        if (played := played + game.revision + 1) >= _MOVES_PLAYED or listed >= _MOVES_LISTED:
            return


def hash_of_code(rules: RuleSet[Any]) -> str:
    """Return a hash of the files that define the rules, which is all that format 1 has."""
    modules = dict.fromkeys(
        kind.__module__ for kind in type(rules).__mro__ if issubclass(kind, RuleSet)
    )
    texts = []
    for name in (name for name in modules if name.partition(".")[0] != "dicekit"):
        try:
            texts.append(inspect.getsource(sys.modules[name]))
        except (KeyError, OSError, TypeError):  # as at a prompt
            texts.append("")
    return hashlib.sha256(" ".join(" ".join(texts).split()).encode()).hexdigest()
