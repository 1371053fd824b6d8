"""Ludo, against a model that walks each piece from one named space to the next."""

import itertools
import random

import pytest

from dicekit import Game
from dicekit.board import Map
from dicekit.testing import check_rules
from ludo import Ludo

COLOURS = "red", "blue", "green", "yellow"


def route(colour, start):
    squares = [str(n) for n in [*range(start, 53), *range(1, start)]][:-1]
    return [f"{colour} yard", *squares, *(f"{colour} {n}" for n in range(1, 6)), f"{colour} home"]


def model_moves(own_route, own, others, die):
    moves = {}
    for at in own:
        ahead = own_route[own_route.index(at) + 1 :]
        steps = die if "yard" not in at else 1 if die == 6 else 99
        is_blocked = any(each.count(space) > 1 for each in others for space in ahead[:steps])
        if steps <= len(ahead) and not is_blocked:
            moves[f"move {at}"] = at, ahead[steps - 1]
    return moves


def the_map(game):
    return next(part for part in game.board().parts if isinstance(part, Map))


@pytest.mark.parametrize("starts", [(1, 27), (1, 14, 27), (1, 14, 27, 40)], ids=len)
def test_a_whole_game_goes_as_the_model_says(starts):
    game, rng = Game(Ludo(pieces=2), len(starts)), random.Random(1)
    routes = list(map(route, COLOURS, starts))
    pieces, seat, sixes = [[each[0]] * 2 for each in routes], 0, 0
    while not game.over:
        assert game.player == game.players[seat] and list(map(str, game.moves())) == ["roll"]
        game.play("roll", [die := rng.choice([1, 2, 3, 4, 5, 6, 6])])
        sixes += die == 6
        others = pieces[:seat] + pieces[seat + 1 :]
        if moves := {} if sixes == 3 else model_moves(routes[seat], pieces[seat], others, die):
            assert set(map(str, game.moves())) == set(moves)
            game.play(text := rng.choice(sorted(moves)))
            start, end = moves[text]
            pieces = [
                [r[0] if at == end and n != seat else at for at in pieces[n]]
                for n, r in enumerate(routes)
            ]
            pieces[seat][pieces[seat].index(start)] = end
            assert sorted(piece.at for piece in the_map(game).pieces) == sorted(
                itertools.chain(*pieces)
            )
            assert game.over == (set(pieces[seat]) == {routes[seat][-1]})
        if not game.over and (die != 6 or sixes == 3):
            seat, sixes = (seat + 1) % len(starts), 0
    assert game.winners == (game.players[seat],)


def test_each_route_is_drawn_without_a_gap():
    spaces = {space.name: space for space in the_map(Game(Ludo(), 4)).spaces}
    for names in map(route, COLOURS, (1, 14, 27, 40)):
        path = [spaces[name] for name in names[1:]]
        assert {max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in itertools.pairwise(path)} == {1}


def test_the_contract():
    check_rules(Ludo(pieces=1), games=2)
