import dataclasses

import attrs
import pytest
from hypothesis import given

from dicekit import (
    Bank,
    Bonus,
    Category,
    Dice,
    ExtraBonus,
    Farkle,
    FiveDice,
    Game,
    Joker,
    Move,
    Roll,
    RuleSet,
    Scorecard,
    ScorecardRules,
    State,
    Strike,
    fixed,
    has_alike,
    has_faces,
    has_straight,
    option,
    per_turn,
    strategies,
    sum_of_alike,
    sum_of_face,
    upper_boxes,
)
from dicekit.testing import check_rules
from tests.helpers import Mini, define, error_of, refusal

BOX = Category("box", sum)


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ({"categories": ()}, "no boxes"),
        ({"categories": BOX}, "comma"),
        ({"categories": (upper_boxes(), BOX)}, "*"),
        ({"categories": (BOX, Category("Box", max))}, "two boxes called 'box'"),
        ({"bonuses": (Bonus("b", ["bax"], 1, 1),)}, "Did you mean 'box'?"),
        ({"bonuses": (Bonus("b", [], 1, 1),)}, "no boxes"),
        ({"bonuses": (Bonus("b", [BOX, BOX], 1, 1),)}, "twice"),
        ({"bonuses": (Bonus("b", "box", 1, 1),) * 2}, "two bonuses"),
        ({"bonuses": (ExtraBonus("b", when=any, after="x", points=1),)}, "'x'"),
        ({"jokers": (Joker(when=any, forces=[["x"]]),)}, "'x'"),
        ({"jokers": (Joker(when=any, counts_as={"box": "123"}),)}, "5 dice"),
        ({"categories": (BOX, Category("b", sum, after="bax"))}, "Did you mean 'box'?"),
        ({"categories": (Category("box", sum, after="box"),)}, "names the box 'box'"),
        ({"roll": 1}, "Did you mean 'rolls'?"),
        ({"bonus": (Bonus("b", "box", 1, 1),)}, "Did you mean 'bonuses'?"),
        ({"dice_count": 13}, "1 to 12"),
        ({"sides": 1001}, "1,000"),
        ({"rolls": 0}, "rolls"),
        ({"max_players": "4"}, "max_players"),
        ({"categories": (Category("box", lambda dice: 1.5),)}, "whole number"),
        ({"categories": (Category("box", lambda dice: None),)}, "whole number"),
        ({"categories": (Category("box", has_alike(5)),)}, "whole number"),
        ({"categories": (Category("box", fixed(5, when=has_alike)),)}, "box 'box' fails"),
        ({"categories": (Category("box", lambda dice: dice.nope),)}, "AttributeError"),
        ({"stake": option(1)}, "@attrs.frozen"),
        ({"name": None}, "name of its own"),
    ],
)
def test_mistakes_are_caught_at_the_first_use(attributes, words):
    rules = define(**{"categories": (BOX,), **attributes})
    for use in Game, Scorecard, lambda rules: rules.score("box", "12345"):
        error = error_of(use, rules)
        assert error.code == "bad_rules"
        assert words in error.message


def test_mistakes_in_parts_are_caught_at_once():
    for make in (
        lambda: Category("box", 25),
        lambda: Category("box", sum, grades=["A"]),
        lambda: fixed(25, when=True),
        lambda: fixed("25", when=any),
        lambda: has_alike(0),
        lambda: Bonus("b", ["box"], at_least=0, points=1),
    ):
        assert error_of(make).code == "bad_rules"


def test_a_name_is_never_inherited():
    class Nameless(FiveDice):
        pass

    class Namesake(FiveDice):
        name = "five_dice"

    assert error_of(Game, Nameless()).code == error_of(Game, Namesake()).code == "bad_rules"


def test_options_must_be_savable():
    @attrs.frozen(kw_only=True)
    class Loose(Mini):
        name = "loose"
        stake: object = None

    @dataclasses.dataclass(frozen=True)
    class Data(Mini):
        name = "data"

    for stake in [1], {"a": 1}, float("nan"), 10**9 + 1, (1, object()):
        assert error_of(Game, Loose(stake=stake)).code == "bad_option"
    assert "attrs.frozen" in error_of(Game, Data()).message


def test_a_score_function_is_handed_the_dice_sorted():
    assert define(categories=(Category("low", lambda dice: dice[0]),)).score("low", "65436") == 3


@given(strategies.dice(7, 4))
def test_the_patterns_with_other_dice(dice):
    text = "".join(map(str, sorted(dice)))
    houses = [
        3 * a + 2 * b
        for a in dice
        for b in dice
        if a != b and str(a) * 3 in text and str(b) * 2 in text
    ]
    assert sum_of_alike(3, 2)(dice) == max(houses, default=0)
    assert has_faces(2, 2, 4)(dice) == ("22" in text and "4" in text)
    assert has_straight(3)(dice) == ({1, 2, 3} <= set(dice) or {2, 3, 4} <= set(dice))
    assert sum_of_face(3, at_least=2)(dice) == (3 * text.count("3") if "33" in text else 0)


def test_options_can_shape_the_boxes():
    @attrs.frozen(kw_only=True)
    class Prize(ScorecardRules):
        name = "prize"
        prize: int = option(10)

        @property
        def categories(self):
            return (Category("any", fixed(self.prize, when=any)),)

    assert [Prize(prize=n).score("any", "12345") for n in (1, 2, 1)] == [1, 2, 1]


@attrs.frozen
class Guess(Move):
    face: int


@attrs.frozen(kw_only=True)
class GuessState(State):
    guesses: int
    last: int = per_turn(0)


class Guessing(RuleSet[GuessState]):
    """Own moves, many-sided dice, a winner without points, and no count of its throws."""

    name = "guessing"
    sides = 20
    min_players = 2

    def start(self, players):
        return GuessState.new(self, players, guesses=0)

    def moves(self, state):
        return [Guess(face) for face in range(1, 21)]

    def throws(self, state, move):
        return (0,)

    def apply(self, state, move, thrown):
        if thrown[0] == move.face:
            return state.finish([state.player]), []
        state = state.replace(guesses=state.guesses + 1, last=move.face, dice=thrown)
        return (state if state.guesses % 3 else state.pass_turn()), []


@pytest.mark.slow
def test_any_other_game_gets_the_rest_for_free():
    check_rules(Guessing(), games=6)
    game = Game(Guessing(), ["Ann", "Bob"], seed=1)
    game.play(game.parse_move(" GUESS 12"), faces="13")
    assert (game.dice, game.state.throw, game.view()["last"]) == (Dice([13], 20), 1, 12)
    assert refusal(game, Guess(21)) == "wrong_move"
    assert error_of(game.parse_move, "guess 21").code == "wrong_move"
    game.play(Guess(5.0), faces=[1])
    assert Game.from_json(game.to_json(), Guessing()).state == game.state
    assert "'guess 1'" in error_of(game.parse_move, "gues").message
    assert "Did you mean 'last'?" in error_of(game.state.replace, lost=1).message
    assert game.play(Guess(7), faces=[7])[-1].winners == ("Ann",)
    assert error_of(Game, Guessing(), 1).code == "bad_players"


@pytest.mark.parametrize("decorate", [lambda kind: kind, attrs.frozen(kw_only=True)])
def test_an_inherited_option_is_not_silently_left_as_it_was(decorate):
    short = decorate(type("Short", (Farkle,), {"name": "short", "target": 500}))
    assert "target: int = option(500)" in error_of(Game, short()).message

    @attrs.frozen(kw_only=True)
    class Mended(Farkle):
        name = "mended"
        target: int = option(500)
        min_bank: int = 50

    assert Game(Mended()).rules.options == Farkle(target=500, min_bank=50).options


def test_a_constant_may_have_a_name_like_a_slip():
    rules = define(categories=(BOX,), bonus=5, bonuses=(Bonus("b", "box", 1, 5),))
    assert Scorecard(rules).enter("box", 5).total == 10


@pytest.mark.parametrize(
    ("base", "faces", "move"), [(FiveDice, "33366", Strike("ones")), (Farkle, "123346", Bank([0]))]
)
def test_a_move_taken_off_the_list_is_refused(base, faces, move):
    class Stricter(base):
        name = "stricter"

        def moves(self, state):
            return [each for each in super().moves(state) if each != move]

    game = Game(Stricter())
    game.play(Roll(), faces)
    assert refusal(game, move) == "wrong_move"


@dataclasses.dataclass(frozen=True)
class Wager(Move):
    face: int


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"moves": lambda self, state: [Wager(1), Wager(2)]}, "@attrs.frozen"),
        ({"throws": lambda self, state, move: 1}, "distinct places"),
        ({"throws": lambda self, state, move: [0, 0]}, "distinct places"),
        ({"apply": lambda self, state, move, thrown: state}, "a state and a list"),
        ({"apply": lambda self, state, move, thrown: (state, move)}, "a state and a list"),
        ({"apply": lambda self, state, move, thrown: ([], state)}, "a state and a list"),
    ],
)
def test_methods_that_return_the_wrong_thing(methods, words):
    game = Game(type("Broken", (Guessing,), {"name": "broken", **methods})(), 2)
    assert refusal(game, game.moves()[0]) == "bad_rules"
    assert words in error_of(game.play, game.moves()[0]).message


def test_a_box_that_scores_only_after_another():
    five = Category("five", fixed(50, when=has_alike(5)))
    again = Category("again", fixed(100, when=has_alike(5)), after="Five")
    card = Scorecard(define(categories=(five, again)))
    cards = card, card.strike("five"), card.score("five", "22222")
    assert [each.preview("44444")["again"] for each in cards] == [0, 0, 100]
    assert cards[2].score("again", "44444").erase("five").total == 100


def test_a_digit_in_a_boxs_name_is_understood():
    assert (FiveDice().score("3 of a kind", "33345"), FiveDice().score("6s", "12366")) == (18, 12)
    assert "Did you mean 'three_of_a_kind'?" in error_of(FiveDice().score, "3 of kind", "").message
