"""Numbers that compare the seats, worked out from the numbers of a position.

A network is slow to find out by itself who leads where, whose piece is near whose, or what a turn
would bring. A *plan* lists such comparisons as plain data, `[kind, *details]`, with the indexes of
the numbers that each reads. A learnt file holds it, so give a change a new name.
"""

import functools
from collections.abc import Callable, Container, Iterator
from typing import Any

import numpy as np

from dicekit.rules.features.shapes import writer_for
from dicekit.solver.learning.network import Singles

__all__ = ["compared", "linear_numbers", "plan_for"]

_FEWEST_PLACES, _FEWEST_SQUARES, _MOST_SQUARES = 3, 17, 130
_BAND = 3  # squares
_MOST_PER_PLACE = 12  # numbers of one place that are summed


def plan_for(
    fields: list[Any], samples: Singles, players: int, per_turn: Container[str]
) -> list[Any]:
    """Return the comparisons that fit some fields, given their numbers by (position, number)."""
    sizes = [writer_for(shape).size for *_, shape in fields]
    ends = samples.shape[1] - sum(sizes) + np.cumsum(sizes)
    indexes = [np.arange(end - size, end) for end, size in zip(ends, sizes, strict=True)]
    prizes: dict[int, list[list[int]]] = {}  # shared numbers by place, for each count of places
    for (name, by_seat, shape), own in zip(fields, indexes, strict=True):
        if not by_seat and name not in per_turn and (places := _place_count(shape)):
            prizes.setdefault(places, []).extend(own.reshape(places, -1).T.tolist())
    plan: list[Any] = []
    for (_, by_seat, shape), own in zip(fields, indexes, strict=True):
        if by_seat:
            plan += _between_seats(shape[1][0], own.reshape(players, -1), samples, prizes)
        is_number = players > 1 and shape in (["number"], ["optional", ["number"]])
        if is_number and set(np.unique(samples[:, own[-1]])) == set(range(players)):
            plan.append(["seat", own.tolist(), players])
    return [*plan, *_gains(fields, indexes, per_turn), *_named_faces(fields, indexes, samples)]


def _gains(fields: list[Any], indexes: list[Any], per_turn: Container[str]) -> Iterator[list[Any]]:
    """Pair a turn's row of numbers with each like row of the mover's, to which it may be added."""
    pairs = list(zip(fields, indexes, strict=True))
    by_seats = [(shape[1][0], own) for (_, by_seat, shape), own in pairs if by_seat]
    for (name, by_seat, shape), gains in pairs:
        if name in per_turn and not by_seat and _place_count(shape) == len(gains) > 0:
            alike = (own[: len(gains)] for seat_shape, own in by_seats if seat_shape == shape)
            yield from (["gains", kept.tolist(), gains.tolist()] for kept in alike)


def _named_faces(fields: list[Any], indexes: list[Any], samples: Singles) -> Iterator[list[Any]]:
    """Pair each player's dice with the shared numbers that may name a face, as in a bid."""
    shared = [
        at
        for (_, by_seat, _), own in zip(fields[1:], indexes[1:], strict=True)
        if not by_seat
        for at in own.tolist()
    ]
    for (_, by_seat, shape), own in zip(fields, indexes, strict=True):
        kind, *details = shape[1][0] if by_seat else ["none"]
        is_bag = kind == "bag" and details[0] == ["number"]  # dice as a plain tuple
        labels = details[1][1] if is_bag else details[0] if kind in ("cup", "dice") else []
        if labels and all(map(str.isdecimal, labels)):
            faces, first = list(map(int, labels)), 2 * is_bag
            counts = own.reshape(len(shape[1]), -1)[:, first : first + len(faces)]
            values = {at: set(np.unique(samples[:, at])) for at in shared}
            named = [at for at in shared if max(faces) in values[at] <= {0, *faces}]
            yield from [["faces", counts.tolist(), faces, named]] if named else []


def _place_count(shape: list[Any]) -> int:
    is_row = shape[0] == "record" and shape[1] == shape[1][:1] * len(shape[1])
    return len(shape[1]) if is_row and len(shape[1]) >= _FEWEST_PLACES else 0


def _between_seats(
    shape: list[Any], indexes: Any, samples: Singles, prizes: dict[int, list[list[int]]]
) -> Iterator[list[Any]]:
    """Yield the comparisons for one field, whose indexes are by (seat, number)."""
    if len(indexes) == 1 or not indexes.size:
        return
    values, places = np.unique(samples[:, indexes]), _place_count(shape)
    is_row = shape[0] == "record" and all(each == ["number"] for each in shape[1])
    are_squares = (values % 1 == 0).all() and len(values) >= _FEWEST_SQUARES
    if is_row and are_squares and np.ptp(values) < _MOST_SQUARES:
        yield ["sums", indexes.tolist()]
        for kind in "progress", "distances":
            yield [kind, indexes.tolist(), float(values[0]), float(values[-1])]
    elif is_row and places in prizes:
        yield ["sums", indexes.tolist()]
        yield ["places", indexes.tolist(), prizes[places][:_MOST_PER_PLACE]]
    elif not places:  # a lead in each of many places is more noise than help
        varied = [own for own in indexes.T.tolist() if len(np.unique(samples[:, own])) > 2]
        yield from [["leads", np.transpose(varied).tolist()]] if varied else []


def compared(plan: list[Any], numbers: Singles) -> list[Singles]:
    """Return the comparisons by (position, number), in some blocks."""
    return [_COMPARISONS[kind](numbers, *details).astype(np.float32) for kind, *details in plan]


def linear_numbers(plan: list[Any], count: int) -> list[int]:
    """Return the indexes of the numbers that are so many that each gets only one ramp."""
    linear, blocks = list[int](), compared(plan, np.zeros((1, count), np.float32))
    for (kind, *details), block in zip(plan, blocks, strict=True):
        linear += range(count, count + block.size) if kind in ("progress", "distances") else []
        linear += np.ravel(details[0]).tolist() if kind == "progress" else []
        linear += np.ravel(details[1]).astype(int).tolist() if kind == "places" else []
        count += block.size
    return linear


def _lead(by_seat: Any) -> Any:
    return by_seat[:, 0] - by_seat[:, 1:].max(axis=1)


def _leads(numbers: Singles, indexes: list[list[int]]) -> Any:
    """How far each of the first seat's numbers is above the highest of the others'."""
    return _lead(numbers[:, indexes])


def _sums(numbers: Singles, indexes: list[list[int]]) -> Any:
    """Each seat's sum, and the first seat's lead in it."""
    sums = numbers[:, indexes].sum(axis=2)
    return np.column_stack([sums, _lead(sums)])


def _places(numbers: Singles, indexes: list[list[int]], worths: list[list[int]]) -> Any:
    """What the places are worth together in which the first seat leads, narrowly or clearly."""
    lead = _lead(numbers[:, indexes])
    tests = np.stack([lead.clip(-1, 1), lead.clip(-2, 2), lead.clip(-4, 4), lead == 0], axis=1)
    by_worth = np.stack([np.ones_like(lead), *(numbers[:, each] for each in worths)], axis=2)
    return (tests @ by_worth).reshape(len(numbers), -1)


def _with_gains(numbers: Singles, kept: list[int], gains: list[int]) -> Any:
    """What the first seat would have in each place, if it kept the gains of its turn."""
    return numbers[:, kept] + numbers[:, gains]


def _progress(numbers: Singles, indexes: list[list[int]], low: float, high: float) -> Any:
    """For each seat and stretch of the track, how much of that its pieces have passed."""
    ends = np.unique([low, *np.arange(low + 1, high, 2 * _BAND), high - 1, high]).astype(np.float32)
    passed = (numbers[:, indexes][..., None] - ends[:-1]) / np.diff(ends)
    return passed.clip(0, 1).sum(axis=2).reshape(len(numbers), -1)


def _distances(numbers: Singles, indexes: list[list[int]], low: float, high: float) -> Any:
    """For each distance from a piece of the first seat to another's, what is at stake.

    That is how far a lone piece has come, or that a piece shares its square with one of its own. A
    piece on the lowest or the highest square is taken to be off the board.
    """
    span, squares = int(high - low), (numbers[:, indexes] - low).clip(0, high - low)
    size, count, is_on = 2 * span + 1, len(numbers), squares % span > 0
    is_stacked = is_on & ((squares[..., None] == squares[..., None, :]).sum(axis=3) > 1)

    def sides(by_seat: Any) -> tuple[Any, Any]:
        return by_seat[:, 0, :, None], by_seat[:, 1:].reshape(count, 1, -1)

    (own, others), are_on = sides(squares), np.logical_and(*sides(is_on))
    bins = (others - own + span + size * np.arange(count)[:, None, None]).astype(np.intp).ravel()
    stakes = (*sides((squares + span / 4) * ~is_stacked), *sides(is_stacked))
    sums = (np.bincount(bins, (are_on * each).ravel(), size * count) for each in stakes)
    bands = [each.reshape(-1, size).astype(np.float32) @ _bands(size) for each in sums]
    return np.hstack([*bands, is_stacked.sum(axis=2)])


@functools.cache
def _bands(size: int) -> Singles:
    """Return what sums neighbouring distances, so that they share what is learnt."""
    apart = np.abs(np.arange(size)[:, None] - np.arange(0, size, _BAND))
    return np.asarray((1 - apart / _BAND).clip(0), np.float32)


def _faces(numbers: Singles, indexes: list[list[int]], faces: list[int], named: list[int]) -> Any:
    """How many dice show each face that is named: of the first seat, and of all."""
    counts = numbers[:, indexes] @ (numbers[:, None, named] == np.array(faces)[:, None])
    return np.hstack([counts[:, 0], counts.sum(axis=1)])


def _seat(numbers: Singles, indexes: list[int], players: int) -> Any:
    """A number that may be a seat, counted from the first seat. `Features` writes that one."""
    relative = (numbers[:, indexes[-1]] - numbers[:, 2 + players]) % players
    is_there = numbers[:, indexes[:-1]].prod(axis=1, keepdims=True)
    return (relative[:, None] == np.arange(players)) * is_there


_COMPARISONS: dict[str, Callable[..., Any]] = {
    "leads": _leads,
    "sums": _sums,
    "places": _places,
    "gains": _with_gains,
    "progress": _progress,
    "distances": _distances,
    "faces": _faces,
    "seat": _seat,
}
