"""Playing random games, and checking each step against the contract of a rule set."""

import functools
import json
import random
from collections import Counter
from typing import Any

from dicekit.core.asking import as_mover, seats_to_move, throw_number
from dicekit.core.events import Event
from dicekit.core.moves import Move
from dicekit.core.state import State
from dicekit.play.game import Game
from dicekit.play.history import transcript
from dicekit.play.seeds import numbered_seed, read_seed
from dicekit.play.view import VIEW_KEYS
from dicekit.rules.dealer import Pick
from dicekit.rules.referee import referee_for, traits_of
from dicekit.rules.ruleset import RuleSet
from dicekit.search.graph import Graph
from dicekit.search.key_check import KeyCheck, merges_positions
from dicekit.search.size_limit import MAX_GRAPH_BYTES, SizeLimit
from dicekit.support.errors import DicekitError, InvalidInput
from dicekit.support.fast_attrs import fast_astuple
from dicekit.support.inputs import read_count
from dicekit.support.limits import MAX_MOVES
from dicekit.testing.goals import warn_of_undeclared_goal
from dicekit.testing.leaks import check_secrets, require

__all__ = ["check_rules"]

_MOVES_TRIED = 100  # of those listed in one position
_TRIES_PER_MOVE = 3  # in one game, after which a move is only now and then tried again
_THOROUGH_STEPS = 10  # divided by the players, after which ever fewer steps are searched for leaks
_SMALL_GAME, _SMALL_GAME_WORK = 3000, 40_000  # positions; moves that are listed or applied


def check_rules(
    rules: RuleSet[Any], games: int = 20, seed: int | str = 0, *, max_moves: int = MAX_MOVES
) -> None:
    """Play random games, and raise `AssertionError` if the rules break their contract.

    The message gives the moves that lead there. The contract:

    - every position has a move, and every listed move is accepted;
    - states are hashable and never changed in place;
    - the same move and faces always give the same result, and the same dice the same score;
    - each move's text reads back, views are JSON, boards draw, and a saved game opens the same;
    - the game ends within `max_moves`, also when a player leaves, who then cannot move or win;
    - those who are asked may answer in any order, and may leave;
    - positions that share a `search_key` have the same future, and unless `order_matters`, so
      has a throw in another order;
    - with secrets: throws that lead to positions which look the same to a player also give that
      player the same events and view; equal views give equal boards, logs, prompts and hints;
      the mover's moves need no secret; and `imagine` agrees with what was seen.

    It warns if the winners suggest a `lowest_wins` or a `team_count` that is not declared, and if
    an event tells a choice that the state keeps secret.

    >>> from dicekit import GDice
    >>> check_rules(GDice(), games=2)
    """
    read_count(games, "games")
    read_count(max_moves, "max_moves")
    seed = read_seed(seed)
    try:
        traits = traits_of(rules)
        traits.family.check_scores(None)
    except DicekitError as error:
        raise AssertionError(str(error)) from error
    seats = range(traits.fewest_players, min(rules.max_players, traits.fewest_players + 2) + 1)
    has_own_key = merges_positions(rules) and not (traits.inherits_key and traits.follows_tables)
    keys = {players: KeyCheck(Graph(rules, None)) for players in seats if has_own_key}
    finals = []
    for number in range(games):
        players = seats[-1 - number % len(seats)]
        trial = _Trial(rules, keys.get(players), players, numbered_seed(seed, number))
        try:
            finals.append(trial.play_out(max_moves, someone_leaves=number % 2 == 1))
        except Exception as error:
            cause = "" if type(error) is AssertionError else f"{type(error).__name__}: "
            raise AssertionError(f"{cause}{error}\n{trial.report()}") from error
    warn_of_undeclared_goal(finals)
    if has_own_key:
        _check_keys_of_a_small_game(Game(rules, seats[0]).state)


def _check_keys_of_a_small_game(start: State) -> None:
    """Check as the solver would, which finds what random games seldom meet."""
    graph = Graph(start.rules, None)
    limit = SizeLimit(graph, _SMALL_GAME, MAX_GRAPH_BYTES, _SMALL_GAME_WORK)
    try:
        graph.node(start)
        graph.expand()
        KeyCheck(graph).new_nodes(start, 0, limit.applied)
    except InvalidInput as error:
        if error.code != "too_large":
            raise AssertionError(str(error)) from error


class _Trial:
    """One random game, checked at every move."""

    game: Game[Any] | None = None
    trying = ""  # the step that is being checked, which is not yet in the history

    def __init__(self, rules: RuleSet[Any], keys: KeyCheck | None, players: int, seed: str) -> None:
        self.keys = keys
        self.rules, self.players, self.seed = rules, players, seed
        self.rng = random.Random(seed)
        self.tries: Counter[Move] = Counter()
        self.throws: set[tuple[int, int, int]] = set()

    def note_step(self, player: str, move: object, thrown: object = None) -> None:
        self.trying = f"{player}: {move} -> {thrown}" if thrown else f"{player}: {move}"

    def report(self) -> str:
        start = f"In Game({self.rules!r}, {self.players}, seed={self.seed!r})"
        steps = self.game.history if self.game else ()
        past = f"after:\n{transcript(steps)}" if steps else "before any move."
        return f"{start}, {past}" + f"\nIt fails at:\n  {self.trying}" * bool(self.trying)

    def play_out(self, max_moves: int, someone_leaves: bool) -> State:
        game: Game[State] = Game(self.rules, self.players, self.seed)
        self.game = game
        leaves_at = self.rng.randrange(30) if someone_leaves else None
        saved_at = self.rng.randrange(30)
        for number in range(max_moves):
            if game.over:
                break
            state, before = game.state, _snapshot(game.state)
            if number & (number - 1) == 0:  # ever more rarely
                self.check_views(game, [self.rng.choice([None, *game.players])])
            if number == saved_at:
                self.check_save(game)
            is_waited_for = someone_leaves and len(game.to_move) > 1 and self.rng.random() < 0.2
            if (number == leaves_at or is_waited_for) and not state.left:
                name = self.rng.choice(game.to_move if is_waited_for else state.playing)
                self.note_step(name, "leaves")
                game.leave(name)
            else:
                self.check_and_move(game)
            self.trying = ""
            require(_snapshot(state) == before, "a state was changed in place.")
        require(game.over, f"the game has not ended after {max_moves:,} moves (max_moves).")
        require(
            set(game.winners) <= set(game.players) - set(game.state.left),
            "a winner is not in the game.",
        )
        self.check_views(game, [None, *game.players])
        self.check_save(game)
        traits_of(self.rules).payoffs(game.state)  # which refuses payoffs of the wrong shape
        return game.state

    def check_and_move(self, game: Game[Any]) -> None:
        state = as_mover(game.state, self.rng.choice(seats_to_move(game.state)))
        before, moves = _snapshot(state), game.moves(state.player)
        require(state.player in state.playing, f"{state.player} is out, but is to move.")
        require(not state.winners, "there are winners, but the game is not over. Use finish().")
        require(moves, "the game is not over, but there is no move.")
        require(len(set(moves)) == len(moves), "a move is listed twice.")
        require(
            moves == tuple(self.rules.moves(state)), "the listed moves are not the same every time."
        )
        if state.dice is not None:
            traits_of(self.rules).family.check_scores(state.dice)
        move, new = self.rng.choice(moves), [m for m in moves if self.tries[m] < _TRIES_PER_MOVE]
        for each in dict.fromkeys([*self.rng.sample(new, min(len(new), _MOVES_TRIED)), move]):
            self.tries[each] += 1
            self.check_listed(state, before, each)
        self.note_step(state.player, move)
        read = self.rules.parse_move(str(move), state)
        require(read == move, f"the text {str(move)!r} of {move!r} is read as {read!r}.")
        if self.rules.throws(state, move):
            throw = throw_number(state)
            require(throw not in self.throws, "a seat's turn and throw repeat, and so its dice.")
            self.throws.add(throw)
        if self.keys:
            self.keys.played(state, move)
        if self.rng.random() * game.revision < _THOROUGH_STEPS / len(game.players):
            note_step = functools.partial(self.note_step, state.player)
            check_secrets(game, state, move, self.rng, note_step)
        game.play(move, player=state.player)

    def check_listed(self, state: State, before: object, move: Move) -> None:
        self.note_step(state.player, move)
        try:
            referee = referee_for(self.rules)
            move = referee.admit(state, move)[0]
            faces = referee.throw_for(state, move).sample(self.rng)
            self.note_step(state.player, move, faces)
            seed = self.rng.random()
            after, events = referee.apply(state, move, faces, _picking(seed))
        except DicekitError as error:
            raise AssertionError(f"{str(move)!r} is listed, but refused: {error}") from error
        require(_snapshot(state) == before, f"{str(move)!r} changed a state in place.")
        require(all(isinstance(e, Event) for e in events), f"{events!r} are not all events.")
        require(
            referee.apply(state, move, faces, _picking(seed)) == (after, events),
            f"{str(move)!r} with the faces {list(faces)} does not give the same result every time.",
        )

    def check_views(self, game: Game[Any], readers: list[str | None]) -> None:
        json.dumps([game.view(player) for player in readers])
        for key in sorted(VIEW_KEYS.intersection(self.rules.view(game.state))):
            raise AssertionError(f"a view has its own {key!r}. Give your field another name.")
        for player in readers:
            board = game.board(player)
            require(str(board) and board.html(), "a board is empty.")

    def check_save(self, game: Game[Any]) -> None:
        twin = Game.from_json(game.to_json(), self.rules)
        same = twin.state == game.state and twin.events == game.events
        require(same, "the saved game does not open as the same game.")


def _picking(share: float) -> Pick:
    return lambda pile: int(share * len(pile))


def _snapshot(state: State) -> object:
    try:
        return hash(state), fast_astuple(state)
    except TypeError as error:
        raise AssertionError(
            f"a state must be hashable, so that it cannot be changed in place ({error}). "
            "Use tuples, not lists or dicts."
        ) from error
