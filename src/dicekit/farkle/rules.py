"""Farkle: set scoring dice aside, and bank before a throw scores nothing."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Self, TypeVar, final

import attrs

from dicekit.core.declaration import standard_play
from dicekit.core.dice import Dice, DiceLike, Faces, trusted_dice
from dicekit.core.events import Banked, Event, Rolled
from dicekit.core.hold import Hold, every_hold, missing_die
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.options import option
from dicekit.core.referee import referee_for, require_rules
from dicekit.core.ruleset import RuleSet
from dicekit.core.state import own_fields
from dicekit.farkle.events import Farkled, FinalRound, HotDice
from dicekit.farkle.scoring import (
    DICE,
    FACES,
    Combination,
    Scoring,
    dice_after,
    is_hot,
    read_throw,
    usual_combinations,
)
from dicekit.farkle.state import FarkleState
from dicekit.support.caching import cached_property
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import typed_text
from dicekit.support.wording import join_words, quoted, suggestion

__all__ = ["PENALTY_RUN", "Farkle", "least_bank_for", "may_bank", "must_roll_on", "scoring_of"]

_T = TypeVar("_T")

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

    0 turns an option off, except `three_ones` and `target`.

    >>> Farkle().best("222234"), Farkle.preset("boxed").best("222234")
    (400, 1000)

    Attributes:
        three_ones: The points for 1 1 1.
        kinds: Four, five and six alike: `"multiply"` is 2, 3 and 4 times three alike, `"double"`
            2, 4 and 8 times, `"flat"` 1000, 2000 and 3000, and `"none"` no combination.
        straight: The points for 1 to 6.
        low_straight: The points for 1 to 5.
        high_straight: The points for 2 to 6.
        three_pairs: The points for three different pairs.
        four_and_pair: The points for four alike and a pair.
        two_triples: The points for two different triples.
        no_score: The points for six dice of which none scores, taken together.
        triple_farkle: What a third farkle in a row costs.
        break_in: The least for a player's first bank.
        min_bank: The least for every bank.
        must_roll_again: Whether hot dice must be thrown again.
        target: The total that ends the game.
        final_round: Whether the others then get one more turn.
        presets: The names that `preset` takes.
    """

    name = "farkle"
    order_matters = False
    presets: ClassVar[tuple[str, ...]] = tuple(_PRESETS)

    three_ones: int = option(1000, at_least=1)
    kinds: str = option("multiply", choices=("multiply", "double", "flat", "none"))
    straight: int = option(1500)
    low_straight: int = option(0)
    high_straight: int = option(0)
    three_pairs: int = option(1500)
    four_and_pair: int = option(1500)
    two_triples: int = option(0)
    no_score: int = option(0)
    triple_farkle: int = option(1000)
    break_in: int = option(0)
    min_bank: int = option(0)
    must_roll_again: bool = option(False)
    target: int = option(10000, at_least=1)
    final_round: bool = option(True)

    @classmethod
    def preset(cls, name: str, /, **changes: int | str | bool) -> Self:
        """Return the rules `"boxed"`, `"basic"`, `"zilch"` or `"kingdom_come"`, with changes.

        >>> Farkle.preset("boxed", target=5000).break_in
        500
        """
        key = "_".join(typed_text(name, "a preset", "bad_option").replace("-", " ").split())
        if key not in _PRESETS:
            raise InvalidInput(
                f"Farkle has no preset {quoted(name)}. {suggestion(name, _PRESETS)}", "bad_option"
            )
        known = [field.alias for field in attrs.fields(cls)]
        for change in changes:
            if change not in known:
                raise InvalidInput(
                    f"Farkle has no option {quoted(change)}. {suggestion(change, known)}",
                    "bad_option",
                )
        return cls(**{**_PRESETS[key], **changes})

    @property
    def combinations(self) -> Sequence[Combination]:
        """The table of all that scores. Override it to add a combination of your own."""
        points = self.straight, self.low_straight, self.high_straight
        points_for_six = self.three_pairs, self.four_and_pair, self.two_triples
        return usual_combinations(self.three_ones, self.kinds, *points, *points_for_six)

    @final
    def score(self, dice: DiceLike) -> int:
        """Return the worth of setting exactly these dice aside; 0 if any does not score.

        >>> Farkle().score("1 5"), Farkle().score("1 3 5")
        (150, 0)
        """
        return self._scoring.worth(_sorted(read_throw(dice)))

    @final
    def keeps(self, dice: DiceLike) -> dict[Hold, int]:
        """Return every hold that may be set aside from this throw, with its points.

        >>> Farkle().keeps("1335")
        {Hold([0]): 100, Hold([3]): 50, Hold([0, 3]): 150}
        """
        return {roll.hold: points for roll, _, points in _keeps(self._scoring, read_throw(dice))}

    @final
    def best(self, dice: DiceLike) -> int:
        """Return the most points to be had from this throw; 0 is a farkle."""
        return self._scoring.best(_sorted(read_throw(dice)))

    @final
    def scorable(self, dice: DiceLike) -> Hold:
        """Return the places of all the dice that are part of some keep.

        >>> Farkle().scorable("212326")
        Hold([0, 1, 2, 4])
        """
        return Hold({place for hold in self.keeps(dice) for place in hold})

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
            return () if state.over else (Roll(),)
        keeps = _keeps(self._scoring, state.dice)
        banks = [bank for _, bank, points in keeps if may_bank(state, len(bank.hold), points)]
        return (*[roll for roll, _, _ in keeps], *banks)

    def _take_all(self, state: FarkleState, kind: type[Roll | Bank]) -> Hold:
        keeps, legal = self.keeps(state.dice or ()), referee_for(self).moves(state)
        allowed = [hold for hold in keeps if kind(hold) in legal] or keeps
        return max(allowed, key=lambda hold: (keeps[hold], len(hold)), default=Hold())

    def check(self, state: FarkleState, move: Move) -> None:
        """Refuse a move that is not legal, and say why."""
        if not isinstance(move, Roll | Bank):
            if move in self.moves(state):
                return
            raise IllegalMove(
                f"{self.title} has no move {quoted(str(move))}. Set dice aside, and roll or bank.",
                "wrong_move",
            )
        dice, hold = state.dice, move.hold
        if hold and hold.positions[-1] >= len(dice or range(DICE)):
            raise missing_die(hold, len(dice or range(DICE)))
        if dice is None:
            if move != Roll():
                raise IllegalMove("a turn starts by rolling all six dice.", "must_roll_first")
            return
        if not hold:
            raise IllegalMove(
                f"set at least one scoring die aside first: here {self._choices(dice)}.",
                "nothing_held",
            )
        points = self._scoring.worth(_held(dice, hold))
        if not points:
            raise self._not_scoring(dice, hold)
        if isinstance(move, Bank) and not may_bank(state, len(hold), points):
            raise self._no_bank(state, hold, state.turn_points + points)

    def _choices(self, dice: Dice) -> str:
        keeps = [str(Dice(faces)) for faces in self._scoring.keeps(_sorted(dice))]
        return join_words(keeps if len(keeps) <= 7 else [*keeps[:3], "...", keeps[-1]])

    def _not_scoring(self, dice: Dice, hold: Hold) -> IllegalMove:
        held = hold.pick(dice)
        scoring = max(self._scoring.keeps(_sorted(held)), key=len, default=())
        idle = Dice((held.counts - Dice(scoring).counts).elements())
        subject = f"the {idle} in {held}" if scoring else str(held)
        return IllegalMove(
            f"{subject} {'does' if len(idle) == 1 else 'do'} not score. "
            f"Hold only scoring dice: here {self._choices(dice)}.",
            "dice_do_not_score",
        )

    def _no_bank(self, state: FarkleState, hold: Hold, points: int) -> IllegalMove:
        if must_roll_on(self, len(state.dice or ()), len(hold)):
            return IllegalMove(
                "hot dice cannot be banked under these rules. Roll all six again.",
                "must_roll_again",
            )
        first = not state.broken_in[state.seat] and points < self.break_in
        return IllegalMove(
            f"{'a first' if first else 'a'} bank must be at least {self.least_bank(state)}, and "
            f"this makes {points}. Set more aside, or roll on.",
            "below_break_in" if first else "below_min_bank",
        )

    def throws(self, state: FarkleState, move: Move) -> Sequence[int]:
        """Return a place for each die not set aside, or for all six after hot dice."""
        if not isinstance(move, Roll):
            return ()
        return range(DICE if state.dice is None else dice_after(len(state.dice), len(move.hold)))

    def apply(
        self, state: FarkleState, move: Move, thrown: Dice
    ) -> tuple[FarkleState, Sequence[Event]]:
        """Set the held dice aside, then bank or take the new throw."""
        assert isinstance(move, Roll | Bank)
        points, kept = state.turn_points, state.kept
        events: list[Event] = []
        if state.dice is not None:
            held = trusted_dice(tuple([state.dice.faces[place] for place in move.hold]), self.sides)
            points, kept = points + self._scoring.worth(_sorted(held)), (*kept, held)
            if isinstance(move, Bank):
                return self._bank(state, points)
            if is_hot(len(state.dice), len(held)):
                events.append(HotDice(state.player))
        events.append(Rolled(state.player, thrown))
        if not self._scoring.keeps(_sorted(thrown)):
            events.append(Farkled(state.player, thrown, points, self.penalty(state)))
            return self._farkle(state, thrown), events
        after = state.replace(dice=thrown, throw=state.throw + 1, turn_points=points, kept=kept)
        return after, events

    def _farkle(self, state: FarkleState, thrown: Dice) -> FarkleState:
        penalty = self.penalty(state)
        run = 0 if penalty else state.farkles[state.seat] + 1
        state = state.with_card(state.card.add("farkle", -penalty, thrown))
        return self.end_turn(state.replace(farkles=_with(state.farkles, state.seat, run)))

    def _bank(self, state: FarkleState, points: int) -> tuple[FarkleState, Sequence[Event]]:
        events: list[Event] = [Banked(state.player, points)]
        state = state.with_card(state.card.add("bank", points)).replace(
            farkles=_with(state.farkles, state.seat, 0),
            broken_in=_with(state.broken_in, state.seat, True),
        )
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

    def search_key(self, state: FarkleState) -> Hashable:
        """Return the totals, the turn's points, the dice, and what the options make matter.

        The dice are sorted, unless `order_matters`. Fields that a state's subclass adds count too.
        """
        return (
            state.seat,
            tuple([card.total for card in state.cards]),
            state.turn_points,
            state.dice and (state.dice.faces if self.order_matters else _sorted(state.dice)),
            state.farkles if self.triple_farkle else None,
            state.broken_in if self.break_in else None,
            state.final_seat,
            own_fields(state, FarkleState),
        )

    @cached_property
    def _scoring(self) -> Scoring:
        require_rules(self)
        combinations = tuple(self.combinations)
        if self.sides != len(FACES) or not all(type(c) is Combination for c in combinations):
            raise InvalidInput(
                f"{self.title} must keep six-sided dice, and a table made of Combination.",
                "bad_rules",
            )
        return _shared_scoring(combinations, self.no_score)


def least_bank_for(rules: Farkle, broken_in: bool) -> int:
    """Return the fewest points that a player may bank, before or after breaking in."""
    return max(rules.min_bank, 0 if broken_in else rules.break_in)


def must_roll_on(rules: Farkle, thrown: int, kept: int) -> bool:
    """Say whether setting `kept` of `thrown` dice aside forbids a bank, whatever the points."""
    return rules.must_roll_again and is_hot(thrown, kept)


def may_bank(state: FarkleState, kept: int, points: int) -> bool:
    """Say whether the mover may bank after setting so many dice aside, for so many points."""
    rules = state.rules
    if must_roll_on(rules, len(state.dice or ()), kept):
        return False
    return state.turn_points + points >= rules.least_bank(state)


def scoring_of(rules: Farkle) -> Scoring:
    """Return what dice are worth under these rules."""
    return rules._scoring


_shared_scoring = functools.lru_cache(maxsize=64)(Scoring)


@functools.lru_cache(maxsize=1 << 14)
def _keeps(scoring: Scoring, throw: Dice) -> tuple[tuple[Roll, Bank, int], ...]:
    """Return the two moves and the points of each hold that may be set aside."""
    worth = scoring.keeps(_sorted(throw))
    scored = ((hold, worth.get(_held(throw, hold))) for hold in every_hold(len(throw)))
    return tuple((Roll(hold), Bank(hold), points) for hold, points in scored if points)


def _sorted(dice: Dice) -> Faces:
    return tuple(sorted(dice.faces))


def _held(dice: Dice, hold: Hold) -> Faces:
    return tuple(sorted([dice.faces[place] for place in hold.positions]))


def _with(values: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
