"""The base of every game's rules."""

from __future__ import annotations

import abc
import functools
import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, cast, final

import attrs

from dicekit.board.board import Board
from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.boxes import ByBox, boxes_of
from dicekit.core.definition.declaration import remember_as_written
from dicekit.core.definition.options import CHOICES, defaults_of, from_plain_options
from dicekit.core.definition.overriding import overrides, standard_play
from dicekit.core.dice import Dice, DiceLike, in_any_order
from dicekit.core.die import Die, Draw, fair_die
from dicekit.core.events import Event, Left, as_told
from dicekit.core.fields import fields_of
from dicekit.core.goal import goal_of
from dicekit.core.moves import Move, Score, Strike, kind_of
from dicekit.core.notation.cards import RealCards
from dicekit.core.notation.moves import MoveReader, by_faces, by_label, without_brackets
from dicekit.core.plain_data import plain_data
from dicekit.core.scorecard import Scorecard, summary_of
from dicekit.core.state import StateT, asking_of, require_state
from dicekit.rules.default_board import default_board
from dicekit.rules.features.default import default_features
from dicekit.rules.referee import referee_for, traits_of
from dicekit.support.errors import InvalidInput
from dicekit.support.fast_attrs import fast_astuple
from dicekit.support.limits import MAX_PLAYERS
from dicekit.support.wording import span

__all__ = ["RuleSet", "move_reader", "require_seats"]


@standard_play()
@attrs.frozen(slots=False, repr=False, auto_attribs=False)
class RuleSet(abc.ABC, Generic[StateT]):
    """The rules of a game: a frozen value that never rolls dice itself.

    A new game gives a `name` and writes `start`, `moves`, `throws` and `apply`. Seeded and real
    dice, saves, undo and views then come from `Game`, and solvers, bots and the coach work too.
    Its options are its attrs fields: decorate
    the class with `@attrs.frozen(kw_only=True)` and declare each with `option`.

    Attributes:
        name: What saved games call these rules. Each class must have its own.
        sides: The sides of each die.
        min_players: The fewest who can play.
        max_players: The most who can play.
        order_matters: Set it to False if the order of the dice in a throw changes nothing. Solvers
            and search then try only sorted throws, of which there are far fewer.
        lowest_wins: Whether the lowest total wins. Every tool then plays for few points.
        team_count: How many teams the seats are dealt to, in turn; 1 makes a game cooperative.
    """

    name: ClassVar[str]
    sides = 6
    min_players = 1
    max_players = MAX_PLAYERS
    order_matters = True
    lowest_wins = False
    team_count = cast(int | None, None)

    @abc.abstractmethod
    def start(self, players: tuple[str, ...]) -> StateT:
        """Return the opening position, usually `YourState.new(self, players)`."""

    @abc.abstractmethod
    def moves(self, state: StateT) -> Sequence[Move]:
        """List every legal move, in a fixed order. A game that is not over must have one."""

    @abc.abstractmethod
    def throws(self, state: StateT, move: Move) -> Sequence[int]:
        """Return the places of the dice that a legal move throws, such as `range(5)` or `()`."""

    @abc.abstractmethod
    def apply(self, state: StateT, move: Move, thrown: Dice) -> tuple[StateT, Sequence[Event]]:
        """Return the position after a legal move that threw `thrown`, and what happened.

        The library counts the throw and adds the `GameOver` event.
        """

    def after_deal(self, state: StateT) -> tuple[StateT, Sequence[Event]]:
        """Return the position once the cards of `state.deal` have come, and what happened.

        Override it to act on those cards. It may deal again, and is then called again.
        """
        return state, ()

    def dice_for(self, state: StateT, move: Move) -> Sequence[Die | Draw]:
        """List a `Die` or a `Draw` for the places that `throws` gives, in their order.

        It is asked only of a move that throws. By default the dice are fair, with `sides` sides.
        """
        return (fair_die(self.sides),) * len(self.throws(state, move))

    def check(self, state: StateT, move: Move) -> None:
        """Raise `IllegalMove` unless `move` is one of `moves`.

        Override it only to explain more: a move that is not listed is refused in any case.
        """
        referee_for(self).as_listed(state, move)

    def end_turn(self, state: StateT) -> StateT:
        """Pass the turn. Override it to finish a game that ends between turns.

        It also ends the turn of a player who leaves in the middle of it.
        """
        return state.pass_turn()

    def end_answer(self, state: StateT) -> StateT:
        """End the mover's answer to `state.ask()`. Override it for what follows the last answer.

        It also runs for a player who leaves while being waited for.
        """
        return state.answered()

    def leave(self, state: StateT, player: str) -> tuple[StateT, Sequence[Event]]:
        """Take a player out: the others go on in order, and the last of several sides wins."""
        state, goal = state.replace(left=(*state.left, player)), goal_of(self)
        sides = {goal.side(state.players.index(name)) for name in state.playing}
        seat, asking = state.players.index(player), asking_of(state)
        if not sides or (len(sides) == 1 and goal.teams != 1):
            state = state.finish(state.playing)
        elif seat in seats_to_move(state):
            end = self.end_answer if asking and asking.waiting else self.end_turn
            state = end(as_mover(state, seat))
        return state, (Left(player),)

    def payoffs(self, state: StateT) -> Sequence[float]:
        """Return a number for each seat of a finished game, of which each wants the most.

        By default it is the share of the win; alone in a game with points, the total (negated, if
        the lowest wins). Override it where each plays for their own money.
        """
        return traits_of(self).usual_payoffs(state)

    def total_of(self, card: Scorecard) -> int:
        """Return what a card counts as, which `card.total` then gives. It may be unfinished.

        By default, and as `card.total` within this method, that is its points and bonuses together.
        """
        return summary_of(card).total

    def search_key(self, state: StateT) -> Hashable:
        """Return what decides a position's future, so that the solver can merge positions.

        Positions with equal keys must have the same seat to move, and moves that score the same
        and lead to the same keys with the same chances. It is never asked of a finished game, and
        need not say who is playing or asked, nor totals that no rule reads. The default, the whole
        state, is right but soon too large.
        """
        return state if self.order_matters else _with_dice_sorted(fast_astuple(state))

    def seen_by(self, state: StateT, player: str | None) -> StateT:
        """Return the position with all blanked that a player, or an onlooker (None), may not see.

        By default it blanks the `hidden` fields, and the others' parts of `private` ones. `moves`
        must work on what the mover sees, and a position that is blanked already must stay as it is.
        """
        return fields_of(type(state)).seen_by(state, player)

    def event_seen_by(self, event: Event, player: str | None) -> Event | None:
        """Return what a player, or an onlooker (None), is told: the event, a vaguer one or None."""
        return as_told(event, player)

    def imagine(self, seen: StateT, rng: random.Random) -> StateT:
        """Fill the blanks in what the mover sees at random, for `bots.search`.

        By default it deals the cards of declared secrets again, and rolls their `Dice` again.
        """
        if not traits_of(self).can_imagine:
            raise InvalidInput(
                f"{self.title} has secrets other than declared piles and Dice, so a search needs "
                "imagine(seen, rng): write it to fill the blanks at random.",
                "unsupported",
            )
        if not fields_of(type(seen)).secrets:
            return seen
        return referee_for(self).imaginer(len(seen.players))(seen, rng)

    def board_for(self, state: StateT, player: str | None) -> Board:
        """Return what a player, or an onlooker (None), is shown of a position as they see it.

        By default it is the dice, the totals and every field. Buttons are added for the legal moves
        that no cell offers. If the player may move, they are `state.player`.
        """
        return default_board(state, player)

    def features_for(self, state: StateT, seat: int) -> Sequence[float]:
        """Return a position as numbers, seen from a seat: always equally many for a table's size.

        Learning and environments share it. The default makes them from the state's fields.
        """
        return default_features(state, seat)

    def preview(self, state: StateT) -> dict[str, int]:
        """Return what each box would score now; by default, nothing."""
        return ByBox()

    def view(self, state: StateT) -> dict[str, Any]:
        """Return a position, as `seen_by` gave it, ready for JSON: by default, every field."""
        view: dict[str, Any] = plain_data(state)
        view["cards"] = dict(zip(state.players, view["cards"], strict=True))
        return view

    def parse_move(self, text: str, state: StateT | None = None) -> Move:
        """Read a move: the inverse of `str(move)`.

        With the `state`, it also reads faces (`keep 1 5`), the game's own kinds of move, and
        whatever `describe` shows.

        >>> from dicekit import FiveDice
        >>> FiveDice().parse_move("roll holding 0 3")
        Roll(hold=Hold([0, 3]))
        """
        return move_reader(self, state).read(text)

    def describe(self, move: Move, state: StateT) -> str:
        """Return a move as a player would say or type it in this position.

        >>> from dicekit import FiveDice, Roll
        >>> rules = FiveDice()
        >>> state, _ = rules.step(rules.start(("Ann",)), Roll(), "42446")
        >>> rules.describe(Roll([0, 2, 3]), state)
        'keep 4 4 4'
        """
        boxes = boxes_of(self)
        if boxes and isinstance(move, Score | Strike) and type(move) in (Score, Strike):
            box = boxes.spellings.find(move.category)
            if box and boxes.spellings.find(label := boxes.labels[boxes.number(box)]) == box:
                return f"{kind_of(move).lower()} {label}"
        legal, dice = referee_for(self).moves(state), state.dice
        return by_label(move, legal, dice) or without_brackets(move, legal) or by_faces(move, dice)

    @final
    def step(
        self, state: StateT, move: Move, faces: DiceLike = (), *, dealt: Iterable[object] = ()
    ) -> tuple[StateT, tuple[Event, ...]]:
        """Check a move and play it with the faces thrown and the cards dealt, without a `Game`.

        >>> from dicekit import FiveDice, Roll
        >>> rules = FiveDice()
        >>> state, events = rules.step(rules.start(("Ann",)), Roll(), "44426")
        >>> events
        (Rolled(player='Ann', dice=Dice([4, 4, 4, 2, 6])),)
        """
        require_state(state, "a move")
        referee = referee_for(self)
        move, places = referee.admit(state, move)
        thrown, cards = referee.read_throw(state, move, faces, len(places)), RealCards(dealt)
        result = referee.apply(state, move, thrown, cards)
        cards.require_all_dealt()
        return result

    @property
    def title(self) -> str:
        """The game's name for people, made from the name of its class."""
        return kind_of(self, " ")

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, as keywords that make the same rules again."""
        return {f.alias: getattr(self, f.name) for f in attrs.fields(type(self)) if f.init}

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """Make rules from options as JSON has them, such as `game.view()["rules"]["options"]`."""
        return from_plain_options(cls, options)

    @property
    def option_choices(self) -> dict[str, tuple[str, ...]]:
        """The options that take one of a few texts, with those texts: for a settings screen.

        >>> from dicekit import FiveDice
        >>> FiveDice().option_choices
        {'joker': ('anywhere', 'free', 'forced', 'none')}
        """
        fields = attrs.fields(type(self))
        return {f.alias: f.metadata[CHOICES] for f in fields if f.metadata.get(CHOICES)}

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        remember_as_written(cls)

    def __repr__(self) -> str:
        defaults = defaults_of(type(self))
        changed = [f"{k}={v!r}" for k, v in self.options.items() if v != defaults[k]]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # The options are all there is: the tables hold functions, which do not pickle.
        return functools.partial(type(self), **self.options), ()


_DICELESS = frozenset({int, bool, str, type(None)})


def _with_dice_sorted(value: object) -> Hashable:
    """Return a value with all the dice in it sorted."""
    if isinstance(value, tuple):
        if _DICELESS.issuperset(map(type, value)):  # most values, and much quicker to tell
            return value
        return tuple([x if type(x) in _DICELESS else _with_dice_sorted(x) for x in value])
    if isinstance(value, Dice):
        return in_any_order(value)
    if isinstance(value, Scorecard):
        return tuple(
            (each.label, each.points, _with_dice_sorted(each.dice)) for each in value.entries
        )
    return value


def move_reader(rules: RuleSet[StateT], state: StateT | None) -> MoveReader:
    """Return what reads typed moves in a position, or without one."""
    boxes = boxes_of(rules)
    legal = referee_for(rules).moves(state) if state else ()
    reader = MoveReader(legal, state.dice if state else None, boxes.spellings if boxes else None)
    if state and overrides(rules, "describe"):
        return reader._replace(describe=lambda move: rules.describe(move, state))
    return reader


def require_seats(rules: RuleSet[Any], names: tuple[str, ...]) -> None:
    """Refuse more players, or fewer, than the rules are for."""
    fewest = traits_of(rules).fewest_players
    if not fewest <= len(names) <= rules.max_players:
        players = "player" if rules.max_players == 1 else "players"
        raise InvalidInput(
            f"{rules.title} takes {span(fewest, rules.max_players)} {players}, not {len(names)}.",
            "bad_players",
        )
