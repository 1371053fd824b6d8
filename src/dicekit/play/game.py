"""A game in progress: the only mutable thing in dicekit."""

from __future__ import annotations

import copy
import datetime
import os
import threading
from collections.abc import Iterable
from typing import Any, Generic, Protocol, Self, TypeVar, overload

import attrs

from dicekit.board.board import Board
from dicekit.core.asking import (
    as_mover,
    is_same_question,
    seats_to_move,
    throw_number,
    with_first_waiting_player,
)
from dicekit.core.dealing import pending_deals
from dicekit.core.dice import Dice, DiceLike, trusted_dice
from dicekit.core.events import Event
from dicekit.core.moves import Move
from dicekit.core.notation.moves import by_own_text
from dicekit.core.scorecard import Scorecard
from dicekit.core.state import State, StateT, standings_of
from dicekit.play import replay, save_format
from dicekit.play.cards import NO_CARDS, CardSource, DealtCard
from dicekit.play.history import Step, Undone, new_step
from dicekit.play.secrets import revealed_dice
from dicekit.play.seeds import SeededDice, read_seed
from dicekit.play.view import board_view, events_view, position_view
from dicekit.rules.referee import game_over, referee_for, require_rules
from dicekit.rules.ruleset import RuleSet, require_seats
from dicekit.support.errors import BadSave, DicekitError, IllegalMove, InvalidInput, warn
from dicekit.support.files import write_atomically
from dicekit.support.inputs import as_int, read_path, require_instance, whole_number
from dicekit.support.limits import MAX_SAVE_BYTES
from dicekit.support.players import ByPlayer, find_player, read_players
from dicekit.support.wording import join_words, quoted

__all__ = ["Game", "dealt_cards", "game_from"]

_EDITED = "If the rules were edited, open the game with the earlier ones."

_OtherState = TypeVar("_OtherState", bound=State)
_Rules = TypeVar("_Rules", covariant=True)


# These two let a type checker take a game's kind of rules from its kind of state.
class _Under(Protocol[_Rules]):
    @property
    def rules(self) -> _Rules: ...


class _PlayedUnder(Protocol[_Rules]):
    @property
    def state(self) -> _Under[_Rules]: ...


class Game(Generic[StateT]):
    """A game for one or more players, with seeded dice or real ones.

    `players` are distinct names, or a count. A `seed` is an int or a text, and `7` is `"7"`;
    without one the dice come from a secret seed. `dealt` names the real cards of an opening deal.

    >>> from dicekit import FiveDice, Roll, Score
    >>> game = Game(FiveDice(), ["Ann", "Bob"])
    >>> game.play(Roll(), faces="33366")
    (Rolled(player='Ann', dice=Dice([3, 3, 3, 6, 6])),)
    >>> game.play(Score("full house"))
    (Scored(player='Ann', category='full_house', points=25),)
    >>> game.player, game.totals
    ('Bob', {'Ann': 25, 'Bob': 0})
    """

    def __init__(
        self,
        rules: RuleSet[StateT],
        players: int | Iterable[str] = 1,
        seed: int | str | None = None,
        *,
        dealt: Iterable[object] | None = None,
    ) -> None:
        require_rules(rules)
        self._start(rules, read_players(players), SeededDice(read_seed(seed)), None, dealt)

    def _start(
        self,
        rules: RuleSet[StateT],
        names: tuple[str, ...],
        source: SeededDice,
        position: StateT | None,
        dealt: Iterable[object] | None = None,
    ) -> None:
        require_seats(rules, names)
        self._rules, self._referee, self._source = rules, referee_for(rules), source
        self._sides, self._no_dice = rules.sides, trusted_dice((), rules.sides, None)
        self._position = position  # where it began, if not at the start
        cards = CardSource(source, 0, dealt)
        opening = (position, ()) if position else self._referee.begin(names, cards)
        (self._state, self._opening_events), self._opening = opening, cards.finish()
        self._cards_dealt = len(self._opening.cards)
        self._steps: list[Step[StateT]] = []
        self._revision, self._undone = 0, Undone()
        self._lock = threading.RLock()

    @classmethod
    def daily(
        cls,
        rules: RuleSet[StateT],
        day: datetime.date,
        players: int | Iterable[str] = 1,
        secret: str = "",
    ) -> Self:
        """Start the challenge of a day: all seats, in all games, get the same dice.

        A host's `secret` keeps players from working the dice out in advance.

        >>> from dicekit import FiveDice, Roll
        >>> day = datetime.date(2027, 1, 1)
        >>> Game.daily(FiveDice(), day).play(Roll()) == Game.daily(FiveDice(), day).play(Roll())
        True
        """
        if not isinstance(day, datetime.date):
            raise InvalidInput(
                f"the day must be a datetime.date, such as date.today(), not {quoted(day)}.",
                "bad_seed",
            )
        if not isinstance(secret, str):
            raise InvalidInput("a daily game's secret must be text.", "bad_seed")
        game = cls(rules, players)
        if game._referee.traits.has_secrets and len(game.players) > 1:
            warn(
                f"a daily game gives every seat the same dice, so those that {rules.title} hides "
                "are no secret. Give Game a seed instead."
            )
        seed = read_seed(f"{datetime.date.isoformat(day)} {secret}")
        game._start(rules, game.players, SeededDice(seed, daily=True), None)
        return game

    def play(
        self,
        move: Move | str,
        faces: DiceLike | None = None,
        *,
        player: str | None = None,
        expect: int | None = None,
        dealt: Iterable[object] | None = None,
    ) -> tuple[Event, ...]:
        """Play a move and return its events. A refused move changes nothing.

        Args:
            move: What to do: a `Move`, or text, which is read once `expect` and `player` fit.
            faces: Real dice: the faces or labels of just the dice thrown, left to right. A wild
                face may be typed `*`, and a drawn die needs its kind: `"green:gold"`.
            player: Who moves, which must be one of `to_move`; by default the first.
            expect: Refuse the move unless this is the game's `revision`. It is checked first.
                Others' answers to the question that `player` answers do not count.
            dealt: Real cards: all that the move deals, in their order, as themselves or by name.
        """
        with self._lock:
            referee, state = self._referee, self._state
            if expect is not None and not self._only_others_answered(expect, player):
                self._require_revision(expect)
            if player is not None:
                state = self._state_for(player)
            if isinstance(move, str):
                move = self.parse_move(move, player)
            move, places = referee.admit(state, move)
            if faces is not None:
                thrown = referee.read_throw(state, move, faces, len(places))
            elif not places:
                thrown = self._no_dice
            elif referee.has_plain_dice:
                seat, turn, count = throw_number(state)
                thrown = self._source.throw(seat, turn, count, places, self._sides)
            else:
                dice = referee.throw_for(state, move)
                thrown = self._source.throw_any(*throw_number(state), places, dice)
            (after, events), dealing = referee.apply(state, move, thrown, None), NO_CARDS
            if dealt is not None or pending_deals(after):
                cards = CardSource(self._source, self._cards_dealt, dealt)
                (after, events), dealing = referee.finish(after, events, cards), cards.finish()
                self._cards_dealt += len(dealing.cards)
            mover, real = state.players[state.seat], faces is not None and bool(thrown.faces)
            self._steps.append(new_step(mover, move, thrown, real, events, state, after, dealing))
            self._state = after
            self._revision += 1
            return events

    def undo(
        self, force: bool = False, *, player: str | None = None, expect: int | None = None
    ) -> None:
        """Take back the last move or departure.

        Args:
            force: Take back even a seeded throw or deal, or a move that depended on a secret.
            player: Refuse unless the move was this player's own. They may take back a move that
                showed only their own secret.
            expect: Refuse unless this is the game's `revision`.
        """
        require_instance(force, bool, "force must be True or False", "Give a name as player=.")
        with self._lock:
            if expect is not None:
                self._require_revision(expect)
            name = None if player is None else find_player(player, self.players)
            if not self._steps:
                raise IllegalMove("no move has been played yet.", "nothing_to_undo")
            last = self._steps[-1]
            if name not in (None, last.player):
                raise IllegalMove(
                    f"the last move was {last.player}'s, so {name} cannot take it back.",
                    "not_your_turn",
                )
            readers = [name] if name else self.players  # anyone who may be asking
            if not force and any(revealed_dice(last, reader) for reader in readers):
                why = "it showed a secret"
                if last.thrown and not last.real:
                    why = "the same dice would come again"
                elif last.dealt and not last.dealing.real:
                    why = "the same cards would come again"
                what = "a throw" if last.thrown else "that move"
                message = f"{what} cannot be taken back, except by force, since {why}."
                raise IllegalMove(message, "undo_reveals_dice")
            self._cards_dealt -= len(self._steps.pop().dealing.cards)
            self._state = with_first_waiting_player(last.before)
            self._undone = self._undone.after_undo(self._revision)
            self._revision += 1

    def leave(
        self, name: str, *, expect: int | None = None, dealt: Iterable[object] | None = None
    ) -> tuple[Event, ...]:
        """Take a player out of the game, in or out of turn, and return the events.

        The others go on in the same order. Whoever left cannot win; the last of several wins.
        """
        with self._lock:
            if expect is not None:
                self._require_revision(expect)
            state, name = self._state, find_player(name, self.players)
            cards = CardSource(self._source, self._cards_dealt, dealt)
            after, events = self._referee.leave(state, name, cards)
            step = Step(name, None, self._no_dice, False, events, state, after, cards.finish())
            self._steps.append(step)
            self._cards_dealt += len(step.dealt)
            self._state = after
            self._revision += 1
            return events

    def fork(self, seed: int | str | None = None) -> Self:
        """Return the same game so far, with new dice to come: to try "what if" from here.

        Its past throws and cards count as real ones, so it gives this game's seed away nowhere.

        >>> from dicekit import FiveDice
        >>> game = Game(FiveDice())
        >>> _ = game.play("roll")
        >>> game.fork(seed=1).dice == game.dice
        True
        """
        source, fork = SeededDice(read_seed(seed)), copy.copy(self)
        fork._source = source
        fork._opening = fork._opening._replace(real=bool(fork._opening.cards))
        fork._steps = [
            attrs.evolve(s, real=bool(s.thrown), dealing=s.dealing._replace(real=bool(s.dealt)))
            for s in fork._steps
        ]
        return fork

    def moves(self, player: str | None = None) -> tuple[Move, ...]:
        """Return exactly the moves that `play` accepts now, of a player or of the first to move."""
        if player is None:
            return self._referee.moves(self._state)
        with self._lock:
            may_move = find_player(player, self.players) in self.to_move
            return self._referee.moves(self._state_for(player)) if may_move else ()

    def preview(self) -> dict[str, int]:
        """Return each box that may be filled now, with its points, bonuses aside."""
        return self._rules.preview(self._referee.seen_by_mover(self._state))

    def parse_move(self, text: str, player: str | None = None) -> Move:
        """Read what a player typed: `roll`, `keep 1 5`, `reroll 3`, `bank`, `full house`, ...

        People name faces, not places. The text of `str(move)` is read as well. Text with
        two legal readings is refused with both.

        >>> from dicekit import Farkle, Roll
        >>> game = Game(Farkle())
        >>> _ = game.play(Roll(), faces="523316")
        >>> game.parse_move("keep 1 5")
        Roll(hold=Hold([0, 4]))
        """
        state = self._referee.seen_by_mover(self._state_for(player))
        try:
            return self._rules.parse_move(text, state)
        except InvalidInput:
            if state.over and isinstance(text, str):
                raise game_over() from None
            raise

    def view(self, player: str | None = None, *, since: int | None = None) -> dict[str, Any]:
        """Return all that a player, or an onlooker, may see: ready for JSON, and never the seed.

        It has the state's fields, and `rules`, `revision`, `player`, `to_move`, `totals`,
        `preview`, the legal `moves` as text, and the `last_events`. In a game with secrets, and
        while several are asked, a view has only its own player's preview and moves. A field
        that has the name of one of these keys gets an underscore, as in `moves_`.

        With `since`, the revision that a client has, it also has the `events` after that. If an
        undo has taken back something up to it, `rewound` is true and they start from the beginning.

        >>> from dicekit import FiveDice
        >>> game = Game(FiveDice(), ["Ann"])
        >>> _ = game.play("roll", "33366"), game.play("full house")
        >>> view = game.view("Ann", since=1)
        >>> [event["text"] for event in view["events"]]
        ['Ann scores 25 in full house.']
        """
        with self._lock:
            state, steps = self._state, self._steps
            name = None if player is None else find_player(player, self.players)
            view = position_view(state, name)
            last = steps[-1].events if steps else self._opening_events
            view.update(revision=self._revision, last_events=events_view(state, last, name))
            if since is not None:
                since = whole_number(since, "since", 0, self._revision, "bad_argument")
                known = self._undone.moves_up_to(since)
                events = [event for step in steps[known:] for event in step.events]
                events[:0] = self._opening_events * (known is None or not since)
                view.update(events=events_view(state, events, name), rewound=known is None)
            return view

    def board(self, player: str | None = None) -> Board:
        """Return the position as a player, or an onlooker, is shown it, with the player's moves.

        `print(game)` and a notebook show the onlooker's.
        """
        with self._lock:
            name = None if player is None else find_player(player, self.players)
            return board_view(self._state, name, self._steps[-1] if self._steps else None)

    def to_json(self, *, seed: bool = True) -> str:
        """Return the game as JSON text. It holds the seed, so keep it from the players.

        With `seed=False` it is a record to share, with every throw as real dice. That still shows
        all the dice, so in a game with secrets share it only at the end.
        """
        if not isinstance(seed, bool):
            raise InvalidInput(
                f"seed must be True or False, not {type(seed).__name__}.", "bad_argument"
            )
        replay.require_own_name(self._rules)
        if self._position is not None:
            raise InvalidInput(
                "a saved game is its moves, and this one began at a position. Play on in "
                "game.fork() instead.",
                "unsupported",
            )
        saved = self._saved() if seed else attrs.evolve(self.fork()._saved(), seed=None)
        return save_format.to_json(saved)

    def save(self, path: str | os.PathLike[str], *, seed: bool = True) -> None:
        """Write `to_json` to a file, atomically: a failed save leaves the last one whole."""
        with self._lock:  # or a slow thread could put an older game over a newer one
            write_atomically(read_path(path), self.to_json(seed=seed).encode())

    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, rules: RuleSet[_OtherState] | type[RuleSet[_OtherState]]
    ) -> Game[_OtherState]: ...
    @overload
    @classmethod
    def from_json(cls, text: str | bytes, rules: None = None) -> Game[State]: ...
    @classmethod
    def from_json(
        cls, text: str | bytes, rules: RuleSet[Any] | type[RuleSet[Any]] | None = None
    ) -> Game[Any]:
        """Open a saved game by replaying its moves, or raise `BadSave`.

        Your own `rules` must be passed in: their class, which is made with the saved options, or
        an instance that matches them.

        >>> from dicekit import Farkle, Roll
        >>> game = Game(Farkle(), 2)
        >>> Game.from_json(game.to_json()).play(Roll()) == game.play(Roll())
        True
        """
        saved = save_format.from_json(text)
        game = cls.__new__(cls)
        game._restore(saved, replay.rules_of(saved, rules))
        return game

    @overload
    @classmethod
    def load(
        cls, path: str | os.PathLike[str], rules: RuleSet[_OtherState] | type[RuleSet[_OtherState]]
    ) -> Game[_OtherState]: ...
    @overload
    @classmethod
    def load(cls, path: str | os.PathLike[str], rules: None = None) -> Game[State]: ...
    @classmethod
    def load(
        cls, path: str | os.PathLike[str], rules: RuleSet[Any] | type[RuleSet[Any]] | None = None
    ) -> Game[Any]:
        """Open a saved file, as `from_json` does. A file that cannot be read is an `OSError`."""
        with read_path(path).open("rb") as file:
            content = file.read(MAX_SAVE_BYTES + 1)
        try:
            return cls.from_json(content, rules)
        except BadSave as error:
            raise BadSave(f"{os.fspath(path)}: {error}", error.code) from error.__cause__

    @property
    def rules(self: _PlayedUnder[_Rules]) -> _Rules:
        """The rules of this game."""
        return self.state.rules

    @property
    def state(self) -> StateT:
        """The position now. It is immutable, and the host's: it holds all secrets but the seed."""
        return self._state

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in their order of play, with any who have left."""
        return self._state.players

    @property
    def player(self) -> str | None:
        """Who is to move, or the first of several; None when the game is over."""
        state = self._state
        return None if state.over else state.player

    @property
    def to_move(self) -> tuple[str, ...]:
        """All who may move now: one, several who are asked, or nobody once the game is over."""
        state = self._state
        return tuple([state.players[seat] for seat in seats_to_move(state)])

    @property
    def dice(self) -> Dice | None:
        """What lies on the table; None before a turn's first throw."""
        return self._state.dice

    @property
    def cards(self) -> dict[str, Scorecard]:
        """Each player's card, by name."""
        state = self._state
        return ByPlayer(zip(state.players, state.cards, strict=True))

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total, by name."""
        return self._state.totals

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._state.over

    @property
    def winners(self) -> tuple[str, ...]:
        """Who has won; empty until the game is over."""
        return self._state.winners

    @property
    def standings(self) -> dict[str, int]:
        """Each player's rank, such as 1, 1, 3, the best first.

        The winners come first, then the others by the goal, then those who were eliminated, the
        last of them first, and then those who left.
        """
        return standings_of(self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return (*self._opening_events, *(event for step in self.history for event in step.events))

    @property
    def opening_events(self) -> tuple[Event, ...]:
        """What happened before the first move, where cards are dealt."""
        return self._opening_events

    @property
    def history(self) -> tuple[Step[StateT], ...]:
        """Every move and departure so far, each with the position that it was made in."""
        return tuple(self._steps)

    @property
    def revision(self) -> int:
        """A number that grows with every change, an undo too, and survives saving."""
        return self._revision

    @property
    def seed(self) -> str:
        """The seed, as text. It gives away all dice to come, so keep it from the players."""
        return self._source.seed

    @property
    def is_daily(self) -> bool:
        """Whether this game came from `Game.daily`, so that all seats get the same dice."""
        return self._source.daily

    def _saved(self) -> save_format.SavedGame:
        with self._lock:
            return save_format.SavedGame(
                name=self._rules.name,
                options=self._rules.options,
                players=self.players,
                seed=self._source.seed,
                daily=self._source.daily,
                revision=self._revision,
                undone=self._undone,
                opening=self._opening.by_name(),
                moves=tuple(map(replay.saved_move, self.history)),
                result=replay.result_of(self._state),
            )

    def _restore(
        self, saved: save_format.SavedGame, rules: RuleSet[StateT], position: StateT | None = None
    ) -> None:
        source = SeededDice(read_seed(saved.seed), saved.daily)
        try:
            self._start(rules, saved.players, source, position, saved.opening)
        except InvalidInput as error:
            raise BadSave(f'"players": {error}') from error
        except BadSave as error:
            raise BadSave(f'"opening": {error} {_EDITED}', "bad_replay") from error
        for number, move in enumerate(saved.moves, 1):
            try:
                self._play_saved(move)
            except DicekitError as error:
                what = "a departure" if move.text is None else quoted(move.text)
                raise BadSave(f"move {number} ({what}): {error} {_EDITED}", "bad_replay") from error
        replay.require_result(saved, self._state)
        self._revision, self._undone = saved.revision, saved.undone

    def _play_saved(self, saved: save_format.SavedMove) -> None:
        dealt = saved.dealing
        if saved.text is None:
            self.leave(saved.player, dealt=dealt)
            return
        state = self._state_for(saved.player)
        move = by_own_text(saved.text, self._referee.moves(state))
        move = move or self.parse_move(saved.text, saved.player)
        faces = replay.saved_dice(saved, state, move)
        self.play(move, faces if saved.real else None, player=saved.player, dealt=dealt)
        if self._steps[-1].thrown != faces:
            raise BadSave(
                f"the faces {quoted(list(faces))} are not those that the seed gives. "
                'Real dice are marked "real": true.'
            )

    def __getstate__(self) -> tuple[Any, ...]:
        # As its moves, like a saved game: every past state in full would grow with the square.
        return self._saved(), self._rules, self._position

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._restore(*state)

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        with self._lock:  # all else is immutable, and can be shared
            vars(twin).update(vars(self), _steps=self._steps.copy(), _lock=threading.RLock())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def _require_revision(self, expect: int) -> None:
        if as_int(expect) is None:
            raise InvalidInput(
                f"expect= takes a revision, which is a whole number, not {quoted(expect)}.",
                "bad_argument",
            )
        if expect != self._revision:
            raise IllegalMove(
                f"this was meant for revision {quoted(expect)}, but the game is at "
                f"{self._revision}. Look at the game again before you move.",
                "stale_move",
            )

    def _only_others_answered(self, expect: int, player: str | None) -> bool:
        """Say whether a player is still asked what they were at an earlier revision."""
        if player is None or as_int(expect) is None or not 0 <= expect < self._revision:
            return False
        known, name = self._undone.moves_up_to(expect), find_player(player, self.players)
        steps = [] if known is None else self._steps[known:]
        if not steps or any(step.player == name for step in steps):
            return False
        return is_same_question(steps[0].before, self._state) and name in self.to_move

    def _state_for(self, player: str | None) -> StateT:
        """Return the position in which a player moves, or refuse one who may not."""
        state = self._state
        if player is None or player == state.player:
            return state
        name, seats = find_player(player, self.players), seats_to_move(state)
        if state.players.index(name) in seats:
            return as_mover(state, state.players.index(name))
        if state.over:
            return state
        if len(seats) > 1:
            waiting = join_words(self.to_move, "and")
            raise IllegalMove(f"the game waits for {waiting}, not for {name}.", "not_your_turn")
        raise IllegalMove(f"it is {state.player}'s turn, not {name}'s.", "not_your_turn")

    def __str__(self) -> str:
        return str(self.board())

    def _repr_html_(self) -> str:
        return self.board().html()

    def __repr__(self) -> str:
        status = "over" if self.over else f"{self.player!r} to move"
        return f"<Game of {self._rules!r}, {self.totals}, {status}>"


def dealt_cards(game: Game[Any]) -> list[DealtCard]:
    """Return all the cards that a game has dealt, in their order."""
    return [*game._opening.cards, *(card for step in game.history for card in step.dealing.cards)]


def game_from(position: StateT, seed: str) -> Game[StateT]:
    """Return a game that begins at a position. It cannot be saved."""
    game: Game[StateT] = Game.__new__(Game)
    game._start(position.rules, position.players, SeededDice(seed), position)
    return game
