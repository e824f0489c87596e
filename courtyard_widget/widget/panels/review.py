"""The review beside the table."""

import itertools
from collections.abc import Sequence
from typing import Any

from ...cards import with_symbols
from ...coach.chart import LEGEND
from ...coach.decisions import Decision, cost_in_words
from ...coach.exercises import exercises
from ...coach.review import WORST, Review, review_game
from ...drawing.marks import Marks
from ...errors import CourtyardError
from ...game import return_to
from ...game.snapshot import Snapshot
from ...moves import Move, shared_length
from ...position import View
from ...record import Record
from ..controls import Banner, Control, Dialog, Row
from ..lesson import Lesson
from ..stage import command
from .panel import FIRST_TIME, Host, Panel, close_button

MAX_TRIED_LINES = 3


def marks_of_plan(view: View, plan: Sequence[Move], caption: str) -> Marks:
    """An arrow for each of its moves that could be made now, up to a turn of the stock."""
    arrows, later = [], view
    for move in itertools.takewhile(lambda move: not move.turns_stock, plan):
        if move in view.legal_moves and view.card(move) == later.card(move):
            arrows.append(move)
        later = later.after(move)
    return Marks.read(view, "s" if plan[0].turns_stock else (), arrows, with_symbols(caption))


class ReviewPanel(Panel):
    """It stays while the player tries other lines, and goes with the deal."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.review: Review | None = None
        self._tried: list[Snapshot] = []
        self._lesson: Lesson | None = None

    def open(self, review: Review) -> None:
        """Show a review, unless the game has since been dealt again."""
        if review._snapshot.deal.start == self._game.snapshot.deal.start:
            self.close()
            self.review, self._chart = review, review.chart

    def strip(self) -> Banner | None:
        close = close_button("close_review")
        if self._failure:
            return Banner("No review", self._failure, [close])
        if not (review := self.review):
            return Banner("Reviewing…", FIRST_TIME, [close]) if self._task else None
        now, shared = self._host.now, shared_length(review.moves, self._host.now.moves)
        is_on_line = shared == now.move_count
        rows = [_row(m, is_on_line and m.number == shared + 1) for m in review.mistakes[:WORST]]
        for index, line in enumerate(self._tried):
            cells = "Your line", f"from move {shared_length(review.moves, _whole(line)) + 1}", ""
            rows.append(Row(cells, click=Control("tried_line", "Go back to it", value=index)))
        worst = [mistake.number for mistake in review.mistakes[:WORST]]
        offers = [
            (review.mistakes, Control("try_again", "Try again", enabled=not self._task)),
            (review.losing_move not in (None, *worst), Control("better_move", "Winning move")),
            (not is_on_line, Control("review", "Review this line")),
            (True, Control("review_record", "Export")),
        ]
        buttons = [control for is_wanted, control in offers if is_wanted]
        return Banner(review.headline, review.summary, [*buttons, close], rows)

    def chart(self) -> dict[str, Any] | None:
        """The chart, and the last of its positions that the game has come through."""
        if not self.review:
            return None
        at, last = shared_length(self.review.moves, self._host.now.moves), len(self.review.moves)
        legend = with_symbols(f"{self.review.verdict}\n{LEGEND}".strip())
        return {"svg": self._chart, "legend": legend, "at": at, "last": last}

    def follow(self, *, new_deal: bool) -> None:
        if new_deal:
            self._dismiss()

    def close(self) -> None:
        super().close()
        self._end_lesson()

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

    @command("review_go_to")
    def _go_to(self, move_count: int) -> None:
        review = self._opened()
        self._keep_line()
        return_to(self._game, review._snapshot.at(move_count))

    @command("tried_line")
    def _return_to_line(self, index: int) -> None:
        line = self._tried[index]
        self._keep_line()
        return_to(self._game, line)

    def _keep_line(self) -> None:
        """Remember any moves of the game's that neither the review nor a tried line has."""
        now = self._game.snapshot
        moves = _whole(now)
        known = map(_whole, [self._opened()._snapshot, *self._tried])
        if all(line[: len(moves)] != moves for line in known):
            others = [t for t in self._tried if shared_length(_whole(t), moves) < len(_whole(t))]
            self._tried = [*others, now.at(len(moves))][-MAX_TRIED_LINES:]

    @command("show_mistake")
    def _show_mistake(self, number: int) -> None:
        mistake = self._opened().decisions[number - 1]
        caption = f"Move {number} cost {cost_in_words(mistake)}. {mistake.reason}"
        self._point_at(number - 1, mistake.plan, caption)

    @command("better_move")
    def _show_winning_move(self) -> None:
        review = self._opened()
        if review.last_winnable is not None and review.better_move:
            self._point_at(review.last_winnable, [review.better_move], review.verdict)

    def _point_at(self, move_count: int, plan: Sequence[Move], caption: str) -> None:
        self._go_to(move_count)
        view = self._game.view()
        self._host.point(view, marks_of_plan(view, plan, caption))

    @command("try_again", changes_game=False)
    def _try_again(self) -> None:
        review = self._opened()

        def begin(record: Record) -> None:
            self._lesson = Lesson(record, min(m.number for m in review.mistakes) - 1)
            for name in self._lesson.trait_names(label=bool):
                setattr(self._lesson, name, getattr(self._host.settings, name))
            stage = self._host.stand_in = self._lesson._stage
            stage.refresh = lambda: self._host.on_change(None)
            stage.way_out = [Control("end_lesson", "Back to my game")]
            stage.commanders.append(self)

        self._in_background(exercises(review._snapshot.record, review.mistakes), begin)

    @command("end_lesson", changes_game=False)
    def _end_lesson(self) -> None:
        if self._lesson:
            self._lesson.close()
        self._lesson = self._host.stand_in = None

    @command("review_record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {"Copy": "this record to keep the review. Its variations are the better plans."}
        return Dialog("Reviewed game", advice, str(self._opened().record))


def _row(mistake: Decision, is_current: bool) -> Row:
    cost = f"\N{MINUS SIGN}{100 * mistake.cost:.0f}"
    cells = f"Move {mistake.number}", f"{mistake.kind}".capitalize(), cost
    show = Control("show_mistake", with_symbols(mistake.reason), value=mistake.number)
    return Row(cells, click=show, current=is_current)


def _whole(line: Snapshot) -> tuple[Move, ...]:
    return line.moves + line.undone
