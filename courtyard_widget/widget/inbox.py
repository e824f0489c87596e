"""Requests from the browser: which method each one runs, and whether it came too late."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., object])

MAX_VIEWS = 32  # each reload of the page is a new view


def command(name: str, *, changes_game: bool = True) -> Callable[[Method], Method]:
    """Mark a board's method as the one that the `Control` with this command runs.

    It is given the control's value, if there is one, and may return a `Dialog` to open. Unless
    `changes_game` is false, it is refused when the game has moved on since the player saw it.
    """

    def mark(method: Method) -> Method:
        vars(method).update(command=name, changes_game=changes_game)
        return method

    return mark


def commands_of(board: object) -> dict[str, Any]:
    """A board's marked methods, by command."""
    return {
        member.command: getattr(board, name)
        for owner in reversed(type(board).__mro__)
        for name, member in vars(owner).items()
        if hasattr(member, "changes_game")
    }


@dataclass(frozen=True)
class Request:
    """The `number`th request of a view, made while it showed `revision`."""

    view: str
    number: int
    revision: int
    command: str
    value: Any = None


class Inbox:
    """Remembers what each view has asked, to tell a quick player from a stale click."""

    def __init__(self) -> None:
        self.answered: dict[str, int] = {}
        # The view that made the latest changes, and the revisions that it led from and to.
        self._streak = ("", 0, 0)

    def is_stale(self, request: Request, revision: int) -> bool:
        """Whether anyone but the sender has changed the game since the sender saw it."""
        return request.revision < self._streak_start(request.view, revision)

    def note(self, request: Request, before: int, after: int) -> None:
        """Record that a request was answered, taking the game from one revision to another."""
        if after != before:
            self._streak = (request.view, self._streak_start(request.view, before), after)
        others = [item for item in self.answered.items() if item[0] != request.view]
        self.answered = dict([*others[-MAX_VIEWS:], (request.view, request.number)])

    def _streak_start(self, view: str, revision: int) -> int:
        player, first, last = self._streak
        return first if (player, last) == (view, revision) else revision
