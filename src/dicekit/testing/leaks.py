"""Hunting for leaks in a game with secrets."""

import functools
import json
import random
from collections.abc import Callable
from typing import Any

from dicekit.core.moves import Move, kind_of
from dicekit.core.pile import Pile
from dicekit.core.state import State
from dicekit.play.game import Game, game_from
from dicekit.play.log import sentences
from dicekit.play.view import seen_as_mover
from dicekit.rules.referee import referee_for, traits_of
from dicekit.support.errors import warn
from dicekit.support.wording import quoted

__all__ = ["check_secrets", "require"]

_THROWS_TRIED, _OTHER_MOVES_TRIED = 5, 3
_HIDE_IT = "Hide it in event_seen_by, or tell it with Said(text, to=player)."


def check_secrets(
    game: Game[Any], state: State, move: Move, rng: random.Random, note_step: Callable[..., None]
) -> None:
    """Raise `AssertionError` if a position, or the move about to be played, gives a secret away."""
    referee = referee_for(game.rules)
    if not referee.traits.has_secrets:
        return
    _check_the_movers_side(state, rng)
    moves, twins = referee.playable(state), dict[str, Game[Any]]()
    others = rng.sample(moves, min(len(moves), _OTHER_MOVES_TRIED))
    for each in *[move] * _THROWS_TRIED, *others:
        thrown = referee.throw_for(state, each).sample(rng)
        twin = game_from(game.state, str(rng.random()))  # which deals other cards
        note_step(each, thrown)
        twin.play(each, thrown, player=state.player)
        chance = " and ".join(filter(None, map(str, (thrown, Pile(twin.history[0].dealt)))))
        twins.setdefault(f"{str(each)!r} with {chance}" if chance else repr(str(each)), twin)
    note_step(move)
    for player in None, *game.players:
        _check_what_is_shown(twins, player, rng)


def _check_what_is_shown(
    twins: dict[str, Game[Any]], player: str | None, rng: random.Random
) -> None:
    """Compare games that differ in their last step, which their labels describe."""
    by_position: dict[object, str] = {}
    by_view: dict[object, str] = {}
    views = {label: twin.view(player) for label, twin in twins.items()}
    screen_of = functools.cache(lambda label: _screen(twins[label], player))
    for label, twin in twins.items():
        last, seen = twin.history[-1], referee_for(twin.rules).seen_by(twin.state, player)
        other = by_position.setdefault((last.move, seen), label)
        if twins[other].state != twin.state:
            _require_equal({other: views[other], label: views[label]}, player, _HIDE_IT)
        other = by_position.setdefault(seen, label)
        is_other_secret = twins[other].state != twin.state and player != last.player
        if is_other_secret and views[other]["last_events"] != views[label]["last_events"]:
            _warn_of_events(last.move, twin.rules.title)
        elif is_other_secret and not twin.over and player != twin.player:
            move = _move_that_tells(twins[other].state, twin.state, player, rng)
            if move:
                _warn_of_events(move, twin.rules.title)
        own_step = (last.move, last.thrown) if player == last.player else None
        other = by_view.setdefault((own_step, json.dumps(views[label])), label)
        if other != label:
            screens = {each: screen_of(each) for each in (other, label)}
            _require_equal(screens, player, "Hide it in seen_by, and not only in view.")


def _move_that_tells(
    one: State, other: State, player: str | None, rng: random.Random
) -> Move | None:
    """Try another player's move in two positions. Return it if only its events tell them apart."""
    referee = referee_for(one.rules)
    try:
        move = rng.choice(referee.playable(one))
        throws = [referee.throw_for(each, referee.admit(each, move)[0]) for each in (one, other)]
        thrown = throws[0].sample(rng)
        (first, told), (second, also) = (referee.apply(s, move, thrown, None) for s in (one, other))
    except Exception:  # it is legal in only one, or has a fault that play will report with its move
        return None
    is_kept = first != second and referee.seen_by(first, player) == referee.seen_by(second, player)
    is_told = referee.events_seen_by(told, player) != referee.events_seen_by(also, player)
    is_comparable = throws[0].parts == throws[1].parts
    return move if is_comparable and is_kept and is_told and not first.over else None


def _warn_of_events(move: Move | None, title: str) -> None:
    # Only a warning, as the rules may mean to announce what they do not record.
    warn(
        f"the events of {kind_of(move)} in {title} tell others something that the state keeps "
        f"secret. {_HIDE_IT} If it is no secret, keep it in a public field."
    )


def _screen(game: Game[Any], player: str | None) -> dict[str, object]:
    board, mover = game.board(player), seen_as_mover(game.state, player)
    return {
        "prompt": mover and [game.rules.describe(move, mover) for move in board.moves],
        "board": str(board),
        "board in HTML": board.html(),
        "log": list(sentences(game.history[-1], player)),
        "position for hints and bots": mover,
    }


def _require_equal(shown: dict[str, dict[str, Any]], player: str | None, advice: str) -> None:
    one, two = shown.values()
    for key in (key for key in one | two if one.get(key) != two.get(key)):
        raise AssertionError(
            f"{' and '.join(shown)} should look the same to {player or 'an onlooker'}, but their "
            f"{key!r} differs: {one.get(key)} and {two.get(key)}. {advice}"
        )


def _check_the_movers_side(state: State, rng: random.Random) -> None:
    rules, referee = state.rules, referee_for(state.rules)
    seen = referee.seen_by_mover(state)
    require(referee.seen_by_mover(seen) == seen, "seen_by changes what it has blanked already.")
    same_turn = (seen.seat, seen.over) == (state.seat, state.over)
    require(same_turn, "seen_by must leave `seat` and `over` as they are.")
    same_moves = tuple(rules.moves(seen)) == tuple(rules.moves(state))
    require(same_moves, "the mover's moves depend on what seen_by hides, and so give it away.")
    # A bot imagines only when it has a choice. Before that, its own dice may not be thrown yet.
    if not traits_of(rules).can_imagine or len(rules.moves(state)) < 2:
        return
    seed = rng.getrandbits(64)
    imagined = rules.imagine(seen, random.Random(seed))
    agrees = isinstance(imagined, State) and referee.seen_by(imagined, state.player) == seen
    require(agrees, f"imagine must agree with what was seen, but gives {quoted(imagined)}.")
    repeats = rules.imagine(seen, random.Random(seed)) == imagined
    require(repeats, "imagine must take all its chance from rng.")


def require(condition: object, complaint: str) -> None:
    """Raise `AssertionError` unless a condition holds."""
    if not condition:  # not `assert`, which python -O removes
        raise AssertionError(complaint)
