"""`Visit`: the Python half of the play page. `js/site/worker.ts` is its only caller."""

import json
from collections.abc import Callable
from typing import Any

from ...errors import CourtyardError, explained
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

    `lesson` is the text of the lesson that the address names, or else empty.
    """

    def __init__(self, query: str, fragment: str, lesson: str, post: Callable[[str], None]) -> None:
        self._post_text = post
        self._game: Game | None = None
        asked = self._asked = json.loads(query)
        try:
            board: Any = _lesson(lesson, asked) if lesson else self._board(asked, fragment)
        except CourtyardError as error:
            self._post({"failure": explained(error)})
        else:
            self._receive = board.connect(self._post)

    def receive(self, message: str) -> None:
        request = json.loads(message)
        if request["command"] != "links":
            self._receive(request)
        elif self._game:
            self._post({"links": links.links_to(self._game.snapshot)})
        else:
            self._post({"links": {"query": self._asked, "deal": "", "game": ""}})

    def _board(self, asked: dict[str, str], fragment: str) -> Table | Practice:
        if "practice" in asked:
            if GAMES.get(asked["practice"]) not in drill.GAMES:
                raise CourtyardError("Practice is for Courtyard, Coyote and Klondike.")
            return Practice(asked["practice"], journal=JOURNAL)
        table = Table(self._own_game())
        self._game = table.game
        try:
            links.follow(table.game, asked, fragment, table.stage.catch_up)
        except CourtyardError as error:
            self._post({"notice": f"That link can't be opened. {error} This is your own game."})
        return table

    def _own_game(self) -> Game:
        try:
            return Game(journal=JOURNAL)
        except CourtyardError as error:
            self._post({"notice": f"Games are not being kept on this visit. {error}"})
            return Game()

    def _post(self, message: dict[str, Any]) -> None:
        if self._game and not self._game.snapshot.is_visit:  # A reload ends a look at an old game.
            message |= {"query": links.query_of(self._game.snapshot)}
        self._post_text(json.dumps(message))


def _lesson(text: str, asked: dict[str, str]) -> Lesson:
    """Open one lesson of a file, or without a `number` the first that is not finished."""
    lesson = Lesson(text, progress=PROGRESS)
    if "number" in asked:
        try:
            lesson.index = int(asked["number"]) - 1
        except (ValueError, CourtyardError):
            raise CourtyardError("This site has no such lesson.") from None
    return lesson
