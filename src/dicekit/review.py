"""The coach: what each decision cost, and how much of a result was luck. This needs `solver`."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import attrs

from dicekit.core.moves import Move, with_leftmost_hold
from dicekit.core.state import State, seat_in_turn
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for, traits_of
from dicekit.support.errors import InvalidInput
from dicekit.support.inputs import require_instance
from dicekit.support.players import ByPlayer, find_player
from dicekit.support.text_tables import columns

if TYPE_CHECKING:
    from dicekit.solver.solution import PerTurnSolution, Solution

__all__ = ["Account", "Decision", "Review", "distinct_figures", "review"]

_ROUNDING = 1e-9  # moves that differ by less are equally good
_PLAYED = 0.001  # the chance from which a move is part of a mixed strategy
_MISTAKES_SHOWN = 5
_DIGITS = range(1, 5)
_MAX_NEW_POSITIONS = 20_000  # for one move: where there are more, the earlier moves are skipped


@attrs.frozen
class Decision:
    """One move that a player chose among several.

    Attributes:
        player: Who moved.
        move: What they played.
        best: The best move; the one played, if none was better.
        loss: The expected points given up; judged by a duel or a target, the chance.
        endgame: Whether this was in Farkle's final round or reached its target. Winning counts
            there, not points, so the report does not list it as a mistake.
        state: The position that it was made in.
        units: Those of the solution that judged it: `"points"` or `"chance"`.
        exact: False if that was learnt, so that the loss is an estimate.
    """

    player: str
    move: Move
    best: Move
    loss: float
    endgame: bool
    state: State = attrs.field(repr=False)
    units: str = attrs.field(default="points", repr=False)
    exact: bool = attrs.field(default=True, repr=False)

    def __str__(self) -> str:
        state = referee_for(self.state.rules).seen_by_mover(self.state)
        played, best = (state.rules.describe(move, state) for move in (self.move, self.best))
        loss, _ = distinct_figures([self.loss, 0], self.units == "chance")
        cost = loss if self.exact else f"an estimated {loss}"
        verdict = f"cost {cost}; best was '{best}'" if self.loss else "was best"
        asker = state.players[seat_in_turn(state)]
        whose = "" if asker == self.player else f"{asker}'s "
        dice = f", with {whose}{state.dice}" if state.dice else ""
        return f"{self.player}, turn {state.turn + 1}{dice}: '{played}' {verdict}."


@attrs.frozen
class Account:
    """One player's result, taken apart.

    Once they have played to the end, `par + luck - loss` is the `total`. Before that, it is what
    they can expect: at the end of the game, or in Farkle of the turn. Judged by a duel, the three
    are chances to win, and add up to the player's share of the win. Under `payoffs` they add up to
    the payoff. Where the lowest total wins, it is `par + luck + loss`, and good luck is below 0.

    Attributes:
        total: The points on the card.
        par: The mean under best play, after any opening deal; in Farkle, for their turns.
        luck: How much more the dice gave than could be expected of them, throw by throw. The
            mistakes of others count here too, where they help.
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
        units: Those of the solution that judged it: `"points"` or `"chance"`.
        skipped: How many of the first moves were too far from the end to be judged exactly.
        exact: False if a learnt solution judged it, so that all its figures are estimates.
    """

    _decisions: tuple[Decision, ...]
    accounts: dict[str, Account] = attrs.field(hash=False)
    units: str = "points"
    skipped: int = 0
    exact: bool = attrs.field(default=True, kw_only=True)
    _sign: int = attrs.field(default=1, kw_only=True)
    _is_payoff: bool = attrs.field(default=False, kw_only=True)
    _was_dealt: bool = attrs.field(default=False, kw_only=True)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that gave points up, the costliest first, without Farkle's endgame."""
        costly = (each for each in self if each.loss and not each.endgame)
        return tuple(sorted(costly, key=lambda each: -round(each.loss, 9)))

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
        is_small = all(abs(own.par) < 10 for own in self.accounts.values()) and self._is_payoff
        figure = functools.partial(_figure, is_chance=self.units == "chance", digits=1 + is_small)
        # The first figure is what the other three add up to.
        result = "chance" if self.units == "chance" else "payoff" if self._is_payoff else "total"
        rows = [("", result, "par", "luck", "skill")]
        for name, own in self.accounts.items():
            luck, skill = figure(own.luck, sign="+"), figure(-self._sign * own.loss)
            value = figure(own.par + own.luck - self._sign * own.loss)
            rows.append(
                (name, str(own.total) if result == "total" else value, figure(own.par), luck, skill)
            )
        worst = [f"  {mistake}" for mistake in self.mistakes if mistake.player in names]
        is_whole = not self.skipped and not any(each.endgame and each.loss for each in self)
        clean = "No mistakes." if is_whole else "No mistakes among the moves that were judged."
        heading = "The costliest mistakes:" if worst else clean
        legend = "Par is the mean of perfect play, and skill the points given up against it."
        if self.units == "chance":
            legend = "Par is the chance under perfect play, and skill the chance given up."
        elif self._is_payoff:
            legend = "Par is the mean payoff of perfect play, and skill the payoff given up."
        elif self._sign < 0:
            legend = "Less is better. Par is the mean of perfect play, and skill the points added."
        if not self.exact:
            legend = (
                legend.replace("perfect", "learnt")
                + "\nAll these figures are estimates, and their errors count as luck."
            )
        if self.skipped:
            legend += f"\nThe first {self.skipped:,} moves are too far from the end to be judged."
        elif self._was_dealt:
            legend += "\nPar is counted after the opening deal, and so includes its luck."
        return "\n".join([*columns(rows), legend, heading, *worst[:_MISTAKES_SHOWN]])

    def __repr__(self) -> str:
        return f"<Review of {len(self)} decisions, {len(self.mistakes)} of them mistakes>"


def _figure(value: float, is_chance: bool, digits: int, sign: str = "") -> str:
    return format(value, f"{sign}z.{digits}{'%' if is_chance else 'f'}")


def distinct_figures(values: Sequence[float], are_chances: bool) -> list[str]:
    """Write some values with as many digits as it takes to tell them apart, within reason."""
    written = [[_figure(x, are_chances, digits) for x in values] for digits in _DIGITS]
    return max(written, key=lambda figures: len(set(figures)))


def review(game: Game[Any], solution: Solution[Any] | None = None) -> Review:
    """Judge every decision of a game, finished or not, against a solution and in its units.

    The default is the solution that `bots.optimal` follows. Of a game too large for the general
    solver, the last turns are judged. With secrets, each move is judged by what its player saw,
    and none that the solution itself plays is a mistake. The review tells those secrets, so show
    it only after the game.

    >>> from dicekit import Bank, Farkle, Game, Roll
    >>> game = Game(Farkle(), ["Ann"])
    >>> _ = game.play(Roll(), faces="111234"), game.play(Bank([0]))
    >>> print(review(game)[0])
    Ann, turn 1, with 1 1 1 2 3 4: 'bank 1' cost 900.0; best was 'bank 1 1 1'.
    """
    from dicekit.solver.sharing import usual_solution
    from dicekit.solver.solution import PerTurnSolution, Solution, sign_of

    require_instance(game, Game, "review takes a Game", "Open a saved one with Game.load.")
    require_instance(solution, Solution | None, "solution= takes one such as solve_duel(rules)")
    game = copy.copy(game)  # which no other thread plays on
    solution = solution or usual_solution(game.state, _MAX_NEW_POSITIONS)
    steps = game.history
    states = [*(step.before for step in steps), game.state]
    values = _values_by_move(solution, states)
    skipped = len(states) - len(values)
    steps, states = steps[skipped:], states[skipped:]
    per_turn = solution if isinstance(solution, PerTurnSolution) else None
    decisions, sign, traits = [], sign_of(solution), traits_of(game.rules)
    for step, after, own in zip(steps, states[1:], values, strict=False):
        if step.move is not None and len(own) > 1:
            best, loss = _best_and_loss(step.move, step.before, own, sign)
            if traits.has_secrets and solution.strategy(step.before).get(step.move, 0) >= _PLAYED:
                best, loss = step.move, 0.0  # a bluff that the solution makes too
            endgame = per_turn is not None and per_turn.is_endgame(step.before, after)
            judge = solution.units, solution.exact
            decisions.append(
                Decision(step.player, step.move, best, loss, endgame, step.before, *judge)
            )

    accounts = {}
    for seat, (name, total) in enumerate(game.totals.items()):
        loss = sum(each.loss for each in decisions if each.player == name)
        if per_turn:
            par, luck = _by_turns(per_turn, name, steps, states, values)
        else:
            par, now = _first_and_last_value(solution, seat, states)
            luck = now - par + sign * loss
        accounts[name] = Account(total, par, luck, loss)
    is_payoff = traits.goal.has_own_payoffs
    return Review(
        tuple(decisions),
        ByPlayer(accounts),
        solution.units,
        skipped,
        sign=sign,
        is_payoff=is_payoff,
        was_dealt=bool(game.opening_events),
        exact=solution.exact,
    )


def _values_by_move(solution: Solution[Any], states: Sequence[State]) -> list[dict[Move, float]]:
    """Return the advice for as many of the last positions as the solution can reach."""
    values: list[dict[Move, float]] = []
    for state in reversed(states):
        try:
            values.append({each.move: each.expected for each in solution.advise(state)})
        except InvalidInput as refusal:
            if refusal.code != "too_large" or not any(values):
                raise
            break
    return values[::-1]


def _worth(move: Move, state: State, values: dict[Move, float]) -> float:
    return values[move if move in values else with_leftmost_hold(move, state.dice)]


def _best_and_loss(
    move: Move, state: State, values: dict[Move, float], sign: int
) -> tuple[Move, float]:
    best = next(iter(values))
    loss = sign * (values[best] - _worth(move, state, values))
    return (best, loss) if loss > _ROUNDING else (move, 0.0)


def _first_and_last_value(
    solution: Solution[Any], seat: int, states: Sequence[State]
) -> tuple[float, float]:
    """Return what a seat could expect at first, and now or just before leaving."""
    from dicekit.solver.solution import value_for

    playing = [state for state in states if state.players[seat] not in state.left] or states[:1]
    return value_for(solution, playing[0], seat), value_for(solution, playing[-1], seat)


def _by_turns(
    solution: PerTurnSolution[Any],
    player: str,
    steps: Sequence[Step[Any]],
    states: Sequence[State],
    values: Sequence[dict[Move, float]],
) -> tuple[float, float]:
    """Return a player's par, to which each of their turns adds, and their luck."""
    par = luck = 0.0
    for number, step in enumerate(steps):
        if step.player != player or step.move is None:
            continue
        before, after = states[number : number + 2]
        if before.dice is None:
            par += max(values[number].values())
        if not step.thrown:
            continue
        if after.dice is not None:
            worth = max(values[number + 1].values())
        else:
            # A lost turn may also cost in later ones: bad luck now, not a lower par then.
            worth = solution.value_of_lost_turn(before)
            if solution.units == "points":
                par += after.cards[before.seat].total - before.card.total - worth
        luck += worth - _worth(step.move, before, values[number])
    return par, luck
