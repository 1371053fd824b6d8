"""Catching the mistakes in a scorecard game's definition, before anything is played."""

import graphlib
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from dicekit.core.die import Die
from dicekit.core.notation.box_names import BoxNames
from dicekit.scorecard.pad import Pad
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker
from dicekit.scorecard.patterns import is_pattern
from dicekit.support.caching import OnceCache
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import whole_number
from dicekit.support.limits import MAX_OPTION, MAX_SCORECARD_DICE
from dicekit.support.wording import join_words, quoted, suggestion

if TYPE_CHECKING:
    from dicekit.scorecard.rules import ScorecardRules

__all__ = ["checked_table"]

_SHARED = OnceCache(64)


def checked_table(rules: "ScorecardRules") -> Pad:
    """Return the scoring table of a sound definition, and refuse any other."""
    title, categories, bonuses, jokers = rules.title, rules.categories, rules.bonuses, rules.jokers
    whole_number(rules.dice_count, f"{title}'s dice_count", 1, MAX_SCORECARD_DICE, "bad_rules")
    whole_number(rules.rolls, f"{title}'s rolls", 1, MAX_OPTION, "bad_rules")
    if rules.die is not None:
        _check_die(title, rules.die, rules.sides)
    if not isinstance(carries := rules.carry_rolls, bool):
        raise _mistake(f"{title}'s carry_rolls must be True or False, not {quoted(carries)}.")
    _require_parts(f"{title}'s categories", categories, Category)
    _require_parts(f"{title}'s bonuses", bonuses, Bonus, ExtraBonus)
    _require_parts(f"{title}'s jokers", jokers, Joker)
    if not categories:
        raise _mistake(f"{title} has no boxes. Give it `categories = (Category(...), ...)`.")
    names = [category.name for category in categories]
    _require_distinct(f"{title} has two boxes called", names)
    _require_distinct(f"{title} has two bonuses called", (bonus.name for bonus in bonuses))
    known = BoxNames({each.name: each.aliases for each in categories}, {}).exact
    for category in categories:
        others = [spelling for spelling, name in known.items() if name != category.name]
        needed = filter(None, [category.after, *category.opens_after])
        _require_boxes(f"{title}'s box {category.name!r}", needed, others)
    _require_an_order(title, {c.name: {known[box] for box in c.opens_after} for c in categories})
    for bonus in bonuses:
        boxes = bonus.boxes if isinstance(bonus, Bonus) else (bonus.after,)
        if isinstance(bonus, ExtraBonus):
            _require_boxes(f"{title}'s bonus {bonus.name!r}", bonus.boxes, list(known))
        if not boxes:
            raise _mistake(f"{title}'s bonus {bonus.name!r} counts no boxes. Name at least one.")
        _require_boxes(f"{title}'s bonus {bonus.name!r}", boxes, list(known))
        twice = f"{title}'s bonus {bonus.name!r} counts twice the box"
        _require_distinct(twice, (known[box] for box in boxes))
    for joker in jokers:
        named = sum(joker.forces, (*joker.filled, *joker.scored, *dict(joker.counts_as)))
        _require_boxes(f"a joker of {title}", named, list(known))
    scoring = _table_for(rules)
    for box, dice in (pair for joker in jokers for pair in joker.counts_as):
        try:
            scoring.stand_in(dice)
        except InvalidInput as error:
            raise _mistake(
                f"a joker counts as {quoted(dice)} in {box!r}, which does not fit {title}'s dice: "
                f"{error} Change the jokers, or leave them out: in Five Dice, with joker='none'."
            ) from None
    scoring.row((1,) * rules.dice_count)  # a score function of the wrong shape fails on any roll
    return scoring


def _check_die(title: str, die: object, sides: int) -> None:
    if not isinstance(die, Die):
        raise _mistake(f"{title}'s die must be a Die, not {quoted(die)}.")
    if die.sides != sides:
        raise _mistake(
            f"{title} has sides = {sides}, but its die has {die.sides}. Make them agree."
        )
    if die.wild:
        raise _mistake(
            f"{title}'s die has a wild face, which boxes know nothing of. Give that face a label, "
            "and let the score functions read dice.labels."
        )


def _require_an_order(title: str, opens_after: dict[str, set[str]]) -> None:
    try:
        graphlib.TopologicalSorter(opens_after).prepare()
    except graphlib.CycleError as error:
        circle = join_words(error.args[1][1:], "and")
        raise _mistake(f"{title}'s boxes {circle} open after each other, and so never.") from None


def _table_for(rules: "ScorecardRules") -> Pad:
    """Return one table for equal definitions."""
    categories, bonuses, jokers = tuple(rules.categories), tuple(rules.bonuses), tuple(rules.jokers)
    scores = [score for box in categories for score in (box.score, box.first_roll) if score]
    tests = [part.when for part in (*bonuses, *jokers) if not isinstance(part, Bonus)]
    if not all(map(is_pattern, [*scores, *tests])):
        return Pad(rules)  # a function of the user's may give other answers next time
    # Equal categories may differ in their wording.
    wording = rules.title, tuple((box.label, box.column, box.aliases) for box in categories)
    turn = rules.dice_count, rules.sides, rules.die, rules.rolls, rules.carry_rolls
    return _SHARED.get((wording, turn, categories, bonuses, jokers), lambda: Pad(rules))


def _require_parts(what: str, parts: Any, *kinds: type) -> None:
    kind = kinds[0].__name__
    if not isinstance(parts, tuple | list):
        raise _mistake(
            f"{what} must be a tuple of {kind}, not {quoted(parts)}. "
            f"A tuple of one needs its comma: ({kind}(...),)."
        )
    for part in parts:
        if not isinstance(part, kinds):
            raise _mistake(
                f"{what} must each be a {kind}, not {quoted(part)}. "
                "Put a * before a group of them, as in (*upper_boxes(), ...)."
            )


def _require_distinct(complaint: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise _mistake(f"{complaint} {name!r}. Rename or remove one.")


def _require_boxes(owner: str, boxes: Iterable[str], names: list[str]) -> None:
    for box in boxes:
        if box not in names:
            raise _mistake(
                f"{owner} names the box {box!r}, which is not there. {suggestion(box, names)}"
            )


def _mistake(message: str) -> InvalidInput:
    return InvalidInput(message, "bad_rules")
