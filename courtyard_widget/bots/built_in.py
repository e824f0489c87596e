"""The bots that come with the package."""

import dataclasses
import threading
from collections.abc import Callable
from typing import Self

from .._support.scheduler import later
from ..engine import tactics
from ..errors import whole_number
from ..moves import Move, move_from_code
from ..position import View, as_view
from ..search import HAS_NUMBA, LOADING, compiling
from .rules_of_thumb import textbook_move, turning_up_move

Bot = Callable[[View], str | None]

_WARM = threading.Event()


@dataclasses.dataclass(frozen=True, repr=False)
class BuiltInBot:
    """A bot without memory: its move depends on the view and its seed, and on nothing else."""

    seed: int | None = None
    """`None` plays as 0 does, but lets `play_out` and studies choose a seed for each game."""

    def seeded(self, seed: int) -> Self:
        """Return the same bot with a seed of your choice."""
        return dataclasses.replace(self, seed=whole_number("seed", seed))

    def __call__(self, view: View) -> Move | None:
        """Choose a move, or return `None` if there is none to offer."""
        code = self._choose(as_view(view))
        return move_from_code(code) if code else None

    def _choose(self, view: View) -> int:
        """Return the engine's code for the move, or 0 for no move."""
        raise NotImplementedError

    @property
    def small_seed(self) -> int:
        """The seed as compiled code takes it."""
        return (self.seed or 0) % tactics.SEEDS

    @property
    def __name__(self) -> str:
        return type(self).__qualname__.lower()

    def __repr__(self) -> str:
        return f"cw.bots.{self.__name__}" + ("" if self.seed is None else f".seeded({self.seed})")


class Random(BuiltInBot):
    """Makes any useful move."""

    def _choose(self, view: View) -> int:
        moves = [move.code for move in view.useful_moves]
        if not moves:
            return 0
        seed = self.small_seed
        return tactics.random_choice(view.state, moves, len(moves), seed, view.pass_number)


class Greedy(BuiltInBot):
    """Sends a card home if it can, else builds if it can, else draws. It never looks ahead."""

    def _choose(self, view: View) -> int:
        moves = [move.code for move in view.useful_moves]
        return tactics.greedy_choice(view.state, moves, len(moves)) if moves else 0


class Textbook(BuiltInBot):
    """Plays Courtyard by the course's rules of thumb, with no search.

    They say nothing about a game whose spaces don't fill from the waste. There it turns up a
    face-down card if it can, from the column that has most, and otherwise plays as `greedy` does.
    """

    def _choose(self, view: View) -> int:
        move = textbook_move(view) or turning_up_move(view) or greedy(view)
        return move.code if move else 0


class Expert(BuiltInBot):
    """Searches the cards that it has seen for the best way to turn up another."""

    def _choose(self, view: View) -> int:
        warm_up()
        from ..search.expert.expert import expert_move

        return expert_move(view, self.small_seed)


random = Random()
greedy = Greedy()
textbook = Textbook()
expert = Expert()


def warm_up() -> None:
    """Compile the expert now, or load it from disk, so that its first move comes at once."""
    if not (is_warm() or compiling.is_interpreted()):
        compiling.EXPERT.hand_over()
        with LOADING:
            from ..search.expert.expert import compile_search

            compile_search()
            _WARM.set()


def warm_up_in_background() -> None:
    """Start `warm_up`, and return at once."""
    if not is_warm():
        compiling.EXPERT.start()
        later(0, warm_up)


def is_warm() -> bool:
    """Tell whether the expert would answer at once. Asking compiles nothing."""
    return _WARM.is_set() or not HAS_NUMBA
