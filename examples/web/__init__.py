"""A game table for the browser."""
