"""How a game changes: the change is journalled, its snapshot replaced, and its observers told."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any

import traitlets

from .._support import scheduler
from .._support.traits import Derived, announce
from ..errors import CourtyardError, quoted
from ..journal import Store
from ..position import Position
from ..rules import Rules
from . import keeping
from .snapshot import Snapshot


class GameCore(traitlets.HasTraits):
    position = Derived[Position](lambda game: game.snapshot.ply.position)
    """The current position. `game.observe(callback, "position")` fires when it changes."""
    revision = Derived[int](lambda game: game.snapshot.revision)
    """Rises with every change, even one that leaves the same position."""

    snapshot: Snapshot  # replaced whole, under the lock, so that reading needs none
    _is_observed = False

    def __init__(self, store: Store | None) -> None:
        super().__init__()
        self.lock = threading.RLock()
        """Hold it to make several steps with no other change in between. Reading needs no lock."""
        self._store = store
        self._left: dict[Rules, Snapshot] = {}  # the game last left under each set of rules
        self._news = scheduler.Serial()
        self._is_held = False

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler(change)` whenever a trait, such as `"position"`, changes.

        Changes are told in order, so one that an observer makes waits until all have heard.
        """
        for name in traitlets.parse_notifier_name(names):
            if isinstance(name, str) and not self.has_trait(name):
                raise CourtyardError(f'{quoted(name)} can\'t be observed. Observe "position".')
        self._is_observed = True
        super().observe(handler, names, type)

    def _begin(self, new: Snapshot) -> None:
        store = self._store
        self._replace(lambda old: keeping.dealt(store, new, old) if store else new)

    def _replace(self, make: Callable[[Snapshot | None], Snapshot]) -> None:
        """Leave this deal for another, which `make` gives. It is shown the one left, if any."""
        if "snapshot" not in vars(self):
            self.snapshot = make(None)._replace(revision=1)
            return

        def leave(old: Snapshot) -> Snapshot:
            if self._store:
                keeping.left(self._store, old)
            new = make(old)
            self._left[old.position.rules] = old.dealt_again()
            return new._replace(revision=old.revision + 1)

        self._change(leave)

    def _change(self, change: Callable[[Snapshot], Snapshot]) -> None:
        """It is journalled before it is made, so a failed write leaves the game as it was."""
        with self.lock:  # as `holding` does, but quicker, and an interrupt can't leave it held
            if (new := change(old := self.snapshot)) is old:
                return
            if self._store and new.deal is old.deal and new.ply is not old.ply:
                new = keeping.moved(self._store, old, new)
            self.snapshot = new
            self._news.waiting.append(functools.partial(self._announce, old, new))
            if self._is_held:
                return
        self._news.run()

    def _announce(self, old: Snapshot, new: Snapshot) -> None:
        if not self._is_observed:  # telling nobody would take a third of a script's time
            return
        try:
            announce(self, "position", old.ply.position, new.ply.position)
        finally:  # tables must follow the game even if a user's observer raises
            announce(self, "revision", old.revision, new.revision)


@contextlib.contextmanager
def holding(game: GameCore) -> Iterator[Callable[[Callable[[], object]], None]]:
    """Hold a game's lock, and tell its observers only afterwards. Yields a way to tell more."""
    was_held = True
    try:
        with game.lock:
            was_held, game._is_held = game._is_held, True
            try:
                yield game._news.waiting.append
            finally:
                game._is_held = was_held
    finally:
        if not was_held:
            game._news.run()
