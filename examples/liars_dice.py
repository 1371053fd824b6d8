"""Liar's Dice, a game with secrets: python examples/liars_dice.py Ann Counter "Counter 2"

Everyone rolls five dice under a cup. Then each in turn raises the bid on all the dice at the table
("bid 3 4" says that there are at least three 4s), or calls "liar". Ones are wild, and cannot be
bid. Whoever was wrong loses a die and starts the next round. The last player with dice wins.
"""

import math
import random
from collections.abc import Sequence

import attrs

from dicekit import Dice, DicekitError, Event, Game, Move, Roll, Rolled, RuleSet, State, bots
from play import ask, table_parser

DICE_EACH, WILD, BID_FACES = 5, 1, range(2, 7)
Cup = tuple[int, ...]


@attrs.frozen(order=True)  # more dice are higher, and so are as many of a higher face
class Bid(Move):
    count: int
    face: int

    def matches(self, faces: Cup) -> int:
        return sum(face in (self.face, WILD) for face in faces)


@attrs.frozen
class Liar(Move):
    """Challenge the last bid."""


@attrs.frozen
class Shook(Event):
    """What the others are told of a roll."""

    player: str

    def __str__(self) -> str:
        return f"{self.player} shakes the cup."


@attrs.frozen
class Raised(Event):
    player: str
    count: int
    face: int

    def __str__(self) -> str:
        return f"{self.player} bids {self.count} × {self.face}."


@attrs.frozen
class Challenged(Event):
    player: str
    cups: tuple[Cup, ...]
    found: int
    face: int
    loser: str

    def __str__(self) -> str:
        cups = " | ".join(str(Dice(cup)) for cup in self.cups if cup)
        found = f"{cups} hold {self.found} × {self.face}"
        return f'{self.player} calls "Liar!" The cups {found}. {self.loser} loses a die.'


@attrs.frozen
class LiarsState(State):
    """A player's total is the number of dice that they have."""

    cups: tuple[Cup, ...] = ()  # by seat: empty until it is rolled, and 0 for a hidden die
    bid: Bid | None = None
    bidder: str | None = None

    @property
    def dice_in_play(self) -> int:
        return sum(map(len, self.cups))

    @property
    def still_in(self) -> list[str]:
        return [name for name in self.playing if self.totals[name]]


class LiarsDice(RuleSet[LiarsState]):
    name = "liars_dice"
    min_players, max_players = 2, 6

    @property
    def title(self) -> str:
        return "Liar's Dice"

    def start(self, players: tuple[str, ...]) -> LiarsState:
        state = LiarsState.new(self, players, cups=((),) * len(players))
        return state.replace(cards=tuple(card.add("dice", DICE_EACH) for card in state.cards))

    def moves(self, state: LiarsState) -> list[Move]:
        if not state.cups[state.seat]:
            return [Roll()]
        bids = (Bid(n + 1, face) for n in range(state.dice_in_play) for face in BID_FACES)
        if state.bid is None:
            return list(bids)
        return [Liar(), *(bid for bid in bids if bid > state.bid)]

    def throws(self, state: LiarsState, move: Move) -> range:
        return range(state.card.total if isinstance(move, Roll) else 0)

    def apply(self, state: LiarsState, move: Move, thrown: Dice) -> tuple[LiarsState, list[Event]]:
        player = state.player
        if isinstance(move, Roll):
            cups = [*state.cups]
            cups[state.seat] = thrown.faces
            return self.end_turn(state.replace(cups=tuple(cups))), [Rolled(player, thrown)]
        if isinstance(move, Bid):
            raised = Raised(player, move.count, move.face)
            return self.end_turn(state.replace(bid=move, bidder=player)), [raised]
        assert state.bid and state.bidder  # or Liar would not be listed
        found = sum(map(state.bid.matches, state.cups))
        loser = player if found >= state.bid.count else state.bidder
        event = Challenged(player, state.cups, found, state.bid.face, loser)
        state = state.pass_turn(to=loser)
        return self.new_round(state.with_card(state.card.add("lost", -1))), [event]

    def end_turn(self, state: LiarsState) -> LiarsState:
        state = state.pass_turn()
        return state if state.card.total else self.end_turn(state)

    def new_round(self, state: LiarsState) -> LiarsState:
        state = state.replace(cups=((),) * len(state.players), bid=None, bidder=None)
        if len(state.still_in) < 2:
            return state.finish(state.still_in)
        return state if state.player in state.still_in else self.end_turn(state)

    def leave(self, state: LiarsState, player: str) -> tuple[LiarsState, Sequence[Event]]:
        """The bids counted on the dice that leave, so the round starts again."""
        had_dice = player in state.still_in
        state, events = super().leave(state, player)
        return self.new_round(state) if had_dice else state, events

    def seen_by(self, state: LiarsState, player: str | None) -> LiarsState:
        seats = zip(state.players, state.cups, strict=True)
        return state.replace(
            cups=tuple(c if name == player else (0,) * len(c) for name, c in seats)
        )

    def event_seen_by(self, event: Event, player: str | None) -> Event:
        if isinstance(event, Rolled) and event.player != player:
            return Shook(event.player)
        return event

    def imagine(self, seen: LiarsState, rng: random.Random) -> LiarsState:
        cups = (tuple(face or rng.randint(1, 6) for face in cup) for cup in seen.cups)
        return seen.replace(cups=tuple(cups))


def chance_of(bid: Bid, state: LiarsState) -> float:
    """Return the chance that a bid is true, going by the mover's own cup alone."""
    cup = state.cups[state.seat]
    hidden, each = state.dice_in_play - len(cup), bid.matches((1, 2, 3, 4, 5, 6)) / 6
    enough = range(max(bid.count - bid.matches(cup), 0), hidden + 1)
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
        moves = list(state.rules.moves(state)[: 1 + len(BID_FACES)])
        (rng or random).shuffle(moves)
        return max(moves, key=safety)


OPPONENTS: tuple[bots.Bot, ...] = (bots.random_bot(), Counter())


def play(game: Game[LiarsState]) -> None:
    """Play at one terminal, where a cup is shown only in its owner's prompt."""
    known = {bot.name.lower(): bot for bot in OPPONENTS}
    while not game.over:
        seen, before = game.rules.seen_by(game.state, game.player), game.revision
        if game.moves() == (Roll(),):
            game.play(Roll())
        elif bot := known.get(seen.player.lower().rstrip(" 0123456789")):
            game.play(bot.choose(seen))
        else:
            cup = f"{Dice(seen.cups[seen.seat])}, of {seen.dice_in_play} dice"
            ask(f"{seen.player} ({cup}; bid COUNT FACE{', liar' * bool(seen.bid)})> ", game.play)
        for event in game.view(since=before)["events"]:  # as an onlooker is told them
            print(event["text"])


if __name__ == "__main__":
    parser = table_parser(__doc__, ["Player 1", "Counter"])
    arguments = parser.parse_args()
    try:
        play(Game(LiarsDice(), arguments.names, arguments.seed))
    except DicekitError as error:
        parser.error(str(error))
    except (EOFError, KeyboardInterrupt):
        print("\nBye.")
