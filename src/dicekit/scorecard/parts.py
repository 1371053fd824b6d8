"""The parts that a scorecard game is defined with. Play, odds and the solver all read them."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from dicekit.core.boxes import Progress
from dicekit.core.dice import Dice, DiceLike
from dicekit.scorecard.patterns import DiceScore, DiceTest, require_function, sum_of_face
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import box_name, printable_name, whole_number
from dicekit.support.limits import MAX_OPTION, MAX_SIDES
from dicekit.support.wording import quoted

__all__ = ["Bonus", "Category", "ExtraBonus", "Joker", "is_earned", "progress_after", "upper_boxes"]


def _function(_part: object, field: "attrs.Attribute[Any]", value: object) -> None:
    require_function(value, f"`{field.name}`")


def _points(points: int) -> int:
    return whole_number(points, "points", -MAX_OPTION, MAX_OPTION, "bad_rules")


def _threshold(points: int) -> int:
    return whole_number(points, "at_least", 1, MAX_OPTION, "bad_rules")


def _bonus_name(name: str) -> str:
    return printable_name(name, "a bonus's name", "bad_rules")


def _pairs(table: Any, example: str) -> Iterable[tuple[Any, Any]]:
    try:
        return dict(table).items()
    except (TypeError, ValueError):
        raise InvalidInput(
            f"expected a dict such as {example}, not {quoted(table)}.", "bad_rules"
        ) from None


def _grades(grades: Mapping[str, int] | Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return tuple(
        (printable_name(grade, "a grade", "bad_rules"), _points(points))
        for grade, points in _pairs(grades, "{'A': 20}")
    )


class _AsWritten(str):
    """A label that was made from a name, and so does not outlive a change of that name."""


def _label(label: str | None) -> str:
    if label is None:
        return _AsWritten()  # which `Category` fills in
    return label if isinstance(label, _AsWritten) else printable_name(label, "a label", "bad_rules")


def _column(column: str | None) -> str | None:
    return None if column is None else printable_name(column, "a column", "bad_rules")


def _box(box: "str | Category") -> str:
    return box.name if isinstance(box, Category) else box_name(box)


def _boxes(boxes: "str | Iterable[str | Category]") -> tuple[str, ...]:
    # A lone name is one box, not a box for each letter: ("eights") lacks only a comma.
    if isinstance(boxes, str) or not isinstance(boxes, Iterable):
        return (_box(boxes),)
    return tuple(map(_box, boxes))


@attrs.frozen
class Category:
    """A box on the card. `score` is a pure function of the dice, which it is handed sorted.

    `first_roll` scores instead straight after a turn's first roll. `grades` gives names to some
    of the box's points, as in `{"B": 12, "A": 16}`. With `after`, the box scores 0 until that
    other box holds points. With `opens_after`, it can be neither scored nor struck until those
    boxes are filled. `label` is what people are shown: by default the name as you wrote it,
    with spaces for underscores. Each of the `aliases` is read wherever the name is.
    `strike` is what striking the box out writes. Boxes with one label, each in another `column`,
    make one row of the board.

    >>> from dicekit import Dice, fixed, is_full_house
    >>> Category("Full House", fixed(25, when=is_full_house)).score(Dice("22255"))
    25
    """

    name: str
    score: DiceScore = attrs.field(validator=_function)
    first_roll: DiceScore | None = attrs.field(
        default=None, validator=attrs.validators.optional(_function)
    )
    grades: tuple[tuple[str, int], ...] = attrs.field(default=(), converter=_grades, kw_only=True)
    after: str | None = attrs.field(
        default=None, converter=attrs.converters.optional(box_name), kw_only=True
    )
    opens_after: tuple[str, ...] = attrs.field(default=(), converter=_boxes, kw_only=True)
    label: str = attrs.field(default=None, converter=_label, kw_only=True, eq=False)
    aliases: tuple[str, ...] = attrs.field(default=(), converter=_boxes, kw_only=True, eq=False)
    strike: int = attrs.field(default=0, converter=_points, kw_only=True)
    column: str | None = attrs.field(default=None, converter=_column, kw_only=True, eq=False)

    def __attrs_post_init__(self) -> None:
        name, label = box_name(self.name), self.label
        if not label or (isinstance(label, _AsWritten) and box_name(label) != name):
            label = _AsWritten(" ".join(self.name.replace("_", " ").split()))
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "label", label)


def upper_boxes() -> tuple[Category, ...]:
    """Return the boxes `ones` to `sixes`, each worth that face's dice added up."""
    names = ("ones", "twos", "threes", "fours", "fives", "sixes")
    aliases = {"ones": ["aces"], "twos": ["deuces"], "threes": ["treys"]}
    return tuple(
        Category(name, sum_of_face(face), aliases=aliases.get(name, ()))
        for face, name in enumerate(names, 1)
    )


def _groups(groups: Iterable[Iterable[str | Category]]) -> tuple[tuple[str, ...], ...]:
    if isinstance(groups, str) or not isinstance(groups, Iterable):
        return (_boxes(groups),)
    return tuple(map(_boxes, groups))


def _stand_ins(
    table: Mapping[str, DiceLike] | Iterable[tuple[str, DiceLike]],
) -> tuple[tuple[str, str | Dice], ...]:
    # Text stays text for now: how it reads depends on the game's sides.
    return tuple(
        (_box(box), dice if isinstance(dice, str) else Dice(dice, MAX_SIDES))
        for box, dice in _pairs(table, "{'full_house': '22333'}")
    )


@attrs.frozen
class Bonus:
    """`points` earned once, as soon as `boxes` together hold `at_least` points.

    With `every_box`, each of the boxes must also be filled with more than 0, so the bonus comes
    with the last of them.

    >>> Bonus("upper", upper_boxes(), at_least=63, points=35).boxes[0]
    'ones'
    """

    name: str = attrs.field(converter=_bonus_name)
    boxes: tuple[str, ...] = attrs.field(converter=_boxes)
    at_least: int = attrs.field(converter=_threshold)
    points: int = attrs.field(converter=_points)
    every_box: bool = attrs.field(default=False, kw_only=True)


def progress_after(bonus: Bonus, progress: Progress, points: int) -> Progress:
    """Return the progress towards a bonus after one of its boxes is filled with `points`."""
    if progress is None or (bonus.every_box and points <= 0):
        return None
    return progress if progress == bonus.at_least else min(progress + points, bonus.at_least)


def is_earned(bonus: Bonus, progress: Progress, all_filled: bool) -> bool:
    """Say whether this progress earns a bonus. `all_filled` is about the bonus's own boxes."""
    return progress == bonus.at_least and (all_filled or not bonus.every_box)


@attrs.frozen
class ExtraBonus:
    """`points` earned each time dice that pass `when` are scored while box `after` holds points.

    The dice may go in any box, even one where they make 0; with `boxes`, in one of those. Striking
    a box out earns nothing.

    >>> from dicekit import has_alike
    >>> again = ExtraBonus("extra", when=has_alike(5), after="five_of_a_kind", points=100)
    """

    name: str = attrs.field(converter=_bonus_name)
    when: DiceTest = attrs.field(validator=_function, kw_only=True)
    after: str = attrs.field(converter=_box, kw_only=True)
    points: int = attrs.field(converter=_points, kw_only=True)
    boxes: tuple[str, ...] = attrs.field(default=(), converter=_boxes, kw_only=True)


@attrs.frozen(kw_only=True)
class Joker:
    """A special rule for dice that pass `when`, once the card is ready for it.

    It is ready when the boxes in `filled` are filled and those in `scored` hold more than 0.
    Then each box in `counts_as` scores the dice given for it, if those are worth more. `forces`
    lists groups of boxes: the player must fill a box of the first group that has one open.

    >>> from dicekit import has_alike
    >>> wild = Joker(when=has_alike(5), scored=["five_of_a_kind"], counts_as={"run": "12345"})
    """

    when: DiceTest = attrs.field(validator=_function)
    filled: tuple[str, ...] = attrs.field(default=(), converter=_boxes)
    scored: tuple[str, ...] = attrs.field(default=(), converter=_boxes)
    counts_as: tuple[tuple[str, str | Dice], ...] = attrs.field(default=(), converter=_stand_ins)
    forces: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=_groups)
