"""One game with its people and bots."""

import copy
import itertools
import random
from collections.abc import Callable, Mapping
from typing import Any

from dicekit.board import Board
from dicekit.bots import Bot
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.log import opening_sentences, sentences
from dicekit.play.view import seen_as_mover
from dicekit.rules.referee import game_over, traits_of
from dicekit.support.errors import IllegalMove
from dicekit.support.players import find_player
from dicekit.table.hints import Hint
from dicekit.table.lineup import Lineup

__all__ = ["Sitting"]


class Sitting:
    """A game as every screen drives it. It never plays a person's move for them.

    At one shared screen, draw `board()`, and while `handover` names someone, wait for them to
    `arrive`. Where each has a screen, draw `game.board(name)`, and pass the name to `play`,
    `hint`, `undo` and `log`.

    >>> from dicekit import FiveDice, Game
    >>> sitting = Sitting(Game(FiveDice(), ["Ann", "Novice"], seed=7))
    >>> sitting.play("roll"), sitting.play("chance"), sitting.bot_to_move
    (None, None, 'Novice')
    >>> sitting.log()
    ['Ann rolls 3 5 2 4 2.', 'Ann scores 16 in chance.']

    Args:
        game: The game, new or resumed.
        lineup: Its bots and hints; by default its ladder's.
        bots: The bot in each seat that has one. By default, a player with a bot's name is that bot.
        save: Called with the game after every change. If it raises, the change still stands.
    """

    def __init__(
        self,
        game: Game[Any],
        lineup: Lineup | None = None,
        *,
        bots: Mapping[str, Bot] | None = None,
        save: Callable[[Game[Any]], object] | None = None,
    ) -> None:
        self.game, self.lineup, self._save = game, lineup or Lineup(game.rules), save
        if bots is None:
            bots = {name: bot for name in game.players if (bot := self.lineup.bot_for(name))}
        self.bots = dict(bots)
        self._arrived: str | None = None

    @property
    def people(self) -> tuple[str, ...]:
        """The human players."""
        return tuple(name for name in self.game.players if name not in self.bots)

    @property
    def bot_to_move(self) -> str | None:
        """The name of a bot that may move now."""
        return next((name for name in self.game.to_move if name in self.bots), None)

    @property
    def person_to_move(self) -> str | None:
        """The name of a person who may move now: first the one who is at the screen."""
        people = [name for name in self.game.to_move if name not in self.bots]
        return self._arrived if self._arrived in people else next(iter(people), None)

    @property
    def handover(self) -> str | None:
        """Who must say that they are at the screen, before it shows their secrets."""
        person = self.person_to_move
        return person if self.is_private and person != self._arrived else None

    @property
    def viewer(self) -> str | None:
        """Whose board a shared screen shows now; None for an onlooker's."""
        if len(self.people) == 1:
            return self.people[0]
        return None if self.handover else self.person_to_move

    @property
    def is_private(self) -> bool:
        """Whether several people have secrets from each other."""
        return traits_of(self.game.rules).has_secrets and len(self.people) > 1

    def arrive(self) -> None:
        """Note that the person to move is at the screen."""
        self._arrived = self.person_to_move

    def board(self) -> Board:
        """Return the board of the `viewer`."""
        return self.game.board(self.viewer)

    def log(self, reader: str | None = None, start: int = 0) -> list[str]:
        """Tell the game to a player or an onlooker, from step `start` of its history on."""
        reader = reader and find_player(reader, self.game.players)
        told = [text for step in self.game.history[start:] for text in sentences(step, reader)]
        return told if start else opening_sentences(self.game, reader) + told

    def play(self, move: Move | str, player: str | None = None, expect: int | None = None) -> None:
        """Play the move of a `player`, by default the `viewer`, as `Game.play` does."""
        if self.game.over and expect is None:
            raise game_over()
        self.game.play(move, player=player or self._person(), expect=expect)
        self._changed()

    def bot_move(self, name: str) -> Move:
        """Return what a bot would play, without playing it. This may take long."""
        rng = random.Random(f"{self.game.seed} bot {name} {self.game.revision}")
        return self.bots[name].choose(self._as_seen_by(name), rng)

    def play_bot(self) -> bool:
        """Play one move of a bot, and say whether any was to move."""
        if (name := self.bot_to_move) is not None:
            self.play(self.bot_move(name), name)
        return name is not None

    def hint(self, player: str | None = None, seconds: float | None = 2.0) -> Hint:
        """Advise a `player`, by default the `viewer`. `seconds` is as for `Lineup.hint`."""
        return self.lineup.hint(self._as_seen_by(player or self._person()), seconds)

    def undo(self, player: str | None = None) -> None:
        """Take back a person's last move and the bots' since, unless that would show dice early.

        With secrets, a bot's move is never taken back, since it tells of what the bot holds.
        """
        steps = itertools.takewhile(lambda step: step.player in self.bots, self.game.history[::-1])
        replies = list(steps)
        if replies and traits_of(self.game.rules).has_secrets:
            message = f"that cannot be taken back, since you have seen {replies[0].player} move."
            raise IllegalMove(message, "undo_reveals_dice")
        if player is None and len(self.people) == 1:
            player = self.people[0]
        try:
            for game in copy.copy(self.game), self.game:  # a trial first: a refusal changes nothing
                for step in replies:  # a bot cannot profit by dice that come again
                    game.undo(force=not step.dealt)
                game.undo(player=player)
        except IllegalMove as refusal:
            if refusal.code != "undo_reveals_dice":
                raise
            message = "that cannot be taken back, since you have seen new dice or cards."
            raise IllegalMove(message, refusal.code) from None
        self._changed()

    def coach(self, reader: str | None = None, seconds: float | None = None) -> str:
        """Return `Lineup.chances`, and at the end its `review`.

        With secrets, the chances come from what the `reader` sees, and there are none while it is
        not their move.
        """
        game = self.game
        if game.over:
            return self.lineup.review(game, *self.people, seconds=seconds)
        state: State | None = game.state
        if traits_of(game.rules).has_secrets:
            state = seen_as_mover(game.state, reader and find_player(reader, game.players))
        return self.lineup.chances(state, seconds) if state else ""

    def _person(self) -> str:
        if self.handover or not self.person_to_move:
            waiting = self.handover or self.bot_to_move
            raise IllegalMove(f"wait for {waiting}.", "not_your_turn") if waiting else game_over()
        return self.person_to_move

    def _as_seen_by(self, name: str) -> State:
        seen: State | None = seen_as_mover(self.game.state, find_player(name, self.game.players))
        if seen is None:
            raise IllegalMove(f"{name} has no move to make now.", "not_your_turn")
        return seen

    def _changed(self) -> None:
        if self._arrived not in self.game.to_move:
            self._arrived = None  # they may have passed the screen on
        if self._save:
            self._save(self.game)
