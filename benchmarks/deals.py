"""What a deal costs from a large pile, against a small one: python benchmarks/deals.py"""

import time
from collections.abc import Sequence

import attrs

from dicekit import Dice, Event, Game, Move, Pile, Roll, RuleSet, State, option


@attrs.frozen
class Cards(State):
    deck: Pile = Pile()
    top: Pile = Pile()


@attrs.frozen(kw_only=True)
class Flipping(RuleSet[Cards]):
    """Each move puts the top card back, and deals another."""

    name = "flipping"
    size: int = option(10)

    def start(self, players: tuple[str, ...]) -> Cards:
        return Cards.new(self, players, deck=Pile(range(self.size)))

    def moves(self, state: Cards) -> list[Move]:
        return [Roll()]

    def throws(self, state: Cards, move: Move) -> tuple[()]:
        return ()

    def apply(self, state: Cards, move: Move, thrown: Dice) -> tuple[Cards, Sequence[Event]]:
        return state.replace(deck=state.deck.add(*state.top), top=Pile()).deal("deck", "top"), []


def seconds_for(size: int) -> float:
    game, start = Game(Flipping(size=size), seed=1), time.process_time()
    for _ in range(3000):
        game.play(Roll())
    return time.process_time() - start


if __name__ == "__main__":
    small, large = (min(seconds_for(size) for _ in range(5)) for size in (10, 1000))
    print(f"A move that deals from 1,000 cards costs {large / small:.2f} times one from 10.")
