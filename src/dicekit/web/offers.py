"""How a form offers a game: its seats, options and presets, and its card in the lobby."""

import functools
import random
from collections.abc import Collection
from typing import Any

from dicekit.board import Note
from dicekit.core.definition.options import help_of
from dicekit.play.game import Game
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.table import how_to_play
from dicekit.web.screen import markup

__all__ = ["card_for", "form_for"]

_MOST_SEATS = 8
_SAMPLE_MOVES = 30


def form_for(rules: RuleSet[Any], fixed: Collection[str] = ()) -> dict[str, Any]:
    """Describe the seats, the options that a form can set, and the presets that need no others."""
    fewest, helps = traits_of(rules).fewest_players, help_of(type(rules))
    choices = rules.option_choices
    fields = {
        name: {"name": name, "value": value, "choices": choices.get(name, ()), "help": helps[name]}
        for name, value in rules.options.items()
        if type(value) in (bool, int, float, str) and name not in fixed
    }
    presets = {}
    for name in getattr(rules, "presets", ()):
        options = getattr(rules, "preset")(name).options  # noqa: B009
        changes = {key: value for key, value in options.items() if rules.options[key] != value}
        if changes.keys() <= fields.keys():
            presets[name] = changes
    seats = range(fewest, min(rules.max_players, max(fewest, _MOST_SEATS)) + 1)
    return {"seats": list(seats), "options": list(fields.values()), "presets": presets}


@functools.lru_cache(64)
def card_for(rules: RuleSet[Any]) -> dict[str, str]:
    """Return the first paragraph of a game's instructions, and its board some moves into a game."""
    card, rng = {"about": "", "picture": ""}, random.Random(0)
    try:
        card["about"] = next(p.text for p in how_to_play(rules).parts if isinstance(p, Note))
        game = Game(rules, traits_of(rules).usual_players, seed=0)
        while not game.over and game.revision < _SAMPLE_MOVES:
            player = game.to_move[0]
            if game.state.dice or not game.revision or len(game.moves(player)) > 1:
                card["picture"] = markup(game.board(player))
            game.play(rng.choice(game.moves(player)), player=player)
    except Exception:  # an error in one game's rules must not close the lobby. Its table logs it.
        return card
    return card
