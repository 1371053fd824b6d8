"""The default of `imagine`: dealing unseen cards again, and rolling hidden dice again.

It knows the cards that the game began with, and from random play which cards can lie in which
field. It never looks at the true position, so it cannot give anything away.
"""

from __future__ import annotations

import contextlib
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic

from dicekit.core.chances import Throw
from dicekit.core.dice import Dice, picked
from dicekit.core.die import fair_die
from dicekit.core.fields import fields_of
from dicekit.core.pile import Pile
from dicekit.core.state import State, StateT
from dicekit.support.players import read_players

if TYPE_CHECKING:
    from dicekit.rules.referee import Referee

__all__ = ["Imaginer"]

_SAMPLED_MOVES, _LONGEST_SAMPLED_GAME = 600, 200


class Imaginer(Generic[StateT]):
    """Fills in the declared secrets of one rule set, for one number of players.

    Attributes:
        is_enough: Whether all those secrets are piles or dice.
    """

    def __init__(self, referee: Referee[StateT], players: int) -> None:
        games = referee.random_play(players, random.Random(0), _LONGEST_SAMPLED_GAME)
        states = [referee.opening(players, random.Random(0))]
        with contextlib.suppress(Exception):  # a fault in the rules is for real play to report
            states.extend(state for state, _ in itertools.islice(games, _SAMPLED_MOVES))
        self._rules, fields = states[0].rules, fields_of(type(states[0]))
        self._secrets, self.is_enough = list(fields.secrets), True
        self._names = [name for name in fields.keywords if name[0] != "_"]
        # The cards by seat, and under None all of them. A card's deck is the fields it began in.
        self._cards: defaultdict[int | None, Counter[Any]] = defaultdict(Counter)
        decks: defaultdict[Any, frozenset[str]] = defaultdict(frozenset)
        for name, seat, pile in self._piles(self._rules.start(read_players(players))):
            for owner in {seat, None}:
                self._cards[owner].update(pile)
            decks.update({card: decks[card] | {name} for card in pile})
        met: defaultdict[str, dict[Any, None]] = defaultdict(dict)
        self._mixed: set[str] = set()  # the fields whose cards need not be their owner's
        self._dice: dict[tuple[str, int], list[Dice]] = defaultdict(list)
        for state in states:
            for name, seat, value in _parts(state, self._secrets):
                if isinstance(value, Pile):
                    met[name].update(dict.fromkeys(value))
                    if seat is None or Counter(value) - self._cards[seat]:
                        self._mixed.add(name)
                elif isinstance(value, Dice):
                    self._dice[name, len(value)].append(value)
                elif value not in (None, ()):
                    self.is_enough = False
        self._fitting: dict[str, dict[Any, None]] = {}
        for name, cards in met.items():
            own = {decks[card] for card in cards}
            self._fitting[name] = cards | {c: None for c in self._cards[None] if decks[c] in own}
        self._secrets.sort(key=lambda name: (name in self._mixed, len(self._fitting.get(name, ()))))

    def _piles(self, state: State) -> Iterator[tuple[str, int | None, Pile]]:
        return (part for part in _parts(state, self._names) if isinstance(part[2], Pile))

    def __call__(self, seen: StateT, rng: random.Random) -> StateT:
        """Return a position that looks to the mover as this one does."""
        unseen = {owner: cards.copy() for owner, cards in self._cards.items()}
        for _, seat, pile in self._piles(seen):
            for owner in {seat, None} & unseen.keys():
                unseen[owner].subtract(pile)
        filled: dict[str, Any] = {}
        for name, seat, value in _parts(seen, self._secrets):  # the choosiest fields first
            if isinstance(value, Pile) and None in value:
                value = self._dealt(name, seat, len(value), unseen, rng)
            elif isinstance(value, tuple) and value and not any(value):
                value = self._rolled(name, len(value), rng) or value
            filled[name] = value if seat is None else (*filled.get(name, ()), value)
        return seen.replace(**filled)

    def _dealt(
        self,
        name: str,
        seat: int | None,
        count: int,
        unseen: dict[int | None, Counter[Any]],
        rng: random.Random,
    ) -> Pile:
        owner = None if name in self._mixed or seat not in unseen else seat
        fitting = self._fitting.get(name) or self._cards[None]
        cards = [card for card in unseen[owner].elements() if card in fitting]
        drawn = rng.sample(cards, min(count, len(cards)))
        for each in {owner, None}:
            unseen[each].subtract(drawn)
        # Too few are left if the rules make new cards.
        return Pile(drawn + rng.choices(list(fitting), k=count - len(drawn)))

    def _rolled(self, name: str, count: int, rng: random.Random) -> Dice | None:
        if not any(name == each for each, _ in self._dice):
            return None
        samples = self._dice.get((name, count))
        kinds = rng.choice(samples).kinds if samples else [fair_die(self._rules.sides)] * count
        dice = Throw(kinds, self._rules.sides, ordered=True).sample(rng)
        if samples and all(list(each) == sorted(each) for each in samples[:20]):
            return picked(dice, sorted(range(count), key=dice.__getitem__))
        return dice


def _parts(state: State, names: list[str]) -> Iterator[tuple[str, int | None, Any]]:
    """Yield the name, the seat if it has one, and the value of each part of some fields."""
    by_seat = fields_of(type(state)).per_player
    for name in names:
        value = getattr(state, name)
        if name in by_seat:
            yield from ((name, seat, own) for seat, own in enumerate(value))
        else:
            yield name, None, value
