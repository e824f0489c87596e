"""The review beside the table."""

from collections.abc import Sequence
from typing import Any

from ..._support import markup
from ...cards import with_symbols
from ...coach.chart import LEGEND
from ...coach.decisions import Decision, cost_in_words
from ...coach.exercises import exercises
from ...coach.review import Review, review_game
from ...errors import CourtyardError
from ...game.snapshot import Snapshot
from ...moves import Move, shared_length
from ...record import Record
from ..controls import Banner, Control, Dialog, Place, Row
from ..lesson import Lesson
from ..lesson.printing import to_latex
from ..stage import command
from .panel import FIRST_TIME, Host, Panel, close_button
from .practice import PracticePanel

MAX_TRIED_LINES = 3


class ReviewPanel(Panel):
    """It stays while the player tries other lines, and goes with the deal."""

    name = "review"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.review: Review | None = None
        self._chart = ""
        self._moves: Sequence[str] = ()
        self._tried: list[Snapshot] = []
        self._lesson: Lesson | None = None
        self._lists_all = False

    def open(self, review: Review) -> None:
        """Show a review, unless the game has since been dealt again."""
        if review.snapshot.deal.start == self._game.snapshot.deal.start:
            self.close()
            self.review, self._chart = review, review.drawing().svg()
            self._moves = _played(review.snapshot)

    def controls(self) -> list[Control]:
        note = "Finds your mistakes, and shows better moves."
        return [Control("review", "Review the game", place=Place.COACH, note=note)]

    def strip(self) -> Banner | None:
        close = close_button("close_review")
        if self._failure:
            return Banner("No review", self._failure, [close])
        if not (review := self.review):
            return Banner("Reviewing…", FIRST_TIME, [close]) if self._task else None
        mistakes, shared = review.mistakes, shared_length(self._moves, _played(self._host.now))
        is_on_line = shared == self._host.now.move_count
        others = [mistake for mistake in mistakes if mistake not in review.main_mistakes]
        listed = [*review.main_mistakes, *(others if self._lists_all else ())]
        rows = [_row(mistake, is_on_line and mistake.number == shared + 1) for mistake in listed]
        for index, line in enumerate(self._tried):
            cells = "Your line", f"from move {shared_length(self._moves, _whole(line)) + 1}", ""
            rows.append(Row(cells, click=Control("tried_line", "Go back to it", value=index)))
        worst = [mistake.number for mistake in review.main_mistakes]
        offers = [
            (others, Control("all_mistakes", "List all", "toggle", self._lists_all)),
            (mistakes, Control("try_again", "Try again", enabled=not self._task)),
            (review.losing_move not in (None, *worst), Control("better_move", "Winning move")),
            (not is_on_line, Control("review", "Review this line")),
            (True, Control("review_record", "Export")),
        ]
        buttons = [control for is_wanted, control in offers if is_wanted]
        return Banner(review.headline, with_symbols(review.summary), [*buttons, close], rows)

    def state(self) -> dict[str, Any]:
        """The chart, and the last of its positions that the game has come through."""
        if not self.review:
            return {"chart": None}
        at, last = shared_length(self._moves, _played(self._host.now)), len(self._moves)
        legend = with_symbols(f"{self.review.verdict}\n{LEGEND}".strip())
        return {"chart": {"svg": self._chart, "legend": legend, "at": at, "last": last}}

    def still(self) -> str:
        return self.review._repr_html_() if self.review else ""

    def printed(self) -> list[dict[str, object]]:
        """Its words for an export to PDF, under a title, as the table may have gone on since."""
        if not self.review:
            return []
        lines = f"Review of {self.review.snapshot.title}", *str(self.review).splitlines()
        return [{"text/latex": to_latex(markup.paragraphs(map(with_symbols, lines)))}]

    def follow(self, *, new_deal: bool) -> None:
        if new_deal:
            self._dismiss()

    def close(self) -> None:
        super().close()
        if self._lesson and self._host.stand_in is self._lesson.stage:
            self._host.panel(PracticePanel).close()
        self._lesson = None

    def _opened(self) -> Review:
        if not self.review:
            raise CourtyardError("The review has been closed.")
        return self.review

    @command("review", changes_game=False)
    def _begin(self) -> None:
        self._host.pause_bot()
        self.review = None
        self._in_background(review_game(self._game, self._host.verdicts), self.open)

    @command("close_review", changes_game=False)
    def _dismiss(self) -> None:
        self.close()
        self.review, self._tried = None, []

    @command("all_mistakes", changes_game=False)
    def _list_all(self, value: bool) -> None:
        self._lists_all = value

    @command("review_go_to")
    def _go_to(self, move_count: int) -> None:
        review = self._opened()
        self._keep_line()
        self._game.return_to(review.snapshot.at(move_count))

    @command("tried_line")
    def _return_to_line(self, index: int) -> None:
        line = self._tried[index]
        self._keep_line()
        self._game.return_to(line)

    def _keep_line(self) -> None:
        """Remember any moves of the game's that neither the review nor a tried line has."""
        now = self._game.snapshot
        moves = _whole(now)
        known = map(_whole, [self._opened().snapshot, *self._tried])
        if all(line[: len(moves)] != moves for line in known):
            others = [t for t in self._tried if shared_length(_whole(t), moves) < len(_whole(t))]
            self._tried = [*others, now.at(len(moves))][-MAX_TRIED_LINES:]

    @command("show_mistake")
    def _show_mistake(self, number: int) -> None:
        mistake = self._opened().decisions[number - 1]
        caption = (
            f"Move {number} (grey) cost {cost_in_words(mistake)}. {mistake.reason} "
            f"Next time: {mistake.advice}"
        )
        self._point_at(number - 1, mistake.plan, caption)

    @command("better_move")
    def _show_winning_move(self) -> None:
        review = self._opened()
        if review.last_winnable is not None and review.better_move:
            self._point_at(review.last_winnable, [review.better_move], review.verdict)

    def _point_at(self, move_count: int, plan: Sequence[Move], caption: str) -> None:
        self._go_to(move_count)
        self._point_at_plan(self._game.view(), plan, caption, self._opened().moves[move_count])

    @command("try_again", changes_game=False)
    def _try_again(self) -> None:
        review = self._opened()
        self._in_background(exercises(review.snapshot.record, review.mistakes), self._begin_lesson)

    def _begin_lesson(self, made: tuple[Record, int]) -> None:
        """Begin at the mistake that is on the table, or else at the first."""
        record, step = made
        here = shared_length(self._moves, _played(self._host.now))
        if here + 1 in (mistake.number for mistake in self._opened().mistakes):
            step = here
        self._lesson = Lesson(record, step)
        self._host.panel(PracticePanel).show(self._lesson)

    @command("review_record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {"Copy": "this record to keep the review. Its variations are the better plans."}
        return Dialog("Reviewed game", advice, str(self._opened().record))


def _row(mistake: Decision, is_current: bool) -> Row:
    cost = f"\N{MINUS SIGN}{100 * mistake.cost:.0f}"
    cells = f"Move {mistake.number}", f"{mistake.kind}".capitalize(), cost
    show = Control("show_mistake", with_symbols(mistake.reason), value=mistake.number)
    return Row(cells, click=show, current=is_current)


def _whole(line: Snapshot) -> Sequence[str]:
    """With the names of the cards turned up, which the player may have corrected."""
    return line.line.moves


def _played(line: Snapshot) -> Sequence[str]:
    return [ply.text for ply in line.made()]
