"""Every way that a game with secrets can go, in sequence form.

A *round* begins at a position that all players can tell exactly, and such positions are merged by
their keys. Within a round nothing is merged. A player's *memory* is all that they have seen, been
told and played in it, and a *sequence* is a memory in which they move, with one of its moves.

A best reply goes by memories. A strategy must go by the *view*: the position as it is seen now.
"""

import itertools
from array import array
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.events import Event
from dicekit.core.goal import Ending, ending_of
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.solver.equilibrium.steps import Outcome, Steps, event_key
from dicekit.support.errors import InvalidInput
from dicekit.support.progress import Advance
from dicekit.support.wording import join_words

__all__ = ["Side", "Tree"]

_LONGEST_ROUND = 1000  # moves
_ALWAYS_CHECKED, _THEN_EVERY = 20_000, 16  # positions whose moves are compared with their view's

# A position, how each seat sees it, each seat's memory, each side's last sequence, and its chance.
_Node: TypeAlias = tuple[State, list[State], list[int], tuple[int, int], float]


class _Memory(NamedTuple):
    seat: int
    earlier: int  # negative at the start of a round
    move: Move | None  # if the last step was the player's own
    seen: State
    told: tuple[str, ...]


class Side:
    """One side's sequences, as lists by their numbers. A *slot* is a move in a view.

    Attributes:
        views: For each view with its moves, its first slot.
        roots: For each round, the sequence that stands for no move yet.
        is_first: Whether a sequence is the first move of its memory.
    """

    def __init__(self) -> None:
        self.views: dict[tuple[Hashable, tuple[Move, ...]], int] = {}
        self.slot_count, self.roots = 0, list[int]()
        self.parents, self.slots, self.depths, self.is_first = (array("i") for _ in range(4))

    def add(self, parent: int, slots: Sequence[int]) -> int:
        """Add the sequences of one memory, and return the first. A root has the parent -1."""
        first, count = len(self.parents), len(slots)
        self.depths.extend([self.depths[parent] + 1 if parent >= 0 else 0] * count)
        self.parents.extend([parent] * count)
        self.slots.extend(slots)
        self.is_first.extend([1] + [0] * (count - 1))
        return first


class Tree:
    """The rounds of a game. Round 0 is the chance of the opening.

    Attributes:
        endings: The number of each way to end.
        leaves: For each way that a round can go, both sides' last sequences and what follows: the
            number of an ending, or `~n` for round n.
        chances: For each leaf, the part that chance has in reaching it.
    """

    def __init__(self, steps: Steps, advance: Advance) -> None:
        self._steps, self._referee, self._advance = steps, steps.referee, advance
        self.sides, self.endings = (Side(), Side()), dict[Ending, int]()
        self.leaves, self.chances = array("i"), array("d")
        self._starts: list[State] = []  # of the rounds from 1 on
        self._rounds: dict[Hashable, int] = {}
        self._memories: dict[_Memory, int] = {}
        self._recent: dict[Hashable, tuple[State, Sequence[Event], int]] = {}
        self._decisions: dict[Hashable, tuple[int, tuple[Move, ...]]] = {}
        self._moves: dict[Move, Move] = {}
        self._first_memories: dict[Hashable, int] = {}  # by side and view
        self._confused: list[tuple[int, int]] = []  # pairs of memories with one view
        self._size = self._visits = 0
        # The list of starts grows meanwhile.
        later: Iterator[list[Outcome]] = ([(state, (), 1.0)] for state in self._starts)
        for number, starts in enumerate(itertools.chain([steps.openings()], later)):
            for side in self.sides:
                side.roots.append(side.add(-1, [0]))
            roots = self.sides[0].roots[-1], self.sides[1].roots[-1]
            level, memories = list[_Node](), [~number] * len(steps.players)
            for outcome in starts:
                self._add(level, *outcome, memories, roots, -1, None)
            self._walk(level if number else self._still_secret(level))
        self.forgotten = self._what_is_forgotten()
        del self._memories, self._decisions, self._first_memories, self._starts

    def _walk(self, level: list[_Node]) -> None:
        for _ in range(_LONGEST_ROUND):
            self._recent.clear()
            if not level:
                return
            following: list[_Node] = []
            for node in level:
                self._expand(node, following)
            self._advance(len(following))
            level = self._still_secret(following)
        raise self._steps.too_large(f"{_LONGEST_ROUND:,} moves in a round")

    def _expand(self, node: _Node, level: list[_Node]) -> None:
        state, seen, memories, sequences, chance = node
        if self._size > self._steps.max_positions:
            raise self._steps.too_large()
        movers, self._visits = seats_to_move(state), self._visits + 1
        for seat in movers:  # answers come in a random order, as they do in a simulation
            own, side = as_mover(state, seat), seat % 2
            known = seat, *memories[side::2]  # partners are credited with what either knows
            if known not in self._decisions:
                view = as_mover(seen[seat], seat)
                self._decisions[known] = self._decide(view, memories[seat], sequences[side])
            first, moves = self._decisions[known]
            is_due = self._visits < _ALWAYS_CHECKED or not self._visits % _THEN_EVERY
            if is_due and tuple(self._referee.playable(own)) != moves:
                raise InvalidInput(
                    f"the moves in {own!r} depend on what {own.player} cannot see.", "bad_rules"
                )
            for sequence, move in enumerate(moves, first):
                pair = (sequences[0], sequence) if side else (sequence, sequences[1])
                for after, events, share in self._steps.outcomes(own, move):
                    share *= chance / len(movers)
                    self._add(level, after, events, share, memories, pair, seat, move)

    def _decide(self, seen: State, memory: int, parent: int) -> tuple[int, tuple[Move, ...]]:
        """Add the sequences of a new memory. Return the first, and the moves."""
        side = self.sides[seen.seat % 2]
        # Equal moves become one object, which makes the positions that hold them quick to compare.
        moves = tuple([self._moves.setdefault(m, m) for m in self._referee.playable(seen)])
        slot = side.views.setdefault((self._steps.key(seen), moves), side.slot_count)
        side.slot_count = max(side.slot_count, slot + len(moves))
        if (other := self._first_memories.setdefault((seen.seat, slot), memory)) != memory:
            self._confused.append((other, memory))
        return side.add(parent, range(slot, slot + len(moves))), moves

    def _add(
        self,
        level: list[_Node],
        state: State,
        events: Sequence[Event],
        chance: float,
        memories: list[int],
        sequences: tuple[int, int],
        mover: int,
        move: Move | None,
    ) -> None:
        self._size += 1
        if state.over:
            ending = self.endings.setdefault(ending_of(state), len(self.endings))
            self.leaves.extend((*sequences, ending))
            self.chances.append(chance)
            return
        views, new = [], []
        for seat, name in enumerate(state.players):
            seen = self._referee.seen_by(state, name)
            # The same step with other secrets mostly looks the same, and that is quick to confirm.
            step = seat, memories[seat], mover, id(move)
            recent = self._recent.get(step)
            if not recent or recent[0] != seen or recent[1] != events:
                told = tuple(map(event_key, self._referee.events_seen_by(events, name)))
                memory = _Memory(seat, memories[seat], move if seat == mover else None, seen, told)
                number = self._memories.setdefault(memory, len(self._memories))
                recent = self._recent[step] = seen, events, number
            views.append(recent[0])
            new.append(recent[2])
        level.append((state, views, new, sequences, chance))

    def _still_secret(self, level: list[_Node]) -> list[_Node]:
        """End the round at each position that all can tell, and know that the others can."""
        firsts, unsure = dict[int, State](), set[int]()
        for state, _, memories, _, _ in level:
            for memory in memories:
                if memory not in unsure and firsts.setdefault(memory, state) != state:
                    unsure.add(memory)
        is_open = [unsure.isdisjoint(node[2]) for node in level]
        while any(is_open):
            unsure.update(*(node[2] for node, so in zip(level, is_open, strict=True) if not so))
            was_open, is_open = is_open, [unsure.isdisjoint(node[2]) for node in level]
            if is_open == was_open:
                break
        for state, _, _, sequences, chance in itertools.compress(level, is_open):
            number = self._rounds.setdefault(self._steps.key(state), len(self._rounds) + 1)
            if number > len(self._starts):
                self._starts.append(state)
            self.leaves.extend((*sequences, ~number))
            self.chances.append(chance)
        return [node for node, is_so in zip(level, is_open, strict=True) if not is_so]

    def _what_is_forgotten(self) -> str:
        """Name what players remember, and their views do not show."""
        memories, pairs = list(self._memories), self._confused[:: len(self._confused) // 50 + 1]
        names = (next(_differences(memories, *pair), "an earlier round") for pair in pairs)
        return join_words(list(dict.fromkeys(names))[:3], "and")


def _differences(memories: list[_Memory], one: int, other: int) -> Iterator[str]:
    """Name what differs between two memories, beginning with the latest."""
    while min(one, other) >= 0:
        first, second = memories[one], memories[other]
        for name in attrs.fields_dict(type(first.seen)):
            is_count = name in ("turn", "throw", "_asking")
            if not is_count and getattr(first.seen, name) != getattr(second.seen, name):
                yield f"what the field {name} has shown"
        if first.move != second.move:
            yield "their own earlier moves"
        for told in sorted({*first.told} ^ {*second.told}):
            yield f"the event {told}"
        one, other = first.earlier, second.earlier
