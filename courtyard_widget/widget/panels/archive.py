"""Earlier games: a list with one row for each game in the journal."""

from ..._support.wording import clock_time
from ...errors import CourtyardError
from ...game.journal_sync import JournalSync, as_dealt
from ...game.snapshot import Snapshot
from ...journal import Entry, Journal, State, Version
from ...position.partial import PartialPosition
from ...rules.wording import full_title
from ..controls import Control, Dialog, Place, Row
from ..stage import command
from .panel import Host, Panel

PAGE = 50


class ArchivePanel(Panel):
    """Lets the player find an earlier game, and resume, replay or review it."""

    name = "archive"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._sought = ""

    def controls(self) -> list[Control]:
        listed = Control("games", "Earlier games", place=Place.MY_GAMES)
        return [listed] if self._game.journal else []

    @command("games", changes_game=False)
    def _find(self, sought: str = "") -> Dialog:
        self._sought = sought
        return self._page(0)

    @command("games_from", changes_game=False)
    def _page(self, first: int) -> Dialog:
        words = self._sought.casefold().split()
        newer, older = max(first - PAGE, 0), first + PAGE
        with self._kept()[0].reading() as index:
            found = [entry for entry in reversed(index.entries) if _is_listed(entry, words)]
            rows = [Row(_cells(entry), buttons=_buttons(entry)) for entry in found[first:older]]
        return Dialog(
            "Earlier games" if found else "No games found",
            controls=[
                Control("games", "Find", "field", self._sought),
                Control("games_from", "Newer", value=newer, enabled=first > 0),
                Control("games_from", "Older", value=older, enabled=older < len(found)),
            ],
            headings=["Date", "Game", "Deal", "Result", "Moves", "Time"],
            rows=rows,
        )

    @command("resume_game")
    def _resume(self, number: int) -> None:
        self._game.take_up(self._as_left(number))

    @command("replay_game")
    def _replay(self, number: int) -> None:
        self._game.take_up(self._at_its_best(number).visiting().at(0))

    @command("review_game")
    def _review(self, number: int) -> None:
        game = self._at_its_best(number)
        self._game.take_up(game.visiting().at(game.length))
        self._host.catch_up()
        self._host.method_for("review")()

    def _as_left(self, number: int) -> Snapshot:
        game = self._kept()[1].restore(self._version(number))
        return self._game.own_version(game).as_played()

    def _at_its_best(self, number: int) -> Snapshot:
        """Give a game with the line that won it, if one did."""
        version = self._version(number)
        if version.win:
            return self._kept()[1].restore(version, as_won=True)
        return self._as_left(number)

    def _version(self, number: int) -> Version:
        with self._kept()[0].reading() as index:
            if number not in index.versions:
                raise CourtyardError("That game is no longer in the journal.")
            return index.versions[number].entry.version

    def _kept(self) -> tuple[Journal, JournalSync]:
        if not (self._game.journal and self._game.sync):
            raise CourtyardError("This game keeps no journal.")
        return self._game.journal, self._game.sync


def _is_listed(entry: Entry, words: list[str]) -> bool:
    if entry.state is State.DEALT and not any(version.moves for version in entry.versions):
        return False
    text = " ".join(_labels(entry)).casefold() if words else ""
    return all(word in text for word in words)


def _labels(entry: Entry) -> list[str]:
    """Give the cells that can be searched: a game's date, name, deal and state."""
    start = entry.version.start
    deal = "Played along" if isinstance(start, PartialPosition) else str(entry.deal or "Custom")
    state = entry.state.label + ", but stuck" * _is_stuck(entry)
    return [entry.date, full_title(entry.rules), deal, state]


def _is_stuck(entry: Entry) -> bool:
    """Tell whether a game was left at a dead end. It is given up only by the next deal."""
    if entry.state is not State.WAITING:
        return False
    try:
        return as_dealt(entry.version).following(entry.version.line).status == "stuck"
    except CourtyardError:  # Resume says what is wrong with its moves.
        return False


def _cells(entry: Entry) -> list[str]:
    time = "" if entry.seconds is None else clock_time(entry.seconds)
    return [*_labels(entry), str(entry.length), time]


def _buttons(entry: Entry) -> list[Control]:
    version = entry.version
    is_over = bool(version.win and version.win.moves == version.moves[: version.played])
    return [
        Control("resume_game", "Resume", value=entry.number, enabled=not is_over),
        Control("replay_game", "Replay", value=entry.number),
        Control("review_game", "Review", value=entry.number),
    ]
