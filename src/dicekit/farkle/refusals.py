"""Why a move of Farkle is refused, in words that teach the rule."""

from dicekit.core.dice import Dice, picked
from dicekit.core.hold import Hold
from dicekit.core.moves import Move
from dicekit.farkle.events import Piggyback
from dicekit.farkle.state import FarkleState
from dicekit.support.errors import IllegalMove
from dicekit.support.wording import join_words, quoted

__all__ = ["no_bank", "not_scoring", "other_move"]


def other_move(state: FarkleState, move: Move) -> IllegalMove:
    """Explain a move that is neither a roll nor a bank."""
    if isinstance(move, Piggyback) and state.rules.piggyback:
        return IllegalMove(
            "a piggyback starts a turn, straight after another player's bank, and only once you "
            "have made any break-in.",
            "wrong_move",
        )
    return IllegalMove(
        f"{state.rules.title} has no move {quoted(str(move))}. Set dice aside, and roll or bank.",
        "wrong_move",
    )


def not_scoring(state: FarkleState, dice: Dice, hold: Hold) -> IllegalMove:
    """Explain a hold that is empty, or in which some die does not score."""
    keeps = state.rules.keeps(dice, state)
    texts = sorted({_sorted_text(each.pick(dice)) for each in keeps}, key=lambda t: (len(t), t))
    choices = join_words(texts if len(texts) <= 7 else [*texts[:3], "...", texts[-1]])
    if not hold:
        return IllegalMove(
            f"set at least one scoring die aside first: here {choices}.", "nothing_held"
        )
    scoring = max((each for each in keeps if set(each) <= set(hold)), key=len, default=Hold())
    held, idle = hold.pick(dice), picked(dice, [place for place in hold if place not in scoring])
    subject = f"the {idle} in {held}" if scoring else str(held)
    return IllegalMove(
        f"{subject} {'does' if len(idle) == 1 else 'do'} not score. "
        f"Hold only scoring dice: here {choices}.",
        "dice_do_not_score",
    )


def no_bank(state: FarkleState, points: int, must_roll: bool) -> IllegalMove:
    """Explain why a turn with these points cannot be banked."""
    if must_roll:
        return IllegalMove(
            "hot dice cannot be banked under these rules. Roll them all again.", "must_roll_again"
        )
    rules = state.rules
    first = not state.broken_in[state.seat] and points < rules.break_in
    return IllegalMove(
        f"{'a first' if first else 'a'} bank must be at least {rules.least_bank(state)}, and "
        f"this makes {points}. Set more aside, or roll on.",
        "below_break_in" if first else "below_min_bank",
    )


def _sorted_text(dice: Dice) -> str:
    return " ".join(sorted(dice.labels))
