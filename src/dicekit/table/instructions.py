"""The rules of a game, for its players."""

import inspect
import itertools
import re
from typing import Any

from dicekit.board import Board, Note
from dicekit.rules.default_board import words_for
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet

__all__ = ["how_to_play"]

_FOR_PROGRAMMERS = (">>>", "Attributes:", "Args:")


def how_to_play(rules: RuleSet[Any]) -> Board:
    """Return the docstring of the rules' class, their scoring if it is a table, and their options.

    >>> from dicekit import Farkle
    >>> "A third farkle in a row costs 750." in str(how_to_play(Farkle(triple_farkle=750)))
    True
    """
    scoring = list(traits_of(rules).family.scoring_parts())
    # The bases that have no name are no games, and their docstrings are for authors.
    games = (kind for kind in type(rules).__mro__ if hasattr(kind, "name"))
    docstring = next((kind.__doc__ for kind in games if kind.__doc__), "")
    paragraphs = inspect.cleandoc(docstring).split("\n\n") if docstring else []
    told = itertools.takewhile(lambda text: not text.startswith(_FOR_PROGRAMMERS), paragraphs)
    notes = [Note(re.sub(r"\n(?!- ) *", " ", text)) for text in told]
    if not notes and not scoring:
        notes = [Note(f"{rules.title} does not say how it is played: its class has no docstring.")]
    options = ", ".join(
        f"{name.replace('_', ' ')}: {words_for(value)}"
        for name, value in rules.options.items()
        if value != ()
    )
    return Board(*notes, *scoring, Note(f"Options in force. {options}.") if options else None)
