"""The sizes past which input is refused."""

__all__ = [
    "MAX_CELLS",
    "MAX_CUP",
    "MAX_DICE",
    "MAX_FEATURES",
    "MAX_LISTED_ROLLS",
    "MAX_MOVES",
    "MAX_NAME",
    "MAX_OPTION",
    "MAX_OUTCOMES",
    "MAX_PILE",
    "MAX_PLAYERS",
    "MAX_POSITIONS",
    "MAX_ROWS",
    "MAX_SAVE_BYTES",
    "MAX_SCORECARD_DICE",
    "MAX_SIDES",
    "MAX_TEXT",
    "MAX_WEIGHT",
]

MAX_PLAYERS = 64
MAX_NAME = 100
MAX_DICE = 100
MAX_SIDES = 1000
MAX_SCORECARD_DICE = 12
MAX_WEIGHT = 65_536  # of all the faces of a die together
MAX_CUP = 1000  # dice to draw from
MAX_PILE = 10_000  # cards in a pile
MAX_OUTCOMES = 300_000  # of one move, that are gone through one by one
MAX_CELLS = 1000  # in a row of a board's grid, and its rows
MAX_FEATURES = 4000  # numbers for one position that is learnt
MAX_ROWS = 100  # combinations of options in one balance report
MAX_OPTION = 10**9
MAX_SAVE_BYTES = 16_000_000
MAX_TEXT = 1000  # characters in a seed, a typed move or typed dice
MAX_LISTED_ROLLS = 200_000  # different rolls that are gone through one by one
MAX_MOVES = 10_000  # by default, before a game that programs play is taken never to end
MAX_POSITIONS = 1_500_000  # by default, that the general solver explores for one question
