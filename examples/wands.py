"""Wands, a duel with dice and hidden cards: python examples/wands.py Ann Strategist"""

import itertools
import sys
from collections.abc import Sequence

import attrs

from dicekit import (
    Dice,
    Die,
    Event,
    Move,
    Pile,
    Roll,
    Rolled,
    RuleSet,
    Said,
    State,
    hidden,
    option,
    per_player,
    per_turn,
)
from dicekit.board import Board, Cell, DiceRow, Grid, Note, PileRow

DIE, DICE, HAND = Die(labels=["bolt", "bolt", "mana", "mana", "heart", "blank"]), 4, 3
COSTS = {"spark": 1, "fireball": 3, "mend": 2}  # in mana. A ward is free, but only answers
DAMAGE = {"spark": 1, "fireball": 4}
EFFECTS = {card: f"+{damage} damage" for card, damage in DAMAGE.items()}
EFFECTS |= {"mend": "+3 life", "ward": "stops 3 damage"}
DECK = Pile(["spark"] * 6 + ["fireball"] * 4 + ["mend"] * 3 + ["ward"] * 5)
REROLLS = [Roll(held) for n in range(DICE) for held in itertools.combinations(range(DICE), n)]


@attrs.frozen
class Cast(Move):
    card: str


@attrs.frozen
class Attack(Move):
    """Strike with the dice alone."""


@attrs.frozen
class Endure(Move):
    """Take an attack without a ward."""


@attrs.frozen
class Duel(State):
    life: tuple[int, ...] = per_player(0)
    hand: tuple[Pile, ...] = per_player(Pile(), private=True)
    deck: Pile = hidden(DECK)
    discard: Pile = Pile()
    attack: int = per_turn(0)


@attrs.frozen(kw_only=True)
class Wands(RuleSet[Duel]):
    """Throw bolts and spells at the next wizard, and be the last one standing.

    Roll four dice, and roll any of them once more. Each bolt does 1 damage to the next wizard, and
    each two hearts give you 1 life.

    With the mana on your dice you may cast one card. A spark costs 1 and adds 1 damage, a fireball
    costs 3 and adds 4, and mend costs 2 and gives you 3 life.

    Whoever is attacked may cast a ward, which stops 3 damage. You draw up to three cards when your
    turn begins. A wizard with no life left is out.
    """

    name = "wands"
    min_players, max_players = 2, 4
    order_matters = False
    life: int = option(12, at_least=1, help="The life that each wizard begins with.")

    def start(self, players: tuple[str, ...]) -> Duel:
        state = Duel.new(self, players, life=(self.life,) * len(players))
        return state.deal("deck", "hand", HAND, to=players)

    def moves(self, state: Duel) -> list[Move]:
        hand = state.hand[state.seat]
        if state.waiting:  # asked even without a ward, or not asking would give the hand away
            return [Endure(), *[Cast("ward")] * ("ward" in hand)]
        if state.dice is None:
            return [Roll()]
        mana = state.dice.labels.count("mana")
        spells = [Cast(card) for card, cost in COSTS.items() if card in hand and cost <= mana]
        return [Attack(), *spells, *REROLLS * (state.throw == 1)]

    def throws(self, state: Duel, move: Move) -> list[int]:
        return [n for n in range(DICE) if n not in move.hold] if isinstance(move, Roll) else []

    def dice_for(self, state: Duel, move: Move) -> list[Die]:
        return [DIE] * len(self.throws(state, move))

    def apply(self, state: Duel, move: Move, thrown: Dice) -> tuple[Duel, Sequence[Event]]:
        if isinstance(move, Roll):
            dice = move.hold.merge(state.dice, thrown)
            return state.replace(dice=dice), [Rolled(state.player, dice)]
        card = move.card if isinstance(move, Cast) else ""
        if card:
            state = state.replace_own(hand=state.hand[state.seat].remove(card))
            state = state.replace(discard=state.discard.add(card))
        return self.defend(state, card) if state.waiting else self.strike(state, card)

    def strike(self, state: Duel, card: str) -> tuple[Duel, Sequence[Event]]:
        shown, player = state.dice.labels if state.dice else (), state.player
        healed = shown.count("heart") // 2 + 3 * (card == "mend")
        healed = min(healed, self.life - state.life[state.seat])
        attack, target = shown.count("bolt") + DAMAGE.get(card, 0), state.pass_turn().player
        deeds = [f"casts {card}"] * bool(card) + [f"gains {healed} life"] * bool(healed)
        deeds += [f"attacks {target} for {attack}"] * bool(attack)
        told = Said(f"{player} {' and '.join(deeds) or 'does nothing'}.")
        state = state.replace_own(life=state.life[state.seat] + healed).replace(attack=attack)
        return state.ask([target]) if attack else self.end_turn(state), [told]

    def defend(self, state: Duel, card: str) -> tuple[Duel, Sequence[Event]]:
        player, damage = state.player, max(state.attack - 3 * bool(card), 0)
        life = max(state.life[state.seat] - damage, 0)
        told = [Said(f"{player} {'casts a ward and ' * bool(card)}loses {damage} life.")]
        state = state.replace_own(life=life).answered()
        if not life:
            state = state.eliminate(player)
            told.append(Said(f"{player} is out.", headline=f"{player} falls!"))
        return state if state.over else self.end_turn(state), told

    def end_answer(self, state: Duel) -> Duel:
        """End the attack on a wizard who leaves."""
        return self.end_turn(state.answered())

    def end_turn(self, state: Duel) -> Duel:
        state = state.pass_turn()
        return state.deal("deck", "hand", HAND - len(state.hand[state.seat]), refill="discard")

    def board_for(self, state: Duel, player: str | None) -> Board:
        hands = dict(zip(state.players, state.hand, strict=True))
        own = hands[player] if player else Pile()
        wizards = [
            [name, Cell(f"♥ {life}" if life else "out", mark="strong"), len(hands[name])]
            for name, life in zip(state.players, state.life, strict=True)
        ]
        spells = [[card, COSTS.get(card, "-"), effect] for card, effect in EFFECTS.items()]
        return Board(
            DiceRow(state.dice),
            Note(f"{state.asker} attacks {state.player} for {state.attack}.")
            if state.waiting
            else None,
            PileRow("Your cards", own, moves={card: Cast(card) for card in own}) if own else None,
            Grid("", wizards, ["", "life", "cards"]),
            Grid("", spells, ["card", "mana", "effect"]),
        )


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
