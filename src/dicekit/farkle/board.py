"""Farkle as a board, and its scoring as a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dicekit.board import Board, Cell, DiceRow, Grid, Note
from dicekit.board.parts import Part
from dicekit.core.hold import Hold
from dicekit.core.moves import Bank
from dicekit.farkle.scoring import Combination
from dicekit.farkle.state import FarkleState
from dicekit.rules.default_board import field_parts, names_of
from dicekit.support.errors import IllegalMove
from dicekit.support.wording import pluralize

if TYPE_CHECKING:
    from dicekit.farkle.rules import Farkle

__all__ = ["farkle_board", "scoring_parts"]


def farkle_board(state: FarkleState, player: str | None) -> Board:
    """Show the throw, what was kept, the totals, and all that is at stake."""
    rules = state.rules
    notes, columns, others = field_parts(state, FarkleState, player)
    if rules.triple_farkle:
        columns = {"farkles in a row": list(map(str, state.farkles)), **columns}
    totals = [Cell(card.total, mark="strong") for card in state.cards]
    rows = zip(names_of(state), totals, *columns.values(), strict=True)
    worth = rules.keeps(state.dice, state) if state.dice else {}
    banks = {hold: _bank_caption(state, hold, points) for hold, points in worth.items()}
    return Board(
        DiceRow(state.dice, worth=worth, captions={"bank": banks}),
        *(DiceRow(kept, "Kept") for kept in state.kept[-6:]),
        *map(Note, () if state.over else _stakes(state)),
        *notes,
        Grid(f"To {rules.target}", rows, ["", "total", *columns]),
        *others,
    )


def _bank_caption(state: FarkleState, hold: Hold, points: int) -> str:
    try:
        state.rules.check(state, Bank(hold))
    except IllegalMove as refusal:
        if refusal.code == "must_roll_again":
            return "No bank: hot dice"
        if state.turn_points + points < (least := state.rules.least_bank(state)):
            return f"Bank needs {least}"
    return f"Bank {state.turn_points + points}"


def _stakes(state: FarkleState) -> Iterator[str]:
    if state.turn_points:
        yield f"This turn so far: {state.turn_points}."
    if state.open_set:
        yield f"Any {state.open_set[0]} adds on to the set."
    if state.offered_dice:
        dice = pluralize(len(state.offered_dice))
        yield f"A piggyback starts from {state.offered_points}, and throws {dice}."
    if (least := state.rules.least_bank(state)) > state.turn_points:
        yield f"A bank must be at least {least}."
    if penalty := state.rules.penalty(state):
        yield f"Careful: one more farkle costs {state.player} {penalty}."
    if state.final_round:
        yield f"Final round: the total to beat is {max(state.totals.values())}."


def scoring_parts(rules: Farkle) -> Iterator[Part]:
    """Tell what scores, and the house rules in force."""
    by_name: dict[str, list[Combination]] = {}
    for each in rules.combinations:
        if each.points and len(each.faces) <= rules.dice_count:
            by_name.setdefault(each.name, []).append(each)
    rows = []
    for name, own in by_name.items():
        is_even = len({each.points for each in own}) == 1
        for each in own[:1] if is_even else own:
            example = "such as " * (is_even and len(own) > 1)
            rows.append([name, example + " ".join(map(str, each.faces)), each.points])
    yield Grid("Scoring", rows)
    last = "Then the others get one more turn." if rules.final_round else "That ends the game."
    sentences = {
        f"Reach {rules.target}. {last}": True,
        f"Six dice that score nothing are worth {rules.no_score}.": rules.no_score,
        f"A third farkle in a row costs {rules.triple_farkle}.": rules.triple_farkle,
        f"Your first bank must be at least {rules.break_in}.": rules.break_in,
        f"Every bank must be at least {rules.min_bank}.": rules.min_bank,
        "Hot dice must be thrown again.": rules.must_roll_again,
        "Later dice may join three or more alike.": rules.add_on,
        "You may piggyback: start from the last bank, with the dice that it left.": rules.piggyback,
    }
    yield from (Note(text) for text, holds in sentences.items() if holds)
