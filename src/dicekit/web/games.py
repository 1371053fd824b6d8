"""The games on offer. Only the command line names them; a request can but choose among them."""

import functools
import json
from collections.abc import Mapping
from typing import Any

from dicekit.core.definition.options import read_options
from dicekit.core.plain_data import plain_data
from dicekit.play.game import Game
from dicekit.play.replay import BUILT_IN, require_own_name
from dicekit.support.errors import BadSave, InvalidInput
from dicekit.support.wording import quoted, span
from dicekit.table import Lineup, load_game
from dicekit.web.screen import card_for, form_for
from dicekit.web.settings import Settings
from dicekit.web.table import Refusal, replayed

__all__ = ["DAILY", "Games"]

DAILY = "five_dice"


class Games:
    """The games that are served, each under the name that its tables are stored with."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lineups: dict[str, Lineup] = {}
        self._forms: dict[str, dict[str, Any]] = {}
        unused = dict(settings.options)
        for given in settings.games or BUILT_IN:
            rules = load_game(given).rules
            require_own_name(rules)
            if rules.name in self.lineups:
                raise InvalidInput(f"two of these games are named {rules.name!r}.", "bad_rules")
            own = {
                typed: value
                for typed, value in settings.options.items()
                if read_options(type(rules), {typed: value}).keys() <= rules.options.keys()
            }
            unused = {typed: value for typed, value in unused.items() if typed not in own}
            self.lineups[rules.name] = load_game(given, own)
            fixed = rules.options if settings.fixed_options else read_options(type(rules), own)
            self._forms[rules.name] = form_for(self.lineups[rules.name].rules, fixed)
        if unused:
            next(iter(self.lineups.values())).with_options(unused)  # which refuses, with advice
        # A lineup keeps what its bots have solved, and opening a game replays every move.
        self._variant = functools.lru_cache(16)(self._variant_of)
        self._latest = functools.lru_cache(256)(_first_and_latest)

    def offers(self) -> list[dict[str, Any]]:
        """Describe each game for the lobby."""
        return [
            {"name": name, "title": own.rules.title, **self._forms[name], **card_for(own.rules)}
            for name, own in self.lineups.items()
        ]

    def choose(self, name: str, seats: int, options: Mapping[str, object]) -> Lineup:
        """Return the game that a visitor asks for, or refuse it."""
        if name not in self.lineups:
            raise Refusal(422, f"Choose one of these games: {', '.join(self.lineups)}.")
        for option in options.keys() - {field["name"] for field in self._forms[name]["options"]}:
            raise Refusal(422, f"The option {quoted(option)} cannot be set here.")
        lineup = self.lineup(name, options)
        if seats not in (counts := form_for(lineup.rules)["seats"]):
            wanted = span(counts[0], counts[-1])
            raise Refusal(422, f"The number of seats at {lineup.rules.title} is {wanted}.")
        Game(lineup.rules, seats)  # the rules may refuse to start: better now than when all sit
        return lineup

    def lineup(self, name: str, options: Mapping[str, object]) -> Lineup:
        """Return a game under some options. Those not given are the host's."""
        served = self._served(name)
        changed = {k: v for k, v in options.items() if served.rules.options.get(k) != v}
        return self._variant(name, json.dumps(plain_data(changed))) if changed else served

    def is_hosts(self, lineup: Lineup) -> bool:
        """Say whether a game has the host's options, and none of a visitor's."""
        return lineup in self.lineups.values()

    def open(self, name: str, save: str, steps: str) -> Game[Any]:
        """Open a table's game, under the options that it began with. Copy it before any change."""
        served = self._served(name)
        try:
            latest = self._latest(save, served)
            known, game = latest[-1] if steps.startswith(latest[-1][0]) else latest[0]
            game = replayed(game, steps[len(known) :])
        except Exception as error:  # whose message may tell hidden dice
            raise Refusal(
                409,
                "This table is kept, but it began under other rules than the host has now. "
                "It opens again when the host serves the rules as they were.",
            ) from error
        latest[-1] = steps, game
        return game

    def _served(self, name: str) -> Lineup:
        if name not in self.lineups:
            raise Refusal(
                409,
                f"This table is kept, but its game, {name}, is not being served now. "
                "Ask the host to serve it again.",
            )
        return self.lineups[name]

    def _variant_of(self, name: str, options: str) -> Lineup:
        return self.lineups[name].with_options(json.loads(options))


def _first_and_latest(save: str, served: Lineup) -> list[tuple[str, Game[Any]]]:
    """Return a table's game before its steps, and a place for it after the last steps read."""
    try:
        game = Game.from_json(save, served.rules)  # the host's own rules have their scores cached
    except BadSave:
        game = Game.from_json(save, type(served.rules))
    return [("", game), ("", game)]
