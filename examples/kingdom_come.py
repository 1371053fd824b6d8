"""Farkle with the dice of Kingdom Come: Deliverance II. Needs the solver extra.

python examples/kingdom_come.py move 1 1 5 2 3 3 --mine "weighted, devil" --theirs lucky
python examples/kingdom_come.py move 5 1 --mine "weighted, devil" --left "devil, fair" --turn 400
python examples/kingdom_come.py pick 2 weighted, devil, odd, pie

List your dice in the order in which you type their faces; the rest are fair.
The devil's wild face is its 1: type 1, or a "*" in quotes.
"""

import argparse
import functools
import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dicekit import Dice, DicekitError, Die, Farkle, InvalidInput, Roll, Rolled
from dicekit.board import Board, Grid
from special_dice import FAIR, KINDS, read_kinds, written

SIX = 6
PLAIN = Farkle.preset("kingdom_come")
MOST_SETS = 20_000


def six_dice(text: str) -> list[Die]:
    dice = read_kinds(text)
    if len(dice) > SIX:
        raise InvalidInput(f"a player has six dice, but {written(dice)} makes {len(dice)}.")
    return dice + [FAIR] * (SIX - len(dice))


def read_throw(text: str, mine: list[Die], left: str | None) -> Dice:
    """Read the faces of the dice that were thrown, of which `left` gives the kinds."""
    faces = sum(mark.isdecimal() or mark in "*⚀⚁⚂⚃⚄⚅" for mark in text)
    if not 1 <= faces <= SIX:
        raise InvalidInput('type one to six faces, as in 1 5 3. A "*" needs its quotes.')
    if left is None and faces < SIX and len(set(mine)) > 1:
        raise InvalidInput("say which dice you threw, in the order of their faces, with --left.")
    kinds = mine[:faces] if left is None else read_kinds(left)
    kinds += [FAIR] * (faces - len(kinds))
    if lacking := Counter(kinds) - Counter(mine):
        raise InvalidInput(f"--left has more than --mine: {written(lacking.elements())}.")
    rules = Farkle(dice=kinds, dice_count=len(kinds))
    _, events = rules.step(rules.start(("You",)), Roll(), text)
    return next(event.dice for event in events if isinstance(event, Rolled))


def advise(arguments: argparse.Namespace) -> None:
    from dicekit.solver import solve, solve_duel

    mine, theirs = six_dice(arguments.mine), six_dice(arguments.theirs)
    rules = Farkle.preset("kingdom_come", target=arguments.target, dice_by_seat=[mine, theirs])
    if not all(0 <= total < rules.target for total in arguments.totals):
        raise InvalidInput(f"--totals must be from 0 to below the --target of {rules.target}.")
    if arguments.turn < 0 or any(points % 50 for points in (arguments.turn, *arguments.totals)):
        raise InvalidInput("points come in steps of 50, from 0.")
    state = rules.start(("You", "They"))
    totals = zip(state.cards, arguments.totals, strict=True)
    state = state.replace(cards=tuple(card.add("bank", total) for card, total in totals))
    print(f"You: {written(mine)}. They: {written(theirs)}. First to {rules.target:,}.")
    if arguments.faces:
        dice = read_throw(" ".join(arguments.faces), mine, arguments.left)
        if not rules.best(dice):
            print(f"Nothing in {dice} scores: a farkle.")
            return
        state = state.replace(dice=dice, throw=1, turn_points=arguments.turn)
    elif arguments.turn:
        raise InvalidInput("--turn needs the faces of a throw.")
    if arguments.for_points:
        heading, figure, solution = "mean points", "{:.1f}", solve(rules)
    else:
        print("New dice take a while to solve, once. --for-points is quick.", file=sys.stderr)
        heading, figure, solution = "chance to win", "{:.2%}", solve_duel(rules)
    advice = solution.advise(state)[:8]
    rows = [[rules.describe(each.move, state), figure.format(each.expected)] for each in advice]
    print(Board(Grid("", rows, ["move", heading])))


def sets_of(owned: Sequence[tuple[Die, int]], size: int) -> Iterator[tuple[Die, ...]]:
    """Go through the different ways to take `count` dice, given each kind and its count."""
    if not size:
        yield ()
    elif owned:
        (die, count), *others = owned
        for taken in range(min(count, size) + 1):
            yield from ((die,) * taken + rest for rest in sets_of(others, size - taken))


@functools.lru_cache(maxsize=256)
def throws_of(dice: tuple[Die, ...]) -> dict[str, float]:
    """Return the chance of each throw, as sorted labels."""
    if not dice:
        return {"": 1.0}
    die, chances = dice[-1], defaultdict[str, float](float)
    faces = [(label, float(die.chance(face))) for face, label in enumerate(die.labels, 1)]
    for (before, chance), (label, own) in itertools.product(throws_of(dice[:-1]).items(), faces):
        chances["".join(sorted(before + label))] += chance * own
    return chances


@functools.cache
def worth(throw: str) -> tuple[int, bool]:
    """Return a throw's most points, and whether all its dice can score."""
    return PLAIN.best(throw), PLAIN.score(throw) > 0


def estimate(dice: tuple[Die, ...]) -> float:
    """Return the mean of a turn that takes the most points, and goes on only with hot dice."""
    throws = [(*worth(throw), chance) for throw, chance in throws_of(dice).items()]
    ends = sum(chance for _, hot, chance in throws if not hot)
    return sum(points * chance for points, _, chance in throws) / max(ends, 1e-9)


def pick(arguments: argparse.Namespace) -> None:
    from dicekit.solver import solve

    if arguments.tries < 1:
        raise InvalidInput("--tries must be 1 or more.")
    owned = Counter([*read_kinds(" ".join(arguments.owned)), *[FAIR] * SIX])
    sets = list(itertools.islice(sets_of(list(owned.items()), SIX), MOST_SETS + 1))
    if len(sets) > MOST_SETS:
        raise InvalidInput(f"these make over {MOST_SETS:,} sets of six. Leave the worst dice out.")
    print(f"Different sets of six, fair dice included: {len(sets):,}.", flush=True)
    tried = sorted(sets, key=estimate, reverse=True)[: arguments.tries]
    means = {}
    for number, dice in enumerate(tried, 1):
        print(f"{number}/{len(tried)}  {written(dice)}: ", end="", flush=True)
        means[dice] = solve(Farkle.preset("kingdom_come", dice=dice), progress=False).expected
        print(f"{means[dice]:,.1f}")
    best = max(means, key=means.__getitem__)
    print(f"Best: {written(best)}, for {means[best]:,.1f} points a turn.")
    if len(tried) == len(sets):
        print("This pick is exhaustive: every set was solved.")
    else:
        print(
            f"This pick is a heuristic: a rough estimate chose the {len(tried)} that were solved."
        )
        print(f"Another set may be better. --tries {len(sets)} solves them all.")
    print("The most points a turn is not always the best chance to win.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"Kinds of dice: {', '.join(KINDS)}, or six weights, as in 3/1/1/1/1/2.",
        formatter_class=argparse.RawTextHelpFormatter,
    )
    commands = parser.add_subparsers(required=True)
    move = commands.add_parser("move", help="the best move for a throw, and the chance to win")
    move.set_defaults(run=advise)
    move.add_argument("faces", nargs="*", help="the throw; leave it out at the start of a turn")
    move.add_argument("--mine", default="", help='your dice, as in "2 weighted, devil"')
    move.add_argument("--theirs", default="", help="the other player's dice")
    move.add_argument("--left", help="the dice that you threw, if some are set aside")
    move.add_argument("--turn", type=int, default=0, help="the points set aside so far")
    move.add_argument("--totals", type=int, nargs=2, default=[0, 0], metavar=("MINE", "THEIRS"))
    move.add_argument("--target", type=int, default=1500, help="the total that wins (1500)")
    move.add_argument("--for-points", action="store_true", help="quick, but ignores the totals")
    best = commands.add_parser("pick", help="the best six of the dice that you own")
    best.set_defaults(run=pick)
    best.add_argument("owned", nargs="+", help="as in: 2 weighted, devil")
    best.add_argument("--tries", type=int, default=6, help="how many sets to solve exactly (6)")
    arguments, extra = parser.parse_known_args()
    if extra:
        parser.error(f'cannot place {extra[0]!r}. A list needs quotes, as in --mine "odd, devil".')
    try:
        arguments.run(arguments)
    except DicekitError as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


if __name__ == "__main__":
    main()
