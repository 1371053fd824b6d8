"""One step ahead in a game with secrets: every outcome with its events, and what a player sees."""

import functools
import itertools
import random
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NoReturn, TypeAlias

import attrs

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.chances import Throw
from dicekit.core.events import Dealt, Event
from dicekit.core.moves import Move
from dicekit.core.pile import Pile, card_at, place_of
from dicekit.core.state import State
from dicekit.rules.dealer import Pick
from dicekit.rules.referee import referee_for
from dicekit.rules.ruleset import RuleSet
from dicekit.search.transitions import Transitions
from dicekit.support.errors import InvalidInput

__all__ = ["Outcome", "Steps", "event_key"]

Outcome: TypeAlias = tuple[State, Sequence[Event], float]
"""A position, the events that led to it, and its chance."""

_Play: TypeAlias = Callable[[Pick], tuple[State, Sequence[Event]]]

_MAX_ORDERS = 50_000  # ways to deal the cards of one move, or to throw its dice, in order
_SAMPLE = 300  # positions at each depth, for an estimate of the size
_TYPICAL_ROUNDS = 30  # after which the other rounds are taken to be of their mean size
_MARGIN = 1.5  # by which that estimate must exceed the limit


def event_key(event: Event) -> str:
    """Return all that an event tells. The order within a deal tells nothing."""
    if isinstance(event, Dealt):
        return repr((event.player, event.target, sorted(map(repr, event.cards))))
    return repr(event)


class _HasDealError(Exception):
    """Cards are to be dealt."""


def _no_pick(_pile: Pile) -> NoReturn:
    raise _HasDealError


class Steps:
    """The steps of the games of some players."""

    def __init__(self, rules: RuleSet[Any], players: tuple[str, ...], max_positions: int) -> None:
        self.rules, self.players, self.max_positions = rules, players, max_positions
        self.referee, self._transitions = referee_for(rules), Transitions(rules, int)
        self._start = rules.start(players)
        self._in_order = functools.cache(lambda throw: Throw(throw.parts, rules.sides, True))

    def key(self, seen: State) -> Hashable:
        """Return what a strategy goes by: the `search_key` of what is seen, and the dice."""
        try:
            return seen.seat, self._transitions.key(seen), seen.dice
        except Exception:  # a key need not work on blanks
            return seen

    def openings(self) -> list[Outcome]:
        """Return every position in which a game can begin."""
        return self._merged(self._deals(functools.partial(self.referee.begin, self.players)))

    def outcomes(self, state: State, move: Move) -> list[Outcome]:
        """Return all that a move can lead to. Every order of the dice may be asked about later."""
        throw, apply = self.referee.throw_for(state, move), self.referee.apply
        if not throw.count:
            try:
                return [(*apply(state, move, throw.outcomes[0], _no_pick), 1.0)]
            except _HasDealError:
                pass
        every = self._in_order(throw)
        if every.outcome_count > min(self.max_positions, _MAX_ORDERS):
            raise self.too_large(f"{min(self.max_positions, _MAX_ORDERS):,} orders of one throw")
        alike: dict[Hashable, list[Outcome]] = {}
        total = sum(every.weights)
        for thrown, weight in zip(every.outcomes, every.weights, strict=True):
            dealt = self._merged(self._deals(functools.partial(apply, state, move, thrown)))
            for number, (after, events, chance) in enumerate(dealt):
                outcome = after, events, chance * weight / total
                alike.setdefault((throw.sorted(thrown), number, after), []).append(outcome)
        return [(*own[0][:2], sum(each[2] for each in own)) for own in alike.values()]

    def _deals(self, play: _Play) -> Iterator[Outcome]:
        """Play a step again and again, until its cards have been dealt in every way."""
        scripts: list[tuple[int, ...]] = [()]  # the indexes of the first cards to pick
        chance, ways = 1.0, 1

        def pick(pile: Pile) -> int:
            nonlocal chance, ways
            counts = Counter(pile)
            if (ways := ways * len(counts)) > _MAX_ORDERS:
                raise self.too_large(f"{_MAX_ORDERS:,} ways to deal in one move")
            if len(picked) < len(script):
                index = script[len(picked)]
            else:
                index, *others = (place_of(pile, card) for card in counts)
                scripts.extend((*picked, other) for other in others)
            picked.append(index)
            chance *= counts[card_at(pile, index)] / len(pile)
            return index

        while scripts:
            script, picked, chance, ways = scripts.pop(), list[int](), 1.0, 1
            after, events = play(pick)
            yield after, events, chance

    def _merged(self, outcomes: Iterator[Outcome]) -> list[Outcome]:
        merged: dict[Hashable, Outcome] = {}
        for after, events, chance in outcomes:
            key = after, *map(event_key, events)
            merged[key] = after, events, chance + (merged[key][2] if key in merged else 0)
        return list(merged.values())

    def require_small(self) -> None:
        """Refuse a game that is clearly too large, going by a sample at each depth of a round."""
        rng, rounds, size, work = random.Random(0), set[Hashable](), 0.0, 0
        levels = [([state for state, _, _ in self.openings()], 1.0)]  # each stands for this many
        waiting = deque[State]()  # the starts of rounds that have not been sampled
        while levels or (waiting and work < self.max_positions / 20):
            states, scale = levels.pop() if levels else (self._following(waiting.popleft()), 1.0)
            size, work = size + scale * len(states), work + len(states)
            sampled = len(rounds) - len(waiting)
            to_come = len(waiting) * size / sampled if sampled > _TYPICAL_ROUNDS else 0
            if size + to_come > _MARGIN * self.max_positions:
                raise self.too_large()
            secret = []
            for state in (each for each in states if not each.over):
                if self._seems_secret(state):
                    secret.append(state)
                elif self.key(state) not in rounds:
                    rounds.add(self.key(state))
                    waiting.append(state)
            rng.shuffle(secret)
            following, done = list[State](), 0
            while done < len(secret) and len(following) < _SAMPLE:
                following, done = following + self._following(secret[done]), done + 1
            if done:
                levels.append((following, scale * len(secret) / done))
        if waiting and (sampled := len(rounds) - len(waiting)) > _TYPICAL_ROUNDS:
            self._require_few_rounds(rounds, _MARGIN * self.max_positions * sampled / size)

    def _require_few_rounds(self, rounds: set[Hashable], most: float) -> None:
        """Add the rounds of random games, which go far deeper than the sample, and count them."""
        moves = self.max_positions // 10
        games = self.referee.random_play(len(self.players), random.Random(0), moves)
        for state, _ in itertools.islice(games, moves):
            if not (state.over or self._seems_secret(state)):
                rounds.add(self.key(state))
                if len(rounds) > most:
                    raise self.too_large()

    def _seems_secret(self, state: State) -> bool:
        """Say whether a field is blanked for someone, and is not as it was at the start."""
        views = (self.referee.seen_by(state, name) for name in self.players)
        return any(
            getattr(seen, name) != getattr(state, name) != getattr(self._start, name, None)
            for seen in views
            for name in attrs.fields_dict(type(state))
        )

    def _following(self, state: State) -> list[State]:
        movers = [as_mover(state, seat) for seat in seats_to_move(state)]
        steps = [(own, move) for own in movers for move in self.referee.playable(own)]
        return [after for step in steps for after, _, _ in self.outcomes(*step)]

    def too_large(self, limit: str = "") -> InvalidInput:
        """Explain that the game exceeds a limit; by default, that on positions."""
        limit = limit or f"{self.max_positions:,} ways for its rounds to go (max_positions)"
        return InvalidInput(
            f"{self.rules.title} is too large for an equilibrium: it has more than {limit}. "
            "dicekit.solver.learn learns a game of any size. To make it smaller, sort the dice "
            "that the state keeps, or try fewer dice, faces or moves in a round.",
            "too_large",
        )
