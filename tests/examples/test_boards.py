"""Every example game, as the command finds and shows it."""

import random

import pytest

from dicekit import Game
from dicekit.cli import main
from dicekit.table import how_to_play, load_game
from tests.helpers import ROOT

GAMES = "backgammon crossings cup harvest liars_dice ludo pig shut_the_box summit threes"
GAMES += " wands yacht yatzy"
FILES = [ROOT / "examples" / f"{name}.py" for name in GAMES.split()]
pytestmark = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def test_every_position_is_drawn_in_80_columns(file):
    rules = load_game(str(file)).rules
    game, rng = Game(rules, min(rules.max_players, 3), seed=1), random.Random(1)
    while not game.over and game.revision < 150:
        game.play(rng.choice(game.moves()))
        for viewer in {game.player, None}:
            assert max(map(len, str(game.board(viewer)).splitlines())) <= 80


def test_it_says_how_it_is_played(file):
    rules = load_game(str(file)).rules
    assert type(rules).__doc__.splitlines()[0][:40] in str(how_to_play(rules))


def test_it_is_exported_alone(file, tmp_path, capsys):
    assert main(["export", str(file), "-o", str(tmp_path / "page.html")]) == 0
    assert "play.py" not in capsys.readouterr().out
