"""A game table for the terminal, on dicekit's public API alone. It knows no rule of any game."""
