"""All that a visitor is sent of a table. It comes through the game's own views, which hide dice."""

import inspect
from collections.abc import Sequence
from typing import Any, NamedTuple

from dicekit import fair
from dicekit.play.game import dealt_cards
from dicekit.play.log import opening_sentences, sentences
from dicekit.play.replay import BUILT_IN
from dicekit.support.errors import InvalidInput
from dicekit.table import Lineup
from dicekit.web.games import Games
from dicekit.web.screen import screen_for
from dicekit.web.settings import public_host
from dicekit.web.table import Refusal, Table

__all__ = ["Visitor", "view_of"]

_COACH_SECONDS = 0.05


class Visitor(NamedTuple):
    """Who asks: the tokens of a browser, and the seat that this window of it plays."""

    tokens: Sequence[str]
    name: str | None
    is_host: bool  # on the server's own machine

    def player_at(self, table: Table) -> str | None:
        """Return whose seat they have, or None for an onlooker."""
        own = table.players_with(self.tokens)
        return self.name if self.name in own else next(iter(own), None)

    def require_seat(self, table: Table) -> str:
        """Return whose seat they have, or refuse. A window never acts for another than it names."""
        player = self.player_at(table)
        if player is None or self.name not in (None, player):
            raise Refusal(403, "You have no seat at this table, so you can only watch.")
        return player


def view_of(table: Table, visitor: Visitor, since: int, games: Games) -> dict[str, Any]:
    """Return a table for a visitor who knows its game up to a revision."""
    you, game, settings = visitor.player_at(table), table.game, games.settings
    patience = settings.patience
    return {
        "game_name": table.lineup.rules.name,
        "title": table.lineup.rules.title,
        "day": table.day,
        "version": table.version,
        "you": you,
        "yours": table.players_with(visitor.tokens),
        "seat_count": table.seat_count,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in table.seats],
        "removable": table.removable_by(you, patience) if you else [],
        "ousted": [[s.name, s.ousted_by] for s in table.seats if s.ousted_by],
        "bot_steps": [[s.name, s.bot_steps] for s in table.seats if s.bot_steps],
        "bots": table.lineup.names_of_bots(table.seat_count),
        "away": [
            s.name for s in table.seats if s.bot and (s.token_hash or not s.name.startswith(s.bot))
        ],
        "stopped": table.why_stopped,
        "overdue": table.overdue(patience),
        "warned": table.overdue(patience / 2),
        "public_host": public_host(settings.host) if visitor.is_host else None,
        "next": table.next_id,
        "commitment": fair.commit(table.secret),
        "game": game and game.view(you, since=since),
        "screen": game and _screen(table, you, since, games.is_hosts(table.lineup)),
        "fairness": _fairness(table, visitor) if table.is_revealed else None,
    }


def _screen(table: Table, you: str | None, since: int, may_solve: bool) -> dict[str, Any]:
    sitting = table.sitting()
    game = sitting.game
    return screen_for(game, you) | {
        "opening": opening_sentences(game, you),
        # By step, as answers and the stream overlap. With no undo, a step is a revision.
        "log": [list(sentences(step, you)) for step in game.history[since:]],
        "to_move": game.to_move,
        "coach": "" if table.day else sitting.coach(you, _COACH_SECONDS if may_solve else 0),
    }


def _fairness(table: Table, visitor: Visitor) -> dict[str, Any]:
    game, fault = table.sitting().game, None
    try:
        commitment = fair.commit(table.secret)
        fair.verify(game, commitment, table.secret, table.contributions)
    except InvalidInput as error:
        fault = str(error)
    return {
        "secret": table.secret,
        "contributions": table.contributions,
        "fault": fault,
        "cards": [[card.place, card.size] for card in dealt_cards(game)],
        "file": table.record_name,
        "rules": _where(table.lineup, visitor.is_host),
    }


def _where(lineup: Lineup, is_host: bool) -> str | None:
    """Say how `load_game` finds rules that are not built in. Only the host is told the folder."""
    kind = type(lineup.rules)
    if kind in BUILT_IN.values():
        return None
    module = getattr(inspect.getmodule(kind), "__name__", "")
    if lineup.file is None or "." in module:
        return f"{module}:{kind.__name__}"
    return f"{lineup.file if is_host else lineup.file.name}:{kind.__name__}"
