"""How saving and opening grow with the game, and how soon bad files are refused."""

import contextlib
import functools

from timing import compare, peak_bytes

from dicekit import BadSave, Farkle, FarkleState, Game


def played(target: int) -> Game[FarkleState]:
    game = Game(Farkle(target=target), 2, seed=1)
    while not game.over:
        game.play(game.moves()[-1])
    return game


def refuse(text: str) -> None:
    with contextlib.suppress(BadSave):
        Game.from_json(text)
        raise SystemExit("A bad file was opened.")


def main() -> None:
    usual, long = played(10_000), played(100_000)
    print(f"moves, long / usual: {long.revision / usual.revision:.2f}")
    compare("saving, long / usual", long.to_json, usual.to_json, rounds=21)
    open_long, open_usual = (functools.partial(Game.from_json, g.to_json()) for g in (long, usual))
    compare("opening, long / usual", open_long, open_usual, rounds=21)
    print(f"memory to open, long / usual: {peak_bytes(open_long) / peak_bytes(open_usual):.2f}")
    crowd = usual.to_json().replace('"players": [', '"players": [' + '"Ann",' * 2_500_000)
    bad = {"17 MB": " " * 17_000_000, "deep nesting": "[" * 15_000_000, "a crowd": crowd}
    for name, text in bad.items():
        refusal = functools.partial(refuse, text)
        compare(f"refusing {name} / opening the long game", refusal, open_long, rounds=5)


if __name__ == "__main__":
    main()
