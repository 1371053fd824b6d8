"""A position in a game."""

from __future__ import annotations

import functools
import inspect
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import attrs

from dicekit.core.dealing import Deal, require_dealable
from dicekit.core.dice import Dice
from dicekit.core.fields import fields_of
from dicekit.core.goal import goal_of
from dicekit.core.scorecard import Scorecard
from dicekit.support.caching import overridable_property
from dicekit.support.errors import InvalidInput
from dicekit.support.fast_attrs import fast_replace_method, fast_setter
from dicekit.support.inputs import require_instance, whole_number
from dicekit.support.limits import MAX_PILE
from dicekit.support.players import ByPlayer, find_player
from dicekit.support.wording import quoted, suggestion

if TYPE_CHECKING:
    from dicekit.rules.ruleset import RuleSet

__all__ = [
    "Asking",
    "State",
    "StateT",
    "asking_of",
    "eliminated_of",
    "is_plain",
    "own_fields",
    "plain_after_throw",
    "require_state",
    "seat_in_turn",
    "standings_of",
    "with_asking",
    "with_throw_counted",
]

StateT = TypeVar("StateT", bound="State")
"""The kind of state that a rule set or a game has, for generic code of your own."""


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
    # Their keywords keep the underscore too, so that they leave every plain name to users.
    _asking: Asking | None = attrs.field(default=None, kw_only=True, alias="_asking", repr=False)
    _deals: tuple[Deal, ...] = attrs.field(default=(), kw_only=True, alias="_deals", repr=False)
    _eliminated: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, alias="_eliminated", repr=False
    )

    @classmethod
    def new(cls, rules: RuleSet[Any], players: tuple[str, ...], **fields: Any) -> Self:
        """Return the opening position: empty cards, the first seat to move, and your `fields`."""
        filled: dict[str, Any] = {
            name: (own,) * len(players) for name, own in fields_of(cls).per_player.items()
        }
        for name in fields.keys() & filled:
            if not isinstance(fields[name], tuple):
                raise _not_by_seat(cls, name, fields[name])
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
        """The players who have not left, and have not been eliminated."""
        out = self.left + self._eliminated
        return tuple([name for name in self.players if name not in out]) if out else self.players

    @overridable_property
    def eliminated(self) -> tuple[str, ...]:
        """Who has been knocked out by `eliminate`, in that order."""
        return self._eliminated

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
        try:
            changed: Self = _copiers(type(self)).replace(self, **changes)
        except TypeError:
            fields = fields_of(type(self))
            for name in changes.keys() - fields.keywords:
                hint = suggestion(name, [each for each in fields.keywords if each[0] != "_"])
                raise InvalidInput(
                    f"{type(self).__name__} has no field {name!r}. {hint}", "bad_rules"
                ) from None
            raise
        return changed

    def replace_own(self, **changes: Any) -> Self:
        """Return this position with the mover's part of some `per_player` fields changed."""
        return self._replace_at(self.seat, changes)

    def replace_for(self, player: str, /, **changes: Any) -> Self:
        """Return this position with a player's part of some `per_player` fields changed."""
        return self._replace_at(self.players.index(find_player(player, self.players)), changes)

    def _replace_at(self, seat: int, changes: dict[str, Any]) -> Self:
        by_seat = {}
        for name, value in changes.items():
            values = getattr(self, name, None)
            if not isinstance(values, tuple) or len(values) != len(self.players):
                if name in fields_of(type(self)).per_player:
                    raise _not_by_seat(type(self), name, values)
                hint = suggestion(name, fields_of(type(self)).per_player)
                raise InvalidInput(
                    f"{type(self).__name__} has no per_player field {name!r}. {hint}", "bad_rules"
                )
            by_seat[name] = (*values[:seat], value, *values[seat + 1 :])
        return self.replace(**by_seat)

    def deal(
        self,
        source: str,
        target: str,
        count: int = 1,
        *,
        to: Iterable[str] | None = None,
        refill: str | None = None,
    ) -> Self:
        """Ask for `count` cards to be moved at random between two fields that hold a `Pile`.

        The cards move once the rules have returned this position, and then `after_deal` is called.

        Args:
            source: The field to deal from. If it has too few cards, fewer are dealt.
            target: The field to deal into.
            count: How many cards each player gets.
            to: Whose part of a `per_player` field is used, in turn; by default the mover's.
            refill: The field whose cards are moved into `source` when that runs out.
        """
        count = whole_number(count, "the count of cards to deal", 0, MAX_PILE, "bad_rules")
        deal = Deal(source, target, count, self.seat, refill)
        require_dealable(self, deal, to is not None)
        seats = [self.seat] if to is None else map(self.players.index, _named(to, self))
        deals = [deal._replace(seat=seat) for seat in seats]
        return self.replace(_deals=(*self._deals, *deals))

    def eliminate(self, player: str) -> Self:
        """Knock a player out. The game ends when one of several sides remains, or nobody does.

        If they were to move, their turn or their answer ends once the rules have returned.
        """
        name, goal = find_player(player, self.players), goal_of(self.rules)
        if name not in self.playing:
            return self
        state = self.replace(_eliminated=(*self._eliminated, name))
        if (asking := self._asking) and name != self.player:
            waiting = tuple([seat for seat in asking.waiting if self.players[seat] != name])
            state = state.replace(_asking=asking._replace(waiting=waiting))
        sides = {goal.side(self.players.index(each)) for each in state.playing}
        return state.finish(state.playing) if len(sides) <= (goal.teams != 1) else state

    def ask(self, players: Iterable[str] | None = None) -> Self:
        """Have these players each answer, in any order; by default all, from the one in turn.

        The dice and the `per_turn` fields stay. Whoever is not `playing` is not asked.
        """
        asker = seat_in_turn(self)
        seats = [*range(asker, len(self.players)), *range(asker)]
        if players is not None:
            seats = list(map(self.players.index, _named(players, self)))
        playing = self.playing
        waiting = tuple([seat for seat in seats if self.players[seat] in playing])
        _, _, questions, throws = self._asking or Asking(asker, (), 0, (0,) * len(self.players))
        return with_asking(self, Asking(asker, waiting, questions + 1, throws))

    def answered(self) -> Self:
        """Take the mover off the list of `waiting`. After the last, the asker is to move again."""
        if self.over:
            return self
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
        changed: Self = _copiers(type(self)).with_cards(self, tuple(cards))
        return changed

    def pass_turn(self, to: str | None = None) -> Self:
        """Give the turn to the next player, or `to` one by name; clear dice and `per_turn` fields.

        Only those `playing` get it. `turn` grows unless the new seat comes later in the order.
        """
        in_turn = seat_in_turn(self) if self._asking else self.seat
        seat = (in_turn + 1) % len(self.players)
        if to is not None:
            seat = self.players.index(find_player(to, self.players))
        for _ in (out := self.left + self._eliminated):
            if self.players[seat] in out:
                seat = (seat + 1) % len(self.players)
        passed: Self = _copiers(type(self)).new_turn(self, seat, self.turn + (seat <= in_turn))
        return passed

    def finish(self, winners: Iterable[str] | None = None) -> Self:
        """End the game. Unless you name the `winners`, the best total wins, and a tie shares.

        With teams, their sums count, and naming a winner names their team. `finish([])` means that
        nobody wins. Whoever has left cannot win, even if named.
        """
        goal, players = goal_of(self.rules), self.players
        if winners is None and not (goal.teams or self.left or self._eliminated):
            totals = [card.total for card in self.cards]
            best = max(totals) if goal.sign > 0 else min(totals)
            won = [name for seat, name in enumerate(players) if totals[seat] == best]
        else:
            named = self.playing if winners is None else _named(winners, self)
            seats = list(map(players.index, named))
            sides = set(map(goal.side, seats))
            if winners is None:
                sides = goal.leading_sides([card.total for card in self.cards], seats)
            won = [n for s, n in enumerate(players) if goal.side(s) in sides and n not in self.left]
        ended: Self = _copiers(type(self)).ended(self, tuple(won))
        is_unopposed = goal.has_own_payoffs and goal.side_count(len(players)) == 1
        if winners is None and is_unopposed and max(goal.own_payoffs(ended)) <= 0:
            return ended.replace(winners=())  # with nobody to beat, only a gain is a win
        return ended


class _Copiers:
    """The commonest changes to one class of state. A solver makes millions of them."""

    def __init__(self, kind: Any) -> None:
        fields = fields_of(kind)
        self.replace = fields.replace
        self.with_cards, self.with_throw = fast_setter(kind, "cards"), fast_setter(kind, "throw")
        self.new_turn = new_turn = fast_setter(kind, "seat", "turn", **fields.fresh_turn)
        self.ended = ended = fast_setter(kind, "winners", over=True, **fields.fresh_turn)
        if fields.factories:
            self.new_turn = lambda *given: fields.refilled(new_turn(*given))
            self.ended = lambda *given: fields.refilled(ended(*given))
        # Rules call `replace` in every move, and a method made for their class takes half the time.
        if inspect.unwrap(kind.replace) is _replace:
            method = fast_replace_method(kind, _replace)
            kind.replace = method if method is _replace else functools.wraps(_replace)(method)


_replace = State.replace
_copiers: Callable[[type], _Copiers] = functools.lru_cache(maxsize=256)(_Copiers)


def _named(names: Iterable[str], state: State) -> dict[str, None]:
    given = [names] if isinstance(names, str) else names
    return dict.fromkeys(find_player(name, state.players) for name in given)


def is_plain(state: State) -> bool:
    """Say whether a game goes on with all its players, no question and no deal to carry out."""
    return not (state.over or state._asking or state._deals or state._eliminated or state.left)


asking_of: Callable[[State], Asking | None] = operator.attrgetter("_asking")
"""Return the questions of a position's turn, if there have been any."""


eliminated_of: Callable[[State], tuple[str, ...]] = operator.attrgetter("_eliminated")
"""Return who has been knocked out, even if the state has a field of its own called `eliminated`."""


def standings_of(state: State) -> dict[str, int]:
    """Rank the players: the winners, the others by the goal, the eliminated, and those who left."""
    goal, seats = goal_of(state.rules), range(len(state.players))
    results: Sequence[float] = [
        goal.sign * sum(state.cards[s].total for s in seats if goal.side(s) == goal.side(seat))
        for seat in seats
    ]
    if state.over and goal.has_own_payoffs:
        results = goal.own_payoffs(state)
    out = dict.fromkeys(reversed(state.left), 3) | dict.fromkeys(reversed(state._eliminated), 2)

    def place(seat: int) -> tuple[int, float]:
        if (name := state.players[seat]) in state.winners:
            return 0, 0
        return (out[name], list(out).index(name)) if name in out else (1, -results[seat])

    places = sorted(map(place, seats))
    return ByPlayer(
        (state.players[s], places.index(place(s)) + 1) for s in sorted(seats, key=place)
    )


def seat_in_turn(state: State) -> int:
    """Return the seat whose turn it is, also while others answer."""
    return state._asking.asker if state._asking and state._asking.waiting else state.seat


def with_asking(state: StateT, asking: Asking) -> StateT:
    """Return a position with the first who is waited for to move, or else the asker."""
    seat = asking.waiting[0] if asking.waiting else asking.asker
    changed: StateT = fields_of(type(state)).replace(state, seat=seat, _asking=asking)
    return changed


def with_throw_counted(before: State, after: StateT) -> StateT:
    """Count a throw that the rules have not. Seeded dice go by the count, and would come again."""
    if before._asking or after._asking:
        if seat_in_turn(after) != seat_in_turn(before) or after.turn != before.turn:
            return after
        if before._asking and before._asking.waiting and after._asking:
            throws = [*after._asking.throws]
            throws[before.seat] += 1
            after = after.replace(_asking=after._asking._replace(throws=tuple(throws)))
    elif after.seat != before.seat or after.turn != before.turn:
        return after
    if after.throw == before.throw:
        after = _copiers(type(after)).with_throw(after, before.throw + 1)
    return after


def plain_after_throw(before: StateT, results: Iterable[Any]) -> list[StateT] | None:
    """Do `with_throw_counted` quickly for many results of `apply`, unless one needs more care."""
    kind, seat, turn, throw = type(before), before.seat, before.turn, before.throw
    with_throw, afters = _copiers(kind).with_throw, []
    try:
        for after, _ in results:
            if type(after) is not kind or after._asking or after._deals or after._eliminated:
                return None
            if after.seat == seat and after.turn == turn and after.throw == throw:
                after = after if after.over else with_throw(after, throw + 1)
            afters.append(after)
    except (TypeError, ValueError):  # no pair, which the referee explains
        return None
    return None if before._asking else afters


def require_state(given: object, taker: str) -> None:
    """Refuse anything but a position."""
    require_instance(given, State, f"{taker} takes a position, such as game.state")
    if isinstance(given, State) and given._deals:
        raise InvalidInput(
            f"{taker} takes a position whose cards have been dealt. Begin with Game(rules).state, "
            "not with rules.start.",
            "bad_argument",
        )


def own_fields(state: State, base: type[State]) -> Hashable:
    """Return the values of the fields that a state's class adds to those of `base`."""
    kinds: Any = type(state), base
    return () if type(state) is base else _added_fields(kinds)(state)


@functools.lru_cache(maxsize=256)
def _added_fields(kinds: Any) -> Callable[[State], Hashable]:
    own, inherited = map(attrs.fields_dict, kinds)
    names = [name for name in own if name not in inherited]
    return operator.attrgetter(*names) if names else lambda _state: ()


def _not_by_seat(kind: type, name: str, value: object) -> InvalidInput:
    wanted = "must be a tuple with an entry for each seat"
    return InvalidInput(f"{kind.__name__}.{name} {wanted}, not {quoted(value)}.", "bad_rules")
