"""Pig, a RuleSet from nothing: roll to add to the turn, bank to keep it, and a 1 loses it all."""

import attrs

from dicekit import (
    Bank,
    Banked,
    Dice,
    Event,
    Game,
    Move,
    Roll,
    Rolled,
    RuleSet,
    State,
    option,
    per_turn,
)
from play import play


@attrs.frozen
class PiggedOut(Event):
    player: str
    lost: int

    def __str__(self) -> str:
        return f"{self.player} pigs out and loses {self.lost}."


@attrs.frozen
class PigState(State):
    turn_points: int = per_turn(0)


@attrs.frozen(kw_only=True)
class Pig(RuleSet[PigState]):
    name = "pig"
    target: int = option(100, at_least=1)

    def start(self, players: tuple[str, ...]) -> PigState:
        return PigState.new(self, players)

    def moves(self, state: PigState) -> list[Move]:
        return [Roll(), Bank()] if state.turn_points else [Roll()]

    def throws(self, state: PigState, move: Move) -> range:
        return range(1 if move == Roll() else 0)

    def apply(self, state: PigState, move: Move, thrown: Dice) -> tuple[PigState, list[Event]]:
        player, points = state.player, state.turn_points
        if move == Bank():
            state = state.with_card(state.card.add("bank", points))
            won = state.card.total >= self.target
            return state.finish() if won else state.pass_turn(), [Banked(player, points)]
        if thrown[0] == 1:
            return state.pass_turn(), [Rolled(player, thrown), PiggedOut(player, points)]
        return state.replace(dice=thrown, turn_points=points + thrown[0]), [Rolled(player, thrown)]


if __name__ == "__main__":
    play(Game(Pig(), 2))
