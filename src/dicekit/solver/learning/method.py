"""What a way of learning gives to training, and to the solution that comes of it."""

import abc
import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.solver.learning.network import Network, Singles

__all__ = ["Episode", "Exploration", "Method", "Training"]


class Episode(NamedTuple):
    """One game of self-play, or a stretch of a long one."""

    inputs: Singles  # by (position, number)
    targets: Singles  # by (position, output); NaN where nothing is to be learnt
    result: float | None  # the first seat's total or share of the win; None if the game goes on


class Training(NamedTuple):
    """The settings of training that differ between methods."""

    hidden: tuple[int, int] = (128, 64)  # the sizes of the network's layers
    rate: float = 2e-3  # of Adam, at first
    window_share: float = 0.1  # of all positions so far: the latest, from which it learns
    most_window: int = 100_000
    reuse: int = 8  # how often each position is learnt from
    whitens: bool = False  # see `Network.whiten`
    traces: float = 40  # `Exploration.traces` at the end
    averages: bool = False  # whether the result is the mean of the later networks, not the last


class Exploration:
    """The settings of self-play, which training changes as it goes on.

    Attributes:
        noise: What is added to each choice's value, in typical gaps between choices.
        traces: Into how many stretches a game falls, over each of which a result is traced back.
        trust: How far the network's gaps between choices are believed, from 0 to 1.
        progress: The share of all learning that is done.
    """

    noise, traces, trust, progress = 30.0, 0.0, 0.0, 0.0


class Method(abc.ABC):
    """Turns positions into a network's inputs, and its outputs into values.

    Attributes:
        details: Plain data from which it is made again, when a learnt file is opened.
        classes: How many of the network's first outputs are chances that add up to 1.
        weights: How much each output counts in training.
        is_for_the_win: Whether its values are shares of the win.
        sign: -1 if its lower values are the better, else 1.
        linear: The indexes of the inputs that get only one ramp.
        training: The size of its network, and how that is trained.
        players: How many it is for, or None for any number.
    """

    details: dict[str, Any]
    classes: int
    weights: Sequence[float]
    is_for_the_win: bool
    sign: int
    players: int | None
    linear: Sequence[int] = ()
    training = Training()

    def numbers_of(self, state: State) -> Sequence[float]:
        """Return what the network is shown of a position, as far as the rules decide that."""
        return ()

    @abc.abstractmethod
    def episodes(
        self, network: Network, settings: Exploration, rng: random.Random, side_by_side: int
    ) -> Iterator[Episode | None]:
        """Play for ever. Yield each game as it ends, and None often, so that the clock is seen."""

    @abc.abstractmethod
    def by_move(self, network: Network, state: State) -> dict[Move, float]:
        """Return the mover's value after each different move."""

    def strategy(self, network: Network, state: State) -> dict[Move, float]:
        """Return the moves that it plays, each with its chance."""
        values = self.by_move(network, state)
        return {max(values, key=lambda move: self.sign * values[move]): 1.0}

    @abc.abstractmethod
    def by_seat(self, network: Network, state: State) -> Sequence[float]:
        """Return each seat's value of a position, which may be a finished game."""

    @abc.abstractmethod
    def win_chances(self, network: Network, state: State) -> Sequence[float]:
        """Return each seat's chance in an unfinished game."""
