"""Deals, declared secrets and elimination, in play."""

import itertools
import json
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicekit import Game, Pile, Said, State, bots, fair, hidden, per_player
from dicekit.review import review
from dicekit.simulation import play_game
from dicekit.solver import solve
from dicekit.table import Sitting
from dicekit.testing import check_rules
from tests.card_games import Drawing, Hands, Lay, Shedding
from tests.helpers import ROOT, error_of
from tests.own_games import variant

PILES = st.lists(st.integers(1, 4), max_size=4).map(tuple)


def dealt(*cards):
    return Game(Shedding(), ["Ann", "Bob"], seed=1, dealt=cards)


@given(PILES, PILES, st.integers(0, 6))
def test_a_deal_and_its_refill_have_the_chances_of_two_shuffled_piles(bag, used, count):
    orders = itertools.product(itertools.permutations(bag), itertools.permutations(used))
    sums = Counter(sum((first + second)[:count]) for first, second in orders)
    rules = Drawing(bag=bag, used=used, count=count)
    spread = {total: n / sums.total() for total, n in sums.items()}
    assert dict(solve(rules).distribution()) == pytest.approx(spread)
    assert sum(Game(rules).state.out) in spread


def test_dealing_again_until_it_fits_is_solved():
    def after_deal(self, state):
        again = state.replace(bag=Pile(self.bag), out=Pile()).deal("bag", "out")
        return again if 1 in state.out else state, []

    rules = variant(Drawing, after_deal=after_deal)
    assert solve(rules(bag=(1, 1, 2, 6), count=1)).expected == pytest.approx(4)
    assert "after_deal" in error_of(Game, rules(bag=(1,), count=1)).message


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ([1], "no_such_card"),
        ([], "wrong_card_count"),
        ([5, 6], "wrong_card_count"),
        ("5", "bad_argument"),
    ],
)
def test_wrong_real_cards_change_nothing(cards, code):
    game = dealt(1, 2, 3, 4)
    before = game.to_json()
    assert error_of(game.play, "lay 1", dealt=cards).code == code and game.to_json() == before
    game.play("lay 1", dealt=[" 5"])
    assert game.state.hand[0] == Pile([2, 5])
    game.undo(player="Ann")
    assert game.state.hand[0] == Pile([1, 2])


def test_a_position_with_cards_to_come_is_refused():
    rules = Drawing()
    for action in solve(rules).advise, lambda state: rules.step(state, Lay(0)):
        assert "Game(rules).state" in error_of(action, rules.start(("Ann",))).message


def test_a_record_has_no_seed_and_verifies_unless_a_card_was_changed():
    secret = fair.new_secret()
    game = Game(Shedding(), 3, seed=fair.seed(secret, []))
    game.play(game.moves()[0]), game.leave(game.player)
    record = Game.from_json(game.to_json(seed=False), Shedding)
    assert record.state == game.state and record.events == game.events and game.history[1].dealt
    fair.verify(record, fair.commit(secret), secret, [])
    record.play(record.moves()[0], dealt=[max(set(record.state.deck) - {next_card(game)})])
    assert error_of(fair.verify, record, fair.commit(secret), secret, []).code == "not_fair"


def next_card(game):
    game.play(game.moves()[0])
    return game.history[-1].dealt[0]


def test_a_save_is_refused_once_the_deck_has_changed():
    saved = Game(variant(Shedding)(), 2, seed=1).to_json()
    other = variant(
        Shedding,
        start=lambda s, p: Shedding.start(s, p).replace(deck=Pile(range(2, 42))),
    )
    assert error_of(Game.from_json, saved, other).code == "bad_replay"
    damaged = json.dumps(json.loads(saved) | {"opening": {"dealt": [[1]]}})
    assert "dealt" in error_of(Game.from_json, damaged, variant(Shedding)).message


def test_a_save_with_cards_keeps_opening():
    game = Game.load(ROOT / "tests" / "saves" / "format_2_cards.json", Shedding)
    assert [list(hand) for hand in game.state.hand] == [[5, 21], [9, 40]]
    game.play(game.moves()[0])
    assert game.history[-1].dealt == (36,)


def test_a_person_cannot_peek_by_undoing_a_bots_deal():
    def apply(self, state, move, thrown):
        return (state.deal("bag", "out") if state.seat else state).pass_turn(), []

    game = Game(variant(Drawing, apply=apply)(count=0), ["Ann", "Random"])
    sitting = Sitting(game)
    sitting.play("lay 0"), sitting.play_bot()
    assert error_of(sitting.undo).code == "undo_reveals_dice" and game.revision == 2


def test_a_review_says_that_par_follows_the_opening_deal():
    assert "after the opening deal" in str(review(Game(Drawing())))
    assert "deal" not in str(review(Game(Drawing(count=0))))


def test_only_its_owner_takes_back_a_card_that_was_shown():
    game = Game(variant(Shedding, end_turn=lambda _, state: state.pass_turn())(), ["Ann", "Bob"], 1)
    game.play(game.moves()[0])
    assert error_of(game.undo).code == "undo_reveals_dice"
    game.undo(player="Ann")
    assert not game.state.table


def test_the_check_finds_an_earlier_secret_in_an_event():
    def apply(self, state, move, thrown):
        told = [Said(str(state.hand[state.seat - 1]))] if isinstance(move, Lay) else []
        return Shedding.apply(self, state, move, thrown)[0], told

    with pytest.warns(UserWarning, match="events of Lay .* keeps secret"):
        check_rules(variant(Shedding, apply=apply)(), games=3)


def test_a_card_laid_face_up_is_told_and_a_buried_one_is_not():
    def bob_reads(move, *cards):
        game = dealt(*cards)
        game.play(move)
        return " ".join(Sitting(game).log("Bob", 0))

    assert "Ann lays 17." in bob_reads("lay 17", 17, 18, 3, 4)
    assert bob_reads("bury 17", 17, 18, 3, 4) == bob_reads("bury 22", 21, 22, 3, 4)


def test_a_deal_is_hidden_by_a_seen_by_of_ones_own():
    rules = variant(Drawing, seen_by=lambda self, state, player: state.replace(bag=None, out=None))
    assert Game(rules()).view()["last_events"][0]["cards"] == [None, None]


def test_the_check_finds_secrets_in_events():
    def loud_choice(self, state, move, thrown):
        return Shedding.apply(self, state, move, thrown)[0], [Said(str(move))]

    def loud_deal(self, state):
        return state, [Said(str(state.hand))]

    check_rules(Shedding(), games=3)
    with pytest.warns(UserWarning, match="keeps secret"):
        check_rules(variant(Shedding, apply=loud_choice)(), games=3)
    with pytest.raises(AssertionError, match="Hide it"):
        check_rules(variant(Shedding, after_deal=loud_deal)(), games=3)


@attrs.frozen
class ThreeDecks(Hands):
    gems: Pile = hidden(Pile("abcdef"))
    own: tuple[Pile, ...] = hidden(per_player(Pile("xyz")))
    sleeve: tuple[Pile, ...] = per_player(Pile(), private=True)


def test_imagining_keeps_different_decks_apart():
    def start(self, players):
        state = ThreeDecks.new(self, players).deal("deck", "hand", to=players)
        return state.deal("gems", "hand", to=players).deal("own", "sleeve", to=players)

    rules, rng = variant(Shedding, start=start)(), random.Random(1)
    seen = rules.seen_by(Game(rules, ["Ann", "Bob"], seed=1).state, "Ann")
    guesses = [rules.imagine(seen, rng) for _ in range(30)]
    assert len({guess.sleeve[1] for guess in guesses}) == 3
    for guess in guesses:
        assert rules.seen_by(guess, "Ann") == seen and set(guess.gems) <= set("abcdef")
        assert guess.deck.add(*guess.gems, *guess.hand[0], *guess.hand[1]) == Pile(
            [*range(1, 41), *"abcdef"]
        )
        assert [own.add(*up) for own, up in zip(guess.own, guess.sleeve, strict=True)] == [
            Pile("xyz")
        ] * 2


def test_a_secret_that_is_no_pile_needs_an_imagine_of_ones_own():
    @attrs.frozen
    class Plan(Hands):
        plan: tuple[int, ...] = per_player(1, private=True)

    rules = variant(Shedding, start=lambda s, p: Plan.new(s, p).deal("deck", "hand", to=p))()
    assert Game(rules, 2).view("Player 1")["plan"] == [1, None]
    assert "imagine" in error_of(bots.search(rules).choose, Game(rules, 2).state).message


@given(st.permutations("ABCD"), st.sampled_from([None, 2]))
def test_elimination_ends_the_game_with_one_side_and_ranks_in_reverse(order, teams):
    def apply(self, state, move, thrown):
        return state.eliminate(order[len(state.eliminated)]), []

    game = Game(variant(Drawing, apply=apply, team_count=teams)(), list("ABCD"))
    while not game.over:
        assert game.player in game.state.playing
        game.play("lay 0")
    out = list(game.state.eliminated)
    side = (lambda name: ord(name) % 2) if teams else ord
    assert len({side(name) for name in order[len(out) :]}) == 1
    assert len({side(name) for name in order[len(out) - 1 :]}) == 2
    winners = [name for name in "ABCD" if side(name) == side(order[-1])]
    losers = [name for name in reversed(out) if name not in winners]
    ranks = dict.fromkeys(winners, 1) | {n: r for r, n in enumerate(losers, len(winners) + 1)}
    assert list(game.standings.items()) == list(ranks.items())


def test_standings_follow_the_goal_and_put_leavers_last():
    game = play_game(Drawing(), [bots.random_bot()] * 3, seed=1)
    assert list(game.standings.values()) == [1, 2, 2]
    game = Game(variant(Drawing, lowest_wins=True)(), ["Ann", "Bob", "Cy"])
    game.leave("Bob"), game.play("lay 0")
    assert game.standings == {"Cy": 1, "Ann": 2, "Bob": 3}


def test_fields_may_have_the_names_of_the_new_methods():
    @attrs.frozen
    class Own(State):
        deal: int = 1
        eliminated: int = 2

    def apply(self, state, move, thrown):
        return state.eliminate(state.player), []

    game = Game(variant(Drawing, start=lambda s, p: Own.new(s, p), apply=apply)(), 2)
    game.play("lay 0")
    assert (game.view()["eliminated"], list(game.standings)) == (2, ["Player 2", "Player 1"])
