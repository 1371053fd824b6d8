"""Who may move, when several have been asked at once."""

from dicekit.core.state import State, StateT, asking_of, with_asking

__all__ = [
    "as_mover",
    "is_same_question",
    "seats_to_move",
    "throw_number",
    "with_first_waiting_player",
]

_ANSWERS = 2**40  # more than there can be rounds


def seats_to_move(state: State) -> tuple[int, ...]:
    """Return the seats that may move now."""
    asking = asking_of(state)
    return () if state.over else asking.waiting if asking and asking.waiting else (state.seat,)


def as_mover(state: StateT, seat: int) -> StateT:
    """Return a position as the rules get it for a move of one of `seats_to_move`."""
    return state if seat == state.seat else state.replace(seat=seat)


def with_first_waiting_player(state: StateT) -> StateT:
    """Return a position as it is between moves, with the first who is waited for to move."""
    asking = asking_of(state)
    if asking and asking.waiting and state.seat != asking.waiting[0]:
        return with_asking(state, asking)
    return state


def is_same_question(one: State, other: State) -> bool:
    """Say whether two positions of a game both wait for answers to one question."""
    first, second = asking_of(one), asking_of(other)
    if not (first and second and first.waiting and second.waiting):
        return False
    return (one.turn, first.asker, first.questions) == (other.turn, second.asker, second.questions)


def throw_number(state: State) -> tuple[int, int, int]:
    """Return the seat, the turn and the count that tell the mover's next throw from all others.

    An answer's dice do not depend on who has answered before.
    """
    asking = asking_of(state)
    if asking is None or not asking.waiting:
        return state.seat, state.turn, state.throw
    return state.seat, state.turn + _ANSWERS * (1 + asking.asker), asking.throws[state.seat]
