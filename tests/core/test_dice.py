import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Dice, DicekitError, FiveDice, Hold, InvalidInput
from tests.helpers import Mini, error_of


@pytest.mark.parametrize(
    "text",
    [
        "44426",
        "4 4 4 2 6",
        "4,4,4,2,6",
        "4·4·4·2·6",
        "4-4-4-2-6",
        "[4, 4, 4, 2, 6]",
        "⚃⚃⚃⚁⚅",
        "\t4  4\u00a04 2 6\r\n",
        "(4, 4, 4, 2, 6,)",
        "4 - 4 - 4 - 2 - 6",
        "444 26",
        "４４４２６",
        "\ufeff4;4;4;2;6",
        "⚃\ufe0f, ⚃, ⚃, ⚁, ⚅",
    ],
)
def test_typed_dice(text):
    assert Dice.parse(text).faces == (4, 4, 4, 2, 6)


@pytest.mark.parametrize(
    "given_dice",
    [
        "47",
        "40",
        "four",
        "-1 2",
        "1 -2",
        "2.5",
        "1,,2",
        "[1 2",
        "1" * 101,
        "1" * 10**6,
        None,
        5,
        b"12",
        [True],
        [2.0],
        ["1"],
        [10**5000],
        {1, 2},
        {1: 2},
        range(1, 10**12),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_dice(given_dice):
    error = error_of(Dice, given_dice)
    assert (type(error), error.code) == (InvalidInput, "bad_dice")
    assert len(error.message) < 250


def test_many_sides():
    assert Dice.parse("12 3", sides=12).faces == (12, 3)
    assert Dice.parse("12", sides=9).faces == (1, 2)
    assert "1,000" in error_of(Dice, [1], sides=1001).message
    assert Mini().score("chance", Dice([1, 2, 3, 4])) == 10
    assert error_of(FiveDice().score, "chance", Dice([1, 2, 3, 4, 8], 8)).code == "bad_dice"


def test_dice_are_a_sequence():
    dice = Dice("44426")
    assert (list(reversed(dice)), dice[3:], dice.index(2)) == ([6, 2, 4, 4, 4], Dice("26"), 3)
    assert (dice.counts, dice.counts[5], 6 in dice) == ({4: 3, 2: 1, 6: 1}, 0, True)
    assert isinstance(error_of(dice.__getitem__, 5), IndexError)


@given(st.integers(1, 1000), st.data())
def test_text_and_repr_come_back(sides, data):
    dice = Dice(data.draw(st.lists(st.integers(1, sides), max_size=100)), sides)
    assert Dice.parse(str(dice), sides) == eval(repr(dice)) == dice


@given(st.text() | st.text("0123456789 ,-·[]⚀⚅²٣"), st.sampled_from([6, 20]))
def test_any_text_gives_dice_or_our_error(text, sides):
    try:
        dice = Dice.parse(text, sides)
    except DicekitError as error:
        assert error.code == "bad_dice"
    else:
        assert all(1 <= face <= sides for face in dice)


def test_holds():
    assert Hold([3, 0]).positions == (0, 3)
    assert Hold.of("51556", [6, 5]) == Hold([0, 4])
    assert Hold.of([8, 1, 8], "8") == Hold([0])
    assert Hold([0]).toggle(0).toggle(2) == Hold({2})
    assert "1 die showing 6" in error_of(Hold.of, "51556", "66").message
    assert error_of(Hold([5]).pick, "12345").code == "no_such_die"
    for bad in "03", [-1], [True], [1.0], 3, None, [100], Dice("12"):
        assert error_of(Hold, bad).code == "bad_hold"
