"""The turn that all scorecard games share: roll, hold, roll again, fill a box."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from typing import Any, cast, final

from dicekit.board import Board
from dicekit.core.boxes import ByBox, Entry, boxes_of, make_boxes
from dicekit.core.definition.overriding import make_fingerprint, overrides, standard_play
from dicekit.core.dice import Dice, DiceLike, dice_of, in_any_order, special_kinds, trusted_dice
from dicekit.core.die import Die, Draw
from dicekit.core.events import Event, Rolled
from dicekit.core.hold import every_hold, missing_die
from dicekit.core.moves import Move, Roll, Score, Strike
from dicekit.core.scorecard import card_key, require_open, summary_of, with_entry
from dicekit.core.state import State, own_fields
from dicekit.rules.referee import has_plain_dice, referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.scorecard.board import card_board
from dicekit.scorecard.definition import checked_table
from dicekit.scorecard.events import BonusEarned, Scored
from dicekit.scorecard.pad import Pad
from dicekit.scorecard.parts import Bonus, Category, ExtraBonus, Joker
from dicekit.scorecard.scoring import RollScores, ScoringTable
from dicekit.scorecard.state import ScorecardState
from dicekit.support.caching import cached_property
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.fast_attrs import fast_constructor, fast_replace
from dicekit.support.limits import MAX_LISTED_ROLLS
from dicekit.support.wording import pluralize, quoted

__all__ = ["ScorecardRules", "roll_scores", "scoring_table"]

_BOX_MOVES = (Score, Strike)
_LISTING_MOVES = ContextVar("listing moves", default=False)
# Every move comes through these.
_replace: Callable[..., ScorecardState] = fast_replace(ScorecardState)
_entry = fast_constructor(Entry)
_rolled = fast_constructor(Rolled)
_scored = fast_constructor(Scored)


class _SidesOfTheDie:
    """The default of `sides`: those of the rules' `die`, if they have one."""

    def __get__(self, rules: ScorecardRules | None, _kind: type) -> int:
        die = rules and rules.die
        return die.sides if isinstance(die, Die) else RuleSet.sides


@standard_play()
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
        die: The kind of all the dice; fair ones when left out. It also sets `sides`.
        carry_rolls: Whether rolls left unused are added to the player's next turn.
    """

    dice_count = 5
    rolls = 3
    die: Die | None = None
    carry_rolls = False
    order_matters = False
    sides = cast(int, _SidesOfTheDie())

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
        table = self._table
        box = table.number(category)
        return table.scores(table.read(dice).faces, first_roll, table.blank).points[box]

    def start(self, players: tuple[str, ...]) -> ScorecardState:
        """Return the opening position."""
        return ScorecardState.new(self, players)

    def moves(self, state: ScorecardState) -> Sequence[Move]:
        """List the rolls, then the boxes to score, then the boxes to strike out."""
        if state.dice is None:
            return () if state.over else (Roll(),)
        table = self._table
        allowed = table.allowed(
            summary_of(state.card), roll_scores(state) if table.can_force else None
        )
        box_moves = _box_moves(tuple(table.names[box] for box in allowed))
        return (_rolls(self._table.dice_count) if state.rolls_left else ()) + box_moves

    def check(self, state: ScorecardState, move: Move) -> None:
        """Refuse a move that is not legal, and say why."""
        if isinstance(move, Roll):
            if move.hold.positions or state.throw >= self._table.rolls:
                self._check_roll(state, move)
        elif isinstance(move, _BOX_MOVES):
            box = self._table.number(move.category)
            if state.dice is None:
                raise IllegalMove("roll the dice before you fill a box.", "must_roll_first")
            require_open(state.card, box)
            if self._table.prerequisites:
                self._table.require_opened(summary_of(state.card), box)
            if self._table.can_force:
                self._table.require_unforced(summary_of(state.card), box, roll_scores(state))
        elif move not in self.moves(state):
            raise IllegalMove(
                f"{self.title} has no move {quoted(str(move))}. Roll, score or strike.",
                "wrong_move",
            )

    def _check_roll(self, state: ScorecardState, roll: Roll) -> None:
        held = roll.hold.positions
        if held and held[-1] >= self._table.dice_count:
            raise missing_die(roll.hold, self._table.dice_count)
        if held and state.dice is None:
            raise IllegalMove(
                "there are no dice to hold yet. A turn starts by rolling them all.",
                "must_roll_first",
            )
        if state.throw >= self._table.rolls and not (state.saved_rolls and state.rolls_left):
            raise IllegalMove(
                f"this turn has {pluralize(state.throw, 'roll', 'rolls')}, and none is left. "
                "Score a box or strike one out.",
                "no_rolls_left",
            )
        if len(held) == self._table.dice_count:
            raise IllegalMove(
                "holding every die leaves nothing to roll. Let one go, or score a box.",
                "nothing_to_roll",
            )

    def throws(self, state: ScorecardState, move: Move) -> Sequence[int]:
        """Return the places that a roll does not hold."""
        if not isinstance(move, Roll):
            return ()
        return _unheld(move.hold.positions, self._table.dice_count)

    def dice_for(self, state: ScorecardState, move: Move) -> Sequence[Die | Draw]:
        """List the game's `die` for each place that is thrown."""
        return (self._table.die,) * len(self.throws(state, move))

    def apply(
        self, state: ScorecardState, move: Move, thrown: Dice
    ) -> tuple[ScorecardState, Sequence[Event]]:
        """Put the thrown dice in their places, or fill a box and end the turn."""
        cards, seat = state.cards, state.seat
        player = state.players[seat]
        if isinstance(move, Roll):
            dice = self._merged(state, move, thrown) if move.hold.positions else thrown
            replace = _replace if type(state) is ScorecardState else ScorecardState.replace
            return replace(state, throw=state.throw + 1, dice=dice), (_rolled(player, dice),)
        assert isinstance(move, _BOX_MOVES) and state.dice is not None
        table, summary = self._table, summary_of(cards[seat])
        box = table.numbers[move.category]
        name, struck = table.names[box], isinstance(move, Strike)
        if not struck:
            scores = table.scores(state.dice.faces, state.first_roll, summary)
            points, extras = scores.points[box], scores.extras and table.extras_in(box, scores)
            names = tuple([extra.name for extra in extras]) if extras else ()
            entry = _entry(name, points, state.dice, names)
        else:
            points, extras = table.strikes[box], ()
            entry = Entry(name, points)
        summary, earned = table.write(summary, box, points, extras)
        card = with_entry(cards[seat], entry, summary)
        events: list[Event] = [_scored(player, name, points, table.labels[box], struck, entry.dice)]
        for bonus in earned:
            events.append(BonusEarned(player, bonus.name, bonus.points))
        if table.carry_rolls:
            saved = [*state.saved_rolls] or [0] * len(cards)
            saved[seat] = state.rolls_left
            state = state.replace(saved_rolls=tuple(saved))
        return self.end_turn(state.with_card(card)), events

    def _merged(self, state: ScorecardState, roll: Roll, thrown: Dice) -> Dice:
        faces = list(state.dice or ())
        places = self.throws(state, roll)
        for place, face in zip(places, thrown.faces, strict=True):
            faces[place] = face
        if state.dice and (special_kinds(thrown) or special_kinds(state.dice)):
            kinds = dict(enumerate(state.dice.kinds)) | dict(zip(places, thrown.kinds, strict=True))
            return dice_of(tuple(faces), tuple(kinds.values()))
        return trusted_dice(tuple(faces), self._table.sides, None)

    def end_turn(self, state: ScorecardState) -> ScorecardState:
        """Pass the turn, or finish the game if the next card is full, as all then are."""
        passed = state.pass_turn()
        return state.finish() if summary_of(passed.card).filled == self._table.every_box else passed

    def search_key(self, state: ScorecardState) -> Hashable:
        """Return the turn, the dice and each card's filled boxes and sums, but not its past.

        The dice are sorted, unless `order_matters`. Fields that a state's subclass adds count too.
        """
        dice = state.dice and (state.dice if self.order_matters else in_any_order(state.dice))
        cards = tuple([(summary_of(card), card_key(card)) for card in state.cards])
        return state.seat, state.turn, state.throw, dice, cards, own_fields(state, State)

    def preview(self, state: ScorecardState) -> dict[str, int]:
        """Return each box that may be scored now, with its points, bonuses aside."""
        if state.dice is None:
            return super().preview(state)
        points = state.card.preview(state.dice, state.first_roll)
        if "moves" not in traits_of(self).overridden or _LISTING_MOVES.get():
            return points
        legal = referee_for(self).moves(state)
        allowed = {box: each for box, each in points.items() if Score(box) in legal}
        return ByBox(allowed, self._table.spellings)

    def board_for(self, state: ScorecardState, player: str | None) -> Board:
        """Show the dice and the cards, with what each open box would score."""
        return card_board(self._table, state, player)

    def view(self, state: ScorecardState) -> dict[str, Any]:
        """Return the position as plain data, with the rolls left."""
        return {**super().view(state), "rolls_left": state.rolls_left}

    @cached_property
    def _table(self) -> ScoringTable:
        return scoring_table(self)


def scoring_table(rules: ScorecardRules) -> ScoringTable:
    """Return the scoring table of a scorecard game."""
    return cast(ScoringTable, boxes_of(rules))


def roll_scores(state: ScorecardState) -> RollScores:
    """Return what the dice on the table would score on the mover's card."""
    assert state.dice is not None
    return state.rules._table.scores(state.dice.faces, state.first_roll, summary_of(state.card))


@make_fingerprint.register(ScorecardRules)
def _fingerprint(rules: ScorecardRules) -> Hashable | None:
    table = scoring_table(rules)
    return None if table.roll_count > MAX_LISTED_ROLLS else (table.names, table.fingerprint)


@has_plain_dice.register(ScorecardRules)
def _has_plain_dice(rules: ScorecardRules) -> bool:
    return scoring_table(rules).kinds is None


@make_boxes.register(ScorecardRules)
def _make_pad(rules: ScorecardRules) -> Pad:
    if overrides(rules, "score"):
        raise InvalidInput(
            f"{type(rules).__name__} overrides score, which only reads the table, so play would "
            "ignore it. Give the Category a function of your own, or override apply.",
            "bad_rules",
        )
    table = checked_table(rules)
    if overrides(rules, "moves"):
        vars(rules)["moves"] = _noting_calls(rules.moves)
    return table


def _noting_calls(moves: Callable[[Any], Sequence[Move]]) -> Callable[[Any], Sequence[Move]]:
    """Wrap the rules' own `moves`, so that a `preview` within it does not ask it in turn."""

    def noted(state: Any) -> Sequence[Move]:
        token = _LISTING_MOVES.set(True)
        try:
            return moves(state)
        finally:
            _LISTING_MOVES.reset(token)

    return noted


@functools.cache
def _rolls(dice_count: int) -> tuple[Move, ...]:
    return tuple(map(Roll, every_hold(dice_count)[:-1]))


@functools.lru_cache(maxsize=1024)
def _box_moves(names: tuple[str, ...]) -> tuple[Move, ...]:
    return (*map(Score, names), *map(Strike, names))


@functools.cache
def _unheld(held: tuple[int, ...], dice_count: int) -> tuple[int, ...]:
    return tuple(place for place in range(dice_count) if place not in held)
