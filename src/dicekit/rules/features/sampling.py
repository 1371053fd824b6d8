"""Random play, which shows what a game's states and moves look like."""

import itertools
import math
import random
from typing import Any, NamedTuple

import attrs

from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.rules.referee import referee_for

__all__ = ["Sample", "sample_of", "sampled_moves"]

_STEPS, _LONGEST_GAME = 6000, 600
_MOST_COMBINED = 2000  # moves of one kind


class Sample(NamedTuple):
    """Some positions, usually as their movers see them, each with its legal moves."""

    states: list[State]
    moves: list[tuple[Move, ...]]


def sample_of(
    rules: Any, players: int, most_listed: float = math.inf, as_seen: bool = True
) -> Sample:
    """Return the same sample every time. It ends with the game that lists `most_listed` moves."""
    referee, sample = referee_for(rules), Sample([], [])
    games = referee.random_play(players, random.Random(0), _LONGEST_GAME)
    for state, moves in itertools.islice(games, _STEPS):
        sample.states.append(referee.seen_by_mover(state) if as_seen else state)
        sample.moves.append(tuple(moves))
        if (most_listed := most_listed - len(moves)) < 0 and state.over:
            break
    return sample


def sampled_moves(rules: Any, players: int) -> tuple[Move, ...]:
    """List a game's moves, as far as random play shows them."""
    met = dict.fromkeys(itertools.chain(*sample_of(rules, players).moves))
    by_kind: dict[type, list[Move]] = {}
    for move in met:
        by_kind.setdefault(type(move), []).append(move)
    return tuple(met | dict.fromkeys(itertools.chain(*map(_combined, by_kind.values()))))


def _combined(moves: list[Move]) -> list[Move]:
    """Combine the fields of some moves in every way, since good play gets further than random."""
    names = [field.alias for field in attrs.fields(type(moves[0]))]
    columns = zip(*(attrs.astuple(move, recurse=False) for move in moves), strict=True)
    every = itertools.product(*map(dict.fromkeys, columns))
    rows = list(itertools.islice(every, _MOST_COMBINED + 1))
    try:
        combined = [attrs.evolve(moves[0], **dict(zip(names, row, strict=True))) for row in rows]
    except Exception:  # the class refuses some combination
        return []
    return combined if len(rows) <= _MOST_COMBINED else []
