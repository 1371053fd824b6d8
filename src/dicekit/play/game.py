"""A game in progress: the only mutable thing in dicekit."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Generic

from dicekit.core.dice import Dice, DiceLike, trusted_dice
from dicekit.core.errors import IllegalMove, InvalidInput
from dicekit.core.events import Event
from dicekit.core.inputs import as_int
from dicekit.core.moves import Move
from dicekit.core.players import ByPlayer, find_player, read_players
from dicekit.core.ruleset import RuleSet, StateT, game_over
from dicekit.core.scorecard import Scorecard, sheet_of
from dicekit.core.wording import shown
from dicekit.play.history import Step, StepFields, as_step
from dicekit.play.seeds import SeededDice, read_seed

__all__ = ["Game"]


class Game(Generic[StateT]):
    """A game for one or more players, with seeded dice or real ones.

    `players` are distinct names, or a count. A `seed` is an int or a text, and `7` is `"7"`;
    without one the dice come from a secret seed.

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
    ) -> None:
        sheet = sheet_of(rules)
        names = read_players(players)
        if not rules.min_players <= len(names) <= rules.max_players:
            raise InvalidInput(
                f"{rules.title} takes from {rules.min_players} to {rules.max_players} players, "
                f"not {len(names)}.",
                "bad_players",
            )
        self._rules = rules
        self._source = SeededDice(read_seed(seed))
        self._no_dice = trusted_dice((), sheet.sides)
        self._state = rules.start(names)
        self._steps: list[StepFields[StateT]] = []
        self._revision = 0
        self._lock = threading.RLock()

    def play(
        self,
        move: Move,
        faces: DiceLike | None = None,
        *,
        player: str | None = None,
        expect: int | None = None,
    ) -> tuple[Event, ...]:
        """Play a move and return its events. A refused move changes nothing.

        Args:
            move: What to do.
            faces: Real dice: the faces of just the dice thrown, left to right.
            player: Refuse the move unless it is this player's turn.
            expect: Refuse the move unless this is the game's `revision`. It is checked first.
        """
        with self._lock:
            rules, state = self._rules, self._state
            if expect is not None:
                self._require_revision(expect)
            if player is not None:
                self._require_turn(player)
            places = rules._admit(state, move)
            if faces is not None:
                thrown = rules._real_dice(faces, places)
            elif places:
                thrown = self._source.throw(
                    state.seat, state.turn, state.throw, places, rules.sides
                )
            else:
                thrown = self._no_dice
            after, events = rules._advance(state, move, thrown)
            self._record((state, move, thrown, faces is not None, events), after)
            return events

    def undo(
        self, force: bool = False, *, player: str | None = None, expect: int | None = None
    ) -> None:
        """Take back the last move or departure.

        Args:
            force: Take back even a seeded throw, whose dice the player has now seen.
            player: Refuse unless the move was this player's own.
            expect: Refuse unless this is the game's `revision`.
        """
        with self._lock:
            if expect is not None:
                self._require_revision(expect)
            name = None if player is None else find_player(player, self.players)
            if not self._steps:
                raise IllegalMove("no move has been played yet.", "nothing_to_undo")
            last = as_step(self._steps[-1])
            if name not in (None, last.player):
                raise IllegalMove(
                    f"the last move was {last.player}'s, so {name} cannot take it back.",
                    "not_your_turn",
                )
            if last.thrown and not last.real and not force:
                raise IllegalMove(
                    "a throw cannot be taken back, since the same dice would come again. "
                    "Only undo(force=True) allows it.",
                    "undo_reveals_dice",
                )
            self._steps.pop()
            self._state = last.before
            self._revision += 1

    def moves(self) -> tuple[Move, ...]:
        """Return exactly the moves that `play` accepts now."""
        state = self._state
        return () if state.over else tuple(self._rules.moves(state))

    def preview(self) -> dict[str, int]:
        """Return each box that may be filled now, with its points, bonuses aside."""
        return self._rules.preview(self._state)

    def parse_move(self, text: str) -> Move:
        """Read what a player typed: `roll`, `keep 1 5`, `bank 1 5`, `score full house`, ...

        People name faces, not places. The text of `str(move)` is read as well.

        >>> from dicekit import Farkle, Roll
        >>> game = Game(Farkle())
        >>> _ = game.play(Roll(), faces="523316")
        >>> game.parse_move("keep 1 5")
        Roll(hold=Hold([0, 4]))
        """
        state = self._state
        try:
            return self._rules.parse_move(text, state)
        except InvalidInput:
            if state.over and isinstance(text, str):
                raise game_over() from None
            raise

    @property
    def rules(self) -> RuleSet[StateT]:
        """The rules of this game."""
        return self._rules

    @property
    def state(self) -> StateT:
        """The position now. It is immutable, and holds no seed."""
        return self._state

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in their order of play, with any who have left."""
        return self._state.players

    @property
    def player(self) -> str | None:
        """Whose turn it is; None when the game is over."""
        state = self._state
        return None if state.over else state.player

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
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return tuple(event for step in self.history for event in step.events)

    @property
    def history(self) -> tuple[Step[StateT], ...]:
        """Every move and departure so far, each with the position that it was made in."""
        return tuple(map(as_step, tuple(self._steps)))

    @property
    def revision(self) -> int:
        """A number that grows with every change, an undo too, and survives saving."""
        return self._revision

    def _record(self, step: StepFields[StateT], after: StateT) -> None:
        self._steps.append(step)
        self._state = after
        self._revision += 1

    def _require_revision(self, expect: int) -> None:
        if as_int(expect) is None:
            raise InvalidInput(
                f"expect= takes a revision, which is a whole number, not {shown(expect)}.",
                "bad_argument",
            )
        if expect != self._revision:
            raise IllegalMove(
                f"this was meant for revision {shown(expect)}, but the game is at "
                f"{self._revision}. Look at the game again before you move.",
                "stale_move",
            )

    def _require_turn(self, player: str) -> None:
        name, state = find_player(player, self.players), self._state
        if not state.over and name != state.player:
            raise IllegalMove(f"it is {state.player}'s turn, not {name}'s.", "not_your_turn")

    def __repr__(self) -> str:
        status = "over" if self.over else f"{self.player!r} to move"
        return f"<Game of {self._rules!r}, {self.totals}, {status}>"
