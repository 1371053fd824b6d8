"""Measuring a bot against others in a given time, and saying no more than the games show."""

import math
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from dicekit.bots import Bot
from dicekit.core.goal import goal_of
from dicekit.core.moves import Move
from dicekit.rules.referee import traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.simulation.estimates import Mean
from dicekit.simulation.match import BotFailed, play_game
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import join_words

__all__ = ["verdicts"]

_LEAST_GAMES, _MOST_GAMES = 5, 400
_WANTED_GAMES = 8  # for which a rival takes the time of those after it
_REMEDY = "Run the command again to learn on, write a features_for, or delete its file."


@attrs.frozen
class _Timed:
    """A bot that gives up at a deadline, as one game of a slow bot may take minutes."""

    bot: Bot
    deadline: float
    name = "timed"

    def choose(self, state: Any, rng: Any = None) -> Move:
        if time.monotonic() > self.deadline:
            raise TimeoutError
        return self.bot.choose(state, rng)


def verdicts(
    rules: RuleSet[Any], players: int, bot: Bot, rivals: Sequence[Bot], seconds: float
) -> Iterator[str]:
    """Yield a sentence on each rival in turn, and last on what the games come to."""
    end, beaten, stronger = time.monotonic() + seconds, list[str](), list[str]()
    for number, rival in enumerate(rivals):
        share = 1 / (len(rivals) - number)
        enough, pairs = time.monotonic() + (end - time.monotonic()) * share, []
        for pair in _payoffs(rules, players, _Timed(bot, end), _Timed(rival, end)):
            pairs.append(pair)
            if len(pairs) >= _WANTED_GAMES and time.monotonic() > enough:
                break
        if len(pairs) < _LEAST_GAMES:
            yield f"  Against {rival.name}: not measured, as too few games ended in time."
            continue
        figures, verdict = _compare(rules, players, pairs)
        word = {1: "better", 0: "no better, as far as these games show", -1: "worse"}[verdict]
        yield f"  Against {rival.name}: {figures} in {len(pairs)} games; {word}."
        if verdict:
            (beaten if verdict > 0 else stronger).append(rival.name)
    if stronger:
        yield f"It is weaker than {join_words(stronger, 'and')}, yet gives the hints. {_REMEDY}"
    elif beaten:
        yield f"It is shown to beat {join_words(beaten, 'and')}."
    else:
        yield f"It is not shown to be better than any bot. {_REMEDY}"


def _payoffs(
    rules: RuleSet[Any], players: int, bot: Bot, rival: Bot
) -> Iterator[tuple[float, float]]:
    """Yield the bot's payoff and the rival's: in one game, or on one side with the same dice."""
    goal = goal_of(rules)
    sides = goal.side_count(players)

    def play(seats: list[Bot], seed: int) -> Sequence[float]:
        return traits_of(rules).payoffs(play_game(rules, seats, f"trial {seed}").state)

    try:
        for number in range(_MOST_GAMES):
            if sides == 1:
                yield play([bot] * players, number)[0], play([rival] * players, number)[0]
                continue
            own = number % sides
            payoffs = play([bot if goal.side(s) == own else rival for s in range(players)], number)
            yield payoffs[own], statistics.fmean(payoffs[s] for s in range(sides) if s != own)
    except BotFailed as failure:
        if not isinstance(failure.__cause__, TimeoutError):
            raise
    except InvalidInput as refusal:
        if refusal.code != "never_ends":
            raise


def _compare(
    rules: RuleSet[Any], players: int, pairs: list[tuple[float, float]]
) -> tuple[str, int]:
    """Return the figures, and the sign of a difference that is outside its 95% interval."""
    traits = traits_of(rules)
    is_for_the_win = traits.is_for_the_win(players)
    own, other, lead = Mean(is_for_the_win), Mean(is_for_the_win), Mean()
    sign = 1 if is_for_the_win or traits.goal.has_own_payoffs else traits.goal.sign
    for first, second in pairs:
        own.add(sign * first)
        other.add(sign * second)
        lead.add(first - second)
    figures = f"a mean of {own.figure().rounded} against {other.figure().rounded}"
    if is_for_the_win:
        wins = own.figure()
        figures = f"it wins {wins.value:.0%} ({wins.low:.0%} to {wins.high:.0%})"
        figures += f" against {other.value:.0%}" * (not math.isclose(own.value + other.value, 1))
    return figures, (lead.figure().low > 0) - (lead.figure().high < 0)
