"""What both environments do: play actions in a game, and start the next one."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from dicekit.core.moves import Move
from dicekit.envs.encoding import Encoding, Observation, Observe
from dicekit.envs.picture import picture
from dicekit.play.game import Game
from dicekit.play.replay import BUILT_IN
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.support.errors import IllegalMove, InvalidInput
from dicekit.support.inputs import read_count, whole_number
from dicekit.support.limits import MAX_MOVES
from dicekit.support.wording import quoted, suggestion

__all__ = ["MAX_TURNS", "RENDER_MODES", "Episodes"]

MAX_TURNS = 1000
RENDER_MODES = ["ansi", "human", "rgb_array"]
_MAX_STARTS = 1000  # games in a row that may end before anyone has a choice
_MAX_REFUSALS = 100  # in a row: a policy that ignores the mask may never get any further


class Episodes:
    """One game after another, for a fixed number of players."""

    def __init__(
        self,
        rules: RuleSet[Any] | str,
        players: int,
        max_turns: int,
        render_mode: str | None,
        moves: Iterable[Move] | None,
        observe: Observe | None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidInput(
                f"render_mode cannot be {quoted(render_mode)}. {suggestion(None, RENDER_MODES)}",
                "bad_argument",
            )
        if isinstance(rules, str):
            if rules not in BUILT_IN:
                hint = suggestion(rules, BUILT_IN)
                raise InvalidInput(f"there is no game {quoted(rules)}. {hint}", "bad_rules")
            rules = BUILT_IN[rules]()
        self.render_mode = render_mode
        self._max_turns = read_count(max_turns, "max_turns")
        self._game = Game(rules, players)
        self._encoding = Encoding(
            traits_of(rules).family.layout(), self._game.state, moves, observe
        )
        self._refusals = 0

    @property
    def game(self) -> Game[Any]:
        """The game of this episode, to save or review. Play it only through `step`."""
        return self._game

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move that each action stands for."""
        return self._encoding.moves

    def render(self) -> Any:
        """Show the game: printed (`"human"`), as text (`"ansi"`) or as pixels (`"rgb_array"`)."""
        if self.render_mode == "rgb_array":
            return picture(referee_for(self._game.rules).seen_by(self._game.state, None))
        if self.render_mode == "ansi":
            return str(self._game)
        if self.render_mode == "human":
            print(self._game)
        return None

    def _start(self, seed: int | None, rng: np.random.Generator) -> None:
        for _ in range(_MAX_STARTS):
            seed = int(rng.integers(2**63)) if seed is None else seed
            self._game, self._refusals = Game(self._game.rules, self._game.players, seed), 0
            self._play_forced_moves()
            if not self._game.over:
                return
            seed = None
        raise InvalidInput(
            f"{self._game.rules.title} leaves an agent nothing to choose.", "unsupported"
        )

    def _act(self, action: object) -> dict[str, Any]:
        """Play an action, and return the info to go with it. A masked one changes nothing."""
        number = whole_number(action, "an action", 0, len(self.moves) - 1, "bad_move")
        info: dict[str, Any] = {}
        try:
            self._game.play(self.moves[number])
        except (IllegalMove, InvalidInput) as error:
            if self._game.over or error.code == "bad_rules":
                raise
            self._refusals += 1
            if self._refusals < _MAX_REFUSALS or len(self._game.players) == 1:
                return {"refused": error.code}
            # Cutting the episode off would let a loser rob the winner of the reward.
            self._game.leave(self._game.state.player)
            info = {"refused": error.code, "forfeited": True}
        self._refusals = 0
        self._play_forced_moves()
        return info

    def _play_forced_moves(self) -> None:
        """Play wherever there is only one move, so that each step is a decision."""
        game = self._game
        for _ in range(MAX_MOVES):
            if game.over or self._is_cut_off():
                break
            first, *others = referee_for(game.rules).playable(game.state)
            if others:
                break
            game.play(first)
        if self.render_mode == "human":
            self.render()

    def _is_cut_off(self) -> bool:
        too_long = self._game.state.turn >= self._max_turns or self._refusals >= _MAX_REFUSALS
        return too_long and not self._game.over

    def _observe(self, seat: int) -> Observation:
        return self._encoding.observe(self._game.state, seat)
