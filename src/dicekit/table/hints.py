"""Advice in words: the best hint that there is, a quick one, and the chances to win."""

import random
from typing import TYPE_CHECKING, Any

import attrs

from dicekit.bots import Bot, to_win
from dicekit.bots.best import best_play
from dicekit.bots.general import RANDOM, SEARCHERS, has_solver
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.review import distinct_figures
from dicekit.rules.referee import referee_for, traits_of

if TYPE_CHECKING:
    from dicekit.solver import Solution

__all__ = ["Hint", "best_hint", "chances_told", "first_decision", "quick_hint"]

_NO_CHANCE = 1e-7
_MOVES_SHOWN, _MOVES_MIXED, _RAREST_SHOWN = 3, 5, 0.005


@attrs.frozen
class Hint:
    """A `move` to play, and a `text` that says it, and how sure that is."""

    move: Move
    text: str


def best_hint(state: State, own_bot: Bot | None, learnt: "Solution[Any] | None") -> Hint:
    """Return a solution's advice if there is one, and else the best bot's. This may take long."""
    best = best_play(state.rules, len(state.players), learnt, state)
    if best.solution and not _is_hopeless(best.solution, state):
        return advice_hint(best.solution, state)
    bot = own_bot or (to_win(state.rules) if best.solution else best.bot)
    move = bot.choose(state)
    return Hint(move, f"{bot.name} would play: {state.rules.describe(move, state)} (an estimate).")


def _is_hopeless(solution: "Solution[Any]", state: State) -> bool:
    """Say whether a family's duel gives no move a chance. Its bot then still plays sensibly."""
    is_duel = solution.units == "chance" and traits_of(state.rules).family.has_quick_duel()
    return is_duel and solution.advise(state)[0].expected < _NO_CHANCE


def advice_hint(solution: "Solution[Any]", state: State) -> Hint:
    """Return a solution's best moves, with their values; with secrets, how it mixes them."""
    advice = solution.advise(state)[:_MOVES_SHOWN]
    figures = distinct_figures([each.expected for each in advice], solution.units == "chance")
    unit = "to win" if solution.units == "chance" else "expected"
    best, *others = (
        f"{state.rules.describe(each.move, state)} ({figure} {unit})"
        for each, figure in zip(advice, figures, strict=True)
    )
    first = "Best" if solution.exact else "By the Learner's estimate"
    if traits_of(state.rules).has_secrets:
        return _mixed_hint(solution, state, first)
    return Hint(advice[0].move, f"{first}: {best}." + f" Next: {', '.join(others)}." * bool(others))


def _mixed_hint(solution: "Solution[Any]", state: State, first: str) -> Hint:
    mix = solution.strategy(state)
    moves = sorted(mix, key=lambda move: -mix[move])
    shown = [move for move in moves[:_MOVES_MIXED] if mix[move] >= _RAREST_SHOWN] or moves[:1]
    parts = [f"{state.rules.describe(move, state)} {mix[move]:.0%}" for move in shown]
    if (rest := 1 - sum(mix[move] for move in shown)) >= _RAREST_SHOWN:
        parts.append(f"others {rest:.0%}")
    advice = " Choose by these chances, so that nobody can read you." * (len(parts) > 1)
    return Hint(moves[0], f"{first}: {', '.join(parts)}.{advice}")


def quick_hint(state: State, own_bot: Bot | None, learnt: "Solution[Any] | None") -> Hint:
    """Return the best advice that solves nothing."""
    if learnt:
        return advice_hint(learnt, state)
    rungs = traits_of(state.rules).family.ladder() or ()
    bot = own_bot or (rungs[-1 - has_solver()] if rungs else None)  # the top rung may solve
    if bot is None:
        bot = SEARCHERS[-1] if traits_of(state.rules).can_imagine else RANDOM
    move = bot.choose(state)
    text = f"A quick guess: {state.rules.describe(move, state)}."
    return Hint(move, f"{text} A better answer is still being worked out.")


def chances_told(solution: "Solution[Any]", state: State) -> str:
    """Tell each player's chance to win, or what the mover can expect."""
    from dicekit.solver.solution import PerTurnSolution

    kind = "" if solution.exact else " (an estimate)"
    if not traits_of(state.rules).is_for_the_win(len(state.players)):
        period = " in this turn" if isinstance(solution, PerTurnSolution) else ""
        return f"{state.player} can expect {solution.advise(state)[0].expected:.1f}{period}{kind}."
    chances = solution.win_chances(state).items()
    figures = (f"{name} {min(max(share, 0.01), 0.99):.0%}" for name, share in chances)
    return f"To win{kind}: {', '.join(figures)}."


def first_decision(state: State) -> State | None:
    """Return a position soon after this one in which there is a choice, as its mover sees it."""
    referee, rng = referee_for(state.rules), random.Random(0)
    for _ in range(100):
        if state.over:
            break
        first, *others = referee.playable(state)
        if others:
            seen: State = referee.seen_by_mover(state)
            return seen
        state = referee.sample(state, first, rng)
    return None
