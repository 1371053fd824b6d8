"""Computer players: a ladder of opponents for each game, and what a bot of your own must be."""

from dicekit.bots.bot import Bot, Opponent
from dicekit.bots.ladders import following, ladder, optimal, random_bot, search, to_win

__all__ = ["Bot", "Opponent", "following", "ladder", "optimal", "random_bot", "search", "to_win"]
