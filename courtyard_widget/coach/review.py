"""`Review`: what each decision of a game cost, and what was only luck."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Literal

from .. import upward
from .._support import markup
from .._support.scheduler import Work, finish
from .._support.wording import counted
from ..cards import with_symbols
from ..game import Game
from ..game.snapshot import Snapshot
from ..moves import Move
from ..odds import Estimate
from ..position import Position
from ..position.partial import unnamed
from ..record import Record
from .chart import LEGEND, chart_svg
from .decisions import SMALLEST_MISTAKE, Decision, cost_in_words, judge, worst_first
from .exercises import add_comment, exercises
from .proof import Alternative, Proof, prove
from .verdicts import Verdicts
from .words import percent

if TYPE_CHECKING:
    from ..widget import Lesson

Cause = Literal["bad deal", "bad play", "bad luck", "unknown"]

WORST = 3
"""How many mistakes a review leads with."""
MAX_ERROR_OF_TOTALS = 0.5


def review_game(game: Game, verdicts: Verdicts | None = None) -> Work[Review]:
    reviewed = game.copy()
    if unnamed(reviewed.position):  # its last move can't be judged yet
        reviewed.go_to(reviewed.move_count - 1)
    now = reviewed.snapshot
    positions, moves = now.positions, now.moves
    views = [position.view() for position in positions]
    decisions, chances, cost = yield from judge(views, moves, _made_by_bots(now))
    proof = yield from prove(positions, moves, verdicts or Verdicts())
    return Review(game, reviewed, moves, positions, decisions, chances, cost, proof)


def _made_by_bots(game: Snapshot) -> set[int]:
    return {ply.number for ply in game.made() if ply.author == "bot"}


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Review:
    """A game's moves, judged. Evaluate it in a notebook to get the table with its chart.

    Moves are numbered from 1, and position `n` is the one after move `n`. `verdict`, and the
    attributes that follow it, look at unseen cards. The rest do not.
    """

    game: Game
    _reviewed: Game
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    decisions: tuple[Decision, ...]
    """One for each move."""
    chances: Mapping[int, Estimate]
    """The chance of winning, by position."""
    cost: float
    """The chance that all the moves together gave up."""
    _proof: Proof

    @property
    def luck(self) -> float:
        """What all the cards turned up added to the chance, or took away."""
        return sum(decision.luck for decision in self.decisions)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions whose cost is clear, worst first."""
        return worst_first(self.decisions)

    @property
    def headline(self) -> str:
        """The finding in a few words."""
        mistakes = counted(len(self.mistakes), "mistake") if self.mistakes else "no clear mistake"
        if self.positions[-1].won:
            return f"Won, with {mistakes}"
        if self._is_lost:
            return "Lost by luck alone" if self._is_blameless else f"Lost, with {mistakes}"
        if not self.moves:
            return "No move yet"
        return f"{mistakes.capitalize()} up to move {len(self.moves)}"

    @property
    def summary(self) -> str:
        """How the moves and the cards shared in the result."""
        start, end = (percent(self.chances[number]) for number in (0, len(self.moves)))
        if not self.moves:
            return f"Your chance of winning is {start}."
        change = f"Your chance of winning was {start} at the start"
        if not (self.positions[-1].won or self._is_lost):
            change += f", and {end} after move {len(self.moves)}"
        if by_bots := len(_made_by_bots(self._snapshot)):
            change += f". A bot made {by_bots:,} of the moves, which are charged to nobody"
            if by_bots == len(self.moves):
                return f"{change}."
        if self._is_blameless:
            luck = ": it was all luck" * self._is_lost
            return f"{change}. No move of yours measurably lowered it{luck}."
        if math.hypot(*(decision.error for decision in self.decisions)) > MAX_ERROR_OF_TOTALS:
            return f"{change}. The estimates are too rough to add up."
        cost = counted(round(100 * self.cost), "percentage point")
        luck = f"{'gave' if self.luck > 0 else 'took'} about {100 * abs(self.luck):.0f}"
        return f"{change}. Your moves cost about {cost}, and the cards {luck}."

    def lesson(self) -> Lesson:
        """A `Lesson` that asks for a better move at each mistake, and accepts any as good."""
        return upward.widget.Lesson(*finish(exercises(self._snapshot.record, self.mistakes)))

    @property
    def record(self) -> Record:
        """The game as a new `Record`, with comments, better plans and any win as variations."""
        record = self._snapshot.record
        add_comment(record, f"{self.headline}. {self.summary}")
        if self.last_winnable is not None and self.alternative:
            record[self.last_winnable].add(*self.alternative.line)
            add_comment(record[self.last_winnable + 1], self.verdict)
        else:
            add_comment(record, self.verdict)
        for mistake in self.mistakes:
            played = record[mistake.number]
            add_comment(played, f"This cost {cost_in_words(mistake)}. {mistake.reason}")
            played.mark = played.mark or ("?" if mistake.number == self.losing_move else "?!")
            record[mistake.number - 1].add(*mistake.plan)
        return record

    @property
    def chart(self) -> str:
        """The chances, costs and verdicts as an SVG document."""
        worst = [mistake.number for mistake in self.mistakes[:WORST]]
        return chart_svg(self.chances, self.decisions, worst, self.last_winnable, self.first_lost)

    @property
    def verdict(self) -> str:
        """Exactly what the solver proved; empty for a won game."""
        return self._proof.words

    @property
    def last_winnable(self) -> int | None:
        """The last position that the solver won."""
        return self._proof.last_winnable

    @property
    def first_lost(self) -> int | None:
        """The first position that it proved lost."""
        return self._proof.first_lost

    @property
    def alternative(self) -> Alternative | None:
        """What wins from `last_winnable`, if the game went on from there."""
        return self._proof.alternative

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
        if self.first_lost is None:
            return "unknown"
        if self.first_lost == 0:
            return "bad deal"
        if self.losing_move and (
            self.decisions[self.losing_move - 1].kind
            or not self.positions[self.losing_move - 1].view().unseen
        ):
            return "bad play"
        return "bad play" if self.mistakes and self.cost > -self.luck else "bad luck"

    @property
    def _snapshot(self) -> Snapshot:
        return self._reviewed.snapshot

    @property
    def _is_lost(self) -> bool:
        last = self.chances[len(self.moves)]
        return last.exact and not last.chance

    @property
    def _is_blameless(self) -> bool:
        return sum(decision.cost for decision in self.decisions) < SMALLEST_MISTAKE

    def _rows(self) -> list[tuple[str, ...]]:
        return [
            (f"Move {mistake.number}", cost_in_words(mistake), mistake.kind or "", mistake.reason)
            for mistake in self.mistakes[:WORST]
        ]

    def __str__(self) -> str:
        mistakes = ["{} cost {}, by {}. {}".format(*row) for row in self._rows()]
        return "\n".join([f"{self.headline}. {self.summary}", *mistakes, self.verdict]).strip()

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_html_(self) -> str:
        picture = markup.image(self.chart, "The chance of winning, by move", width=720, height=110)
        page = f"<p><b>{escape(self.headline)}.</b> {escape(self.summary)}</p>"
        if rows := [map(with_symbols, row) for row in self._rows()]:
            page += markup.table(("Worst first", "Cost", "Kind", "Reason"), rows, prose=True)
        page += f"{picture}<p><small>{LEGEND}</small></p>"
        return markup.without_maths(page + markup.paragraphs([with_symbols(self.verdict)]))

    def _ipython_display_(self) -> None:
        has_gone_on = self.game.snapshot.deal.serial != self._snapshot.deal.serial
        upward.widget.show(self._reviewed.copy() if has_gone_on else self.game, self)
