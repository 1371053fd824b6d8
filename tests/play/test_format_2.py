"""Saved games with any dice, with the revisions that were undone, and with newer options."""

import copy
import json
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import BadSave, Die, Farkle, Game, Roll, option
from dicekit.play.history import Undone
from tests.helpers import ROOT, advance, error_of
from tests.special_dice import DEVIL, ELM, OAK, PIE, Forage

SAVES = ROOT / "tests" / "saves"


def same(one, other):
    return (one.rules, one.history, one.to_json()) == (other.rules, other.history, other.to_json())


@pytest.mark.parametrize(
    "rules",
    [
        Forage(),
        Forage(first=Die(8), bag=(Die(8), Die(8), Die(), Die(wild=2))),
        Forage(first=Die(), bag=(Die(), Die(), OAK)),
        Farkle(dice=[DEVIL], dice_by_seat=[None, [], [PIE] * 5], add_on=True, piggyback=True),
    ],
    ids=["bag", "sizes", "mostly plain", "farkle"],
)
@pytest.mark.parametrize("seed", range(4))
def test_round_trips(rules, seed):
    game = advance(Game(rules, 6, seed), 14, seed)
    game.undo(force=True)
    for each in game, game.fork(seed):
        twins = [Game.from_json(each.to_json(), given) for given in (rules, type(rules))]
        twins.append(pickle.loads(pickle.dumps(each)))
        assert all(same(advance(twin, 5), advance(copy.copy(each), 5)) for twin in twins)


def test_other_dice_are_other_rules():
    assert (
        error_of(Game.from_json, Game(Forage()).to_json(), Forage(first=ELM)).code == "other_rules"
    )


# These files are never changed or written again: they are what format 2 promises to open.
@pytest.mark.parametrize(
    ("name", "totals", "next_throw"),
    [
        ("five_dice", [6, 4], "2 1 3 5 5"),
        ("gdice", [0, 28], "6 5 2 6 6"),
        ("farkle", [1150, 650], "1 5 5"),
        ("bag", [1, 1, 0, 0], "acorn dry leaf dry leaf"),
    ],
)
def test_format_2_opens_for_good(name, totals, next_throw):
    path = SAVES / f"format_2_{name}.json"
    game = Game.load(path, Forage if name == "bag" else None)
    assert list(game.totals.values()) == totals
    assert json.loads(game.to_json())["undone"] == json.loads(path.read_bytes())["undone"] != []
    game.play(game.moves()[0])
    while not game.history[-1].thrown:
        game.play(game.moves()[0])
    assert str(game.history[-1].thrown) == next_throw


def test_a_record_without_a_seed_opens_for_good():
    path = SAVES / "format_2_no_seed.json"
    game = Game.load(path, Forage)
    assert (str(game.dice), game.dice.kinds) == ("acorn wasp acorn", (OAK, ELM, OAK))
    assert game.seed != Game.load(path, Forage).seed
    seeded = path.read_text("utf-8").replace(', "real": true', "", 1)
    assert isinstance(error_of(Game.from_json, seeded, Forage), BadSave)


def test_format_1_of_a_subclass_opens_for_good():
    @attrs.frozen(kw_only=True)
    class Pub(Farkle):
        name = "pub"
        rounds: int = option(1)

    for rules in Pub, Pub(rounds=3, target=3000):
        game = Game.load(SAVES / "format_1_farkle_subclass.json", rules)
        assert (game.totals, game.revision) == ({"Ann": 500, "Bob": 1150}, 17)
        assert same(Game.from_json(game.to_json(), rules), game)
        assert str(game.play(game.moves()[0])[-1]) == "Ann farkles."


def test_a_game_that_gains_options_still_opens():
    class Earlier(Forage):
        name = "own"

    @attrs.frozen(kw_only=True)
    class Later(Forage):
        name = "own"
        spare: Die = option(PIE)
        prizes: tuple[int, ...] = option((1, 2))

    text = advance(Game(Earlier(), 2, 1), 3).to_json()
    assert Game.from_json(text, Later).rules == Game.from_json(text, Later()).rules == Later()
    assert error_of(Game.from_json, text, Later(spare=OAK)).code == "other_rules"


JUNK = [
    None,
    True,
    -1,
    0,
    99,
    1.5,
    10**30,
    "",
    "x",
    [],
    [None],
    [[]],
    [0, 0, 0],
    [[2, 1]],
    {},
    {"x": 1},
    [{}],
]


def damaged(value):
    """Go through the copies of some JSON in which one value is missing or is junk."""
    yield from JUNK
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            without = copy.copy(value)
            del without[key]
            yield without
            for junk in damaged(value[key]):
                changed = copy.copy(value)
                changed[key] = junk
                yield changed


@pytest.mark.parametrize("name", ["bag", "no_seed"])
def test_damaged_draws_and_revisions_are_refused(name):
    data = json.loads((SAVES / f"format_2_{name}.json").read_bytes())
    first, *rest = data["moves"]
    wrong = [{"undone": junk} for junk in damaged(data["undone"])]
    wrong += [{"undone_known_from": junk} for junk in JUNK if junk != 0]
    draws = [junk for junk in damaged(first["drawn"]) if junk not in ([0, 0], [0, 1], [1, 0])]
    wrong += [{"moves": [{**first, "drawn": junk}, *rest]} for junk in [*draws, [1, 1]]]
    for change in wrong:
        with pytest.raises(BadSave):
            Game.from_json(json.dumps(data | change), Forage)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        (Forage(), "first"),
        (Farkle(dice=[DEVIL]), "dice"),
        (Farkle(dice_by_seat=[[PIE]]), "dice_by_seat"),
        (Forage(), "bag"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_damaged_dice_raise_nothing_but_bad_save(rules, key):
    game = Game(rules, seed=1)
    game.play(Roll())
    data = json.loads(game.to_json())
    for junk in damaged(data["rules"]["options"][key]):
        data["rules"]["options"] = data["rules"]["options"] | {key: junk}
        for given_rules in rules, type(rules):
            try:
                opened = Game.from_json(json.dumps(data), given_rules)
            except BadSave:
                continue
            assert opened.history[0].thrown.faces == game.history[0].thrown.faces


@given(st.lists(st.booleans(), max_size=25), st.integers(0, 25))
def test_revisions_agree_with_a_model_that_forgets_nothing(undos, migrated_at):
    histories, undone = [()], Undone()
    for revision, undo in enumerate(undos):
        now = histories[-1]
        if revision == migrated_at:
            undone = Undone.guessed(revision, len(now))
        if undo and now:
            undone = undone.after_undo(revision)
        histories.append(now[:-1] if undo and now else (*now, revision))
        for earlier, then in enumerate(histories):
            stands = histories[-1][: len(then)] == then
            unknown = 0 < earlier < undone.known_from
            assert undone.moves_up_to(earlier) == (len(then) if stands and not unknown else None)
