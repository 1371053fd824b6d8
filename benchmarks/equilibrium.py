"""`solve_duel` beside OpenSpiel's CFR+ in C++, in Liar's Dice with one die each and sixes wild.

Needs `pip install open_spiel`.
"""

import os
import time
from collections.abc import Hashable

import attrs
from timing import ONE_THREAD

from dicekit import Dice, Event, Move, Roll, RuleSet, State, per_player

OPEN_SPIELS_ERROR = 0.001  # with payoffs of -1 and 1, so five times what `solve_duel` allows
WILD = 6


@attrs.frozen
class Bid(Move):
    count: int
    face: int


@attrs.frozen
class Liar(Move):
    """Challenge the last bid."""


BIDS = [Bid(count, face) for count in (1, 2) for face in range(1, 7)]


@attrs.frozen
class Cups(State):
    cups: tuple[tuple[int, ...], ...] = per_player((), private=True)
    bids: tuple[Bid, ...] = ()


class OneDieEach(RuleSet[Cups]):
    name = "one_die_each"
    min_players = max_players = 2

    def start(self, players: tuple[str, ...]) -> Cups:
        return Cups.new(self, players)

    def moves(self, state: Cups) -> list[Move]:
        if not state.cups[state.seat]:
            return [Roll()]
        return [*BIDS[BIDS.index(state.bids[-1]) + 1 :], Liar()] if state.bids else [*BIDS]

    def throws(self, state: Cups, move: Move) -> range:
        return range(isinstance(move, Roll))

    def apply(self, state: Cups, move: Move, thrown: Dice) -> tuple[Cups, list[Event]]:
        if isinstance(move, Roll):
            return state.replace_own(cups=thrown.faces).pass_turn(), []
        if isinstance(move, Bid):
            return state.replace(bids=(*state.bids, move)).pass_turn(), []
        bid = state.bids[-1]
        is_true = sum(die in (bid.face, WILD) for (die,) in state.cups) >= bid.count
        return state.finish([state.players[state.seat - is_true]]), []

    def search_key(self, state: Cups) -> Hashable:
        return state.seat, state.cups, state.bids


def open_spiel_seconds() -> float:
    """Return the time of the iterations alone, without that of measuring the error."""
    import pyspiel

    game, start = pyspiel.load_game("liars_dice"), time.process_time()
    solver = pyspiel.CFRPlusSolver(game)
    taken = time.process_time() - start
    while pyspiel.exploitability(game, solver.average_policy()) > OPEN_SPIELS_ERROR:
        start = time.process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        taken += time.process_time() - start
    return taken


def dicekit_seconds() -> float:
    from dicekit.solver import solve_duel

    start = time.process_time()
    solution = solve_duel(OneDieEach(), progress=False)
    wins, taken = solution.first_player_wins, time.process_time() - start
    print(f"The first player wins {wins:.5f}, exploitable by {solution.exploitability:.1e}.")
    return taken


def main() -> None:
    os.environ.update(ONE_THREAD)  # before NumPy is imported
    before, theirs, after = dicekit_seconds(), open_spiel_seconds(), dicekit_seconds()
    ours = (before + after) / 2
    print(f"OpenSpiel / dicekit: {theirs / ours:.1f} ({theirs:.1f} s / {ours:.1f} s)")


if __name__ == "__main__":
    main()
