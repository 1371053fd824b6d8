"""Liar's Dice, a game with secrets: python examples/liars_dice.py Ann Counter"""

import functools
import math
import random
import sys
from collections.abc import Hashable, Sequence

import attrs

from dicekit import Dice, Event, Move, Roll, RuleSet, Said, State, bots, option, per_player
from dicekit.board import Board, DiceRow, Grid, Note

ONES, FACES = 1, range(1, 7)
Cup = Sequence[int]  # Dice, or a 0 for each die that is hidden


@attrs.frozen
class Bid(Move):
    count: int
    face: int


@attrs.frozen
class Liar(Move):
    """Challenge the last bid."""


@attrs.frozen
class LiarsState(State):
    """A player's total is the number of dice that they have."""

    cups: tuple[Cup, ...] = per_player(Dice(()), private=True)  # empty until it is shaken
    bids: tuple[Bid, ...] = ()  # of this round
    bidder: str | None = None
    ones_wild: bool = True
    lifted: tuple[Cup, ...] = per_player(())  # the last round's cups, until the next bid
    verdict: str = ""

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(map(len, self.cups))

    def matches(self, face: int, cup: Cup) -> int:
        return sum(die == face or (die == ONES and self.ones_wild) for die in cup)


def rank(bid: Bid) -> tuple[int, int]:
    """Order the bids. One on wild ones comes just above twice as many 6s."""
    return (2 * bid.count, 7) if bid.face == ONES else (bid.count, bid.face)


@functools.cache  # learning and search ask for the same few lists millions of times
def moves_after(last: Bid | None, dice: int, faces: Sequence[int]) -> Sequence[Move]:
    bids = [Bid(count + 1, face) for count in range(dice) for face in faces]
    return (*bids,) if last is None else (Liar(), *(bid for bid in bids if rank(bid) > rank(last)))


@attrs.frozen(kw_only=True)
class LiarsDice(RuleSet[LiarsState]):
    """Bluff about the dice under everyone's cups, and be the last who has any.

    Everyone shakes their dice, five at first, and looks only at their own. Then each in turn bids
    on all the dice at the table: "bid 3 4" says that there are at least three 4s. Ones are wild.

    Either raise the bid, to more dice or to as many of a higher face, or call "liar". Then the cups
    are lifted, and whoever was wrong loses a die and starts the next round.

    With the option "bid ones", you may change the bid to ones, though not open with them. Half as
    many, rounded up, is a raise. To leave the ones, bid twice as many and one more.

    With the option "last die round", a player who drops to one die starts a special round, unless
    only two are left. Ones are not wild in it, and the face of its first bid cannot be changed.
    """

    name = "liars_dice"
    min_players, max_players = 2, 6
    order_matters = False
    dice_each: int = option(5, at_least=1, at_most=6, help="The dice that each player begins with.")
    bid_ones: bool = option(False, help="Whether the wild ones may be bid.")
    last_die_round: bool = option(False, help="Whether a last die starts a special round.")
    # Older games shook in turn, and their seeded dice go by whose turn it was.
    shake_at_once: bool = option(True, in_old_saves=False, help="Whether all shake together.")

    @property
    def title(self) -> str:
        return "Liar's Dice"

    def start(self, players: tuple[str, ...]) -> LiarsState:
        state = LiarsState.new(self, players)
        cards = tuple(card.add("dice", self.dice_each) for card in state.cards)
        return self.call_for_shakes(state.replace(cards=cards))

    def call_for_shakes(self, state: LiarsState) -> LiarsState:
        return state.ask() if self.shake_at_once else state

    def end_answer(self, state: LiarsState) -> LiarsState:
        return state.answered() if self.shake_at_once else state.pass_turn()

    def moves(self, state: LiarsState) -> Sequence[Move]:
        if not state.cups[state.seat]:
            return [Roll()]
        return moves_after(state.bid, state.dice_in_play, self.faces(state))

    def faces(self, state: LiarsState) -> Sequence[int]:
        """List the faces that may be bid now."""
        if not state.ones_wild:
            return (state.bid.face,) if state.bid else FACES
        return FACES if self.bid_ones and state.bid else FACES[1:]

    def throws(self, state: LiarsState, move: Move) -> range:
        return range(state.card.total if isinstance(move, Roll) else 0)

    def apply(self, state: LiarsState, move: Move, thrown: Dice) -> tuple[LiarsState, list[Event]]:
        player = state.player
        if isinstance(move, Roll):
            shook = Said(f"{player} rolls {thrown}.", to=player, others=f"{player} shakes the cup.")
            return self.end_answer(state.replace_own(cups=thrown)), [shook]
        if isinstance(move, Bid):
            state = state.replace(bids=(*state.bids, move), bidder=player, verdict="")
            state = state.replace(lifted=((),) * len(state.players)).pass_turn()
            return state, [Said(f"{player} bids {move.count} × {move.face}.")]
        bid, bidder = state.bids[-1], str(state.bidder)
        found = sum(state.matches(bid.face, cup) for cup in state.cups)
        loser = player if found >= bid.count else bidder
        state = state.pass_turn(to=loser)
        state = state.with_card(state.card.add("lost", -1))
        left = state.card.total
        verdict = (
            f'{player} calls "Liar!" on {bid.count} × {bid.face}. The cups hold {found}. '
            f"{loser} loses a die{'' if left else ', and is out'}."
        )
        cups = (
            f"{name} had {cup}" for name, cup in zip(state.players, state.cups, strict=True) if cup
        )
        told: list[Event] = [Said(verdict, headline="Liar!"), Said(f"{', '.join(cups)}.")]
        special = self.last_die_round and left == 1 and len(state.playing) > 2
        told += [Said("In this round ones are not wild, and the face stays.")] * special
        state = state.replace(lifted=state.cups, verdict=verdict, ones_wild=not special)
        return self.new_round(state if left else state.eliminate(loser)), told

    def new_round(self, state: LiarsState) -> LiarsState:
        state = state.replace(cups=(Dice(()),) * len(state.players), bids=(), bidder=None)
        if state.over:
            return state
        return self.call_for_shakes(state if state.asker in state.playing else state.pass_turn())

    def leave(self, state: LiarsState, player: str) -> tuple[LiarsState, Sequence[Event]]:
        """The bids counted on the dice that leave, so the round starts again."""
        after, events = super().leave(state, player)
        return self.new_round(after) if player in state.playing else after, events

    def search_key(self, state: LiarsState) -> Hashable:
        cups = tuple(tuple(sorted(cup)) for cup in state.cups)
        return state.seat, cups, state.bids, state.bidder, state.ones_wild, *state.totals.values()

    def describe(self, move: Move, state: LiarsState) -> str:
        return f"bid {move.count} × {move.face}" if isinstance(move, Bid) else str(move)

    def board_for(self, state: LiarsState, player: str | None) -> Board:
        cups = dict(zip(state.players, state.cups, strict=True))
        counts = {name: state.totals[name] * (name in state.playing) for name in cups}
        table = Grid("", [[name, count or "out"] for name, count in counts.items()], ["", "dice"])
        if state.verdict and not cups.get(player or ""):  # open until this player shakes again
            lifted = zip(state.lifted, state.players, strict=True)
            return Board(
                *(DiceRow(*pair) for pair in lifted if pair[0]), Note(state.verdict), table
            )
        wild = "wild" if state.ones_wild else "not wild"
        last = state.bid and f"{state.bidder} bids {state.bid.count} × {state.bid.face}."
        return Board(
            *(DiceRow(cups[name], name) for name in sorted(cups, key=lambda name: name != player)),
            Note(last or "No bid yet."),
            Note(f"{sum(counts.values())} dice in all. Ones are {wild}."),
            table,
        )


def chance_of(bid: Bid, state: LiarsState) -> float:
    """Return the chance that a bid is true, going by the mover's own cup alone."""
    cup = state.cups[state.seat]
    hidden, each = state.dice_in_play - len(cup), state.matches(bid.face, tuple(FACES)) / 6
    enough = range(max(bid.count - state.matches(bid.face, cup), 0), hidden + 1)
    return sum(math.comb(hidden, n) * each**n * (1 - each) ** (hidden - n) for n in enough)


class Counter:
    """Makes the claim that is most likely to be true. It reads nothing into the others' bids."""

    name = "Counter"

    def choose(self, state: LiarsState, rng: random.Random | None = None) -> Move:
        def safety(move: Move) -> float:
            if isinstance(move, Bid):
                return chance_of(move, state)
            return 1 - chance_of(state.bid, state) if state.bid else 1

        # The lowest bid on each face is the safest one.
        by_face = {getattr(move, "face", None): move for move in reversed(state.rules.moves(state))}
        moves = list(by_face.values())
        (rng or random).shuffle(moves)
        return max(moves, key=safety)


OPPONENTS: tuple[bots.Bot, ...] = (bots.random_bot(), Counter())


if __name__ == "__main__":
    from dicekit.cli import main

    sys.exit(main(["play", __file__, *sys.argv[1:]]))
