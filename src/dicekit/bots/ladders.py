"""Who plays which game."""

import functools
import random
from typing import Any

from dicekit.bots import solved_styles
from dicekit.bots.bot import Opponent, Policy
from dicekit.core.moves import Move
from dicekit.core.ruleset import RuleSet
from dicekit.core.scorecard import sheet_of
from dicekit.core.standard_play import overrides_play
from dicekit.core.state import State
from dicekit.farkle import bots as farkle_styles
from dicekit.farkle.rules import Farkle
from dicekit.farkle.state import FarkleState
from dicekit.scorecard import bots as card_styles
from dicekit.scorecard.rules import ScorecardRules, ScorecardState

__all__ = ["OPTIMAL", "ladder", "optimal", "random_bot"]


def _any_move(state: State, rng: random.Random | None) -> Move:
    return (rng or random.SystemRandom()).choice(state.rules.moves(state))


_RANDOM = Opponent("Random", "Plays any legal move, all with the same chance.", _any_move)
OPTIMAL = Opponent("Master", "Always plays the move worth most points.", solved_styles.most_points)

_card_player = functools.partial(Opponent, knows=ScorecardState)
_BY_EYE = (
    _card_player(
        "Novice",
        "Takes the most points on offer, and rolls again only when nothing scores.",
        card_styles.novice,
    ),
    _card_player(
        "Collector",
        "Keeps the commonest face, and stops early only for a big score.",
        card_styles.collector,
    ),
)
_BY_ODDS = (
    _card_player(
        "Opportunist",
        "Plays each turn for its most points, with no thought of the next.",
        card_styles.opportunist,
    ),
    _card_player(
        "Planner",
        "Weighs each box against what it usually brings, and works towards the bonus.",
        card_styles.planner,
    ),
)

_farkler = functools.partial(Opponent, knows=FarkleState)
_GUNSLINGERS = (
    _farkler(
        "Billy the Kid",
        "Grabs every die that scores, and will not stop for less than a fortune.",
        farkle_styles.reckless,
    ),
    _farkler("Pat Garrett", "Banks the moment the law allows it.", farkle_styles.timid),
    _farkler(
        "Calamity Jane",
        "Rolls until she has a fair purse, and always rides her hot dice.",
        farkle_styles.steady,
    ),
    _farkler(
        "Doc Holliday",
        "Counts the odds of the next throw, and takes only the bets that pay.",
        farkle_styles.calculating,
    ),
)
_MARSHAL = _farkler(
    "Wyatt Earp", "Watches the score, and plays only to win.", solved_styles.most_wins
)


def ladder(rules: RuleSet[Any]) -> tuple[Opponent, ...]:
    """Return a game's opponents, weakest first. Nothing is solved until one of them needs it.

    The top rung is left out without the `solver` extra. So is any rung that cannot work a game of
    your own out, because it is too large or played in its own way. A game that is neither a
    scorecard game nor Farkle gets the random bot.

    >>> from dicekit import Farkle
    >>> ladder(Farkle())[0].name
    'Billy the Kid'
    """
    sheet = sheet_of(rules)
    if isinstance(rules, Farkle):
        if overrides_play(rules, Farkle):
            return tuple(map(_kept_legal, _GUNSLINGERS))
        return (*_GUNSLINGERS, _MARSHAL) if solved_styles.can_solve(rules) else _GUNSLINGERS
    if not isinstance(rules, ScorecardRules):
        return (_RANDOM,)
    if overrides_play(rules, ScorecardRules):
        return tuple(map(_kept_legal, _BY_EYE))
    thinkers = _BY_ODDS if card_styles.can_think_through(sheet) else ()
    return (*_BY_EYE, *thinkers, *([OPTIMAL] if solved_styles.can_solve(rules) else []))


def optimal(rules: RuleSet[Any]) -> Opponent:
    """Return the bot that follows `solve(rules)`, which it calls when it first moves.

    It plays for points, whatever the others have. It needs the `solver` extra.
    """
    from dicekit.solver.solving import require_solvable

    require_solvable(rules)
    return OPTIMAL


def random_bot() -> Opponent:
    """Return the bot that plays any rule set at all, by picking a legal move at random."""
    return _RANDOM


def _kept_legal(bot: Opponent) -> Opponent:
    """Fit a bot to rules that may refuse the move that it would make in the usual game."""
    return Opponent(bot.name, bot.style, functools.partial(_if_legal, bot._policy), bot._knows)


def _if_legal(policy: Policy, state: State, rng: random.Random | None) -> Move:
    move = policy(state, rng)
    return move if move in state.rules.moves(state) else _any_move(state, rng)
