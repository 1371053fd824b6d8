"""Computer players: a ladder of opponents for each game, and what a bot of your own must be."""

from dicekit.bots.bot import Bot, Opponent
from dicekit.bots.ladders import ladder, optimal, random_bot

__all__ = ["Bot", "Opponent", "ladder", "optimal", "random_bot"]
