"""`Review`: where a game was lost, and why."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from html import escape
from typing import Literal, NamedTuple

from .. import upward
from .._support import markup
from ..game import Game
from ..moves import Move
from ..odds import Estimate
from ..position import Position
from ..record import Record
from ..record.node import PARAGRAPH, Node
from .chart import LEGEND, chart_svg

Cause = Literal["bad deal", "bad play", "bad luck", "unknown"]


class Alternative(NamedTuple):
    """A winning line, with the chances from seen cards of its first move and of the one played."""

    line: tuple[Move, ...]
    chance: Estimate
    played_chance: Estimate

    @property
    def looked_better(self) -> bool:
        """By more than two standard errors."""
        error = math.hypot(self.chance.error, self.played_chance.error)
        return self.chance.chance - self.played_chance.chance > 2 * error


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Review:
    """A game's moves, judged. Evaluate it in a notebook to get the table with its chart.

    Moves are numbered from 1, and position `n` is the one after move `n`. The verdicts look at
    unseen cards. The chances do not.
    """

    game: Game
    _record: Record
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    chances: Mapping[int, Estimate]
    """The chance of winning, by position: all of them, or in a very long game an even sample."""
    last_winnable: int | None
    """The last position that the solver won."""
    first_lost: int | None
    """The first position that it proved lost."""
    alternative: Alternative | None
    """What wins from `last_winnable`, if the game went on from there."""

    @property
    def losing_move(self) -> int | None:
        """The number of the move from a winnable position to a lost one, if both are proved."""
        is_proved = self.last_winnable is not None and self.first_lost == self.last_winnable + 1
        return self.first_lost if is_proved else None

    @property
    def better_move(self) -> Move | None:
        """A move that keeps the game winnable at `last_winnable`."""
        return self.alternative.line[0] if self.alternative else None

    @property
    def cause(self) -> Cause | None:
        """`"bad deal"`, `"bad play"`, `"bad luck"` or `"unknown"`; `None` if nothing is lost."""
        if self.last_winnable == len(self.moves):
            return None
        if self.first_lost == 0:
            return "bad deal"
        if self.losing_move is None:
            return "unknown"
        return "bad play" if self._could_have_known else "bad luck"

    @property
    def headline(self) -> str:
        """The finding in a few words."""
        if self.cause is None:
            return "Won" if self.positions[-1].won else "Still winnable"
        if self.cause == "bad deal":
            return "Lost from the deal"
        if self.losing_move:
            return f"Move {self.losing_move} lost it: {self.cause}"
        if self.last_winnable is None:
            return "No win found"
        return f"No win found after move {self.last_winnable + 1}"

    @property
    def summary(self) -> str:
        """The finding in full, saying exactly what is proved."""
        if self.cause is None:
            low = min(self.chances, key=lambda number: self.chances[number].chance)
            when = f"after move {low}" if low else "at the start"
            chance = f"about {self.chances[low].chance:.0%}"
            return f"No move lost the game. From the cards seen, it looked worst {when}: {chance}."
        if self.cause == "bad deal":
            return "No line wins from the first position, so no move is to blame."
        proof = "No position is proved lost."
        if self.first_lost is not None:
            proof = f"The game is proved lost after move {self.first_lost}."
        if self.last_winnable is None or not self.alternative:
            return f"The solver could not tell whether this game was ever winnable. {proof}"
        before, alternative = self.positions[self.last_winnable], self.alternative
        moves = self.moves[self.last_winnable], alternative.line[0]
        played, better = map(before.describe, moves)
        if played == better:  # twins
            played, better = [f"{played} ({move})" for move in moves]
        played = "turned the stock" if moves[0].turns_stock else f"played {played}"
        better = "turning the stock" if moves[1].turns_stock else better
        seen = "Every card had been seen, so that could be worked out."
        if before.view().unseen:
            looks = "clearly better" if alternative.looked_better else "not clearly better"
            odds = f"{alternative.chance.chance:.0%} against {alternative.played_chance.chance:.0%}"
            seen = f"From the cards seen, {better} was {looks}: {odds}."
        story = f"You {played}, but {better} could still win. {seen}"
        doubt = f"Whether your move lost the game is unknown. {proof}"
        return story if self.losing_move else f"{story} {doubt}"

    @property
    def record(self) -> Record:
        """The game as a new `Record`, with the finding as comments and the win as a variation."""
        record = self._record.copy()
        finding = f"{self.headline}. {self.summary}"
        if self.last_winnable is None or not self.alternative:
            _add_comment(record, finding)
            return record
        played = record[self.last_winnable + 1]
        _add_comment(played, finding)
        played.mark = played.mark or ("?" if self.cause == "bad play" else "")
        record[self.last_winnable].add(*self.alternative.line)
        if self.first_lost is not None and not self.losing_move:
            _add_comment(record[self.first_lost], "The game is proved lost from here.")
        return record

    @property
    def chart(self) -> str:
        """The chances and verdicts as an SVG document."""
        return chart_svg(self.chances, self.last_winnable, self.first_lost)

    @property
    def _could_have_known(self) -> bool:
        unseen = self.positions[self.last_winnable or 0].view().unseen
        return not unseen or bool(self.alternative and self.alternative.looked_better)

    def __str__(self) -> str:
        return f"{self.headline}. {self.summary}"

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_html_(self) -> str:
        picture = markup.image(self.chart, "The chance of winning, by move", width=720, height=90)
        finding = f"<p><b>{escape(self.headline)}.</b> {escape(self.summary)}</p>"
        return f"{finding}{picture}<p><small>{LEGEND}</small></p>"

    def _ipython_display_(self) -> None:
        upward.widget.show(self.game, self)


def _add_comment(node: Node, comment: str) -> None:
    node.comment = PARAGRAPH.join(filter(None, (node.comment, comment)))
