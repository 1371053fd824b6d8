"""What one client is sent of a game. All of it comes through `seen_by` and `event_seen_by`."""

from collections.abc import Sequence
from typing import Any

import attrs

from dicekit.board.board import Board, offer
from dicekit.board.parts import DiceRow, Part
from dicekit.core.asking import as_mover, seats_to_move
from dicekit.core.events import Event, GameOver
from dicekit.core.plain_data import plain_data, renamed
from dicekit.core.state import State, StateT, asking_of, seat_in_turn, standings_of
from dicekit.play.history import Step
from dicekit.rules.referee import referee_for
from dicekit.support.errors import InvalidInput
from dicekit.support.wording import join_words, quoted

__all__ = ["VIEW_KEYS", "board_view", "drawn_for", "events_view", "position_view", "seen_as_mover"]

VIEW_KEYS = frozenset(
    "rules revision player to_move totals preview moves last_events events rewound".split()  # noqa: SIM905
)
"""The keys that `Game.view` adds to those of the rules' own view."""


def position_view(state: State, player: str | None) -> dict[str, Any]:
    """Return a position as a player, or an onlooker (None), sees it, with what can be played."""
    rules, referee = state.rules, referee_for(state.rules)
    seen = referee.seen_by(state, player)
    mover = seen_as_mover(state, player)
    asking = asking_of(state)
    if mover is None and not referee.traits.has_secrets and not (asking and asking.waiting):
        mover = seen  # anyone could work these moves out
    return {
        "to_move": [state.players[seat] for seat in seats_to_move(state)],
        **renamed(rules.view(seen), VIEW_KEYS),
        "rules": {"name": rules.name, "options": plain_data(rules.options)},
        "player": None if seen.over else seen.player,
        "totals": dict(seen.totals),
        "preview": dict(rules.preview(mover)) if mover else {},
        "moves": plain_data(referee.moves(mover)) if mover else [],
    }


def seen_as_mover(state: StateT, player: str | None) -> StateT | None:
    """Return a position as a player sees it for a move of their own; None if they have none."""
    seat = -1 if player is None else state.players.index(player)
    if seat not in seats_to_move(state):
        return None
    seen: StateT = referee_for(state.rules).seen_by_mover(as_mover(state, seat))
    return seen


def events_view(state: State, events: Sequence[Event], player: str | None) -> list[Any]:
    """Return some events as a player or an onlooker is told them."""
    return list(map(plain_data, referee_for(state.rules).events_seen_by(events, player)))


def drawn_for(state: State, player: str | None) -> Board:
    """Return the board that the rules draw for a player, or an onlooker."""
    rules = state.rules
    seen = seen_as_mover(state, player) or referee_for(rules).seen_by(state, player)
    board = rules.board_for(seen, player)
    if not isinstance(board, Board):
        raise InvalidInput(
            f"{type(rules).__name__}.board_for must return a Board, not {quoted(board)}.",
            "bad_rules",
        )
    return board


def board_view(state: State, player: str | None, last: Step[Any] | None) -> Board:
    """Return the board of a player, or an onlooker, given the step that led to a position."""
    rules, referee, mover = state.rules, referee_for(state.rules), seen_as_mover(state, player)
    seen, drawn = mover or referee.seen_by(state, player), drawn_for(state, player)
    parts = [_with_owner(part, seen, player) for part in drawn.parts]
    is_bare = not any(isinstance(part, DiceRow) and part.dice for part in parts)
    if last and last.thrown and is_bare and not referee.traits.has_secrets:  # it has left the table
        parts.insert(0, DiceRow(last.thrown, f"{last.player} threw"))
    board = Board(*parts)  # a new one, as the rules may keep theirs
    board.has_tray |= drawn.has_tray
    board.status, board.result = _status(state, player), _result(seen)
    texts = {move: rules.describe(move, seen) for move in referee.playable(seen)} if mover else {}
    offer(board, texts, seen)
    return board


def _with_owner(part: Part, seen: State, player: str | None) -> Part:
    """Name the player in turn beside the dice that they have thrown, for everyone else."""
    owner = seen.players[seat_in_turn(seen)]
    if not (isinstance(part, DiceRow) and part.dice is seen.dice and seen.throw):
        return part
    if player == owner or len(seen.players) == 1 or owner in part.title:
        return part
    return attrs.evolve(part, title=", ".join(filter(None, [f"{owner}'s dice", part.title])))


def _result(state: State) -> str:
    traits = referee_for(state.rules).traits
    if not state.over or len(state.players) == 1 or traits.goal.teams == 1:
        return ""
    figures = traits.payoffs(state) if traits.goal.has_own_payoffs else state.totals.values()
    notes = {n: f" ({x:,.10g})" * any(figures) for n, x in zip(state.players, figures, strict=True)}
    return f"Result: {', '.join(f'{r}. {n}{notes[n]}' for n, r in standings_of(state).items())}."


def _status(state: State, player: str | None) -> str:
    names = [state.players[seat] for seat in seats_to_move(state)]
    if not names:
        return str(GameOver(state.winners))
    if player in names:
        return f"Your move, {player}."
    return f"{join_words(names, 'and')} {'is' if len(names) == 1 else 'are'} to move."
