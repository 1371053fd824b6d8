"""Labels, aliases, the mapping interface, and extra bonuses on a score pad."""

import copy
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import (
    Bonus,
    Category,
    Entry,
    ExtraBonus,
    Farkle,
    FiveDice,
    Game,
    Roll,
    Score,
    Scorecard,
    ScorecardState,
    Scored,
    Strike,
    has_alike,
    per_turn,
    upper_boxes,
)
from tests.helpers import Mini, define, error_of, fill

GERMAN = define(
    categories=(
        Category("Große Straße", lambda dice: 40, aliases=["GS"]),
        Category("rest", sum, label="Übrige", after="gs"),
    ),
    bonuses=(Bonus("top", ["GS"], 40, 5),),
)


def test_a_label_is_shown_as_written_everywhere():
    game = Game(GERMAN)
    game.play(Roll(), "12345")
    text = GERMAN.describe(Score("gs"), game.state)
    assert (text, game.parse_move(text)) == ("score Große Straße", Score("grosse_strasse"))
    assert str(game.play(Score("gs"))[0]) == "Player 1 scores 40 in Große Straße."
    assert game.history[-1].move == Score("grosse_strasse")
    assert "Große Straße" in str(game.state.card) and "Übrige" in game.state.card._repr_html_()
    labels = game.view()["cards"]["Player 1"]["labels"]
    assert labels == {"grosse_strasse": "Große Straße", "rest": "Übrige"}
    assert fill(game, "12345", "übrige")[0] == Scored("Player 1", "rest", 15)
    assert game.totals["Player 1"] == 60


def test_a_name_wins_over_an_alias_and_a_shared_spelling_finds_nothing():
    twice = [attrs.evolve(box, name=f"{box.name} again") for box in upper_boxes()]
    card = Scorecard(define(categories=(*upper_boxes(), *twice, Category("treys", sum))))
    assert (card.label("ones again"), card.score("treys", "33345").total) == ("ones again", 18)
    assert "aces" not in card


def test_boxes_with_one_label_are_described_by_their_names():
    game = Game(define(categories=[Category(name, sum, label="Sum") for name in ("a", "b")]))
    game.play(Roll())
    assert game.rules.describe(Score("b"), game.state) == "score b"


def test_a_strike_prints_as_one():
    game = Game(FiveDice(), ["Ann"])
    game.play(Roll(), "23456")
    (event,) = game.play(Strike("ones"))
    assert (str(event), event) == ("Ann strikes out ones.", Scored("Ann", "ones", 0))
    assert str(fill(game, "13456", "twos")[0]) == "Ann scores 0 in twos."


def test_a_card_and_a_preview_read_like_mappings():
    card = Scorecard(Mini()).enter("chance", 9)
    assert dict(card) == dict(card.items()) == {"eights": None, "chance": 9}
    assert (card.get("Chance"), card.get("nope", -1), len(card)) == (9, -1, 2)
    assert "8s" in card and "bank" not in card and 5 not in card
    assert Scorecard(Farkle()) and dict(Scorecard(Farkle())) == {}
    preview = pickle.loads(pickle.dumps(Scorecard(FiveDice()).strike("twos").preview("11333")))
    assert (preview.get("Full House"), preview["aces"], preview.get("twos")) == (25, 2, None)
    assert "3 of a kind" in preview and "Twos" not in preview


FIVE_ALIKE = {box: str(face) * 5 for face, box in enumerate(Scorecard(FiveDice()).open[:4], 1)}


@pytest.mark.slow
@given(st.lists(st.sampled_from(["five_of_a_kind", *FIVE_ALIKE])), st.booleans())
def test_no_correction_loses_an_extra_bonus(corrected, with_dice):
    def write(card, box):
        if box == "five_of_a_kind":
            return card.score(box, "66666") if with_dice else card.enter(box, 50)
        dice = FIVE_ALIKE[box]
        return card.score(box, dice) if with_dice else card.enter(box, 5 * int(dice[0]), extra=True)

    card = Scorecard(FiveDice())
    for box in "five_of_a_kind", *FIVE_ALIKE:
        card = write(card, box)
    for box in corrected:
        erased = card.erase(box)
        assert box != "five_of_a_kind" or erased.total == erased.strike(box).total == 50
        assert eval(repr(erased), vars(__import__("dicekit"))) == erased
        card = write(copy.deepcopy(erased), box)
        assert card.total == 50 + 50 + 4 * 100


def test_a_five_of_a_kind_from_before_its_box_never_earns_the_bonus():
    card = Scorecard(FiveDice()).score("fives", "55555").score("five_of_a_kind", "22222")
    assert card.total == card.erase("five_of_a_kind").enter("five_of_a_kind", 50).total == 75


def test_an_extra_bonus_that_no_roll_could_earn_is_refused():
    card = Scorecard(FiveDice()).enter("five_of_a_kind", 50)
    assert card.enter("large_straight", 40, extra=True).total == 190
    assert card.enter("ones", 0, extra=True).total == 150
    for pad, box, points in (card, "fours", 8), (card.erase("yahtzee"), "fours", 20):
        assert error_of(pad.enter, box, points, extra=True).code == "bad_points"
    assert error_of(Scorecard(Mini()).enter, "chance", 9, extra=True).code == "bad_points"
    wrong = Entry("ones", 5, extras=("nope",))
    assert error_of(Scorecard, FiveDice(), [wrong]).code == "bad_points"


def test_one_of_several_extra_bonuses_is_named():
    extras = [ExtraBonus(f"x{n}", when=has_alike(n), after="a", points=n) for n in (4, 5)]
    rules = define(categories=(Category("a", sum), Category("b", sum)), bonuses=extras)
    card = Scorecard(rules).enter("a", 5)
    assert error_of(card.enter, "b", 10, extra=True).code == "ambiguous"
    assert (card.enter("b", 10, extra="x5").bonus, card.enter("b", 9, extra=True).bonus) == (5, 4)


def test_a_state_of_ones_own_keeps_its_fields():
    @attrs.frozen
    class WithChips(ScorecardState):
        chips: int = 3
        spent: int = per_turn(0)

    class Chips(Mini):
        name = "chips"

        def start(self, players):
            return WithChips.new(self, players, chips=5, spent=1)

    game = Game(Chips(), 2)
    game.play(Roll())
    assert (game.state.chips, game.state.spent) == (5, 1)
    game.play("score chance")
    assert (game.state.chips, game.state.spent, game.view()["chips"]) == (5, 0, 5)


@pytest.mark.parametrize("faces", ["8881", "1234"])
def test_a_preview_leaves_out_what_moves_forbids_even_if_moves_reads_it(faces):
    class NotTheBest(Mini):
        name = "not_the_best"

        def moves(self, state):
            preview = self.preview(state)
            best = max(preview, key=preview.get, default="none")
            return [move for move in super().moves(state) if move != Score(best)]

    game = Game(NotTheBest())
    game.play(Roll(), faces)
    assert list(game.preview()) == list(game.rules.preview(game.state)) == ["eights"]
    assert tuple(game.rules.moves(game.state)) == game.moves()
