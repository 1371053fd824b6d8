"""Makes the families and games that come with dicekit known to the layers below them."""

from dicekit.farkle.family import ExactFarkleFamily, FarkleFamily
from dicekit.farkle.rules import Farkle
from dicekit.games.five_dice import FiveDice
from dicekit.games.gdice import GDice
from dicekit.play.replay import BUILT_IN
from dicekit.rules.family import register_family
from dicekit.scorecard.family import ExactScorecardFamily, ScorecardFamily
from dicekit.scorecard.rules import ScorecardRules

__all__: list[str] = []

register_family(ScorecardRules, ScorecardFamily, ExactScorecardFamily)
register_family(Farkle, FarkleFamily, ExactFarkleFamily)
BUILT_IN.update({kind.name: kind for kind in (FiveDice, GDice, Farkle)})
