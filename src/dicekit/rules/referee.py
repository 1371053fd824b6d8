"""The referee: it admits a move, has the rules apply it, and keeps the counts.

`Game.play`, `RuleSet.step` and the checker all play through it. It is also the one interface to
chance: tools ask it for the `openings`, the `outcomes` of a move, or a `sample`, and
need not know whether dice or cards are behind them.
"""

from __future__ import annotations

import functools
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

import attrs

from dicekit.core.asking import as_mover, seats_to_move, with_first_waiting_player
from dicekit.core.boxes import boxes_of
from dicekit.core.chances import Throw
from dicekit.core.dealing import pending_deals
from dicekit.core.definition.overriding import defines
from dicekit.core.dice import Dice, DiceLike, exact_dice
from dicekit.core.die import Die, Draw, fair_die
from dicekit.core.events import Event, GameOver, as_told
from dicekit.core.moves import Bank, Move, Roll, Score, Strike
from dicekit.core.notation.kinds import read_throw
from dicekit.core.notation.moves import by_faces, not_now, require_own_text
from dicekit.core.state import (
    State,
    StateT,
    asking_of,
    eliminated_of,
    is_plain,
    plain_after_throw,
    with_throw_counted,
)
from dicekit.rules.dealer import Dealer, Pick
from dicekit.rules.imagining import Imaginer
from dicekit.rules.traits import Traits
from dicekit.support.caching import cached_on_instance
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.limits import MAX_DICE
from dicekit.support.players import read_players
from dicekit.support.wording import quoted

if TYPE_CHECKING:
    from dicekit.rules.ruleset import RuleSet

__all__ = [
    "Outcomes",
    "Referee",
    "game_over",
    "has_plain_dice",
    "referee_for",
    "require_rules",
    "traits_of",
]

Outcomes: TypeAlias = tuple[list[StateT], Sequence[float]]
"""Some positions, which need not differ, and weights in proportion to their chances."""

_BOX_MOVES = (Score, Strike)
_STATE_AND_EVENTS = "a state and a list of events"
_DISTINCT_PLACES = f"distinct places below {MAX_DICE}, the limit, such as range(2)"
_PLACES = frozenset(range(MAX_DICE))


class Referee(Generic[StateT]):
    """Plays moves under one rule set, and catches what its methods get wrong."""

    def __init__(self, rules: RuleSet[StateT]) -> None:
        require_rules(rules)
        self._rules = rules
        self.traits = Traits(rules, self)
        # A family's own `check` refuses exactly what its `moves` leaves out, and is far quicker.
        self._trusts_check = not {"moves", "check", "throws"} & self.traits.overridden
        self._has_own_check = defines(rules, "check")
        self.has_plain_dice = "dice_for" not in self.traits.overridden and has_plain_dice(rules)
        self._throw = functools.lru_cache(maxsize=4096)(self._make_throw)
        self._plain_throw = functools.cache(
            lambda count: Throw([fair_die(rules.sides)] * count, rules.sides, rules.order_matters)
        )
        self._dealer = Dealer(self._after_deal, self.seen_by)
        self.imaginer = functools.cache(functools.partial(Imaginer, self))  # by players
        self._boxes = boxes_of(rules)
        self._box_names = frozenset(self._boxes.names if self._boxes else ())
        self._last_listed: tuple[StateT | None, tuple[Move, ...]] = None, ()

    def moves(self, state: StateT) -> tuple[Move, ...]:
        """Return the legal moves. The last answer is cached, as a move asks for it repeatedly."""
        listed_for, moves = self._last_listed
        if listed_for is not state:
            moves = () if state.over else tuple(self._rules.moves(state))
            self._last_listed = state, moves
        return moves

    def playable(self, state: StateT) -> Sequence[Move]:
        """Return the moves that `admit` accepts in an unfinished game: at least one."""
        moves = self._rules.moves(state)
        if "check" in self.traits.overridden:  # which may forbid a move that is listed
            moves = [move for move in moves if self._passes_check(state, move)]
        if not moves:
            raise InvalidInput(
                f"{self._rules.title} is not over, but has no move in {state!r}.", "bad_rules"
            )
        return moves

    def throw_for(self, state: StateT, move: Move) -> Throw:
        """Return the dice that a legal move throws, which may be none."""
        places = self._rules.throws(state, move)
        try:
            count = len(places)
        except TypeError:
            raise self._wrong_return("throws", _DISTINCT_PLACES, places) from None
        if self.has_plain_dice or not count:
            return self._plain_throw(count)
        parts = self._rules.dice_for(state, move)
        try:
            throw = self._throw(tuple(parts))
        except TypeError:
            throw = None
        if throw is None or throw.count != count:
            raise self._wrong_return(
                "dice_for", f"a Die or a Draw for each of {count} places", parts
            )
        return throw

    def _make_throw(self, parts: tuple[Die | Draw, ...]) -> Throw | None:
        if not all(isinstance(part, Die | Draw) for part in parts):
            return None
        return Throw(parts, self._rules.sides, self._rules.order_matters)

    def seen_by(self, state: StateT, player: str | None) -> StateT:
        """Return a position as a player, or an onlooker (None), sees it."""
        if not self.traits.has_secrets:
            return state
        seen = self._rules.seen_by(state, player)
        if not isinstance(seen, State):
            raise self._wrong_return("seen_by", "a state", seen)
        return seen

    def seen_by_mover(self, state: StateT) -> StateT:
        """Return a position as the player to move sees it."""
        return self.seen_by(state, state.player) if self.traits.has_secrets else state

    def events_seen_by(self, events: Iterable[Event], player: str | None) -> list[Event]:
        """Return those of some events that a player, or an onlooker (None), is told."""
        told = (self._rules.event_seen_by(event, player) for event in events)
        vague = (as_told(event, player) for event in told if event is not None)
        return [event for event in vague if event is not None]

    def as_listed(self, state: StateT, move: Move) -> Move:
        """Return the legal move that equals this one, whose text a saved game can read back."""
        legal = self.moves(state)
        if move not in legal:
            dice = self.seen_by_mover(state).dice
            fits = not isinstance(move, Roll | Bank) or all(p < len(dice or ()) for p in move.hold)
            raise not_now(by_faces(move, dice if fits else None), legal, dice)
        listed = legal[legal.index(move)]
        require_own_text(listed, legal)
        return listed

    def admit(self, state: StateT, move: Move) -> tuple[Move, Sequence[int]]:
        """Refuse all but a legal move. Return it as it is listed, and the places that it throws."""
        if not isinstance(move, Move):
            raise _not_a_move(move)
        if state.over:
            raise game_over()
        rules = self._rules
        if isinstance(move, _BOX_MOVES) and move.category not in self._box_names:
            move = self._by_own_name(move)
        if self._has_own_check:  # the default one is `as_listed`
            rules.check(state, move)
        if self._trusts_check:
            return move, rules.throws(state, move)
        move = self.as_listed(state, move)
        places = rules.throws(state, move)
        if not isinstance(places, Sequence) or len(_PLACES.intersection(places)) != len(places):
            raise self._wrong_return("throws", _DISTINCT_PLACES, places)
        return move, places

    def read_throw(self, state: StateT, move: Move, faces: DiceLike, count: int) -> Dice:
        """Read the real dice that a user gave for an admitted move, which throws `count` dice."""
        if self.has_plain_dice or (throw := self.throw_for(state, move)).is_plain:
            return exact_dice(faces, count, self._rules.sides, "this move throws")
        return read_throw(faces, throw.parts, "this move throws")

    def begin(self, players: tuple[str, ...], pick: Pick) -> tuple[StateT, tuple[Event, ...]]:
        """Return the opening position with the cards that are picked, and its events."""
        return self.finish(self._start(players), [], pick)

    def apply(
        self, state: StateT, move: Move, thrown: Dice, pick: Pick | None
    ) -> tuple[StateT, tuple[Event, ...]]:
        """Play an admitted move, count its throw, deal, and add `GameOver` if it ends the game.

        Without `pick`, any deal is left for `finish`.
        """
        result = self._rules.apply(state, move, thrown)
        try:
            after, events = result
            events = tuple(events)
            if thrown.faces and (after.throw == state.throw or asking_of(state)) and not after.over:
                after = with_throw_counted(state, after)
            if is_plain(after):
                return after, events
        except (TypeError, ValueError, AttributeError):
            raise self._wrong_return("apply", _STATE_AND_EVENTS, result) from None
        after = self._with_mover(after)
        return (
            self.finish(after, events, pick)
            if pick or not pending_deals(after)
            else (after, events)
        )

    def leave(self, state: StateT, player: str, pick: Pick) -> tuple[StateT, tuple[Event, ...]]:
        """Take a player out of the game, unless it is over or they have left already."""
        if state.over:
            raise game_over()
        if player in state.left:
            raise IllegalMove(f"{player} has already left the game.", "already_left")
        after, events = self._rules.leave(state, player)
        return self.finish(self._with_mover(after), events, pick)

    def openings(self, players: int) -> Outcomes[StateT]:
        """Return every position in which a game of `players` can begin."""
        state = self._start(read_players(players))
        return self._dealer.outcomes([state], [1]) if pending_deals(state) else ([state], [1])

    def opening(self, players: int, rng: random.Random) -> StateT:
        """Return one of the `openings` at random."""
        return self.settled(self._start(read_players(players)), rng)

    def outcomes(
        self, state: StateT, move: Move, throws: Sequence[Dice], weights: Sequence[float]
    ) -> Outcomes[StateT]:
        """Return every position that a legal move can lead to, given the outcomes of its throw."""
        apply = self._rules.apply
        results = [apply(state, move, thrown) for thrown in throws]
        if throws[0].faces and (plain := plain_after_throw(state, results)):
            return plain, weights
        afters = [self._afterstate(state, *each) for each in zip(throws, results, strict=True)]
        if any(map(pending_deals, afters)):
            return self._dealer.outcomes(afters, weights)
        return afters, weights

    def sample(self, state: StateT, move: Move, rng: random.Random, merge: bool = False) -> StateT:
        """Return one of a move's outcomes at random; with `merge`, as `outcomes` lists it."""
        throw = self.throw_for(state, move)
        thrown = throw.sample(rng)
        return self.settled(
            self.afterstate(state, move, throw.sorted(thrown) if merge else thrown), rng
        )

    def settled(self, state: StateT, rng: random.Random) -> StateT:
        """Return an `afterstate` with its cards dealt at random."""
        if not pending_deals(state):
            return state
        return self._dealer.deal(state, lambda pile: int(rng.random() * len(pile)))

    def random_play(
        self, players: int, rng: random.Random, longest: int
    ) -> Iterator[tuple[StateT, Sequence[Move]]]:
        """Yield the positions of one random game after another, each with its legal moves."""
        while True:
            state = self.opening(players, rng)
            for _ in range(longest):
                moves = () if state.over else self.playable(state)
                yield state, moves
                if state.over:
                    break
                state = self.sample(state, rng.choice(moves), rng)

    def afterstate(self, state: StateT, move: Move, thrown: Dice) -> StateT:
        """Return the position after a move and its throw, before any cards are dealt."""
        return self._afterstate(state, thrown, self._rules.apply(state, move, thrown))

    def _afterstate(self, state: StateT, thrown: Dice, result: tuple[StateT, object]) -> StateT:
        try:
            after, _ = result
            if thrown.faces and not after.over:
                after = with_throw_counted(state, after)
            is_usual = is_plain(after)
        except (TypeError, ValueError, AttributeError):
            raise self._wrong_return("apply", _STATE_AND_EVENTS, result) from None
        return after if is_usual else self._with_mover(after)

    def _start(self, players: tuple[str, ...]) -> StateT:
        state = self._rules.start(players)
        if not isinstance(state, State):
            raise self._wrong_return("start", "a state", state)
        return state

    def _after_deal(self, state: StateT) -> tuple[StateT, Sequence[Event]]:
        if state.over:
            return state, ()
        after, events = self._checked("after_deal", self._rules.after_deal(state))
        return self._with_mover(after), events

    def _with_mover(self, state: StateT) -> StateT:
        """Settle who is to move: the first who is waited for, and nobody who is out of the game."""
        if not (asking_of(state) or eliminated_of(state)):
            return state
        for _ in range(len(state.players) + 1):
            if state.over or pending_deals(state):
                break
            state, playing = with_first_waiting_player(state), state.playing
            out = [seat for seat in seats_to_move(state) if state.players[seat] not in playing]
            if not out:
                break
            asking = asking_of(state)
            end = self._rules.end_answer if asking and asking.waiting else self._rules.end_turn
            state = end(as_mover(state, out[0]))
        return state

    def finish(
        self, state: StateT, events: Sequence[Event], pick: Pick | None
    ) -> tuple[StateT, tuple[Event, ...]]:
        """Carry out a step's deals, and add `GameOver` if it ends the game."""
        if pick and pending_deals(state):
            state = self._dealer.deal(state, pick, events := list(events))
        if state.over and not any(isinstance(event, GameOver) for event in events):
            return state, (*events, GameOver(state.winners))
        return state, tuple(events)

    def _checked(self, method: str, result: Any) -> tuple[StateT, Sequence[Event]]:
        try:
            after, events = result
            _ = after.over
            return after, tuple(events)
        except (TypeError, ValueError, AttributeError):
            raise self._wrong_return(method, _STATE_AND_EVENTS, result) from None

    def _passes_check(self, state: StateT, move: Move) -> bool:
        try:
            self._rules.check(state, move)
        except IllegalMove:
            return False
        return True

    def _by_own_name(self, move: Score | Strike) -> Move:
        """Return a move that names its box by an alias as the move that names the box itself."""
        name = self._boxes.spellings.find(move.category) if self._boxes else None
        return move if name is None else attrs.evolve(move, category=name)

    def _wrong_return(self, method: str, wanted: str, got: object) -> InvalidInput:
        name = f"{type(self._rules).__name__}.{method}"
        return InvalidInput(f"{name} must return {wanted}, not {quoted(got)}.", "bad_rules")


@functools.singledispatch
def has_plain_dice(rules: object) -> bool:
    """Say whether the inherited `dice_for` gives only fair dice, and so need not be asked."""
    return True


@cached_on_instance
def referee_for(rules: RuleSet[StateT]) -> Referee[StateT]:
    """Return the referee of a rule set."""
    return Referee(rules)


def traits_of(rules: RuleSet[Any]) -> Traits:
    """Return what kind of game a rule set is."""
    return referee_for(rules).traits


def require_rules(rules: RuleSet[Any]) -> None:
    """Refuse anything but a rule set whose definition is sound."""
    boxes_of(rules)


def game_over() -> IllegalMove:
    """Explain that nothing more can be played."""
    return IllegalMove("the game is over. Start a new one, or undo the last move.", "game_over")


def _not_a_move(given: object) -> InvalidInput:
    if isinstance(given, str):
        hint = f"Read it first: rules.parse_move({quoted(given)}, state)."
    elif isinstance(given, type):
        hint = f"Call it: {given.__name__}()."
    else:
        hint = "Play one such as Roll() or Score('chance'); game.moves() lists them."
    return InvalidInput(f"{quoted(given)} is not a move. {hint}", "bad_move")
