"""What happened, in words. With secrets, the words come only from what their reader sees."""

import contextlib
import functools
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from dicekit.board import DiceRow
from dicekit.core.asking import as_mover
from dicekit.core.events import Dealt, Event, GameOver, Rolled
from dicekit.core.moves import Bank, Move, Roll, kind_of
from dicekit.core.notation.moves import without_brackets
from dicekit.core.pile import Pile
from dicekit.core.state import State
from dicekit.play.changes import field_changes, piece_changes, score_changes, turn_changes
from dicekit.play.game import Game
from dicekit.play.history import Step
from dicekit.play.view import drawn_for
from dicekit.rules.referee import referee_for

__all__ = ["opening_sentences", "sentences"]

_LONGEST = 160  # characters that tell of a move's pieces and fields
_IRREGULAR = {"done": "is done", "fly": "flies", "try": "tries"}
# The kinds of move that a sentence can take for its verb.
_VERBS = frozenset(
    """accept add advance ask attack bank bet bid block build buy call cash cast challenge check
    choose claim climb close collect cross deal defend discard double draw drop end enter fill flip
    fold gather give guess heal hit hold jump keep lay lock mark move open pass pay pick place plan
    play push put raise reroll resolve rest reveal roll run save score sell shoot shut skip spend
    stand stay steal stop strike swap sweep take throw trade use wait yield""".split()  # noqa: SIM905
)


def sentences(step: Step[Any], reader: str | None) -> Iterator[str]:
    """Tell a step to a player or an onlooker: its events, or else the move and what it changed."""
    move, player, referee = step.move, step.player, referee_for(step.before.rules)
    has_secrets, seen = referee.traits.has_secrets, referee.seen_by(step.before, reader)
    told = tuple(referee.events_seen_by(step.events, reader))
    own = [str(event) for event in told if not isinstance(event, Rolled | Dealt | GameOver)]
    shows_throw = any(isinstance(event, Rolled) for event in told)
    if has_secrets and step.thrown and not (own or shows_throw):
        dice = referee.seen_by(step.after, reader).dice
        if dice and all(dice) and dice != seen.dice:  # the throw lies open on the table
            told, shows_throw = (Rolled(player, dice), *told), True
    # The first event of the rules' own is taken to tell the move, if it names the player.
    # A game with secrets may instead end on events that only reveal them.
    is_told = bool(own) and player in own[0] and not (has_secrets and step.after.over)
    if own and step.thrown and not has_secrets and own[0].startswith(f"{step.thrown} "):
        is_told = shows_throw = True  # such as a card that is drawn as a die, and then named
    if move is not None and has_secrets and reader != player:
        after = referee.seen_by(referee.afterstate(step.before, move, step.thrown), reader)
        before = as_mover(seen, step.before.seat)
        move = None if is_told else _evident_move(before, move, after, told, reader)
    lines = []
    if isinstance(move, Roll | Bank) and move.hold and seen.dice:
        lines.append(f"{player} keeps {move.hold.pick(seen.dice)}.")
    elif move in (None, Roll()):
        is_silent = not (own or shows_throw or (step.thrown and not has_secrets))
        lines += [f"{player} {_deed(move, seen)}."] * is_silent
    elif not is_told:
        lines.append(f"{player} {_deed(move, seen)}.")
    if step.thrown and not shows_throw and not has_secrets:
        lines.append(_sentence(Rolled(player, step.thrown)))
    lines += [_sentence(event) for event in told if own or isinstance(event, Rolled)]
    if not own:
        if "apply" in referee.traits.overridden:  # a family's events tell all
            kept = len(lines) - 1 if isinstance(move, Roll) else 0
            lines[kept:] = [_with_changes(" ".join(lines[kept:]), step, move, told, reader)]
        lines += [str(event) for event in told if not isinstance(event, Rolled)]
    return iter(lines)


def _deed(move: Move | None, seen: State) -> str:
    """Word a move as what its player does: `buy heal` is "buys heal"."""
    try:
        text = "move" if move is None else seen.rules.describe(move, seen)
    except Exception:  # the rules need not work on the blanks of anyone but the mover
        assert move is not None
        text = without_brackets(move, ()) or str(move)
    verb, space, rest = (text[:1].lower() + text[1:]).partition(" ")
    if verb not in _VERBS:
        return _IRREGULAR[verb] + space + rest if verb in _IRREGULAR else f'chooses "{text}"'
    return verb + ("es" if verb.endswith(("s", "sh")) else "s") + space + rest


def _with_changes(
    line: str, step: Step[Any], move: Move | None, told: tuple[Event, ...], reader: str | None
) -> str:
    """Add what a step has changed to the line that tells it. The `move` is None if unknown."""
    referee, player = referee_for(step.before.rules), step.player
    before, after = referee.seen_by(step.before, reader), referee.seen_by(step.after, reader)
    threw = move == Roll() or any(isinstance(event, Rolled) for event in told)
    threw |= bool(step.thrown) and not referee.traits.has_secrets
    named = Counter(_values(move))
    states = (step.before, step.after) if referee.traits.has_own_board else ()
    boards = [drawn_for(state, reader) for state in states]
    changes = piece_changes(boards[0], boards[1], player) if boards else []
    if changes and changes[0].startswith(f"{player} moves") and not threw:
        line = ""
    if not changes:
        dealt = [card for event in told if isinstance(event, Dealt) for card in event.cards]
        known = named + Counter([*dealt, *[kind_of(move, " ").lower()] * bool(move)])
        changes = list(field_changes(before, after, reader, known))
    if changes and changes[0].startswith(f"{player}: "):
        # A move such as `go 5` only names the piece, which "men from 5 to 9" does too.
        is_named = [f" from {value} to " in changes[0] for value in named] == [True]
        line = f"{player} moves." if is_named and line.startswith(f"{player} chooses") else line
        line = line[:-1] + changes.pop(0).removeprefix(player)
    fitting = max(
        sum(n <= _LONGEST for n in itertools.accumulate(map(len, [line, *changes]))) - 1, 0
    )
    changes[fitting:] = ["There are more changes."] * (len(changes) > fitting)
    changes += [*score_changes(before, after), *turn_changes(before, after, reader, threw)]
    return " ".join([line, *changes]).strip()


def opening_sentences(game: Game[Any], reader: str | None) -> list[str]:
    """Tell what happened before the first move."""
    return list(map(_sentence, referee_for(game.rules).events_seen_by(game.opening_events, reader)))


def _sentence(event: Event) -> str:
    if type(event) is Rolled and any(die.colour for die in DiceRow(event.dice).shown):
        return f"{event.player} rolls {' '.join(map(str, DiceRow(event.dice).shown))}."
    return str(event)


@functools.lru_cache(maxsize=4096)
def _evident_move(
    before: State, played: Move, after: State, told: tuple[Event, ...], reader: str | None
) -> Move | None:
    """Return the only move that explains what a reader has seen, unless it wrote a secret.

    The reader cannot list the moves of a hidden hand, but does see a card that is played face up.
    """
    referee = referee_for(before.rules)
    shown = next((event.dice for event in told if isinstance(event, Rolled)), after.dice)
    is_face_up = (named := Counter(_values(played))) and named <= _new_values(before, after)
    candidates, fitting = [played] if is_face_up else [], []
    # The rules need not work on the blanks of anyone but the mover.
    with contextlib.suppress(Exception):
        candidates += referee.playable(before)
    untried = []  # the moves that read a secret, so that the reader cannot try them
    for move in dict.fromkeys(candidates):
        try:
            throw = referee.throw_for(before, move)
            is_shown = shown and len(shown) == throw.count and all(shown)
            thrown = shown if shown and is_shown else throw.sample(random.Random(0))
            result = referee.afterstate(before, move, thrown)
        except Exception:
            untried.append(move)
            continue
        if result.over:  # who wins may depend on a secret
            result = result.replace(winners=after.winners)
        if referee.seen_by(result, reader) == after:
            fitting.append(move if result == after or move == Roll() else None)
    return played if (fitting or untried * after.over) == [played] else None


def _new_values(before: State, after: State) -> Counter[object]:
    """Count the values that have come into the game's own fields."""
    new = Counter[object]()
    for name in attrs.fields_dict(type(after)).keys() - attrs.fields_dict(State).keys():
        new += Counter(_values(getattr(after, name))) - Counter(_values(getattr(before, name)))
    return new


def _values(value: Any) -> Iterator[object]:
    parts = attrs.astuple(value, recurse=False) if isinstance(value, Move) else value
    if isinstance(parts, tuple | frozenset | Pile):
        yield from (each for part in parts for each in _values(part))
    elif value is not None:
        yield value
