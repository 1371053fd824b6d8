"""What a page is sent of a game on offer, and of one in play. Both kinds of page share it."""

import functools
import random
from collections.abc import Collection
from typing import Any

from dicekit.board import Note
from dicekit.board.html import as_html
from dicekit.core.definition.options import help_of
from dicekit.play.game import Game
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.table import how_to_play

__all__ = ["card_for", "form_for", "moments_of", "screen_for"]

_MOST_SEATS = 8
_SAMPLE_MOVES = 30


def screen_for(game: Game[Any], viewer: str | None) -> dict[str, Any]:
    """Return a viewer's board, the last step's throw and big moments, and any result."""
    board, steps, traits = game.board(viewer), game.history, traits_of(game.rules)
    thrown = []
    if steps and (last := steps[-1]).move is not None and last.thrown:
        is_seen = last.player == viewer or not traits.has_secrets
        thrown = list(game.rules.throws(last.before, last.move)) if is_seen else []
    return {
        "board": as_html(board),
        "status": board.status,
        "players": game.players,
        "left": [name for name in game.players if name in game.state.left],
        "steps": len(steps),
        "thrown": thrown,
        "moments": moments_of(game, viewer),
        "result": _result(game) if game.over else None,
    }


def moments_of(game: Game[Any], viewer: str | None) -> list[tuple[str, str]]:
    """Return the headline and the sentence of each big moment that the last step shows a viewer."""
    events = [event for step in game.history[-1:] for event in step.events]
    told = referee_for(game.rules).events_seen_by(events, viewer)
    return [(event.headline, str(event)) for event in told if event.headline]


def _result(game: Game[Any]) -> list[dict[str, Any]]:
    traits = traits_of(game.rules)
    totals: dict[str, Any] = game.totals if traits.has_points else {}
    if traits.goal.has_own_payoffs:  # which are then the result
        totals = {
            n: round(x, 6) for n, x in zip(game.players, traits.payoffs(game.state), strict=True)
        }
    ranks = sorted(game.standings.items(), key=lambda each: each[1])
    return [{"name": name, "rank": rank, "total": totals.get(name)} for name, rank in ranks]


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
                card["picture"] = as_html(game.board(player))
            game.play(rng.choice(game.moves(player)), player=player)
    except Exception:  # an error in one game's rules must not close the lobby. Its table logs it.
        return card
    return card
