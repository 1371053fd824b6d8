"""Threes, the street game in which the lowest total wins."""

import itertools
import sys
from collections.abc import Hashable, Iterable

import attrs

from dicekit import (
    Bank,
    Banked,
    Dice,
    Event,
    Hold,
    Move,
    Roll,
    Rolled,
    RuleSet,
    State,
    option,
    per_turn,
)
from dicekit.board import Board, DiceRow, Grid, Note


def cost(faces: Iterable[int]) -> int:
    return sum(face for face in faces if face != 3)


def holds(dice: Dice) -> list[Hold]:
    """List each different way to keep some of the dice, but not all."""
    by_faces: dict[tuple[int, ...], Hold] = {}
    for count in range(1, len(dice)):
        for places in itertools.combinations(range(len(dice)), count):
            by_faces.setdefault(tuple(sorted(dice[place] for place in places)), Hold(places))
    return list(by_faces.values())


@attrs.frozen
class ShotTheMoon(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} shoots the moon!"

    @property
    def headline(self) -> str:
        return "The moon!"


@attrs.frozen
class ThreesState(State):
    kept_points: int = per_turn(0)


@attrs.frozen(kw_only=True)
class Threes(RuleSet[ThreesState]):
    """Score as little as you can. A 3 counts as nothing, and every other die as what it shows.

    Everyone has one turn. Throw five dice, keep at least one, and throw the rest again, until you
    have kept them all. A die that you have kept stays kept. Bank to keep all that you just threw.

    The lowest total wins, and a tie is shared. But if your first throw is all 6s, you have shot the
    moon, and win at once.
    """

    name = "threes"
    lowest_wins = True
    order_matters = False
    dice_count: int = option(5, at_least=2, at_most=6, help="How many dice a turn begins with.")

    def start(self, players: tuple[str, ...]) -> ThreesState:
        return ThreesState.new(self, players)

    def moves(self, state: ThreesState) -> list[Move]:
        return [Roll()] if state.dice is None else [Bank(), *map(Roll, holds(state.dice))]

    def throws(self, state: ThreesState, move: Move) -> range:
        if not isinstance(move, Roll):
            return range(0)
        return range(len(state.dice) - len(move.hold) if state.dice else self.dice_count)

    def apply(
        self, state: ThreesState, move: Move, thrown: Dice
    ) -> tuple[ThreesState, list[Event]]:
        player, dice = state.player, state.dice or Dice([])
        if not isinstance(move, Roll):
            points = state.kept_points + cost(dice)
            state = state.with_card(state.card.add("dice", points))
            return self.end_turn(state), [Banked(player, points)]
        if thrown.count(6) == self.dice_count:
            return state.finish([player]), [Rolled(player, thrown), ShotTheMoon(player)]
        points = state.kept_points + cost(move.hold.pick(dice))
        return state.replace(dice=thrown, kept_points=points), [Rolled(player, thrown)]

    def end_turn(self, state: ThreesState) -> ThreesState:
        state = state.pass_turn()
        return state.finish() if state.turn else state

    def search_key(self, state: ThreesState) -> Hashable:
        dice = tuple(sorted(state.dice or ()))
        return state.seat, dice, state.kept_points, *[card.total for card in state.cards]

    def board_for(self, state: ThreesState, player: str | None) -> Board:
        dice = state.dice or Dice([])
        worth = {hold: cost(hold.pick(dice)) for hold in holds(dice)}
        stake = f"Kept so far: {state.kept_points}. A bank makes {state.kept_points + cost(dice)}."
        cards = zip(state.players, state.cards, strict=True)
        rows = [[name, card.total if card.entries else "-"] for name, card in cards]
        return Board(
            DiceRow(state.dice, worth=worth),
            Note(stake) if dice else None,
            Grid("The lowest total wins", rows),
        )


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
