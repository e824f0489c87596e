"""Plans: series of moves that end by turning up a card, by winning, or in a dead end."""

import math
from collections.abc import Callable, Sequence

from .._support.scheduler import Work
from ..bots import BuiltInBot
from ..engine.state import lacks_a_card, unordered
from ..engine.tactics import cards_to_free
from ..moves import Move
from ..position import View
from ..rules import Rules

Plan = tuple[Move, ...]
Key = tuple[Rules, bytes]
Adviser = Callable[[View], Work[Move | None]]


def key_of(view: View) -> Key:
    """Return what a view is remembered by. Later passes of an endless stock are all alike."""
    return view.rules, view.state


def awaits_card(view: View) -> bool:
    """Tell whether the move that led to a view turned up a card, which is still unknown."""
    return lacks_a_card(view.state)


def up_to_new_card(view: View, line: Sequence[Move], most: float = math.inf) -> Plan:
    """Cut a line after the first move that turns up a card, or after the `most` moves of cards."""
    for made, move in enumerate(line, 1):
        view = view.after(move)
        most -= not move.turns_stock
        if not most or awaits_card(view):
            return tuple(line[:made])
    return tuple(line)


def standard_form(view: View) -> View:
    """Return one view for all that differ only by the order of columns, or by idle turns."""
    from ..search.expert.steps import is_in_cycle

    if None not in view.waste and is_in_cycle(view.state):
        while view.waste and (turn := view.best_move("s")):
            view = view.after(turn)
    return View(view.rules, unordered(view.state), min(view.pass_number, 2))


def can_be_put_back(view: View, move: Move) -> bool:
    """Tell whether a move decides nothing, because the next move or more turns can undo it."""
    after, start = view.after(move), standard_form(view)
    if move.turns_stock:
        return view.rules.passes is None and (None in view.stock or standard_form(after) == start)
    if awaits_card(after):
        return False
    nearby = after, *(after.after(back) for back in after.legal_moves if not back.turns_stock)
    return any(standard_form(other) == start for other in nearby)


class Guide:
    """Gives a bot's moves, and keeps to any line that was begun in place of them.

    Such a line may start with a step back, which the bot would undo if it were asked halfway. The
    bot alone never goes in a circle, and each whole line gets further, so a guide never does.
    """

    def __init__(self, bot: BuiltInBot) -> None:
        self._bot = bot
        self._begun: dict[Key, Move] = {}
        self._bots_moves: dict[Key, Move | None] = {}

    def has_been_asked(self, view: View) -> bool:
        """Tell whether the bot's move is known, so that `move` would answer at once."""
        return key_of(view) in self._bots_moves

    def move(self, view: View) -> Move | None:
        """Return the move to make, or `None` if no way on is known."""
        if not self.has_been_asked(view):
            self._bots_moves[key_of(view)] = self._bots_move(view)
        if move := self._begun.get(key_of(view)) or self._bots_moves[key_of(view)]:
            return move
        here = view
        for move in view.way_on:
            self._begun[key_of(here)] = move
            here = here.after(move)
        return self._begun.get(key_of(view))

    def _bots_move(self, view: View) -> Move | None:
        """Return the bot's move, unless it gains nothing and leaves the game stuck."""
        move = self._bot(view)
        if move is None or move.to_foundation or move.turns_stock:
            return move
        after = view.after(move)
        frees_no_card = cards_to_free(after.state) == cards_to_free(view.state)
        return None if frees_no_card and after.stuck else move
