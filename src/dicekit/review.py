"""The coach: what each decision cost, and how much of a result was luck. This needs `solver`."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import attrs

from dicekit.core.hold import Hold
from dicekit.core.moves import Bank, Move, Roll
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.support.errors import InvalidInput
from dicekit.support.players import ByPlayer, find_player
from dicekit.support.text_tables import columns
from dicekit.support.wording import quoted

if TYPE_CHECKING:
    from dicekit.solver import Solution

__all__ = ["Account", "Decision", "Review", "review"]

_ROUNDING = 1e-9  # moves that differ by less are equally good
_MISTAKES_SHOWN = 5


@attrs.frozen
class Decision:
    """One move that a player chose among several.

    Attributes:
        player: Who moved.
        move: What they played.
        best: The best move; the one played, if none was better.
        loss: The expected points given up.
        endgame: Whether this was in Farkle's final round or reached its target. Winning counts
            there, not points, so the report does not list it as a mistake.
        state: The position that it was made in.
    """

    player: str
    move: Move
    best: Move
    loss: float
    endgame: bool
    state: State = attrs.field(repr=False)

    def __str__(self) -> str:
        state = self.state
        played, best = (state.rules.describe(move, state) for move in (self.move, self.best))
        verdict = f"cost {self.loss:.1f}; best was '{best}'" if self.loss else "was best"
        return f"{self.player}, turn {state.turn + 1}, with {state.dice}: '{played}' {verdict}."


@attrs.frozen
class Account:
    """One player's result, taken apart.

    Once they have played to the end, `par + luck - loss` is the `total`. Before that, it is what
    they can expect: at the end of the game, or in Farkle of the turn.

    Attributes:
        total: The points on the card.
        par: The mean under best play; in Farkle, for the turns that they had.
        luck: How much more the dice gave than could be expected of them, throw by throw.
        loss: The losses of all their decisions together.
    """

    total: int
    par: float = 0.0
    luck: float = 0.0
    loss: float = 0.0


@attrs.frozen(repr=False)
class Review(Sequence[Decision]):
    """The decisions of a game, in their order. It prints as a short report.

    Attributes:
        accounts: Each player's `Account`, by name.
    """

    _decisions: tuple[Decision, ...]
    accounts: dict[str, Account] = attrs.field(hash=False)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that gave points up, the costliest first, without Farkle's endgame."""
        costly = (each for each in self if each.loss and not each.endgame)
        return tuple(sorted(costly, key=lambda each: -each.loss))

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Decision, ...]: ...
    def __getitem__(self, index: int | slice) -> Decision | tuple[Decision, ...]:
        return self._decisions[index]

    def __len__(self) -> int:
        return len(self._decisions)

    def __str__(self) -> str:
        return self.report()

    def report(self, *players: str) -> str:
        """Return all the accounts as text, and the costliest mistakes of these players, or all."""
        names = [find_player(name, self.accounts) for name in players] or self.accounts
        rows = [("", "total", "par", "luck", "skill")] + [
            (name, str(own.total), f"{own.par:.1f}", f"{own.luck:+z.1f}", f"{-own.loss:z.1f}")
            for name, own in self.accounts.items()
        ]
        worst = [f"  {mistake}" for mistake in self.mistakes if mistake.player in names]
        heading = "The costliest mistakes:" if worst else "No mistakes."
        legend = "Par is the mean of perfect play, and skill the points given up against it."
        return "\n".join([*columns(rows), legend, heading, *worst[:_MISTAKES_SHOWN]])

    def __repr__(self) -> str:
        return f"<Review of {len(self)} decisions, {len(self.mistakes)} of them mistakes>"


def review(game: Game[Any]) -> Review:
    """Price every decision of a game, finished or not, against `solve`'s best play for points.

    >>> from dicekit import Farkle, Game
    >>> game = Game(Farkle(), ["Ann"])
    >>> _ = game.play(Roll(), faces="111234"), game.play(Bank([0]))
    >>> print(review(game)[0])
    Ann, turn 1, with 1 1 1 2 3 4: 'bank 1' cost 900.0; best was 'bank 1 1 1'.
    """
    from dicekit.solver import solve
    from dicekit.solver.sharing import shared

    if not isinstance(game, Game):
        raise InvalidInput(
            f"review takes a Game, not {quoted(game)}. Open a saved one with Game.load.",
            "bad_argument",
        )
    game = copy.copy(game)  # which no other thread plays on
    steps, now = game.history, game.state
    solution = shared(solve, game.rules)
    builders = {name: _AccountBuilder(solution) for name in now.players}
    afters = [*(step.before for step in steps), now][1:]
    entered = (
        builders[step.player].enter(step, after) for step, after in zip(steps, afters, strict=True)
    )
    decisions = tuple(filter(None, entered))
    accounts = {name: builders[name].account(total) for name, total in now.totals.items()}
    return Review(decisions, ByPlayer(accounts))


class _AccountBuilder:
    """One player's running account. Par, luck and losses each move the total to be expected."""

    def __init__(self, solution: Solution[Any]) -> None:
        from dicekit.solver.solution import PerTurnSolution

        self._solution = solution
        self._per_turn = solution if isinstance(solution, PerTurnSolution) else None
        self._par = self._expected = 0.0 if self._per_turn else solution.expected
        self._luck = self._loss = 0.0
        # The position after a throw is the one before the next move.
        self._values = functools.lru_cache(maxsize=1)(self._work_out_values)

    def account(self, total: int) -> Account:
        return Account(total, self._par, self._luck, self._loss)

    def enter(self, step: Step[Any], after: State) -> Decision | None:
        """Account for one step, and return it as a decision if there was a choice."""
        if step.move is None:
            return None
        state, values = step.before, self._values(step.before)
        best, chosen = next(iter(values)), values[_leftmost_twin(step.move, state)]
        loss = values[best] - chosen if values[best] - chosen > _ROUNDING else 0.0
        self._par += values[best] - self._expected  # valued by the turn, each brings its own
        self._loss += loss
        self._expected = chosen
        if step.thrown:
            self._throw(state, after)
        if len(values) == 1:
            return None
        endgame = self._per_turn is not None and self._per_turn.is_endgame(state, after)
        return Decision(step.player, step.move, best if loss else step.move, loss, endgame, state)

    def _throw(self, before: State, after: State) -> None:
        if after.dice is not None or self._per_turn is None:
            worth = now = next(iter(self._values(after).values()))
        else:
            # A farkle also brings the penalty nearer: bad luck now, not a lower par later.
            worth = before.card.total + self._per_turn.value_of_lost_turn(before)
            now = after.cards[before.seat].total
        self._luck += worth - self._expected
        self._par += now - worth
        self._expected = now

    def _work_out_values(self, state: State) -> dict[Move, float]:
        """Return the total to be expected after each move, the best first."""
        so_far = state.card.total if self._per_turn else 0
        return {each.move: so_far + each.expected for each in self._solution.advise(state)}


def _leftmost_twin(move: Move, state: State) -> Move:
    """Return the move as advice names it, which lists holds of the same faces once."""
    if isinstance(move, Roll | Bank) and state.dice is not None:
        return attrs.evolve(move, hold=Hold.of(state.dice, move.hold.pick(state.dice)))
    return move
