from dicekit import Game, Pile
from dicekit.table import Sitting
from dicekit.testing import check_rules
from wands import Wands

HANDS = ["fireball", "spark", "spark", "ward", "mend", "mend"]


def test_the_contract():
    check_rules(Wands(life=3), games=4)


def test_a_fireball_is_warded_and_the_defender_draws():
    game = Game(Wands(), ["Ann", "Bob"], dealt=HANDS)
    game.play("roll", "mana bolt heart blank"), game.play("keep mana bolt", "mana mana")
    game.play("cast fireball"), game.play("cast ward", dealt=["spark"])
    assert game.state.life == (12, 10) and game.state.hand[1] == Pile(["mend", "mend", "spark"])
    assert Sitting(game).log("Ann")[-3:] == [
        "Ann casts fireball and attacks Bob for 5.",
        "Bob casts a ward and loses 2 life.",
        "Bob is dealt 1 card.",
    ]


def test_the_last_one_standing_wins():
    game = Game(Wands(life=1), ["Ann", "Bob", "Cy"], seed=1)
    for _ in range(2):
        game.play("roll", "bolt blank blank blank"), game.play("attack"), game.play("endure")
    assert game.over and game.standings == {"Cy": 1, "Ann": 2, "Bob": 3}
