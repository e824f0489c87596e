"""The journal on the table: a list of earlier games, and a sheet of scores."""

from statistics import fmean

from ..._support.wording import clock_time
from ...coach.chart import rate_svg
from ...errors import CourtyardError
from ...game import keeping
from ...game.snapshot import Snapshot
from ...journal import Entry, Store, store_of
from ...position.partial import PartialPosition
from ...rules.wording import full_title
from ..controls import Banner, Chart, Control, Dialog, Place, Row
from ..stage import command
from .dealer import DealerPanel
from .panel import Host, Panel

PAGE = 50
RECENT = 20
"""Games over which each point of the win rate is taken."""
MAX_POINTS = 200


class ArchivePanel(Panel):
    name = "journal"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._sought = ""

    def controls(self) -> list[Control]:
        entries = ("games", "Earlier games"), ("scores", "Scores")
        return [Control(*entry, place=Place.MY_GAMES) for entry in entries if self._game.journal]

    def facts(self) -> dict[str, str]:
        return self._figures()[0]

    def strip(self) -> Banner | None:
        trouble = self._figures()[1]
        return Banner("Journal", trouble) if trouble else None

    def _figures(self) -> tuple[dict[str, str], str]:
        """The scores, or else why the journal can't be read."""
        if not (journal := self._game.journal):
            return {}, ""
        try:
            stats = journal.stats(self._host.now.position.rules)
        except CourtyardError as error:  # the cards must show all the same
            return {}, str(error)
        return {name.title(): str(n) for name, n in stats._asdict().items()}, ""

    @property
    def _dealer(self) -> DealerPanel:
        return self._host.panel(DealerPanel)

    @property
    def _store(self) -> Store:
        if not self._game.journal:
            raise CourtyardError("This game keeps no journal.")
        return store_of(self._game.journal)

    @command("games", changes_game=False)
    def _find(self, sought: str = "") -> Dialog:
        self._sought = sought
        return self._page(0)

    @command("games_from", changes_game=False)
    def _page(self, first: int) -> Dialog:
        words = self._sought.casefold().split()
        newer, older = max(first - PAGE, 0), first + PAGE
        with self._store.reading() as ledger:
            found = [
                entry
                for entry in reversed(ledger.entries.values())
                if (entry.score.result != "not played" or entry.moves)
                and (entry.score.result != "won" or ledger.games[entry.score] is entry)
            ]
            if words:
                found = [entry for entry in found if _matches(entry, words)]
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

    def _earlier(self, number: int, *, whole: bool) -> Snapshot:
        with self._store.reading() as ledger:
            if number not in ledger.entries:
                raise CourtyardError("That game is no longer in the journal.")
            return keeping.restored(self._store, ledger.entries[number], as_won=whole)

    @command("resume_game")
    def _resume(self, number: int) -> None:
        self._dealer.take_up(self._earlier(number, whole=False))

    @command("replay_game")
    def _replay(self, number: int) -> None:
        self._dealer.take_up(self._earlier(number, whole=True).looking().at(0))

    @command("review_game")
    def _review(self, number: int) -> None:
        game = self._earlier(number, whole=True)
        self._dealer.take_up(game.looking().at(game.move_count + len(game.undone)))
        self._host.method_for("review")()

    @command("scores", changes_game=False)
    def _show_scores(self) -> Dialog:
        rules = self._host.now.position.rules
        with self._store.reading() as ledger:
            scores = ledger.kinds[rules].scores
            (played, won, streak), outcomes = scores.stats, scores.outcomes
            best_streak, best_time = scores.best_streak, scores.best_time
        figures = {
            "Played": str(played),
            "Won": str(won),
            "Win rate": f"{won / len(outcomes):.0%}" if outcomes else "none",
            "Streak": str(streak),
            "Best streak": str(best_streak),
            "Best time": "none" if best_time is None else clock_time(best_time),
        }
        chart = _win_rate(outcomes) if len(outcomes) > 1 else None
        return Dialog(f"Your scores at {full_title(rules)}", figures=figures, chart=chart)


def _labels(entry: Entry) -> list[str]:
    """Its date, game, deal and result, which a long journal knows without reading its moves."""
    score = entry.score
    return [
        entry.date,
        full_title(entry.rules),
        str(entry.start) if isinstance(entry.start, int) else _kind_of(entry.start),
        "Won by a bot" if score.assisted else score.result.capitalize(),
    ]


def _cells(entry: Entry) -> list[str]:
    seconds, length = entry.score.seconds, len(entry.win) or entry.played
    return [*_labels(entry), str(length), "" if seconds is None else clock_time(seconds)]


def _matches(entry: Entry, words: list[str]) -> bool:
    text = " ".join(_labels(entry)).casefold()
    return all(word in text for word in words)


def _kind_of(start: object) -> str:
    return "Played along" if isinstance(start, PartialPosition) else "Custom"


def _buttons(entry: Entry) -> list[Control]:
    is_won = bool(entry.win) and entry.played == len(entry.win)
    return [
        Control("resume_game", "Resume", value=entry.number, enabled=not is_won),
        Control("replay_game", "Replay", value=entry.number),
        Control("review_game", "Review", value=entry.number),
    ]


def _win_rate(outcomes: list[bool]) -> Chart:
    last = len(outcomes) - 1
    ends = sorted({*range(0, last, last // MAX_POINTS + 1), last})
    rates = [(end / last, fmean(outcomes[max(end + 1 - RECENT, 0) : end + 1])) for end in ends]
    legend = f"Win rate over the last {RECENT} games, 0 to 100%, from your first to your latest."
    return Chart(rate_svg(rates), legend)
