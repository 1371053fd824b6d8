"""A scorecard game as a board, and its scoring as a table."""

from collections.abc import Iterator, Mapping

from dicekit.board import Board, Cell, DiceRow, Grid, Note
from dicekit.board.parts import Part
from dicekit.core.boxes import Entry
from dicekit.core.dice import trusted_dice
from dicekit.core.moves import Score
from dicekit.core.scorecard import Scorecard
from dicekit.rules.default_board import field_parts, names_of
from dicekit.scorecard.parts import Bonus
from dicekit.scorecard.scoring import ScoringTable
from dicekit.scorecard.state import ScorecardState
from dicekit.support.wording import join_words, pluralize

__all__ = ["card_board", "scoring_parts"]

_MOST_ROLLS = 5000  # that are gone through for examples
_COLUMNS_ON_A_PHONE = 3  # with more players, the viewer's column comes first


def card_board(table: ScoringTable, state: ScorecardState, player: str | None) -> Board:
    """Show a column for each player; or, if the boxes have columns, a grid for each."""
    previews = _previews(table, state) if player == state.player else {}
    cells = [
        dict.fromkeys(card, Cell(None))
        | {entry.label: _filled(table, card, entry) for entry in card.entries}
        | (previews if seat == state.seat else {})
        for seat, card in enumerate(state.cards)
    ]
    sums = [_sums(table, card) for card in state.cards]
    notes, columns, others = field_parts(state, ScorecardState, player)
    for title, values in columns.items():
        sums = [{title: Cell(value), **own} for value, own in zip(values, sums, strict=True)]
    seats = sorted(range(len(cells)), key=lambda seat: state.players[seat] != player)
    if any(box.column for box in table.categories):
        grids = [_in_columns(table, state.players[s], cells[s], sums[s]) for s in seats]
    else:
        seats = seats if len(seats) > _COLUMNS_ON_A_PHONE else sorted(seats)
        labels, names = zip(table.names, table.labels, strict=True), names_of(state)
        rows = [[label, *(cells[seat][box] for seat in seats)] for box, label in labels]
        rows += [[title, *(sums[seat][title] for seat in seats)] for title in sums[0]]
        grids = [Grid("", rows, ["", *(names[seat] for seat in seats)])]
    needs = [Note(_what_earns(table, bonus)) for bonus in table.bonuses if bonus.every_box]
    title = f"{pluralize(state.rolls_left, 'roll', 'rolls')} left"
    return Board(DiceRow(state.dice, title), *notes, *grids, *needs, *others)


def _filled(table: ScoringTable, card: Scorecard, entry: Entry) -> Cell:
    if entry.dice is None:
        return Cell(entry.points, mark="struck") if entry.points else Cell("", mark="crossed")
    usual, first = (
        table.scores(entry.dice.faces, is_first, table.blank).points[table.numbers[entry.label]]
        for is_first in (False, True)
    )
    is_more = entry.points == first > usual
    return Cell(entry.points, mark=_gain(usual, first) if is_more else card.grade(entry.label))


def _gain(usual: int, first_roll: int) -> str:
    return f"{usual} × 2 =" if first_roll == 2 * usual else "first roll"


def _previews(table: ScoringTable, state: ScorecardState) -> dict[str, Cell]:
    if state.dice is None:
        return {}
    usual, cells = state.card.preview(state.dice), {}
    for box, points in state.rules.preview(state).items():
        is_more = points > usual.get(box, points)
        mark = _gain(usual.get(box, 0), points)
        grades = {graded: grade for grade, graded in table.categories[table.numbers[box]].grades}
        cells[box] = Cell(points, move=Score(box), mark=mark if is_more else grades.get(points))
    return cells


def _sums(table: ScoringTable, card: Scorecard) -> dict[str, Cell]:
    cells, extra = {}, card.bonus
    for bonus in card.bonuses:
        text = bonus.points if bonus.earned else f"{bonus.has} of {bonus.needs}"
        cells[_title(bonus.name)] = Cell(0 if bonus.forfeited else text)
        extra -= bonus.points * bonus.earned
    if table.extras:
        cells["extra bonus"] = Cell(extra)
    return {**cells, "total": Cell(card.total, mark="strong")}


def _title(name: str) -> str:
    return f"{name.replace('_', ' ')} bonus"


def _in_columns(
    table: ScoringTable, name: str, cells: Mapping[str, Cell], sums: Mapping[str, Cell]
) -> Grid:
    columns = list(dict.fromkeys(box.column or "" for box in table.categories))
    rows: list[tuple[str, dict[str, Cell]]] = []
    for box in table.categories:
        label, column = str(box.label), box.column or ""
        row = next((own for text, own in rows if text == label and column not in own), None)
        if row is None:
            rows.append((label, row := {}))
        row[column] = cells[box.name]
    lines = [[label, *(own.get(column, "") for column in columns)] for label, own in rows]
    return Grid(name, [*lines, *sums.items()], ["", *columns])


def _what_earns(table: ScoringTable, bonus: Bonus) -> str:
    labels = [table.labels[table.numbers[box]] for box in bonus.boxes]
    each = ", with points in every one" if bonus.every_box else ""
    boxes = join_words(labels, "and")
    return f"The {_title(bonus.name)} is {bonus.points}, for {bonus.at_least} in {boxes}{each}."


def scoring_parts(table: ScoringTable) -> Iterator[Part]:
    """Tell the turn, what each box can score with an example, and the bonuses."""
    saved = " Rolls that you leave are saved for later turns." * table.carry_rolls
    yield Note(
        f"In a turn you have {pluralize(table.rolls, 'roll', 'rolls')} of "
        f"{pluralize(table.dice_count)}, and may keep any dice in between. Then score one open "
        f"box, or strike one out.{saved}"
    )
    if table.roll_count <= _MOST_ROLLS:
        rows = [_scoring_row(table, box) for box in range(len(table.names))]
        header = ["box", "points", "for example", *["note"] * any(len(row) > 3 for row in rows)]
        yield Grid("Scoring", rows, header)
    yield from (Note(_what_earns(table, bonus)) for bonus in table.bonuses)
    for extra in table.extras:
        after = table.labels[table.numbers[extra.after]]
        yield Note(
            f"The {_title(extra.name)} is {extra.points} each time, once {after} has points."
        )


def _scoring_row(table: ScoringTable, box: int) -> list[str]:
    scores = sorted((table.row(roll).usual.points[box], roll) for roll in table.possible_rolls())
    scores = [each for each in scores if each[0]] or scores
    (low, _), (points, roll), (high, _) = scores[0], scores[len(scores) * 2 // 3], scores[-1]
    first = table.row(roll).first_roll.points[box]
    notes = [f"{first} on the first roll"] * (first != points)
    notes += [f"{table.strikes[box]} if struck"] * bool(table.strikes[box])
    example = f"{trusted_dice(roll, table.sides, table.kinds)} = {points}"
    span = f"{low} to {high}" if low < high else str(low)
    return [table.labels[box], span, example, *filter(None, [", ".join(notes)])]
