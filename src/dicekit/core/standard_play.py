"""Whether rules are fully described by their tables, so that they can be worked out exactly."""

from typing import Any

from dicekit.core.ruleset import RuleSet
from dicekit.core.scorecard import sheet_of
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import join_words

__all__ = ["overrides_play", "require_standard_play"]

_METHODS_OF_PLAY = (
    "start",
    "moves",
    "check",
    "throws",
    "apply",
    "end_turn",
    "least_bank",
    "penalty",
)


def require_standard_play(rules: RuleSet[Any], base: type, asker: str) -> ScoringTable:
    """Return the rules' sheet, unless they are played in any other way than `base` is."""
    sheet = sheet_of(rules)
    if not isinstance(rules, base):
        raise InvalidInput(
            f"{asker} needs a {base.__name__}, and {rules.title} is none.", "unsupported"
        )
    if own := overrides_play(rules, base):
        raise InvalidInput(
            f"{asker} cannot model {rules.title} exactly, because it overrides "
            f"{join_words(own, 'and')}. If the rule fits the game's tables, put it there.",
            "unsupported",
        )
    return sheet


def overrides_play(rules: RuleSet[Any], base: type) -> list[str]:
    """Return the methods of play in which these rules differ from `base`."""
    private = [name for name in vars(base) if name.startswith("_") and not name.startswith("__")]
    return [
        name
        for name in (*_METHODS_OF_PLAY, *private)
        if callable(getattr(base, name, None))
        and getattr(type(rules), name) is not getattr(base, name)
    ]
