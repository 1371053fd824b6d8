"""Play Five Dice, GDice or Farkle, line by line: python examples/play.py [game] [names...]"""

import argparse
from collections.abc import Callable
from typing import Any, TypeVar

from dicekit import (
    DicekitError,
    Farkle,
    FarkleState,
    FiveDice,
    Game,
    GDice,
    RuleSet,
    ScorecardState,
)

T = TypeVar("T")
GAMES: dict[str, RuleSet[Any]] = {"fivedice": FiveDice(), "gdice": GDice(), "farkle": Farkle()}


def ask(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer."""
    while True:
        try:
            return read(input(prompt))
        except (DicekitError, LookupError) as error:
            print(f"  {error}")


def find_rules(text: str) -> RuleSet[Any]:
    wanted = "".join(filter(str.isalnum, text.lower())) or "1"
    for number, (name, rules) in enumerate(GAMES.items(), 1):
        if wanted in (name, str(number)):
            return rules
    raise LookupError("Choose Five Dice, GDice or Farkle.")


def new_game(arguments: argparse.Namespace) -> Game[Any]:
    if arguments.game:
        return Game(find_rules(arguments.game), arguments.names or 1, arguments.seed)
    rules = ask("Game (1 Five Dice, 2 GDice, 3 Farkle) [1]: ", find_rules)
    return ask(
        "Players, with commas between [You]: ",
        lambda names: Game(rules, (names.strip(" ,") or "You").split(","), arguments.seed),
    )


def show_card(state: ScorecardState, preview: dict[str, int]) -> str:
    """Show the card with what each open box would score, and return the moves to suggest."""
    for box in state.card:
        points = state.card[box]
        shown = f"({preview[box]})" if box in preview else "-" if points is None else f"{points} "
        print(f"  {box.replace('_', ' '):<16}{shown:>6} {state.card.grade(box) or ''}".rstrip())
    for bonus in state.card.bonuses:
        print(f"  {bonus.name} bonus: {bonus.has} of {bonus.needs}")
    print(f"  Dice: {state.dice}   Rolls left: {state.rolls_left}")
    return ("roll, keep FACES, " if state.rolls_left else "") + "score BOX, strike BOX"


def show_throw(state: FarkleState, rules: Farkle) -> str:
    """Point at the dice that can score, and return the moves to suggest."""
    dice = state.dice or ()
    scorable = rules.scorable(dice)
    if state.kept:
        print(f"  Kept: {' | '.join(map(str, state.kept))}   Turn: {state.turn_points}")
    print("        " + " ".join("v" if place in scorable else " " for place in range(len(dice))))
    print(f"  Dice: {dice}")
    return "keep FACES, bank FACES"


def take_turn(game: Game[Any]) -> None:
    if game.dice is None:
        print("\n" + "   ".join(f"{name}: {total}" for name, total in game.totals.items()))
        moves = "roll"
    elif isinstance(game.rules, Farkle):
        moves = show_throw(game.state, game.rules)
    else:
        moves = show_card(game.state, game.preview())

    def obey(text: str) -> None:
        if text.strip().lower() == "quit":
            raise EOFError
        opening = game.dice is None and not text.strip()
        print(*game.play(game.parse_move("roll" if opening else text)), sep="\n")

    ask(f"{game.player} ({moves}, quit)> ", obey)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", help="five-dice, gdice or farkle")
    parser.add_argument("names", nargs="*", help="the players")
    parser.add_argument("--seed", help="the same seed gives the same dice")
    try:
        game = new_game(parser.parse_args())
        while not game.over:
            take_turn(game)
        for name, card in game.cards.items():
            print(f"\n{name}: {card}")
    except (DicekitError, LookupError) as error:
        parser.error(str(error))
    except (EOFError, KeyboardInterrupt):
        print("\nBye.")


if __name__ == "__main__":
    main()
