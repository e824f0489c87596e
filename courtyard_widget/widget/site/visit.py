"""`Visit`: the Python half of the play page. `js/site/worker.ts` is its only caller."""

import json
from collections.abc import Callable
from typing import Any

from ...errors import CourtyardError
from ...game import Game
from ...lessons.practice import drill
from ...rules import GAMES
from ..lesson import Lesson, Practice
from ..table import Table
from . import links

# The notebooks use the same two files, so whatever is begun on either goes on on the other.
JOURNAL = "my-games.txt"
PROGRESS = "my-progress.csv"
KEPT = JOURNAL, PROGRESS, "my-games-practice.csv", ".my-games.txt.judged"
"""The files that the browser keeps: those two, and the two that go with a journal."""


class Visit:
    """Opens what an address asks for, and then answers the page. The query and messages are JSON.

    `lesson` is the text of the file of lessons that the address names, or else empty.
    """

    _board: Any = None

    def __init__(self, query: str, fragment: str, lesson: str, post: Callable[[str], None]) -> None:
        self._post_text = post
        self._asked: dict[str, str] = json.loads(query)
        try:
            if lesson:
                self._board = _lesson(lesson, self._asked.get("number"))
            elif "practice" in self._asked:
                self._board = _practice(self._asked["practice"])
            else:
                self._board = self._table(fragment)
        except CourtyardError as error:
            self._post({"failure": str(error)})
        else:
            self._receive = self._board.connect(self._post)

    def receive(self, message: str) -> None:
        request = json.loads(message)
        if request["command"] != "links":
            self._receive(request)
        elif isinstance(self._board, Table):
            self._post({"links": links.links_to(self._board.game.snapshot)})
        else:
            self._post({"links": {"query": self._query(), "deal": "", "game": ""}})

    def _table(self, fragment: str) -> Table:
        try:
            table = Table(Game(journal=JOURNAL))
        except CourtyardError as error:
            self._post({"notice": f"Games are not being kept on this visit. {error}"})
            table = Table(Game())
        try:
            links.follow(table.game, self._asked, fragment, table.stage.catch_up)
        except CourtyardError as error:
            self._post({"notice": f"That link can't be opened. {error} These are other cards."})
        return table

    def _query(self) -> dict[str, str] | None:
        """Name what is in hand, for the page's address, or give `None` to leave that as it is."""
        if isinstance(self._board, Practice):
            return {"practice": self._asked["practice"]}
        if isinstance(self._board, Lesson):
            return {"lesson": self._asked["lesson"], "number": str(self._board.index + 1)}
        if self._board and not self._board.game.snapshot.is_visit:  # which a reload should end
            return links.query_of(self._board.game.snapshot)
        return None

    def _post(self, message: dict[str, Any]) -> None:
        self._post_text(json.dumps(message | {"query": self._query()}))


def _lesson(text: str, number: str | None) -> Lesson:
    """Open one lesson of a file, or without a number the first that is not finished."""
    lesson = Lesson(text, progress=PROGRESS)
    if number is not None:
        try:
            lesson.index = int(number) - 1
        except (ValueError, CourtyardError):
            raise CourtyardError("This site has no such lesson.") from None
    return lesson


def _practice(game: str) -> Practice:
    if GAMES.get(game.lower()) not in drill.GAMES:
        raise CourtyardError("Practice is for Courtyard, Coyote and Klondike.")
    return Practice(game, journal=JOURNAL)
