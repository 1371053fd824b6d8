"""Between a game and its saved form: which rules a file means, and playing its moves again."""

from typing import Any

import attrs

from dicekit.core.definition.options import as_saved, defaults_of, from_plain_options
from dicekit.core.dice import Dice
from dicekit.core.die import Draw
from dicekit.core.moves import Move
from dicekit.core.plain_data import plain_data
from dicekit.core.state import State
from dicekit.play.history import Step
from dicekit.play.save_format import SavedGame, SavedMove
from dicekit.rules.referee import referee_for, require_rules, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import BadSave, InvalidInput
from dicekit.support.wording import join_words, quoted

__all__ = [
    "BUILT_IN",
    "require_own_name",
    "require_result",
    "result_of",
    "rules_of",
    "saved_dice",
    "saved_move",
]

# What these games' saves have always spelled out. Without one of them, a file is damaged.
_FIRST_OPTIONS = {
    "five_dice": "joker extra_bonus",
    "gdice": "max_players",
    "farkle": "three_ones kinds straight low_straight high_straight three_pairs four_and_pair "
    "two_triples no_score triple_farkle break_in min_bank must_roll_again target final_round",
}

BUILT_IN: dict[str, type[RuleSet[Any]]] = {}
"""The only games that a saved file may name by itself. `built_in.py` fills this in."""


def saved_move(step: Step[Any]) -> SavedMove:
    """Return what is saved of one step."""
    text = None if step.move is None else str(step.move)
    referee, drawn = referee_for(step.before.rules), []
    if step.move is not None and not referee.has_plain_dice:
        sources = referee.throw_for(step.before, step.move).sources
        pairs = zip(sources, step.thrown.kinds, strict=True)
        drawn = [part.dice.index(die) for part, die in pairs if isinstance(part, Draw)]
    return SavedMove(
        step.player, text, step.thrown.faces, step.real, tuple(drawn), step.dealing.by_name()
    )


def saved_dice(saved: SavedMove, state: State, move: Move) -> Dice:
    """Return the dice that a saved move threw in a position, with their kinds."""
    referee = referee_for(state.rules)
    if referee.has_plain_dice and not saved.drawn:
        return Dice(saved.faces, state.rules.sides)
    sources = referee.throw_for(state, referee.admit(state, move)[0]).sources
    cups = [part.dice for part in sources if isinstance(part, Draw)]
    fits = (type(n) is int and 0 <= n < len(cup) for n, cup in zip(saved.drawn, cups, strict=False))
    if len(saved.drawn) != len(cups) or not all(fits):
        raise BadSave(f'"drawn" must give the index of each of the {len(cups)} dice drawn.')
    drawn = (cup[int(index)] for cup, index in zip(cups, saved.drawn, strict=True))
    kinds = [next(drawn) if isinstance(part, Draw) else part for part in sources]
    return Dice(saved.faces, state.rules.sides, kinds=kinds)


def result_of(state: State) -> dict[str, Any]:
    """Return what a save keeps of the position that its moves led to."""
    traits = traits_of(state.rules)
    result: dict[str, Any] = {"totals": [card.total for card in state.cards]}
    if state.over:
        result["winners"] = list(state.winners)
    if state.over and traits.goal.has_own_payoffs:  # rounded, as platforms differ in the last digit
        result["payoffs"] = [float(f"{float(each):.12g}") for each in traits.payoffs(state)]
    return result


def require_result(saved: SavedGame, state: State) -> None:
    """Refuse a replay that has led to another result than the game had."""
    if saved.result is None:
        return
    for key in "totals", "winners", "payoffs":
        if (was := saved.result.get(key)) != (now := result_of(state).get(key)):
            raise BadSave(
                f"the game was saved with the {key} {quoted(was)}, but its moves now give "
                f"{quoted(now)}. Open it with the rules as they were when it was played. To accept "
                'the new result, remove "result" from the saved game.',
                "bad_replay",
            )


def require_own_name(rules: RuleSet[Any]) -> None:
    """Refuse to save rules that would be opened as others."""
    if BUILT_IN.get(rules.name, type(rules)) is not type(rules):
        raise InvalidInput(
            f"{type(rules).__name__} has the name {rules.name!r} of a game that comes with "
            "dicekit, and would be opened as that game. Give it another.",
            "bad_rules",
        )


def rules_of(saved: SavedGame, given: RuleSet[Any] | type[RuleSet[Any]] | None) -> RuleSet[Any]:
    """Return the rules that a saved game was played under: those given, or a built-in game."""
    if given is None and saved.name not in BUILT_IN:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, which is none of {join_words(BUILT_IN, "and")}. '
            "If they are your own, pass them in with rules=.",
            "unknown_rules",
        )
    if given is None:
        return _with_saved_options(BUILT_IN[saved.name], saved, "bad_save")
    if not (isinstance(given, type) and issubclass(given, RuleSet)):
        require_rules(given)
    if (name := getattr(given, "name", None)) != saved.name:
        raise BadSave(
            f'"rules" is {quoted(saved.name)}, but those passed in are {name!r}.', "other_rules"
        )
    kind = given if isinstance(given, type) else type(given)
    saved = attrs.evolve(saved, options=as_saved(kind, saved.options))
    if isinstance(given, type):
        return _with_saved_options(given, saved, "other_rules")
    _require_known_keys(saved, type(given), "other_rules")
    defaults = defaults_of(type(given))
    for key, value in given.options.items():
        was = saved.options[key] if key in saved.options else plain_data(defaults[key])
        if was != plain_data(value):
            raise BadSave(
                f'"options" has {key}={quoted(was)}, but the rules passed in have '
                f"{quoted(value)}. Pass the rules that the game was played under.",
                "other_rules",
            )
    return given


def _with_saved_options(kind: type[RuleSet[Any]], saved: SavedGame, code: str) -> RuleSet[Any]:
    _require_known_keys(saved, kind, code)
    try:
        rules = from_plain_options(kind, saved.options)
        require_rules(rules)
    except (TypeError, ValueError) as error:  # ours, or from the class's own validators
        if isinstance(error, InvalidInput) and error.code == "bad_rules":
            raise
        raise BadSave(f'"options": {error}') from None
    return rules


def _require_known_keys(saved: SavedGame, kind: type[RuleSet[Any]], code: str) -> None:
    """Refuse options that the rules lack. One that the file lacks is newer, and has its default."""
    defaults = defaults_of(kind)
    for key in saved.options:
        if key not in defaults:
            raise BadSave(f'"options" has {quoted(key)}, which {saved.name} does not know.', code)
    for key, default in defaults.items():
        has_default = default is not attrs.NOTHING and not hasattr(default, "factory")
        is_needed = not has_default or key in _FIRST_OPTIONS.get(saved.name, "").split()
        if is_needed and key not in saved.options:
            raise BadSave(f'"options" lacks {key!r}. A saved game spells out every one.', code)
