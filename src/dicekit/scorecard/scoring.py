"""A rule set's boxes, bonuses and jokers, ready for use: the one place where dice are scored.

A box is known here by its index on the card, and a set of boxes is a bitmask of those indexes.
"""

import functools
import hashlib
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import attrs

from dicekit.core.boxes import CardSummary
from dicekit.core.chances import reduced_weights
from dicekit.core.dice import Dice, DiceLike, Faces, exact_dice, trusted_dice
from dicekit.core.die import fair_die
from dicekit.core.notation.box_names import BoxNames
from dicekit.core.notation.kinds import read_throw
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker, is_earned, progress_after
from dicekit.scorecard.patterns import DiceScore
from dicekit.support.caching import cached_property
from dicekit.support.errors import IllegalMove, InvalidInput, NoSuchKey
from dicekit.support.inputs import as_int, box_name
from dicekit.support.limits import MAX_LISTED_ROLLS, MAX_OPTION
from dicekit.support.wording import join_words, pluralize, quoted, suggestion

if TYPE_CHECKING:
    from dicekit.scorecard.rules import ScorecardRules

__all__ = ["RollScores", "ScoringTable"]

_T = TypeVar("_T")


class RollScores(NamedTuple):
    """What one roll would score on one card."""

    points: tuple[int, ...]  # in each box
    barred: int  # a bitmask of the open boxes that a joker rule closes to this roll
    extras: tuple[ExtraBonus, ...]  # earned in the boxes that each allows: see `extras_in`


class _Row(NamedTuple):
    """One roll's scores before the card is looked at, and the rules that may change them."""

    usual: RollScores
    first_roll: RollScores
    jokers: tuple[Joker, ...]
    extras: tuple[ExtraBonus, ...]
    waiting: int  # a bitmask of the boxes with an `after` in which it could score

    @property
    def is_special(self) -> bool:
        """Whether its scores depend on the card."""
        return bool(self.jokers or self.extras or self.waiting)


class ScoringTable:
    """The scoring of one rule set."""

    def __init__(self, rules: "ScorecardRules") -> None:
        self.title, self.dice_count, self.sides = rules.title, rules.dice_count, rules.sides
        self.rolls, self.carry_rolls = rules.rolls, rules.carry_rolls
        self.die = rules.die or fair_die(self.sides)
        self.kinds = None if self.die == fair_die(self.sides) else (self.die,) * self.dice_count
        self.categories = tuple(rules.categories)
        self.bonuses = tuple(bonus for bonus in rules.bonuses if isinstance(bonus, Bonus))
        self.extras = tuple(bonus for bonus in rules.bonuses if isinstance(bonus, ExtraBonus))
        self.extras_by_name = {extra.name: extra for extra in self.extras}
        self.jokers = tuple(rules.jokers)
        self.names = tuple(category.name for category in self.categories)
        self.strikes = tuple(category.strike for category in self.categories)
        self.labels = tuple(map(_full_label, self.categories))
        self.spellings = BoxNames(
            {category.name: category.aliases for category in self.categories},
            dict(zip(self.names, self.labels, strict=True)),
        )
        indexes = {name: box for box, name in enumerate(self.names)}
        self.numbers = {spelling: indexes[name] for spelling, name in self.spellings.exact.items()}
        self.every_box = (1 << len(self.names)) - 1
        self.bonus_boxes = tuple(self.mask(bonus.boxes) for bonus in self.bonuses)
        numbered = list(zip(itertools.count(), self.bonuses, self.bonus_boxes))
        self._bonuses_by_box = [
            [(index, bonus, boxes) for index, bonus, boxes in numbered if boxes >> box & 1]
            for box in range(len(self.names))
        ]
        self._afters = {
            box: self.numbers[each.after] for box, each in enumerate(self.categories) if each.after
        }
        self.prerequisites = {
            box: self.mask(each.opens_after)
            for box, each in enumerate(self.categories)
            if each.opens_after
        }
        self.can_force = any(joker.forces for joker in self.jokers)
        self.blank = CardSummary(0, 0, (0,) * len(self.bonuses), 0, 0)
        self.row = functools.lru_cache(maxsize=1 << 14)(self._row)
        self.stand_in = functools.cache(self._stand_in)
        self.possible_points = functools.cache(self._possible_points)

    def number(self, name: str) -> int:
        """Return the index of the box that a user named."""
        spelled = self.spellings.find(name)
        if spelled is None:
            # A name that folding has changed, as from ß to ss, is given as its author wrote it.
            written = zip(self.names, self.labels, strict=True)
            plain = [
                n if each.isascii() or self.spellings.find(each) != n else each
                for n, each in written
            ]
            hint = suggestion(box_name(name), plain)
            raise NoSuchKey(f"{self.title} has no box {quoted(name)}. {hint}", "unknown_box")
        return self.numbers[spelled]

    def mask(self, names: Iterable[str]) -> int:
        """Return the mask of these boxes."""
        return sum({1 << self.numbers[name] for name in names})

    def boxes(self, mask: int) -> list[int]:
        """Return the indexes of the boxes in a mask."""
        return [box for box in range(len(self.names)) if mask >> box & 1]

    def read(self, dice: DiceLike) -> Dice:
        """Read a whole roll that a user gave."""
        if self.kinds:
            return read_throw(dice, self.kinds, f"{self.title} takes")
        return exact_dice(dice, self.dice_count, self.sides, f"{self.title} takes")

    def _stand_in(self, dice: str | Dice) -> Faces:
        """Read the dice that a joker counts as, which need not be able to come up."""
        if self.kinds and isinstance(dice, str):
            even = (attrs.evolve(self.die, weights=None),) * self.dice_count
            return tuple(sorted(read_throw(dice, even, f"{self.title} takes")))
        return tuple(sorted(exact_dice(dice, self.dice_count, self.sides, f"{self.title} takes")))

    def possible_rolls(self) -> Iterator[Faces]:
        """Go through those of `every_roll` that have no face of weight 0."""
        return (roll for roll in self.every_roll() if all(self.die.weights[f - 1] for f in roll))

    @property
    def roll_count(self) -> int:
        """How many different rolls there are, order aside."""
        return math.comb(self.dice_count + self.sides - 1, self.dice_count)

    def every_roll(self) -> Iterator[Faces]:
        """Go through the different rolls, each sorted, unless there are too many."""
        if self.roll_count > MAX_LISTED_ROLLS:
            raise InvalidInput(
                f"this needs a look at every roll, and {self.title} has {self.roll_count:,} with "
                f"{pluralize(self.dice_count)} of {self.sides} sides. The limit is "
                f"{MAX_LISTED_ROLLS:,}.",
                "too_large",
            )
        return itertools.combinations_with_replacement(range(1, self.sides + 1), self.dice_count)

    def scores(self, faces: Faces, first_roll: bool, card: CardSummary) -> RollScores:
        """Return what a roll would score on a card, of which only `filled` and `scored` count."""
        row = self.row(tuple(sorted(faces)))
        plain = row.first_roll if first_roll else row.usual
        if not row.is_special:
            return plain
        filled, scored = card.filled, card.scored
        points, allowed = plain.points, self.fillable(filled)
        for joker in row.jokers:
            if self.mask(joker.filled) & ~filled or self.mask(joker.scored) & ~scored:
                continue
            points = self._with_joker(points, joker, first_roll)
            open_groups = (allowed & self.mask(group) for group in joker.forces)
            allowed = next(filter(None, open_groups), allowed)
        if waiting := self.waiting(scored):
            points = tuple(0 if waiting >> box & 1 else each for box, each in enumerate(points))
        extras = tuple(extra for extra in row.extras if self.is_unlocked(extra, scored))
        return RollScores(points, self.fillable(filled) & ~allowed, extras)

    def is_unlocked(self, extra: ExtraBonus, scored: int) -> bool:
        """Say whether the box that an extra bonus waits for is among those that hold points."""
        return bool(scored >> self.numbers[extra.after] & 1)

    def waiting(self, scored: int) -> int:
        """Return the boxes that score 0 for now, because their `after` box holds no points."""
        return sum(1 << box for box, after in self._afters.items() if not scored >> after & 1)

    def allowed(self, card: CardSummary, scores: RollScores | None = None) -> list[int]:
        """Return the boxes that may be filled on a card: with any roll, or with this one."""
        return self.boxes(self.fillable(card.filled) & ~(scores.barred if scores else 0))

    def fillable(self, filled: int) -> int:
        """Return the boxes that are neither filled nor closed by `opens_after`."""
        closed = sum(1 << box for box, needed in self.prerequisites.items() if needed & ~filled)
        return self.every_box & ~filled & ~closed

    def require_opened(self, card: CardSummary, box: int) -> None:
        """Refuse a box that `opens_after` keeps closed."""
        if missing := self.prerequisites.get(box, 0) & ~card.filled:
            first = join_words((self.labels[each] for each in self.boxes(missing)), "and")
            raise IllegalMove(f"{self.labels[box]} is closed. Fill {first} first.", "box_closed")

    def extras_in(self, box: int, scores: RollScores) -> tuple[ExtraBonus, ...]:
        """Return the extra bonuses that a roll earns if it is scored in this box."""
        return tuple(e for e in scores.extras if not e.boxes or self.mask(e.boxes) >> box & 1)

    def extra_points(self, box: int, scores: RollScores) -> int:
        """Return what `extras_in` come to together."""
        return sum(extra.points for extra in self.extras_in(box, scores)) if scores.extras else 0

    def require_unforced(self, card: CardSummary, box: int, scores: RollScores) -> None:
        """Refuse a box that a joker rule closes to a roll."""
        if scores.barred >> box & 1:
            choices = join_words(self.labels[each] for each in self.allowed(card, scores))
            raise IllegalMove(f"the joker rule sends these dice to {choices}.", "joker_forced")

    def scores_again_alike(self, faces: Faces) -> bool:
        """Say whether the score functions give a sorted roll what they gave it the first time."""
        return self.row(faces) == self._row(faces)

    def watched(self, faces: Faces) -> tuple[int, int]:
        """Return the boxes that change a roll's scores by being filled, and by holding points."""
        row = self.row(faces)
        filled = [box for joker in row.jokers for box in sum(joker.forces, joker.filled)]
        scored = [box for joker in row.jokers for box in joker.scored]
        scored += [extra.after for extra in row.extras]
        scored += [self.names[self._afters[box]] for box in self.boxes(row.waiting)]
        forced = self.mask(box for joker in row.jokers for group in joker.forces for box in group)
        opening = (needed for box, needed in self.prerequisites.items() if forced >> box & 1)
        return functools.reduce(operator.or_, opening, self.mask(filled)), self.mask(scored)

    def write(
        self, summary: CardSummary, box: int, points: int, extras: tuple[ExtraBonus, ...]
    ) -> tuple[CardSummary, tuple[Bonus | ExtraBonus, ...]]:
        """Fill a box. Return the new summary, and the bonuses that came with it."""
        filled = summary.filled | 1 << box
        progress = summary.progress
        earned: tuple[Bonus | ExtraBonus, ...] = extras
        for index, bonus, boxes in self._bonuses_by_box[box]:
            before = progress[index]
            after = progress_after(bonus, before, points)
            progress = (*progress[:index], after, *progress[index + 1 :])
            has_it = is_earned(bonus, after, all_filled=not boxes & ~filled)
            if has_it and not is_earned(bonus, before, all_filled=False):
                earned += (bonus,)
        scored, unpaid = summary.scored | (points > 0) << box, summary.unpaid
        if unpaid:
            named = [self.extras_by_name[name] for name in unpaid]
            earned += tuple(extra for extra in named if self.is_unlocked(extra, scored))
            unpaid = tuple(extra.name for extra in named if not self.is_unlocked(extra, scored))
        gained = sum(bonus.points for bonus in earned) if earned else 0
        total = summary.total + points + gained
        return CardSummary(filled, scored, progress, summary.bonus + gained, total, unpaid), earned

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that decides how the game is played best, and of no name."""
        rolls = [self._plain_row(roll) for roll in self.every_roll()]
        bonuses = [
            (self.mask(b.boxes), b.at_least, b.points, bool(b.every_box)) for b in self.bonuses
        ]
        turn = self.dice_count, reduced_weights(self.die), self.rolls, self.carry_rolls
        described = turn, self.strikes, self._afters, self.prerequisites, bonuses, rolls
        return hashlib.sha256(repr(described).encode()).hexdigest()

    def _plain_row(self, roll: Faces) -> object:
        row = self.row(roll)
        jokers = [
            (
                [self.mask(boxes) for boxes in (joker.filled, joker.scored, *joker.forces)],
                [(self.numbers[box], self.stand_in(dice)) for box, dice in joker.counts_as],
            )
            for joker in row.jokers
        ]
        extras = [(self.numbers[e.after], e.points, self.mask(e.boxes)) for e in row.extras]
        return row.usual.points, row.first_roll.points, jokers, extras

    def _with_joker(
        self, points: tuple[int, ...], joker: Joker, first_roll: bool
    ) -> tuple[int, ...]:
        better = list(points)
        for name, dice in joker.counts_as:
            box, row = self.numbers[name], self.row(self.stand_in(dice))
            stand_in = row.first_roll if first_roll else row.usual
            better[box] = max(better[box], stand_in.points[box])
        return tuple(better)

    def _row(self, faces: Faces) -> _Row:
        dice = trusted_dice(faces, self.sides, self.kinds)
        points = tuple(_score(box.name, box.score, dice) for box in self.categories)
        first_roll_points = tuple(
            usual if box.first_roll is None else _score(box.name, box.first_roll, dice)
            for box, usual in zip(self.categories, points, strict=True)
        )
        jokers = tuple(joker for joker in self.jokers if _test("a joker", joker.when, dice))
        extras = tuple(e for e in self.extras if _test(f"bonus {e.name!r}", e.when, dice))
        waiting = sum(
            1 << box for box in self._afters if points[box] or first_roll_points[box] or jokers
        )
        return _Row(
            RollScores(points, 0, ()), RollScores(first_roll_points, 0, ()), jokers, extras, waiting
        )

    def _possible_points(self, box: int) -> frozenset[int]:
        """Return all that a box can come to hold in play, a strike included."""
        category = self.categories[box]
        scores = {category.first_roll or category.score}
        if self.rolls > 1:
            scores.add(category.score)
        every = (trusted_dice(faces, self.sides, self.kinds) for faces in self.possible_rolls())
        points = {_score(category.name, s, dice) for dice in every for s in scores}
        return frozenset({category.strike, *points, *[0] * bool(category.after)})


def _full_label(box: Category) -> str:
    is_told = not box.column or box.column.lower() in box.label.lower().split()
    return str(box.label) if is_told else f"{box.label} {box.column}"


def _score(name: str, score: DiceScore, dice: Dice) -> int:
    given = _call(f"box {name!r}", score, dice)
    points = given if type(given) is int else as_int(given)
    if points is None or abs(points) > MAX_OPTION:
        raise InvalidInput(
            f"box {name!r} scores {dice} as {quoted(given)}. A score must be a whole number, of "
            f"size {MAX_OPTION:,} at most: 0 where the dice do not fit.",
            "bad_rules",
        )
    return points


def _test(owner: str, test: Callable[[Dice], object], dice: Dice) -> bool:
    answer = _call(owner, test, dice)
    if callable(answer):
        raise InvalidInput(
            f"the test of {owner} gave a function, not True or False. Call it, as in has_alike(5).",
            "bad_rules",
        )
    return bool(answer)


def _call(owner: str, function: Callable[[Dice], _T], dice: Dice) -> _T:
    try:
        return function(dice)
    except Exception as error:
        raise InvalidInput(
            f"{owner} fails on the dice {dice}: {type(error).__name__}: {error}", "bad_rules"
        ) from error
