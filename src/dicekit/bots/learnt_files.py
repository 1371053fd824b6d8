"""The learnt files that lie beside a game's rules, and the bot that plays by them."""

import functools
import hashlib
import json
import random
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicekit.bots.best import LEARNER, MASTER
from dicekit.bots.bot import Opponent
from dicekit.bots.general import Follow, has_solver
from dicekit.core.definition.options import defaults_of
from dicekit.core.moves import Move
from dicekit.core.plain_data import plain_data
from dicekit.core.state import State
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import DicekitError, warn

if TYPE_CHECKING:
    from dicekit.solver import LearntSolution

__all__ = ["LearntFiles"]


class LearntFiles:
    """Those of one rule set. A built-in game has no `file`, and has them in the working folder."""

    def __init__(self, rules: RuleSet[Any], file: Path | None) -> None:
        self._rules, self._file, defaults = rules, file, defaults_of(type(rules))
        self._changed = {k: plain_data(v) for k, v in rules.options.items() if v != defaults[k]}
        options = hashlib.sha256(json.dumps(self._changed, sort_keys=True).encode()).hexdigest()
        self._stem = re.sub(r"\W", "_", rules.name) + f"-{options[:8]}" * bool(self._changed)
        self._folder = file.parent if file else Path()
        self._opened = functools.cache(self._open)

    def path(self, players: int) -> Path:
        """Return where the file for this number of players belongs."""
        return self._folder / f"{self._stem}.{players}.learnt"

    @property
    def paths(self) -> list[Path]:
        """The files that are there."""
        return sorted(self._folder.glob(f"{self._stem}.*.learnt"))

    def solution(self, players: int) -> "LearntSolution[Any] | None":
        """Return what has been learnt for this number of players."""
        paths = sorted(self.paths, key=lambda path: path != self.path(players))
        found = (self._opened(path) for path in paths)
        return next((each for each in found if each and each.players in (None, players)), None)

    def bot(self) -> Opponent | None:
        """Return the Learner, if it has any file. At a table that none is for, it searches."""
        if not any(map(self._opened, self.paths)):
            return None
        return Opponent(LEARNER, "Has learnt this game by playing against itself.", self._choose)

    def command(self, players: int) -> str:
        """Return the command that learns the game for this number of players."""
        game = self._rules.name
        if self._file:  # as it is reached from the working folder
            file = self._file.resolve()
            path = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
            game = f"{path.as_posix()}:{type(self._rules).__name__}"
        texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in self._changed.items()}
        options = [word for name, text in texts.items() for word in ("--set", f"{name}={text}")]
        return shlex.join(["dicekit", "learn", game, "--players", str(players), *options])

    def _choose(self, state: State, rng: random.Random | None) -> Move:
        solution = self.solution(len(state.players))
        return (Follow(solution) if solution else MASTER.choose)(state, rng)

    def _open(self, path: Path) -> "LearntSolution[Any] | None":
        if not has_solver():
            return None
        from dicekit.solver.learning.learnt import load_fresh

        try:
            return load_fresh(path, self._rules)
        except (DicekitError, OSError) as error:
            warn(f"a learnt file is ignored: {error}")
            return None
