"""What a network is shown: a position, the throw about to be made in it, and comparisons."""

import array
import functools
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from dicekit.core.chances import Throw
from dicekit.core.dice import Dice, in_any_order, picked
from dicekit.core.fields import fields_of
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, Roll
from dicekit.core.state import State
from dicekit.rules.features.default import Features, as_numbers, shapes_of_fields, write_safely
from dicekit.rules.features.sampling import Sample, sample_of
from dicekit.rules.features.shapes import shape_of, writer_for
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.comparisons import compared, linear_numbers, plan_for
from dicekit.solver.learning.network import Singles
from dicekit.support.errors import InvalidInput
from dicekit.support.fast_attrs import fast_astuple
from dicekit.support.limits import MAX_FEATURES

__all__ = ["Inputs", "details_for", "sample_for", "with_held_dice"]

_LARGEST = 1e30  # of a number that goes in
_MOVES_SAMPLED = 100_000  # listed in random play
_TRIALS = 150  # moves by which it is told whether only the faces that are held matter


class Inputs:
    """Turns positions into numbers, by the `details` that a learnt file keeps."""

    def __init__(self, rules: RuleSet[Any], details: dict[str, Any]) -> None:
        self._rules, self._count = rules, details["count"]
        self._features = None if details["fields"] is None else Features(details["fields"])
        self._plan, self._is_by_hold = details.get("plan", []), details.get("by_hold", False)
        self.linear = linear_numbers(self._plan, self._count)
        self._throw_writer = writer_for(details["throw"])
        self._throw_numbers = functools.lru_cache(maxsize=1 << 15)(self._write_throw)

    def __call__(self, states: Sequence[State], throws: Sequence[Move | None]) -> Singles:
        """Return the numbers by (position, number). Neighbours often share their state."""
        out: list[Any] = []
        rows, count, last, was_rolled = [], 0, None, False
        for state, throw in zip(states, throws, strict=True):
            is_rolled = self._is_by_hold and type(throw) is Roll
            if state is not last or is_rolled != was_rolled:
                self._write(state.replace(dice=None) if is_rolled else state, out)
                count, last, was_rolled = count + 1, state, is_rolled
            rows.append(count - 1)
        numbers = _as_array(out).reshape(count, -1)
        numbers = np.hstack([numbers, *compared(self._plan, numbers)])
        pairs = zip(states, throws, strict=True)
        moves = b"".join([self._throw_numbers(each, each and state.dice) for state, each in pairs])
        return np.hstack([numbers[rows], np.frombuffer(moves, np.float32).reshape(len(rows), -1)])

    def _write(self, state: State, out: list[Any]) -> None:
        if self._features:
            self._features.write(state, state.seat, out)
            return
        # The value of a finished game is known.
        own = [0] * self._count if state.over else list(self._rules.features_for(state, state.seat))
        if len(own) != self._count:
            raise InvalidInput(
                f"{type(self._rules).__name__}.features_for gives {len(own)} numbers here, "
                f"and gave {self._count} when learning began. It must always give as many. Learn "
                "again.",
                "bad_rules",
            )
        out += own

    def _write_throw(self, move: Move | None, dice: Dice | None) -> bytes:
        numbers: list[Any] = []
        throw = move and _throw_of(move, dice, self._is_by_hold)
        write_safely(self._throw_writer, throw, numbers, ())
        return _as_array(numbers).tobytes()


def _as_array(values: list[Any]) -> Singles:
    try:
        numbers = np.frombuffer(array.array("f", values), np.float32)
    except (TypeError, OverflowError):
        numbers = np.frombuffer(array.array("f", as_numbers(values)), np.float32)
    is_finite = np.isfinite(numbers).all()
    return numbers if is_finite else np.nan_to_num(numbers, True, 0, _LARGEST, -_LARGEST)


def with_held_dice(move: Move, dice: Dice | None) -> tuple[Move, Dice]:
    """Return a move, and the dice that it holds."""
    holds = (each for each in fast_astuple(move) if isinstance(each, Hold))
    places = [place for place in next(holds, ()) if place < len(dice or ())]
    return move, picked(dice, places) if dice else Dice(())


def _throw_of(move: Move, dice: Dice | None, is_by_hold: bool) -> tuple[Move | None, Dice]:
    return None if is_by_hold and type(move) is Roll else move, with_held_dice(move, dice)[1]


def sample_for(rules: RuleSet[Any], players: int) -> Sample:
    """Return enough random play to tell what a network should be shown. It has true positions."""
    return sample_of(rules, players, _MOVES_SAMPLED, as_seen=False)


def details_for(sample: Sample) -> dict[str, Any]:
    """Work out from some random play what a network should be shown."""
    states, players, rules = sample.states, sample.states[0].players, sample.states[0].rules
    has_secrets = traits_of(rules).has_secrets
    is_by_hold = not has_secrets and _depends_on_held_faces_alone(sample)
    throws = [
        _throw_of(move, state.dice, is_by_hold)
        for state, legal in zip(*sample, strict=True)
        for move in legal[:: 1 + len(legal) // 8] + legal[-1:]
        if rules.throws(state, move) and not has_secrets
    ]
    throw = shape_of([None, *throws], players)
    fields = None if traits_of(rules).has_own_features else shapes_of_fields(rules, sample, True)
    if fields and (is_by_hold or not rules.order_matters):
        fields = _without_places(fields)
    throw = _without_places(throw) if is_by_hold else throw
    first: list[Any] = [] if fields else list(rules.features_for(states[0], 0))
    if fields:
        Features(fields).write(states[0], 0, first)
    if len(first) > MAX_FEATURES:
        raise InvalidInput(
            f"a position of {rules.title} is {len(first):,} numbers, and learning takes "
            f"{MAX_FEATURES:,} at most. Write a features_for that gives fewer.",
            "too_large",
        )
    details = {"fields": fields, "count": len(first), "throw": throw, "by_hold": is_by_hold}
    some = states[:: 1 + len(states) // 2000]
    numbers = Inputs(rules, details)(some, [None] * len(some))[:, : len(first)]
    per_turn = fields_of(type(states[0])).fresh_turn
    return details | {
        "always_won": True,
        "plan": plan_for(fields, numbers, len(players), per_turn) if fields else [],
    }


def _without_places(shape: Any) -> Any:
    """Return a shape in which dice count only by how many show each face."""
    if not isinstance(shape, list):
        return shape
    is_dice = len(shape) == 3 and shape[0] in ("dice", "cup") and isinstance(shape[2], int)
    return [*shape[:2], 0] if is_dice else list(map(_without_places, shape))


def _depends_on_held_faces_alone(sample: Sample) -> bool:
    """Say whether the game has holds, in which neither places nor the released dice matter."""
    rng, trials = random.Random(0), [(s, m) for s, m in zip(*sample, strict=True) if s.dice and m]
    if not any(type(move) is Roll and move.hold for _, moves in trials for move in moves):
        return False
    referee = referee_for(sample.states[0].rules)

    def result(state: State, move: Move, thrown: Dice) -> object:
        after = referee.afterstate(state, move, thrown)
        totals = [card.total for card in after.cards]  # a card also notes the dice in their order
        return after.replace(dice=None, cards=()), totals, after.dice and in_any_order(after.dice)

    for state, moves in rng.choices(trials, k=_TRIALS):
        move, table = rng.choice([moves[0], moves[-1], rng.choice(moves)]), state.dice
        assert table is not None
        order, twin = rng.sample(range(len(table)), len(table)), move
        if type(move) is Roll:
            released = [die for place, die in enumerate(table.kinds) if place not in move.hold]
            table = move.hold.merge(table, Throw(released, table.sides, True).sample(rng))
            twin = Roll([order.index(place) for place in move.hold])
        thrown, other = referee.throw_for(state, move).sample(rng), picked(table, order)
        try:
            if result(state, move, thrown) != result(state.replace(dice=other), twin, thrown):
                return False
        except Exception:  # the rules tripped over dice that they had not thrown
            return False
    return True
