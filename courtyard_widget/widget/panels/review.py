"""The review under the table."""

import operator
from typing import Any

from ...coach.chart import LEGEND
from ...coach.review import Review
from ...coach.reviewing import review_game
from ...drawing.marks import Marks
from ...errors import CourtyardError
from ..controls import Banner, Control, Dialog
from ..stage import command
from .panel import FIRST_TIME, Host, Panel, close_button


class ReviewPanel(Panel):
    """It stays while the player tries other lines, and goes with the deal."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.review: Review | None = None

    def open(self, review: Review) -> None:
        """Show a review, unless the game has since been dealt again."""
        if review.positions[0] == self._game.start:
            self.review, self._chart = review, review.chart

    def strip(self) -> Banner | None:
        close = close_button("close_review")
        if self._failure:
            return Banner("No review", self._failure, [close])
        if self._task:
            return Banner("Reviewing…", FIRST_TIME, [close])
        if not self.review:
            return None
        better = [Control("better_move", "Show the better move")] if self.review.alternative else []
        buttons = [*better, Control("review_record", "Export"), close]
        return Banner(self.review.headline, self.review.summary, buttons)

    def chart(self) -> dict[str, Any] | None:
        """The chart, and the last of its positions that the game has come through."""
        if not self.review:
            return None
        at, last = self._shared(self.review), len(self.review.moves)
        return {"svg": self._chart, "legend": LEGEND, "at": at, "last": last}

    def follow(self, *, new_deal: bool) -> None:
        if new_deal:
            self._dismiss()

    def _shared(self, review: Review) -> int:
        agreed = list(map(operator.eq, review.moves, self._game.moves))
        return [*agreed, False].index(False)

    def _opened(self) -> Review:
        if not self.review:
            raise CourtyardError("The review has been closed.")
        return self.review

    @command("review", changes_game=False)
    def _begin(self) -> None:
        self.review = None
        self._in_background(review_game(self._game, self._host.verdicts), self.open)

    @command("close_review", changes_game=False)
    def _dismiss(self) -> None:
        self.close()
        self.review = None

    @command("review_go_to")
    def _go_to(self, move_count: int) -> None:
        game, review = self._game, self._opened()
        if (game.moves + game.undone)[:move_count] != review.moves[:move_count]:
            game.go_to(self._shared(review))
            game.play(*review.moves[game.move_count :])
        game.go_to(move_count)

    @command("better_move")
    def _show_better_move(self) -> None:
        review = self._opened()
        if review.last_winnable is not None and (move := review.better_move):
            self._go_to(review.last_winnable)
            view, caption = self._game.view(), "After this move the game can still be won."
            marks = Marks.read(view, (), move, caption)
            if move.turns_stock:
                marks = Marks.read(view, "s", (), "Draw here, and the game can still be won.")
            self._host.point(view, marks)

    @command("review_record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {"Copy": "this record to keep the review. Its variation is a whole winning line."}
        return Dialog("Reviewed game", advice, str(self._opened().record))
