"""A game with its opponents and its hints, which all sittings at it share."""

import copy
import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicekit.bots import Bot, ladder, random_bot
from dicekit.bots.best import LEARNER, best_play
from dicekit.bots.bot import require_bot
from dicekit.bots.general import OPTIMAL
from dicekit.bots.learnt_files import LearntFiles
from dicekit.core.definition.options import from_plain_options, read_options
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.replay import BUILT_IN
from dicekit.review import review
from dicekit.rules.referee import referee_for, require_rules, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.support.background import Thinker
from dicekit.support.caching import cached_property
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import quoted, suggestion
from dicekit.table.hints import Hint, best_hint, chances_told, first_decision, quick_hint

if TYPE_CHECKING:
    from dicekit.solver import LearntSolution, Solution

__all__ = ["Lineup"]

_HINT_SECONDS = 2.0


class Lineup:
    """A game on offer: its rules, its bots and its hints.

    >>> from dicekit import GDice
    >>> Lineup(GDice()).bot_for("novice 2")
    <Opponent 'Novice'>

    Attributes:
        rules: The game.
        opponents: Bots of your own, weakest first. They stand above the ladder, and the last one
            gives the hints where no solution does.
        file: The file that the rules are in, if they are in one of your own.
    """

    def __init__(
        self, rules: RuleSet[Any], opponents: Iterable[Bot] = (), file: Path | None = None
    ) -> None:
        require_rules(rules)
        self.rules, self.opponents, self.file = rules, tuple(opponents), file
        for bot in self.opponents:
            require_bot(bot)
        self._own_bot = self.opponents[-1] if self.opponents else None
        self.learnt_files = LearntFiles(rules, file)
        self._hints, self._verdicts = Thinker[Hint](), Thinker[str]()

    @cached_property
    def bots(self) -> dict[str, Bot]:
        """All the bots by name: the ladder, then your own, and the Learner."""
        every = random_bot(), *ladder(self.rules), *self.opponents, self.learnt_files.bot()
        return {bot.name: bot for bot in every if bot}

    @property
    def listing(self) -> str:
        """A sentence that lists the bots. It claims an order only for a built-in game's ladder."""
        is_measured = self.file is None and not self.opponents and LEARNER not in self.bots
        is_measured &= BUILT_IN.get(self.rules.name) is type(self.rules)
        more = "" if traits_of(self.rules).can_imagine else " Bots that search need imagine."
        return f"Bots{', weakest first' * is_measured}: {', '.join(self.bots)}.{more}"

    def names_of_bots(self, players: int) -> list[str]:
        """List the bots that are worth offering to a table of `players`."""
        return [name for name in self.bots if name != LEARNER or self.learnt(players)]

    def learnt(self, players: int) -> "LearntSolution[Any] | None":
        """Return what `dicekit learn` has left beside the rules for this number of players."""
        return self.learnt_files.solution(players)

    def tip(self, players: int) -> str:
        """Say how to get the Learner, if the game may need one and has none for `players`."""
        rungs = traits_of(self.rules).family.ladder()
        is_solved = rungs and (rungs[-1] is OPTIMAL or not self.file)
        if is_solved or self.learnt(players):
            return ""
        command = self.learnt_files.command(players)
        return f"If the game is large, get a strong bot and a coach with:\n  {command}"

    def bot_for(self, name: str) -> Bot | None:
        """Return the bot that a player's name seats: its own, with or without a number after it."""
        known = {own.casefold(): bot for own, bot in self.bots.items()}
        plain = " ".join(name.casefold().split())
        return known.get(plain) or known.get(re.sub(r" ?\d+$", "", plain))

    def name_for(self, bot: str, taken: Iterable[str]) -> str:
        """Return the name under which a bot joins these players, such as `Master 2`."""
        if bot not in self.bots:
            hint = suggestion(bot, self.bots)
            raise InvalidInput(f"there is no bot {quoted(bot)}. {hint}", "bad_players")
        used = {name.casefold() for name in taken}
        names = (f"{bot} {n}" if n > 1 else bot for n in itertools.count(1))
        return next(name for name in names if name.casefold() not in used)

    def usual_players(self) -> list[str]:
        """Return one person, and the strongest bot in as many seats as make a game."""
        names = ["Player 1"]
        count = traits_of(self.rules).usual_players
        strongest = self.names_of_bots(count)[-1]
        while len(names) < count:
            names.append(self.name_for(strongest, names))
        return names

    def with_options(self, options: Mapping[str, object]) -> "Lineup":
        """Return this game with some options changed, given as JSON has them or as typed text."""
        kind = type(self.rules)
        rules = from_plain_options(kind, self.rules.options | read_options(kind, options))
        return self if rules == self.rules else Lineup(rules, self.opponents, self.file)

    def warm_up(self, players: int) -> None:
        """Start, in the background, to solve what the hints for `players` will need."""
        if state := first_decision(Game(self.rules, players).state):
            self._hints.think(state, lambda: self.hint(state, None), 0)

    def hint(self, state: State, seconds: float | None = _HINT_SECONDS) -> Hint:
        """Advise the mover of a position, as they see it.

        If the best answer takes more than `seconds`, this gives a quick one and says so. With None
        it waits, and with 0 it is quick at once; neither starts a thread.
        """
        if len(moves := referee_for(state.rules).playable(state)) == 1:
            return Hint(moves[0], f"The only move is: {state.rules.describe(moves[0], state)}.")
        learnt = self.learnt(len(state.players))
        if seconds is None:
            return best_hint(state, self._own_bot, learnt)
        best = seconds and self._hints.think(state, lambda: self.hint(state, None), seconds)
        return best or quick_hint(state, self._own_bot, learnt)

    def chances(self, state: State, seconds: float | None = None) -> str:
        """Tell each player's chance to win, or what the mover can expect.

        This goes by the exact solution, or else by what has been learnt, and with neither it is
        empty. `seconds` is as for `hint`: the quick answer is by what has been learnt.
        """
        return self._judged(state, state, lambda judge: chances_told(judge, state), seconds)

    def review(self, game: Game[Any], *people: str, seconds: float | None = None) -> str:
        """Tell how a game was played, with the mistakes of some people. See `chances`."""
        game, question = copy.copy(game), (game.history, people)  # which no undo changes meanwhile
        return self._judged(
            question, game.state, lambda judge: review(game, judge).report(*people), seconds
        )

    def _judged(
        self,
        question: object,
        state: State,
        tell: Callable[["Solution[Any]"], str],
        seconds: float | None,
    ) -> str:
        learnt = self.learnt(players := len(state.players))

        def told(may_solve: bool = True) -> str:
            try:
                best = best_play(self.rules, players).solution if may_solve else None
                return tell(judge) if (judge := best or learnt) else ""
            except Exception:  # an error in the rules must stop only the move that meets it
                return ""

        if seconds is None:
            return told() or told(may_solve=False)
        best = seconds and self._verdicts.think(question, told, seconds)
        return best or told(may_solve=False)
