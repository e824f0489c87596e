"""The player's scores, and what the game on the table means for them."""

from statistics import fmean

from ..._support import chart
from ..._support.wording import clock_time
from ...errors import CourtyardError
from ...game.journal_sync import JournalSync
from ...journal import Journal, State
from ...journal.scores import Scoreboard
from ...rules.wording import full_title
from ..controls import Banner, Chart, Control, Dialog, Place, Row
from ..stage import command
from .panel import Host, Panel, close_button

RECENT = 20
"""Each point of the win rate is taken over this many games."""
MAX_POINTS = 200

BORROWED = "It has moves from someone else's record. Restart and play it yourself to score."
HELPED = "A bot has moved in it, so a win will not be yours. Undo the bot's moves to score."
BEHIND = "Another notebook has played on in this game. If you move here, both versions are kept."


class ScoresPanel(Panel):
    """Shows the scores, and says so when a game will not score or another notebook has it too."""

    name = "journal"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._dismissed: Banner | None = None

    def controls(self) -> list[Control]:
        return [Control("scores", "Scores", place=Place.MY_GAMES)] if self._game.journal else []

    def facts(self) -> dict[str, str]:
        journal = self._game.journal
        try:
            stats = journal.stats(self._host.now.position.rules)._asdict() if journal else {}
        except CourtyardError:  # The strip says why, and the cards must show all the same.
            return {}
        return {name.title(): str(count) for name, count in stats.items()}

    def strip(self) -> Banner | None:
        try:
            news = self._news(self._game.sync) if self._game.sync else None
        except CourtyardError as error:
            return Banner("Journal", str(error))
        return None if news == self._dismissed else news

    def follow(self, *, new_deal: bool) -> None:
        if new_deal:
            self._dismissed = None

    def _news(self, sync: JournalSync) -> Banner | None:
        game, close = self._host.now, close_button("dismiss_news")
        state, watcher = sync.state_of(game), self._game.watcher
        is_bot_playing = watcher and watcher.state == "playing"
        if game.position.won or game.is_browsing or is_bot_playing:
            return None
        is_behind = game is self._game.snapshot and sync.is_behind(game)
        if is_behind or state is State.FORKED:
            buttons = [Control("other_version", "Go to the other version"), close]
            return Banner("Two notebooks", BEHIND if is_behind else state.news, buttons)
        if state is not State.WON and game.has_move_by("other"):
            return Banner("This game will not score", BORROWED, [close])
        if state is not State.WON and game.has_move_by("bot"):
            return Banner("This game will not score", HELPED, [close])
        return Banner(state.label, state.news, [close]) if state.news else None

    @command("dismiss_news", changes_game=False)
    def _dismiss(self) -> None:
        self._dismissed = self.strip()

    @command("other_version")
    def _go_to_other_version(self) -> None:
        sync = self._game.sync
        if not (sync and (version := sync.other_version(self._game.snapshot))):
            raise CourtyardError("This game has no other version.")
        self._game.take_up(sync.restore(version))

    @command("scores", changes_game=False)
    def _show_all(self) -> Dialog:
        with self._journal.reading() as index:
            played = [(rules, each) for rules, each in index.scores.items() if each.stats.played]
            played.sort(key=lambda pair: pair[1].stats.played, reverse=True)
            rows = [_row(full_title(rules), scores) for rules, scores in played]
        if not rows:
            return Dialog("Your scores", {"No games yet": "A game counts once you make a move."})
        headings = ["Game", "Played", "Won", "Streak", "Won, of those finished"]
        return Dialog("Your scores", headings=headings, rows=rows)

    @command("scores_of", changes_game=False)
    def _show_one(self, title: str) -> Dialog:
        with self._journal.reading() as index:
            by_title = {full_title(rules): scores for rules, scores in index.scores.items()}
            scores = by_title.get(title, Scoreboard())
            stats, outcomes, best_time = scores.stats, scores.outcomes, scores.best_time
            figures = {
                "Played": str(stats.played),
                "Won": str(stats.won),
                "Win rate": _win_rate(outcomes),
                "Streak": str(stats.streak),
                "Best streak": str(scores.best_streak),
                "Best time": "none" if best_time is None else clock_time(best_time),
            }
        return Dialog(
            f"Your scores at {title}",
            figures=figures,
            chart=_chart(outcomes) if len(outcomes) > 1 else None,
            controls=[Control("scores", "All games")],
        )

    @property
    def _journal(self) -> Journal:
        if not self._game.journal:
            raise CourtyardError("This game keeps no journal.")
        return self._game.journal


def _row(title: str, scores: Scoreboard) -> Row:
    outcomes = scores.outcomes
    cells = [title, *map(str, scores.stats), _win_rate(outcomes)]
    show = Control("scores_of", f"Show your scores at {title}", value=title)
    return Row(cells, share=fmean(outcomes) if outcomes else 0, click=show)


def _win_rate(outcomes: list[bool]) -> str:
    return f"{fmean(outcomes):.0%}" if outcomes else "none"


def _chart(outcomes: list[bool]) -> Chart:
    last = len(outcomes) - 1
    ends = sorted({*range(0, last, last // MAX_POINTS + 1), last})
    rates = [(end / last, fmean(outcomes[max(end + 1 - RECENT, 0) : end + 1])) for end in ends]
    legend = f"Win rate over the last {RECENT} games, 0 to 100%, from your first to your latest."
    drawing = chart.Chart()
    drawing.area(rates, chart.GREEN)
    return Chart(drawing.svg(), legend)
