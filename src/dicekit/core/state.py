"""A position in a game."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import attrs

from dicekit.core.dice import Dice
from dicekit.core.goal import goal_of
from dicekit.core.scorecard import Scorecard
from dicekit.support.caching import overridable_property
from dicekit.support.errors import InvalidInput
from dicekit.support.fast_attrs import fast_replace
from dicekit.support.inputs import require_instance
from dicekit.support.players import ByPlayer, find_player
from dicekit.support.wording import suggestion

if TYPE_CHECKING:
    from dicekit.rules.ruleset import RuleSet

__all__ = [
    "Asking",
    "State",
    "StateT",
    "asking_of",
    "is_per_player",
    "own_fields",
    "per_player",
    "per_turn",
    "require_state",
    "seat_in_turn",
    "with_asking",
    "with_throw_counted",
]

_T = TypeVar("_T")
StateT = TypeVar("StateT", bound="State")
"""The kind of state that a rule set or a game has, for generic code of your own."""

_PER_TURN, _PER_PLAYER = "dicekit.per_turn", "dicekit.per_player"


def per_turn(default: _T, *, kw_only: bool = False) -> _T:
    """Declare a field of a state that goes back to `default` whenever the turn passes.

    >>> @attrs.frozen
    ... class PigState(State):
    ...     turn_points: int = per_turn(0)
    """
    return attrs.field(default=default, metadata={_PER_TURN: True}, kw_only=kw_only)


def per_player(default: _T) -> tuple[_T, ...]:
    """Declare a field of a state that is a tuple by seat, which `State.new` fills with `default`.

    >>> @attrs.frozen
    ... class RaceState(State):
    ...     place: tuple[int, ...] = per_player(0)
    """
    return attrs.field(default=(), metadata={_PER_PLAYER: default})


def is_per_player(field: attrs.Attribute[Any]) -> bool:
    """Say whether a field was declared with `per_player`."""
    return _PER_PLAYER in field.metadata


class Asking(NamedTuple):
    """The questions of one turn. Players are seats here."""

    asker: int
    waiting: tuple[int, ...]  # empty once the last question is answered
    questions: int  # how many there have been
    throws: tuple[int, ...]  # how many each seat has made in its answers


@attrs.frozen
class State:
    """The base of every position: immutable, hashable, and free of the seed.

    Attributes:
        players: The names, by seat.
        cards: The cards, by seat.
        seat: Who is to move, counted from 0.
        turn: The round: how many turns this seat has had before, unless `pass_turn` skips about.
        throw: How many throws there have been in this turn.
        dice: What lies on the table; None before a turn's first throw.
        left: Who has left the game.
        winners: Who has won; empty until the game is over.
        over: Whether the game has ended.
    """

    players: tuple[str, ...]
    cards: tuple[Scorecard, ...]
    seat: int
    turn: int
    throw: int
    dice: Dice | None
    left: tuple[str, ...]
    winners: tuple[str, ...]
    over: bool
    # Its keyword keeps the underscore too, so that it leaves every plain name to users.
    _asking: Asking | None = attrs.field(default=None, kw_only=True, alias="_asking", repr=False)

    @classmethod
    def new(cls, rules: RuleSet[Any], players: tuple[str, ...], **fields: Any) -> Self:
        """Return the opening position: empty cards, the first seat to move, and your `fields`."""
        filled: dict[str, Any] = {
            name: (own,) * len(players) for name, own in _fields_of(cls).per_player.items()
        }
        cards = (Scorecard(rules),) * len(players)
        return cls(players, cards, 0, 0, 0, None, (), (), False, **filled | fields)

    @property
    def rules(self) -> RuleSet[Any]:
        """The rules that this position is played under."""
        return self.cards[0].rules

    @property
    def player(self) -> str:
        """The name in the seat to move; once the game is over, the last to have been."""
        return self.players[self.seat]

    @property
    def card(self) -> Scorecard:
        """The card of the seat to move."""
        return self.cards[self.seat]

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total, by name."""
        return ByPlayer(zip(self.players, [card.total for card in self.cards], strict=True))

    @property
    def playing(self) -> tuple[str, ...]:
        """The players who have not left."""
        if not self.left:
            return self.players
        return tuple(name for name in self.players if name not in self.left)

    @overridable_property
    def waiting(self) -> tuple[str, ...]:
        """Who has been asked and has yet to answer, in the order of `ask`."""
        return tuple([self.players[seat] for seat in self._asking.waiting]) if self._asking else ()

    @overridable_property
    def asker(self) -> str:
        """Whose turn it is, also while others answer."""
        return self.players[seat_in_turn(self)]

    def replace(self, **changes: Any) -> Self:
        """Return this position with some fields changed."""
        fields = _fields_of(type(self))
        try:
            changed: Self = fields.replace(self, **changes)
        except TypeError:
            for name in changes.keys() - fields.keywords:
                hint = suggestion(name, [each for each in fields.keywords if each != "_asking"])
                raise InvalidInput(
                    f"{type(self).__name__} has no field {name!r}. {hint}", "bad_rules"
                ) from None
            raise
        return changed

    def replace_own(self, **changes: Any) -> Self:
        """Return this position with the mover's part of some `per_player` fields changed."""
        seat, by_seat = self.seat, {}
        for name, value in changes.items():
            values = getattr(self, name, None)
            if not isinstance(values, tuple) or len(values) != len(self.players):
                hint = suggestion(name, _fields_of(type(self)).per_player)
                raise InvalidInput(
                    f"{type(self).__name__} has no per_player field {name!r}. {hint}", "bad_rules"
                )
            by_seat[name] = (*values[:seat], value, *values[seat + 1 :])
        return self.replace(**by_seat)

    def ask(self, players: Iterable[str] | None = None) -> Self:
        """Have these players each answer, in any order; by default all, from the one in turn.

        The dice and the `per_turn` fields stay. Whoever has left is not asked.
        """
        asker = seat_in_turn(self)
        seats = [*range(asker, len(self.players)), *range(asker)]
        if players is not None:
            seats = list(map(self.players.index, _named(players, self)))
        waiting = tuple([seat for seat in seats if self.players[seat] not in self.left])
        _, _, questions, throws = self._asking or Asking(asker, (), 0, (0,) * len(self.players))
        return with_asking(self, Asking(asker, waiting, questions + 1, throws))

    def answered(self) -> Self:
        """Take the mover off the list of `waiting`. After the last, the asker is to move again."""
        if not (asking := self._asking) or self.seat not in asking.waiting:
            raise InvalidInput(
                f"{self.player} has not been asked. Use ask() first, or pass_turn().", "bad_rules"
            )
        waiting = tuple([seat for seat in asking.waiting if seat != self.seat])
        return with_asking(self, asking._replace(waiting=waiting))

    def with_card(self, card: Scorecard) -> Self:
        """Return this position with a new card for the seat to move."""
        cards = [*self.cards]
        cards[self.seat] = card
        changed: Self = _fields_of(type(self)).replace(self, cards=tuple(cards))
        return changed

    def pass_turn(self, to: str | None = None) -> Self:
        """Give the turn to the next player, or `to` one by name; clear dice and `per_turn` fields.

        Whoever has left is passed over. `turn` grows unless the new seat comes later in the order.
        """
        in_turn = seat_in_turn(self) if self._asking else self.seat
        seat = (in_turn + 1) % len(self.players)
        if to is not None:
            seat = self.players.index(find_player(to, self.players))
        for _ in self.left:
            if self.players[seat] in self.left:
                seat = (seat + 1) % len(self.players)
        fields, turn = _fields_of(type(self)), self.turn + (seat <= in_turn)
        passed: Self = fields.replace(self, seat=seat, turn=turn, **fields.fresh_turn)
        return fields.refilled(passed) if fields.factories else passed

    def finish(self, winners: Iterable[str] | None = None) -> Self:
        """End the game. Unless you name the `winners`, the best total wins, and a tie shares.

        With teams, their sums count, and naming a winner names their team. `finish([])` means that
        nobody wins. Whoever has left cannot win, even if named.
        """
        goal, fields = goal_of(self.rules), _fields_of(type(self))
        seats = list(map(self.players.index, self.playing))
        if winners is None:
            sides = goal.leading_sides([card.total for card in self.cards], seats)
        else:
            sides = {goal.side(self.players.index(name)) for name in _named(winners, self)}
        won = tuple([self.players[seat] for seat in seats if goal.side(seat) in sides])
        ended: Self = fields.replace(self, winners=won, over=True, **fields.fresh_turn)
        ended = fields.refilled(ended)
        is_unopposed = goal.has_own_payoffs and goal.side_count(len(self.players)) == 1
        if winners is None and is_unopposed and max(goal.own_payoffs(ended)) <= 0:
            return ended.replace(winners=())  # with nobody to beat, only a gain is a win
        return ended


def _named(names: Iterable[str], state: State) -> dict[str, None]:
    given = [names] if isinstance(names, str) else names
    return dict.fromkeys(find_player(name, state.players) for name in given)


asking_of: Callable[[State], Asking | None] = operator.attrgetter("_asking")
"""Return the questions of a position's turn, if there have been any."""


def seat_in_turn(state: State) -> int:
    """Return the seat whose turn it is, also while others answer."""
    return state._asking.asker if state._asking and state._asking.waiting else state.seat


def with_asking(state: StateT, asking: Asking) -> StateT:
    """Return a position with the first who is waited for to move, or else the asker."""
    seat = asking.waiting[0] if asking.waiting else asking.asker
    changed: StateT = _fields_of(type(state)).replace(state, seat=seat, _asking=asking)
    return changed


def with_throw_counted(before: State, after: StateT) -> StateT:
    """Count a throw that the rules have not. Seeded dice go by the count, and would come again."""
    if before._asking or after._asking:
        same_turn = seat_in_turn(after) == seat_in_turn(before) and after.turn == before.turn
    else:
        same_turn = after.seat == before.seat and after.turn == before.turn
    if not same_turn:
        return after
    if before._asking and before._asking.waiting and after._asking:
        throws = [*after._asking.throws]
        throws[before.seat] += 1
        after = after.replace(_asking=after._asking._replace(throws=tuple(throws)))
    if after.throw == before.throw:
        after = _fields_of(type(after)).replace(after, throw=before.throw + 1)
    return after


def require_state(given: object, taker: str) -> None:
    """Refuse anything but a position."""
    require_instance(given, State, f"{taker} takes a position, such as game.state")


def own_fields(state: State, base: type[State]) -> Hashable:
    """Return the values of the fields that a state's class adds to those of `base`."""
    kinds: Any = type(state), base
    return () if type(state) is base else _added_fields(kinds)(state)


@functools.lru_cache(maxsize=256)
def _added_fields(kinds: Any) -> Callable[[State], Hashable]:
    own, inherited = map(attrs.fields_dict, kinds)
    names = [name for name in own if name not in inherited]
    return operator.attrgetter(*names) if names else lambda _state: ()


class _StateFields:
    """What one class of state needs for quick copies."""

    def __init__(self, kind: Any) -> None:
        subclasses = [each for each in kind.__mro__ if each is not State and attrs.has(each)]
        for field in (f for each in subclasses for f in vars(each).get("__attrs_attrs__", ())):
            if field.name in _RESERVED and not field.inherited:
                raise InvalidInput(
                    f"{kind.__name__}.{field.name} hides State.{field.name}, which the library "
                    "keeps itself. Give the field another name.",
                    "bad_rules",
                )
        fields = [field for field in attrs.fields(kind) if field.init]
        self.keywords = [field.alias for field in fields]
        self.replace: Callable[..., Any] = fast_replace(kind)
        own = [field for field in fields if _PER_TURN in field.metadata]
        self.factories = {f.alias: f.default for f in own if hasattr(f.default, "takes_self")}
        plain = {field.alias: field.default for field in own if field.alias not in self.factories}
        self.fresh_turn = {"throw": 0, "dice": None, "_asking": None, **plain}
        self.per_player = {f.alias: f.metadata[_PER_PLAYER] for f in fields if is_per_player(f)}

    def refilled(self, state: StateT) -> StateT:
        """Return a state with the `per_turn` fields that have a factory made afresh."""
        for name, made in self.factories.items():
            value = made.factory(state) if made.takes_self else made.factory()
            state = self.replace(state, **{name: value})
        return state


_RESERVED = {*attrs.fields_dict(State), "rules", "player", "playing", "totals"}
_fields_of: Callable[[type], _StateFields] = functools.lru_cache(maxsize=256)(_StateFields)
