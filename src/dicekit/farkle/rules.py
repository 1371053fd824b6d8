"""Farkle: set scoring dice aside, and bank before a throw scores nothing."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Self, final

import attrs

from dicekit.board import Board
from dicekit.core.definition.options import from_plain_options, option
from dicekit.core.definition.overriding import make_fingerprint, standard_play
from dicekit.core.dice import Dice, DiceLike, in_any_order, picked
from dicekit.core.die import Die, Draw, fair_die, read_dice
from dicekit.core.events import Banked, Event, Rolled
from dicekit.core.hold import Hold, missing_die
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.scorecard import card_key
from dicekit.core.state import own_fields
from dicekit.farkle import refusals
from dicekit.farkle.board import farkle_board
from dicekit.farkle.events import Farkled, FinalRound, HotDice, Piggyback
from dicekit.farkle.hands import Hand, hand_after, is_hot, keeps_of
from dicekit.farkle.scoring import (
    DICE,
    FACES,
    Combination,
    Scoring,
    read_throw,
    symbols_of,
    usual_combinations,
)
from dicekit.farkle.state import FarkleState
from dicekit.rules.referee import has_plain_dice, referee_for, require_rules
from dicekit.rules.ruleset import RuleSet, move_reader
from dicekit.support.caching import cached_property
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import typed_text
from dicekit.support.wording import quoted, suggestion

__all__ = [
    "PENALTY_RUN",
    "Farkle",
    "full_hand",
    "least_bank_for",
    "may_bank",
    "must_roll_on",
    "scoring_of",
]

PENALTY_RUN = 3  # farkles in a row

# Each preset is a table of its differences from the defaults.
_PRESETS: dict[str, dict[str, Any]] = {
    "boxed": {
        "three_ones": 300,
        "kinds": "flat",
        "two_triples": 2500,
        "triple_farkle": 0,
        "break_in": 500,
    },
    "basic": {
        "kinds": "none",
        "straight": 0,
        "three_pairs": 0,
        "four_and_pair": 0,
        "triple_farkle": 0,
        "final_round": False,
    },
    "zilch": {"kinds": "double", "no_score": 500, "triple_farkle": 500, "min_bank": 300},
    "kingdom_come": {
        "kinds": "double",
        "low_straight": 500,
        "high_straight": 750,
        "three_pairs": 0,
        "four_and_pair": 0,
        "triple_farkle": 0,
        "target": 4000,
        "final_round": False,
    },
}


@standard_play("least_bank", "penalty")
@attrs.frozen(kw_only=True, repr=False)
class Farkle(RuleSet[FarkleState]):
    """Six dice and a choice after each throw: bank, or risk it all.

    Set some scoring dice aside, and then bank the turn's points or throw the rest. A throw in which
    nothing scores is a farkle, and loses the turn. Once all the dice are aside they are hot, and
    you may throw them all again.

    >>> Farkle().best("222234"), Farkle.preset("boxed").best("222234")
    (400, 1000)

    0 turns an option off, except `three_ones` and `target`.

    Attributes:
        presets: The names that `preset` takes.
    """

    name = "farkle"
    order_matters = False
    presets: ClassVar[tuple[str, ...]] = tuple(_PRESETS)

    three_ones: int = option(1000, at_least=1, help="The points for 1 1 1.")
    kinds: str = option(
        "multiply",
        choices=("multiply", "double", "flat", "none"),
        help="What four, five and six alike score. multiply: 2, 3 and 4 times three alike. "
        "double: 2, 4 and 8 times. flat: 1000, 2000 and 3000. none: they are no combination.",
    )
    straight: int = option(1500, help="The points for 1 to 6. 0 is off.")
    low_straight: int = option(0, help="The points for 1 to 5. 0 is off.")
    high_straight: int = option(0, help="The points for 2 to 6. 0 is off.")
    three_pairs: int = option(1500, help="The points for three different pairs. 0 is off.")
    four_and_pair: int = option(1500, help="The points for four alike and a pair. 0 is off.")
    two_triples: int = option(0, help="The points for two different triples. 0 is off.")
    no_score: int = option(0, help="The points for six dice of which none scores. 0 is off.")
    triple_farkle: int = option(1000, help="What a third farkle in a row costs.")
    break_in: int = option(0, help="The fewest points for a player's first bank.")
    min_bank: int = option(0, help="The fewest points for every bank.")
    must_roll_again: bool = option(False, help="When all dice have scored, you must roll again.")
    target: int = option(10000, at_least=1, help="The total that ends the game.")
    final_round: bool = option(True, help="Once the target is reached, the others get a last turn.")
    dice_count: int = option(DICE, at_least=1, at_most=DICE, help="How many dice there are.")
    dice: Sequence[Die] = option((), help="The first dice, each of six sides. The rest are fair.")
    dice_by_seat: Sequence[Sequence[Die] | None] = option(
        (), help="A list of dice for each seat. A seat without one has those of the option dice."
    )
    add_on: bool = option(False, help="Later dice may join three or more alike, for more points.")
    piggyback: bool = option(
        False, help="You may start from the points just banked, with the dice that were left."
    )

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name in "score", "keeps", "best", "scorable":
            if getattr(cls, name) is not getattr(Farkle, name):
                raise InvalidInput(
                    f"{cls.__name__} overrides {name}, which only reads the table, so play would "
                    "ignore it. Override combinations to change what dice are worth, or apply for "
                    "points that depend on the position.",
                    "bad_rules",
                )

    def __attrs_post_init__(self) -> None:
        for own in self.dice, *self.dice_by_seat:
            kinds = read_dice(
                () if own is None else own, "a list of dice", self.dice_count, "bad_option"
            )
            if any(die.sides != len(FACES) for die in kinds):
                raise InvalidInput(
                    f"Farkle's dice have six sides, unlike {quoted(own)}.", "bad_option"
                )
        if self.must_roll_again and self.dice_count == 1:
            raise InvalidInput(
                "a single die that scores is always hot, so with must_roll_again nobody could "
                "bank. Turn that off, or raise dice_count.",
                "bad_option",
            )
        if self.add_on and self.kinds == "none":
            raise InvalidInput(
                "add_on needs four alike to be worth more than three: it cannot have kinds='none'.",
                "bad_option",
            )

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> Self:
        """Return the rules `"boxed"`, `"basic"`, `"zilch"` or `"kingdom_come"`, with changes.

        >>> Farkle.preset("boxed", target=5000).break_in
        500
        """
        key = "_".join(typed_text(name, "a preset", "bad_option").replace("-", " ").split())
        if key not in _PRESETS:
            raise InvalidInput(
                f"Farkle has no preset {quoted(name)}. {suggestion(name, _PRESETS)}", "bad_option"
            )
        return from_plain_options(cls, {**_PRESETS[key], **changes})

    @property
    def combinations(self) -> Sequence[Combination]:
        """The table of all that scores. Override it to add a combination of your own."""
        points = self.straight, self.low_straight, self.high_straight
        points_for_six = self.three_pairs, self.four_and_pair, self.two_triples
        return usual_combinations(self.three_ones, self.kinds, *points, *points_for_six)

    @final
    def score(self, dice: DiceLike, state: FarkleState | None = None) -> int:
        """Return the worth of setting exactly these dice aside; 0 if any does not score.

        With the `state`, here and in the next three methods, dice that `add_on` count too.

        >>> Farkle().score("1 5"), Farkle().score("1 3 5"), Farkle().score("* 6 6")
        (150, 0, 600)
        """
        return self._scoring.worth(symbols_of(self._read(dice)), state.open_set if state else None)

    @final
    def keeps(self, dice: DiceLike, state: FarkleState | None = None) -> dict[Hold, int]:
        """Return every hold that may be set aside from this throw, with its points.

        >>> Farkle().keeps("1335")
        {Hold([0]): 100, Hold([3]): 50, Hold([0, 3]): 150}
        """
        keeps = keeps_of(self._scoring, self._read(dice), state.open_set if state else None)
        return {keep.roll.hold: keep.points for keep in keeps}

    @final
    def best(self, dice: DiceLike, state: FarkleState | None = None) -> int:
        """Return the most points to be had from this throw; 0 is a farkle."""
        return self._scoring.best(symbols_of(self._read(dice)), state.open_set if state else None)

    @final
    def scorable(self, dice: DiceLike, state: FarkleState | None = None) -> Hold:
        """Return the places of all the dice that are part of some keep.

        >>> Farkle().scorable("212326")
        Hold([0, 1, 2, 4])
        """
        return Hold({place for hold in self.keeps(dice, state) for place in hold})

    def _read(self, dice: DiceLike) -> Dice:
        return read_throw(dice, self.dice_count)

    @final
    def least_bank(self, state: FarkleState) -> int:
        """Return the fewest points that the player to move may bank."""
        return least_bank_for(self, state.broken_in[state.seat])

    @final
    def penalty(self, state: FarkleState) -> int:
        """Return what a farkle now would take off the player's total."""
        return self.triple_farkle if state.farkles[state.seat] == PENALTY_RUN - 1 else 0

    def start(self, players: tuple[str, ...]) -> FarkleState:
        """Return the opening position."""
        seats = len(players)
        return FarkleState.new(self, players, farkles=(0,) * seats, broken_in=(False,) * seats)

    def moves(self, state: FarkleState) -> Sequence[Move]:
        """List a roll for each keep, then a bank for each keep that may be banked."""
        if state.dice is None:
            return () if state.over else (Roll(), Piggyback())[: 1 + bool(state.offered_dice)]
        keeps = keeps_of(self._scoring, state.dice, state.open_set)
        banks = [bank for _, bank, points in keeps if may_bank(state, len(bank.hold), points)]
        return (*[keep.roll for keep in keeps], *banks)

    def parse_move(self, text: str, state: FarkleState | None = None) -> Move:
        """Read a move. "All" takes the most points that may be set aside."""
        reader = move_reader(self, state)._replace(banks_by_kind=self.piggyback)
        if state is not None:
            reader = reader._replace(take_all=functools.partial(self._take_all, state))
        return reader.read(text)

    def _take_all(self, state: FarkleState, kind: type[Roll | Bank]) -> Hold:
        keeps, legal = self.keeps(state.dice or (), state), referee_for(self).moves(state)
        allowed = [hold for hold in keeps if kind(hold) in legal] or keeps
        return max(allowed, key=lambda hold: (keeps[hold], len(hold)), default=Hold())

    def check(self, state: FarkleState, move: Move) -> None:
        """Refuse a move that is not legal, and say why."""
        if not isinstance(move, Roll | Bank):
            if move not in referee_for(self).moves(state):
                raise refusals.other_move(state, move)
            return
        dice, hold = state.dice, move.hold
        if hold and hold.positions[-1] >= len(dice or range(self.dice_count)):
            raise missing_die(hold, len(dice or range(self.dice_count)))
        if dice is None:
            if move != Roll():
                raise IllegalMove("a turn starts by rolling all the dice.", "must_roll_first")
            return
        points = self._scoring.worth(symbols_of(dice, hold.positions), state.open_set)
        if not points:
            raise refusals.not_scoring(state, dice, hold)
        if isinstance(move, Bank) and not may_bank(state, len(hold), points):
            must_roll = must_roll_on(self, len(dice), len(hold))
            raise refusals.no_bank(state, state.turn_points + points, must_roll)

    def throws(self, state: FarkleState, move: Move) -> Sequence[int]:
        """Return a place for each die not set aside, or for all of them after hot dice."""
        return range(len(self._dice_thrown(state, move)))

    def dice_for(self, state: FarkleState, move: Move) -> Sequence[Die | Draw]:
        """List the dice not yet set aside, in their order."""
        dice = self._dice_thrown(state, move)
        count = len(self.throws(state, move))  # of which a subclass may throw more, or fewer
        return (*dice, *[fair_die(len(FACES))] * count)[:count]

    def _dice_thrown(self, state: FarkleState, move: Move) -> tuple[Die, ...]:
        if not isinstance(move, Roll):
            return state.offered_dice if isinstance(move, Piggyback) else ()
        full = full_hand(self, state.seat)
        return (hand_after(state.dice.kinds, move.hold, None, full) if state.dice else full).dice

    def apply(
        self, state: FarkleState, move: Move, thrown: Dice
    ) -> tuple[FarkleState, Sequence[Event]]:
        """Set the held dice aside, then bank or take the new throw."""
        scoring, points, kept, open_set = self._scoring, state.turn_points, state.kept, None
        events: list[Event] = []
        if isinstance(move, Piggyback):
            points = state.offered_points
        elif state.dice is not None:
            assert isinstance(move, Roll | Bank)
            held = picked(state.dice, move.hold.positions)
            points, kept = points + scoring.worth(symbols_of(held), state.open_set), (*kept, held)
            if isinstance(move, Bank):
                after, events = self._bank(state, points)
                return self._offer(state, move, points, after) if self.piggyback else after, events
            if is_hot(len(state.dice.faces), len(held.faces)):
                events.append(HotDice(state.player))
            elif self.add_on:
                open_set = scoring.set_after(symbols_of(held), state.open_set)
        events.append(Rolled(state.player, thrown))
        if not scoring.keeps(symbols_of(thrown), open_set):
            events.append(Farkled(state.player, thrown, points, self.penalty(state)))
            return self._farkle(state, thrown), events
        if state.offered_dice or open_set != state.open_set:
            state = state.replace(open_set=open_set, offered_points=0, offered_dice=())
        after = state.replace(dice=thrown, throw=state.throw + 1, turn_points=points, kept=kept)
        return after, events

    def _offer(
        self, before: FarkleState, bank: Bank, points: int, after: FarkleState
    ) -> FarkleState:
        """Let the next player piggyback on a bank, if they may."""
        may_bank_anything = after.broken_in[after.seat] or not self.break_in
        if after.over or after.seat == before.seat or not may_bank_anything or not before.dice:
            return after
        theirs, own = full_hand(self, before.seat), full_hand(self, after.seat)
        left = hand_after(before.dice.kinds, bank.hold, None, theirs).dice
        dice = left if own == theirs else own.dice[: len(left)]
        return after.replace(offered_points=points, offered_dice=dice)

    def _farkle(self, state: FarkleState, thrown: Dice) -> FarkleState:
        penalty = self.penalty(state)
        run = 0 if penalty else state.farkles[state.seat] + 1
        state = state.with_card(state.card.add("farkle", -penalty, thrown))
        return self.end_turn(state.replace_own(farkles=run))

    def _bank(self, state: FarkleState, points: int) -> tuple[FarkleState, list[Event]]:
        events: list[Event] = [Banked(state.player, points)]
        state = state.with_card(state.card.add("bank", points))
        state = state.replace_own(farkles=0, broken_in=True)
        if state.card.total >= self.target and not state.final_round:
            if not self.final_round or len(state.playing) == 1:
                return state.finish(), events
            events.append(FinalRound(state.player))
            state = state.replace(final_seat=state.seat)
        return self.end_turn(state), events

    def end_turn(self, state: FarkleState) -> FarkleState:
        """Pass the turn, or finish the game once the final round has gone round."""
        passed = state.pass_turn()
        if state.final_seat is None:
            return passed
        # Counted from the seat that began the round, which may have left since.
        now, then = ((s.seat - state.final_seat) % len(s.players) for s in (state, passed))
        return passed if then > now else state.finish()

    def board_for(self, state: FarkleState, player: str | None) -> Board:
        """Show the throw, what was kept, the totals, and all that is at stake."""
        return farkle_board(state, player)

    def search_key(self, state: FarkleState) -> Hashable:
        """Return the totals, the turn's points, the dice, and what the options make matter.

        The dice are sorted, unless `order_matters`. Fields that a state's subclass adds count too.
        """
        return (
            state.seat,
            tuple([(card.total, card_key(card)) for card in state.cards]),
            state.turn_points,
            state.dice and (state.dice if self.order_matters else in_any_order(state.dice)),
            state.farkles if self.triple_farkle else None,
            state.broken_in if self.break_in else None,
            state.final_seat,
            state.open_set,
            state.offered_dice and (state.offered_points, state.offered_dice),
            own_fields(state, FarkleState),
        )

    @cached_property
    def _full_hands(self) -> list[Hand]:
        """Those of `dice_by_seat`, and then that of all other seats."""
        lists = [self.dice if own is None else own for own in (*self.dice_by_seat, None)]
        fair = [fair_die(len(FACES))] * self.dice_count
        return [Hand((*own, *fair)[: self.dice_count]) for own in lists]

    @cached_property
    def _scoring(self) -> Scoring:
        require_rules(self)
        combinations = tuple(self.combinations)
        if self.sides != len(FACES) or not all(type(c) is Combination for c in combinations):
            raise InvalidInput(
                f"{self.title} must keep six-sided dice, and a table made of Combination.",
                "bad_rules",
            )
        return _shared_scoring(combinations, self.no_score, self.add_on)


def full_hand(rules: Farkle, seat: int) -> Hand:
    """Return the hand with which a seat's turn starts."""
    return rules._full_hands[min(seat, len(rules.dice_by_seat))]


make_fingerprint.register(Farkle, lambda rules: scoring_of(rules).fingerprint)


@has_plain_dice.register(Farkle)
def _has_plain_dice(rules: Farkle) -> bool:
    return {die for hand in rules._full_hands for die in hand.dice} == {fair_die(len(FACES))}


def least_bank_for(rules: Farkle, broken_in: bool) -> int:
    """Return the fewest points that a player may bank, before or after breaking in."""
    return max(rules.min_bank, 0 if broken_in else rules.break_in)


def must_roll_on(rules: Farkle, thrown: int, kept: int) -> bool:
    """Say whether setting `kept` of `thrown` dice aside forbids a bank, whatever the points."""
    return rules.must_roll_again and is_hot(thrown, kept)


def may_bank(state: FarkleState, kept: int, points: int) -> bool:
    """Say whether the mover may bank after setting these dice aside, for these points."""
    rules = state.rules
    if must_roll_on(rules, len(state.dice or ()), kept):
        return False
    return state.turn_points + points >= rules.least_bank(state)


def scoring_of(rules: Farkle) -> Scoring:
    """Return what dice are worth under these rules."""
    return rules._scoring


_shared_scoring = functools.lru_cache(maxsize=64)(Scoring)
