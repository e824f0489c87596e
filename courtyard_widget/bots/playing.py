"""Letting a bot play a game to its end."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..engine import tactics
from ..errors import CourtyardError, quoted
from ..moves import Move, move_from_code
from ..position import Position
from ..position.partial import as_position
from .built_in import Bot, BuiltInBot, Greedy, Random

if TYPE_CHECKING:
    from ..game import Game

_LOOP_LIMIT = 1000
"""A bot has looped when it makes this many moves in a row without getting further than before."""
_GAVE_UP_EARLY = (
    "The bot returned None, which gives up, while it had useful moves. Is a return missing?"
)


class Outcome(NamedTuple):
    """How a bot's game went."""

    won: bool
    moves: tuple[Move, ...]
    ending: Literal["won", "gave up", "stuck", "looped"]
    """`"won"`, `"gave up"`, `"stuck"` or `"looped"`."""


class BotError(CourtyardError):
    """A bot raised an error or chose an illegal move, which is this error's `__cause__`."""

    def __init__(self, message: str, moves: Sequence[Move] = ()) -> None:
        super().__init__(message)
        self.moves = tuple(moves)
        """The moves that it had made until then."""


def check_bot(bot: object) -> None:
    """Refuse anything that can't be called as a bot."""
    if not callable(bot):
        raise CourtyardError(
            f"A bot is a function from a view to a move, such as cw.bots.greedy, not {quoted(bot)}."
        )


def play_out(bot: Bot, position: Position | Game, seed: int = 0) -> Outcome:
    """Let a bot play from a position, showing it only views. This always ends.

    `seed` is for a built-in bot that has none of its own. Raises `BotError` if the bot fails.
    Given a `Game`, it starts from that game's position, and leaves the game as it is.
    """
    check_bot(bot)
    position = as_position(position, "A bot starts from")
    if isinstance(bot, BuiltInBot) and bot.seed is None:
        bot = bot.seeded(seed)
    if isinstance(bot, Greedy | Random):
        return _play_compiled(bot, position)
    return play_move_by_move(bot, position, warn=not isinstance(bot, BuiltInBot))


def _play_compiled(bot: Greedy | Random, position: Position) -> Outcome:
    """Play a whole game in one compiled call, which is far quicker than move by move."""
    from ..search.expert.simple import play_simply

    codes, state, pass_number = play_simply(
        position.state, position.pass_number, at_random=isinstance(bot, Random), seed=bot.small_seed
    )
    return _ended(Position(position.rules, state, pass_number), tuple(map(move_from_code, codes)))


def play_move_by_move(bot: Bot, position: Position, *, warn: bool) -> Outcome:
    """Ask a bot for each move in turn. With `warn`, point out a bot that gives up early."""
    moves: list[Move] = []
    least_left, last_move_allowed = tactics.left_to_do(position.state), _LOOP_LIMIT
    while position.legal_moves:
        view = position.view()
        if not view.useful_moves and view.stuck:
            break
        if len(moves) == last_move_allowed:
            return Outcome(False, tuple(moves), "stuck" if view.stuck else "looped")
        try:
            choice = bot(view)
        except (Exception, SystemExit) as error:  # a bot may end its game, but not a study
            raise _failure(f"raised {type(error).__name__}: {error}", moves) from error
        if choice is None:
            if warn and view.useful_moves and not view.stuck:
                warnings.warn(_GAVE_UP_EARLY, stacklevel=3)
            break
        if isinstance(choice, list | tuple):
            raise _failure("returned several moves. Return one of them.", moves)
        try:
            moves.append(position.parse_move(choice))
        except CourtyardError as error:
            raise _failure(f"chose {quoted(choice)}: {error}", moves) from error
        position = position.after(moves[-1])
        if (left := tactics.left_to_do(position.state)) < least_left:
            least_left, last_move_allowed = left, len(moves) + _LOOP_LIMIT
    return _ended(position, tuple(moves))


def _failure(what: str, moves: Sequence[Move]) -> BotError:
    return BotError(f"At move {len(moves) + 1} the bot {what}", moves)


def _ended(position: Position, moves: tuple[Move, ...]) -> Outcome:
    if position.won:
        return Outcome(True, moves, "won")
    return Outcome(False, moves, "stuck" if position.stuck else "gave up")
