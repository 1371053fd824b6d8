"""A score pad for real dice, with corrections: python examples/scorepad.py [game] [names...]"""

import argparse
import contextlib

from dicekit import DicekitError, FiveDice, Game, GDice, InvalidInput, Scorecard

GAMES = {"five-dice": FiveDice(), "gdice": GDice()}
HELP = """\
full house = 25            points          fours = B      a grade
full house: 3 3 3 6 6      dice            erase fours    reopen a box
full house: 33366 first    a first roll    Bob            go to a player's card
fours = 20 extra           points, from a roll that also earned the extra bonus"""


def edited(card: Scorecard, line: str) -> Scorecard:
    box, equals, value = line.lower().partition("=")
    if equals:
        extra, value = value.endswith("extra"), value.removesuffix("extra").strip()
        if value.isdecimal() and len(value) < 20:
            return card.enter(box, int(value), extra=extra)
        return card.enter(box, grade=value, extra=extra)
    box, colon, dice = line.lower().partition(":")
    if colon:
        return card.score(box, dice.removesuffix("first"), first_roll=dice.endswith("first"))
    if box.startswith("erase "):
        return card.erase(box.removeprefix("erase "))
    raise InvalidInput(f"Type one of these:\n{HELP}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=GAMES, default="gdice")
    parser.add_argument("names", nargs="*", default=["You"])
    arguments = parser.parse_args()
    try:  # a game checks the names, and has an empty card for each
        cards = Game(GAMES[arguments.game], arguments.names).cards
    except DicekitError as error:
        parser.error(str(error))
    name = next(iter(cards))
    print(HELP)
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (line := input(f"{name}> ").strip()) != "quit":
            try:
                if line in cards:
                    name = line
                else:
                    cards[name] = edited(cards[name], line)
                print(f"{name}: {cards[name]}")
            except DicekitError as error:
                print(error)
    print("\n" + "   ".join(f"{name}: {card.total}" for name, card in cards.items()))


if __name__ == "__main__":
    main()
