"""Learning any game, by TD(λ) over *afterstates*: positions just before the dice are thrown.

The network is asked from the seat that is to move. It gives each side's chance to win, and that of
nobody; the points that each seat has yet to gain; and payoffs, where the rules have their own.
Choices go by the one of these that is the goal. The others only help it to learn.
"""

import array
import functools
import random
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.dice import Dice, picked
from dicekit.core.goal import goal_of
from dicekit.core.hold import Hold
from dicekit.core.moves import Move, Roll
from dicekit.core.state import State
from dicekit.rules.features.default import Features, as_numbers, fields_of, write_safely
from dicekit.rules.features.sampling import sample_of
from dicekit.rules.features.shapes import shape_of, writer_for
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.solver.learning.lookahead import Leaf, Lookahead
from dicekit.solver.learning.method import Episode, Exploration, Method
from dicekit.solver.learning.network import Network, Singles
from dicekit.support.errors import InvalidInput
from dicekit.support.limits import MAX_FEATURES, MAX_MOVES

__all__ = ["SelfPlay"]

_STRETCH = 600  # throws or choices, after which a long game is learnt from and goes on
_LEAST_TRACE = 0.5  # the λ of TD(λ)
_HELP = 0.3  # the weight of an output that is not the goal
_LARGEST = 1e30  # of a number that goes in


class SelfPlay(Method):
    """The method for any rules. `Method` describes it."""

    players: int

    def __init__(self, rules: RuleSet[Any], players: int, details: dict[str, Any] | None) -> None:
        self._rules, self.players, self._goal = rules, players, goal_of(rules)
        self._lookahead = Lookahead(rules)
        self.details = details or _details(rules, players)
        fields = self.details["fields"]
        self._features = None if fields is None else Features(fields)
        self._throw_writer = writer_for(self.details["throw"])
        self._throw_numbers = functools.lru_cache(maxsize=4096)(self._write_throw)
        goal, sides = self._goal, self._goal.side_count(players)
        self.is_for_the_win, self.classes = traits_of(rules).is_for_the_win(players), sides + 1
        self.sign = 1 if self.is_for_the_win or goal.has_own_payoffs else goal.sign
        self._totals = slice(self.classes, self.classes + players)
        seats = np.arange(players)
        # The output that each seat goes by.
        self._wanted = seats % sides if self.is_for_the_win else self.classes + seats
        self._wanted += players * goal.has_own_payoffs
        count = self.classes + players * (1 + goal.has_own_payoffs)
        weights = np.full(count, _HELP / players)
        weights[: self.classes] = 1 if self.is_for_the_win else _HELP
        weights[self._wanted] = 1
        self.weights = weights.tolist()
        # For each seat to move, where each output by absolute seat is among the network's.
        orders = [
            [*(np.arange(sides) - seat) % sides, sides]
            + [
                at + (each - seat) % players
                for at in range(self.classes, count, players)
                for each in seats
            ]
            for seat in seats
        ]
        self._to_absolute = np.array(orders)
        self._to_relative = self._to_absolute.argsort(axis=1)

    def _write_throw(self, move: Move | None, dice: Dice | None) -> list[Any]:
        numbers: list[Any] = []
        write_safely(self._throw_writer, move and _throw_of(move, dice), numbers, ())
        return numbers

    def _inputs(self, leaves: Sequence[Leaf]) -> Singles:
        out: list[Any] = []
        for _, state, throw in leaves:
            if self._features:
                self._features.write(state, state.seat, out)
            else:
                out += _own_features(self._rules, state, self.details["count"])
            out += self._throw_numbers(throw, throw and state.dice)
        try:
            numbers = array.array("f", out)
        except (TypeError, OverflowError):
            numbers = array.array("f", as_numbers(out))
        inputs = np.nan_to_num(np.frombuffer(numbers, np.float32), False, 0, _LARGEST, -_LARGEST)
        return inputs.reshape(len(leaves), -1)

    def numbers_of(self, state: State) -> Sequence[float]:
        return list(map(float, self._inputs([(Roll(), state, None)])[0]))

    def _outputs(self, network: Network, leaves: Sequence[Leaf], inputs: Singles) -> Singles:
        """Return the outputs by absolute seat, with final totals. A finished game's are exact."""
        order = self._to_absolute[[state.seat for _, state, _ in leaves]]
        outputs = np.take_along_axis(network(inputs), order, axis=1)
        if self.details.get("always_won"):
            outputs[:, self.classes - 1] = 0
            outputs[:, : self.classes] /= outputs[:, : self.classes].sum(axis=1, keepdims=True)
        outputs[:, self._totals] += [[card.total for card in leaf[1].cards] for leaf in leaves]
        for number, (_, state, _) in enumerate(leaves):
            if state.over:
                outputs[number] = self._final(state)
        return outputs

    def _final(self, state: State) -> list[float]:
        ending, chances = self._goal.ending(state), [0.0] * self.classes
        for seat in ending.winners:
            chances[self._goal.side(seat)] = ending.share(seat)
        chances[-1] = not ending.winners
        return [*chances, *ending.totals, *ending.own_payoffs]

    def episodes(
        self, network: Network, settings: Exploration, rng: random.Random, side_by_side: int
    ) -> Iterator[Episode | None]:
        referee, leaves_of = referee_for(self._rules), self._lookahead.leaves
        noise = np.random.default_rng(rng.getrandbits(64))
        states = [referee.opening(self.players, rng) for _ in range(side_by_side)]
        lengths, has_ended = [0] * side_by_side, False
        paths: list[list[Any]] = [[] for _ in states]
        gap = 1.0  # between the best choice and the mean one, of late
        while True:
            by_game = list(map(leaves_of, states))
            counts = np.array(list(map(len, by_game)))
            leaves, starts = [leaf for own in by_game for leaf in own], counts.cumsum() - counts
            inputs = self._inputs(leaves)
            outputs = self._outputs(network, leaves, inputs)
            wanted = self._wanted[[state.seat for state in states]].repeat(counts)
            values = self.sign * outputs[np.arange(len(leaves)), wanted]
            best = _first_best(values, starts, counts)
            if (counts > 1).any():
                gaps = values[best] - np.add.reduceat(values, starts) / counts
                gap += 0.05 * (float(gaps[counts > 1].mean()) - gap)
            gumbel_noise = (settings.noise * gap + 1e-9) * noise.gumbel(size=len(leaves))
            chosen = _first_best(values + gumbel_noise, starts, counts)
            steps = zip(inputs[chosen], outputs[chosen], outputs[best], strict=True)
            for game, (number, step) in enumerate(zip(chosen.tolist(), steps, strict=True)):
                _, state, throw = leaves[number]
                paths[game].append((*step, state.seat, [card.total for card in state.cards]))
                if throw:
                    state = referee.sample(state, throw, rng)
                state = referee.settled(state, rng)
                lengths[game] += 1
                has_ended |= state.over
                if lengths[game] >= MAX_MOVES and not state.over:
                    if not has_ended:
                        raise self._never_ends()
                    state = state.finish([])
                if state.over or len(paths[game]) >= _STRETCH:
                    yield self._episode(paths[game], state, settings)
                    paths[game] = []
                if state.over:
                    lengths[game], state = 0, referee.opening(self.players, rng)
                if len(seats := seats_to_move(state)) > 1:  # anyone may answer first
                    state = as_mover(state, rng.choice(seats))
                states[game] = state
            yield None

    def _episode(self, path: list[Any], end: State, settings: Exploration) -> Episode:
        inputs, chosen, best, seats, totals = map(np.array, zip(*path, strict=True))
        final = np.array(self._final(end)) if end.over else chosen[-1]  # as the network expects
        if end.over and not end.winners:
            self.details["always_won"] = False
        # Each is worth a mix of the choice that followed and of its own target, and as far as the
        # network can be trusted, what exploring gave up there.
        trace = max(1 - settings.traces / len(path), _LEAST_TRACE)
        targets = np.empty_like(best)
        targets[-1] = final
        later = ((1 - trace) * chosen + settings.trust * (best - chosen))[1:]
        for step in reversed(range(len(later))):
            targets[step] = later[step] + trace * targets[step + 1]
        targets[:, self._totals] -= totals
        relative = np.take_along_axis(targets, self._to_relative[seats], axis=1)
        return Episode(inputs, relative, float(final[self._wanted[0]]) if end.over else None)

    def _never_ends(self) -> InvalidInput:
        return InvalidInput(
            f"no game of {self._rules.title} came to an end within {MAX_MOVES:,} moves, so there "
            "is nothing to learn from. Let the rules end it sooner.",
            "never_ends",
        )

    def _lines(self, network: Network, state: State) -> dict[Move, Singles]:
        """Return the outputs at the end of the best line after each move, the best of all first."""
        leaves = self._lookahead.leaves(state)
        outputs = self._outputs(network, leaves, self._inputs(leaves))
        lines: dict[Move, Singles] = {}
        for number in np.argsort(-self.sign * outputs[:, self._wanted[state.seat]], kind="stable"):
            lines.setdefault(leaves[number][0], outputs[number])
        return lines

    def by_move(self, network: Network, state: State) -> dict[Move, float]:
        lines, wanted = self._lines(network, state), self._wanted[state.seat]
        return {move: float(outputs[wanted]) for move, outputs in lines.items()}

    def _best(self, network: Network, state: State) -> Any:
        return (
            np.array(self._final(state))
            if state.over
            else next(iter(self._lines(network, state).values()))
        )

    def by_seat(self, network: Network, state: State) -> list[float]:
        return list(map(float, self._best(network, state)[self._wanted]))

    def win_chances(self, network: Network, state: State) -> list[float]:
        best = self._best(network, state)
        return [float(best[self._goal.side(seat)]) for seat in range(self.players)]


def _first_best(values: Any, starts: Any, counts: Any) -> Any:
    """Return the index of the highest value in each stretch."""
    is_best = values >= np.maximum.reduceat(values, starts).repeat(counts)
    return np.minimum.reduceat(np.where(is_best, np.arange(len(values)), len(values)), starts)


def _throw_of(move: Move, dice: Dice | None) -> tuple[Move, Dice]:
    """Return a move that throws, with the dice that it holds."""
    holds = (each for each in attrs.astuple(move, recurse=False) if isinstance(each, Hold))
    places = [place for place in next(holds, ()) if place < len(dice or ())]
    return move, picked(dice, places) if dice else Dice(())


def _details(rules: RuleSet[Any], players: int) -> dict[str, Any]:
    states, moves = sample_of(rules, players)
    throws = [
        _throw_of(move, state.dice)
        for state, legal in zip(states, moves, strict=True)
        for move in legal[:: 1 + len(legal) // 8] + legal[-1:]
        if rules.throws(state, move)
    ]
    has_own = traits_of(rules).has_own_features
    fields = None if has_own else fields_of(rules, states)
    numbers: list[Any] = list(rules.features_for(states[0], 0)) if has_own else []
    if fields:
        Features(fields).write(states[0], 0, numbers)
    if len(numbers) > MAX_FEATURES:
        raise InvalidInput(
            f"a position of {rules.title} is {len(numbers):,} numbers, and learning takes "
            f"{MAX_FEATURES:,} at most. Write a features_for that gives fewer.",
            "too_large",
        )
    throw = shape_of([None, *throws], states[0].players)
    return {"fields": fields, "count": len(numbers), "throw": throw, "always_won": True}


def _own_features(rules: RuleSet[Any], state: State, count: int) -> Sequence[float]:
    if state.over:  # whose value is known
        return [0] * count
    numbers = list(rules.features_for(state, state.seat))
    if len(numbers) != count:
        raise InvalidInput(
            f"{type(rules).__name__}.features_for gives {len(numbers)} numbers here, and gave "
            f"{count} when learning began. It must always give as many. Learn again.",
            "bad_rules",
        )
    return numbers
