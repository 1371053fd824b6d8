"""The best moves for your real dice, with what each costs. Needs the solver extra.

python examples/advisor.py five-dice 33366 --card "sixes=18, chance=22" --rolls-left 1
python examples/advisor.py farkle 1 5 2 --turn-points 350
python examples/advisor.py farkle 1 5 2 --turn-points 350 --beat 950

For Farkle with weighted or wild dice, see kingdom_come.py.
"""

import argparse
from typing import Any

from dicekit import (
    Dice,
    DicekitError,
    Farkle,
    InvalidInput,
    Roll,
    RuleSet,
    Scorecard,
    ScorecardRules,
)
from dicekit.board import Board, Grid
from dicekit.table import load_game


def read_card(rules: ScorecardRules, text: str) -> Scorecard:
    card = Scorecard(rules)
    for item in filter(str.strip, text.split(",")):
        box, _, value = (part.strip() for part in item.partition("="))
        number = value.isdecimal() and len(value) < 20
        card = card.enter(box, int(value)) if number else card.enter(box, grade=value)
    return card


def position(rules: RuleSet[Any], arguments: argparse.Namespace) -> Any:
    state, typed = rules.start(("You",)), " ".join(arguments.dice)
    if isinstance(rules, ScorecardRules):
        if not 0 <= arguments.rolls_left < rules.rolls:
            raise InvalidInput(f"--rolls-left must be from 0 to {rules.rolls - 1}.")
        state = state.with_card(read_card(rules, arguments.card))
        if not state.card.open:
            raise InvalidInput("the card is full, so there is nothing to decide.")
        for _ in range(rules.rolls - arguments.rolls_left):
            state, _events = rules.step(state, Roll(), typed)
        return state
    dice = Dice.parse(typed)
    if isinstance(rules, Farkle) and not rules.best(dice):
        raise InvalidInput(f"nothing in {dice} scores: a farkle.")
    if arguments.turn_points < 0:
        raise InvalidInput("--turn-points cannot be below 0.")
    return state.replace(dice=dice, turn_points=arguments.turn_points, farkles=(arguments.farkles,))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game", help="five-dice, gdice or farkle")
    parser.add_argument("dice", nargs="+", help="the dice on the table")
    parser.add_argument("--card", default="", help="the filled boxes: box=points, box=grade, ...")
    parser.add_argument("--rolls-left", type=int, default=2)
    parser.add_argument("--turn-points", type=int, default=0, help="Farkle: set aside so far")
    parser.add_argument("--farkles", type=int, default=0, choices=range(3), help="Farkle: in a row")
    parser.add_argument(
        "--beat",
        type=int,
        metavar="TOTAL",
        help="play for the best chance of more than this; in Farkle, in this turn.\n"
        "With most boxes open, that can take minutes",
    )
    arguments = parser.parse_args()
    try:
        from dicekit.solver import solve, solve_target

        rules = load_game(arguments.game).rules
        state = position(rules, arguments)
        solution = (
            solve(rules) if arguments.beat is None else solve_target(rules, arguments.beat + 1)
        )
        advice = solution.advise(state)
    except DicekitError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130)
    heading, form = ("chance", ".2%") if solution.units == "chance" else ("expected", ".2f")
    rows = []
    for each in advice[:8]:
        figures = each.expected, advice[0].expected - each.expected
        rows.append([rules.describe(each.move, state), *(f"{x:z{form}}" for x in figures)])
    print(Board(Grid("", rows, ["move", heading, "cost"])))


if __name__ == "__main__":
    main()
