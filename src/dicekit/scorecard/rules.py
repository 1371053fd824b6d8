"""The turn that all scorecard games share: roll, hold, roll again, fill a box."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, cast, final

import attrs

from dicekit.core.dice import Dice, DiceLike, trusted_dice
from dicekit.core.events import BonusEarned, Event, Rolled, Scored
from dicekit.core.hold import every_hold, missing_die
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.ruleset import RuleSet
from dicekit.core.scorecard import Scorecard
from dicekit.core.state import State
from dicekit.scorecard.definition import checked_sheet
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker
from dicekit.scorecard.scoring import ScoringTable
from dicekit.support.errors import IllegalMove
from dicekit.support.wording import pluralize, quoted

__all__ = ["ScorecardRules", "ScorecardState"]

_FILLINGS = (Score, Strike)


@final
@attrs.frozen
class ScorecardState(State):
    """A position in a scorecard game."""

    @property
    def rules(self) -> ScorecardRules:
        """The rules that this position is played under."""
        return cast("ScorecardRules", self.cards[0].rules)

    @property
    def rolls_left(self) -> int:
        """How many more times the dice may be rolled in this turn."""
        return 0 if self.over else self.rules.rolls - self.throw

    @property
    def first_roll(self) -> bool:
        """Whether the dice are those of the turn's first roll, which some boxes reward."""
        return self.throw == 1

    # What `replace` would do, spelled out, because every move comes through one of these.

    def _with(self, cards: tuple[Scorecard, ...], throw: int, dice: Dice) -> ScorecardState:
        return ScorecardState(
            self.players, cards, self.seat, self.turn, throw, dice, self.left, (), False
        )

    def _fresh_turn(self, seat: int, turn: int) -> ScorecardState:
        return ScorecardState(
            self.players, self.cards, seat, turn, 0, None, self.left, self.winners, self.over
        )


class ScorecardRules(RuleSet[ScorecardState]):
    """A game in which each turn fills one box of a card. Yours is a class of a few lines.

    `categories`, `bonuses` and `jokers` may be class attributes, or properties that depend on
    the options. A game made of these alone also gets odds, a solver and bots.

    >>> class Mini(ScorecardRules):
    ...     name = "mini"
    ...     dice_count, sides, rolls = 4, 8, 2
    ...     categories = (
    ...         Category("eights", lambda dice: 8 * dice.count(8)),
    ...         Category("chance", lambda dice: dice.total),
    ...     )
    ...     bonuses = (Bonus("top", ("eights",), at_least=16, points=10),)
    >>> Mini().score("eights", "8 8 2 1")
    16

    Attributes:
        dice_count: How many dice there are; 5 when left out.
        rolls: The most rolls in a turn; 3 when left out.
    """

    dice_count = 5
    rolls = 3

    @property
    def categories(self) -> Sequence[Category]:
        """The boxes, in the card's order."""
        return ()

    @property
    def bonuses(self) -> Sequence[Bonus | ExtraBonus]:
        """The bonuses."""
        return ()

    @property
    def jokers(self) -> Sequence[Joker]:
        """The special rules that some dice come under."""
        return ()

    @final
    def score(self, category: str, dice: DiceLike, first_roll: bool = False) -> int:
        """Return the points that these dice make in a box of an empty card.

        >>> from dicekit import FiveDice
        >>> FiveDice().score("small straight", "12334")
        30
        """
        sheet = self._sheet
        box = sheet.number(category)
        return sheet.offer(sheet.read(dice).faces, first_roll, filled=0, scored=0).points[box]

    def start(self, players: tuple[str, ...]) -> ScorecardState:
        """Return the opening position."""
        return ScorecardState.new(self, players)

    def moves(self, state: ScorecardState) -> Sequence[Move]:
        """List the rolls, then the boxes to score, then the boxes to strike out."""
        if state.dice is None:
            return () if state.over else (Roll(),)
        names = self._sheet.names
        fillings = _fillings(tuple(names[box] for box in state.card._allowed(self._barred(state))))
        return (_rolls(self.dice_count) if state.rolls_left else ()) + fillings

    def check(self, state: ScorecardState, move: Move) -> None:
        """Refuse a move that is not legal, and say why."""
        if isinstance(move, Roll):
            self._check_roll(state, move)
        elif isinstance(move, _FILLINGS):
            box = self._sheet.number(move.category)
            if state.dice is None:
                raise IllegalMove("roll the dice before you fill a box.", "must_roll_first")
            state.card._require_allowed(box, self._barred(state))
        elif move not in self.moves(state):
            raise IllegalMove(
                f"{self.title} has no move {quoted(str(move))}. Roll, score or strike.",
                "wrong_move",
            )

    def _barred(self, state: ScorecardState) -> int:
        if state.dice is None or not self._sheet.can_force:
            return 0
        return state.card._offer(state.dice, state.first_roll).barred

    def _check_roll(self, state: ScorecardState, roll: Roll) -> None:
        held = roll.hold.positions
        if held and held[-1] >= self.dice_count:
            raise missing_die(roll.hold, self.dice_count)
        if held and state.dice is None:
            raise IllegalMove(
                "there are no dice to hold yet. A turn starts by rolling them all.",
                "must_roll_first",
            )
        if state.throw >= self.rolls:
            raise IllegalMove(
                f"a turn has {pluralize(self.rolls, 'roll', 'rolls')}, and none is left. "
                "Score a box or strike one out.",
                "no_rolls_left",
            )
        if len(held) == self.dice_count:
            raise IllegalMove(
                "holding every die leaves nothing to roll. Let one go, or score a box.",
                "nothing_to_roll",
            )

    def throws(self, state: ScorecardState, move: Move) -> Sequence[int]:
        """Return the places that a roll does not hold."""
        return _unheld(move.hold.positions, self.dice_count) if isinstance(move, Roll) else ()

    def apply(
        self, state: ScorecardState, move: Move, thrown: Dice
    ) -> tuple[ScorecardState, Sequence[Event]]:
        """Put the thrown dice in their places, or fill a box and end the turn."""
        cards, seat = state.cards, state.seat
        player = state.players[seat]
        if isinstance(move, Roll):
            dice = self._merged(state, move, thrown) if move.hold.positions else thrown
            return state._with(cards, state.throw + 1, dice), (Rolled(player, dice),)
        assert isinstance(move, _FILLINGS) and state.dice is not None
        box = self._sheet.numbers[move.category]
        if isinstance(move, Score):
            offer = cards[seat]._offer(state.dice, state.first_roll)
            points = offer.points[box]
            card, earned = cards[seat]._write(box, points, state.dice, offer.extras)
        else:
            points = 0
            card, earned = cards[seat]._write(box, points, None, ())
        events: list[Event] = [Scored(player, move.category, points)]
        for bonus in earned:
            events.append(BonusEarned(player, bonus.name, bonus.points))
        cards = (*cards[:seat], card, *cards[seat + 1 :])
        return self.end_turn(state._with(cards, state.throw, state.dice)), events

    def _merged(self, state: ScorecardState, roll: Roll, thrown: Dice) -> Dice:
        faces = list(state.dice or ())
        for place, face in zip(self.throws(state, roll), thrown.faces, strict=True):
            faces[place] = face
        return trusted_dice(tuple(faces), self.sides)

    def end_turn(self, state: ScorecardState) -> ScorecardState:
        """Pass the turn, or finish the game if the next card is full, as all then are."""
        passed = state.pass_turn()
        return state.finish() if passed.card._tally.filled == self._sheet.every_box else passed

    def preview(self, state: ScorecardState) -> dict[str, int]:
        """Return each box that may be filled now, with its points, bonuses aside."""
        if state.dice is None:
            return super().preview(state)
        return state.card.preview(state.dice, state.first_roll)

    def view(self, state: ScorecardState) -> dict[str, Any]:
        """Return the position as plain data, with the rolls left."""
        return {**super().view(state), "rolls_left": state.rolls_left}

    def _build_sheet(self) -> ScoringTable:
        return checked_sheet(
            self.title,
            dice_count=self.dice_count,
            sides=self.sides,
            rolls=self.rolls,
            categories=self.categories,
            bonuses=self.bonuses,
            jokers=self.jokers,
        )


@functools.cache
def _rolls(dice_count: int) -> tuple[Move, ...]:
    return tuple(map(Roll, every_hold(dice_count)[:-1]))


@functools.lru_cache(maxsize=1024)
def _fillings(names: tuple[str, ...]) -> tuple[Move, ...]:
    return (*map(Score, names), *map(Strike, names))


@functools.cache
def _unheld(held: tuple[int, ...], dice_count: int) -> tuple[int, ...]:
    return tuple(place for place in range(dice_count) if place not in held)
