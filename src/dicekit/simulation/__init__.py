"""Bots against bots, on one core or on many machines. This needs no extra."""

from dicekit.simulation.match import BotFailed, play_game
from dicekit.simulation.results import BotResult, Results
from dicekit.simulation.running import game_rows, simulate

__all__ = ["BotFailed", "BotResult", "Results", "game_rows", "play_game", "simulate"]
