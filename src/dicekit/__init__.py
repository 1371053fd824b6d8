"""Dice games in typed, pure Python.

>>> game = Game(FiveDice(), ["Ann"])
>>> _ = game.play(Roll(), faces="12334")
>>> game.preview()["small_straight"]
30
"""

from dicekit import built_in as _built_in  # noqa: F401 (it registers the families and games)
from dicekit.core.boxes import BonusStatus, Entry
from dicekit.core.definition.options import option
from dicekit.core.dice import Dice, DiceLike
from dicekit.core.die import Die, Draw
from dicekit.core.events import Banked, Dealt, Event, GameOver, Left, Rolled, Said
from dicekit.core.fields import hidden, per_player, per_turn
from dicekit.core.hold import Hold
from dicekit.core.moves import Bank, Move, Roll, Score, Strike
from dicekit.core.pile import Pile
from dicekit.core.scorecard import Scorecard
from dicekit.core.state import State, StateT
from dicekit.farkle.events import Farkled, FinalRound, HotDice, Piggyback
from dicekit.farkle.rules import Farkle
from dicekit.farkle.scoring import Combination
from dicekit.farkle.state import FarkleState
from dicekit.games.five_dice import FiveDice
from dicekit.games.gdice import GDice
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.rules.ruleset import RuleSet
from dicekit.scorecard.events import BonusEarned, Scored
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker, upper_boxes
from dicekit.scorecard.patterns import (
    DiceScore,
    DiceTest,
    doubled,
    fixed,
    has_alike,
    has_faces,
    has_straight,
    is_full_house,
    sum_of_alike,
    sum_of_all,
    sum_of_face,
)
from dicekit.scorecard.rules import ScorecardRules
from dicekit.scorecard.state import ScorecardState
from dicekit.support.errors import BadSave, DicekitError, IllegalMove, InvalidInput, MissingExtra

__version__ = "1.3.0"

__all__ = [
    "BadSave",
    "Bank",
    "Banked",
    "Bonus",
    "BonusEarned",
    "BonusStatus",
    "Category",
    "Combination",
    "Dealt",
    "Dice",
    "DiceLike",
    "DiceScore",
    "DiceTest",
    "DicekitError",
    "Die",
    "Draw",
    "Entry",
    "Event",
    "ExtraBonus",
    "Farkle",
    "FarkleState",
    "Farkled",
    "FinalRound",
    "FiveDice",
    "GDice",
    "Game",
    "GameOver",
    "Hold",
    "HotDice",
    "IllegalMove",
    "InvalidInput",
    "Joker",
    "Left",
    "MissingExtra",
    "Move",
    "Piggyback",
    "Pile",
    "Roll",
    "Rolled",
    "RuleSet",
    "Said",
    "Score",
    "Scorecard",
    "ScorecardRules",
    "ScorecardState",
    "Scored",
    "State",
    "StateT",
    "Step",
    "Strike",
    "doubled",
    "fixed",
    "has_alike",
    "has_faces",
    "has_straight",
    "hidden",
    "is_full_house",
    "option",
    "per_player",
    "per_turn",
    "sum_of_alike",
    "sum_of_all",
    "sum_of_face",
    "upper_boxes",
]
