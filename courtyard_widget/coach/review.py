"""`Review`: what each decision of a game cost, and what was only luck."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from .. import upward
from .._support import markup
from .._support.chart import Chart
from .._support.installed import optional
from .._support.scheduler import Work, run_now
from ..cards import with_symbols
from ..game import Game
from ..game.snapshot import Snapshot
from ..moves import Move
from ..odds.analysis import Analyst
from ..odds.estimate import Estimate, is_calibrated
from ..position import Position
from ..position.partial import unnamed
from ..record import Record
from .chart import LEGEND, review_chart
from .decisions import Decision, Judgement, cost_in_words, judge, worst_first
from .exercises import add_comment, exercises
from .grades import Grade
from .proof import Alternative, Proof, fatal_oversights, prove
from .story import Story
from .verdicts import Verdicts

if TYPE_CHECKING:
    from ..widget import Lesson

Cause = Literal["bad deal", "bad play", "bad luck", "unknown"]

MAIN_MISTAKES = 3
NOT_TO_BLAME = "The cards that had been seen did not clearly show that."


def review_game(game: Game, verdicts: Verdicts | None = None) -> Work[Review]:
    """Review the moves that a game has made so far."""
    reviewed, verdicts = game.copy(), verdicts or Verdicts()
    if unnamed(reviewed.position):  # its last move can't be judged yet
        reviewed.go_to(reviewed.move_count - 1)
    now = reviewed.snapshot
    positions, moves = now.positions, now.moves
    overlooked = yield from fatal_oversights(positions, moves, verdicts)
    views = [position.view() for position in positions]
    analyst = Analyst()
    judgement = yield from judge(views, moves, _made_by_bots(now), overlooked, analyst)
    proof = yield from prove(positions, moves, verdicts, judgement, analyst)
    return Review(game, moves, positions, reviewed, judgement, proof, bool(overlooked))


def _made_by_bots(game: Snapshot) -> set[int]:
    return {ply.number for ply in game.made() if ply.author == "bot"}


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Review:
    """A game's moves, judged. Evaluate it in a notebook to get the table with its chart.

    Moves are numbered from 1, and position `n` is the one after move `n`. The first chance, less
    `cost`, plus `luck`, is the last chance.

    Moves are judged from the cards that had been seen. `verdict`, and the attributes that follow
    it, look at unseen cards. So does one kind of mistake: passing over a move that could not have
    been worse, where that lost the game.
    """

    game: Game
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    _reviewed: Game
    _judgement: Judgement
    _proof: Proof
    _has_oversight: bool

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """One for each move."""
        return self._judgement.decisions

    @property
    def chances(self) -> Mapping[int, Estimate]:
        """The chance of winning, by position."""
        return self._judgement.chances

    @property
    def cost(self) -> float:
        """The chance that all your moves together gave up. It can pass 1 if luck gave some back."""
        return self._judgement.cost

    @property
    def luck(self) -> float:
        """What the cards turned up, and any bot's moves, added to the chance or took away."""
        return self._judgement.luck

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that were clearly wrong, worst first."""
        return worst_first(self.decisions)

    @property
    def main_mistakes(self) -> tuple[Decision, ...]:
        """The three that are shown: any that lost the game, and then the worst."""
        return tuple(self._story.mistakes[:MAIN_MISTAKES])

    @property
    def grade(self) -> Grade:
        """The level of play: `"expert"`, `"strong"`, `"fair"`, `"beginner"` or `"careless"`.

        It is `"ungraded"` if there is too little to go by, or if the chances are not `calibrated`.
        """
        return self._story.grade

    @property
    def calibrated(self) -> bool:
        """Whether the chances were fitted to real results under these rules."""
        return is_calibrated(self.positions[0].rules)

    @property
    def headline(self) -> str:
        """The finding in a few words."""
        return self._story.headline()

    @property
    def summary(self) -> str:
        """Where the game turned, by a move or by a card, and the grade."""
        return self._story.summary()

    def to_pandas(self) -> Any:
        """Make a DataFrame with a row for each move, labelled with its number."""
        columns = {
            **{"move": str, "best": str, "chance_before": float, "cost": float, "error": float},
            **{"luck": float, "chance_after": float, "real": bool, "kind": object, "reason": str},
        }
        rows = [
            (
                *(str(each.move), str(each.best), self.chances[each.number - 1].chance),
                *(each.cost, each.error, each.luck, self.chances[each.number].chance),
                *(each.real, each.kind, each.reason),
            )
            for each in self.decisions
        ]
        pandas = optional("pandas")
        numbers = pandas.RangeIndex(1, len(rows) + 1, name="number")
        return pandas.DataFrame(rows, numbers, list(columns), object).astype(columns)

    def lesson(self) -> Lesson:
        """Make a `Lesson` that asks for a better move at each mistake, and accepts any as good."""
        return upward.widget.Lesson(*run_now(exercises(self.snapshot.record, self.mistakes)))

    @property
    def record(self) -> Record:
        """The game as a new `Record`, with comments, better plans and any win as variations."""
        record = self.snapshot.record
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
        """The chances, costs and verdicts as an SVG document, with a scale."""
        return self.drawing().svg("{:.0%}", ends=("Start", f"Move {len(self.moves)}"))

    @property
    def verdict(self) -> str:
        """Exactly what the solver proved; empty for a won game."""
        if self.losing_move and not self.decisions[self.losing_move - 1].kind:
            is_own = self.losing_move not in _made_by_bots(self.snapshot)
            if is_own and self.positions[self.losing_move - 1].view().unseen:
                return f"{self._proof.words} {NOT_TO_BLAME}"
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
        return self._proof.losing_move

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
        if self.losing_move and not self.positions[self.losing_move - 1].view().unseen:
            return "bad play"
        if self._story.is_due_to_play:
            return "bad play"
        return "bad luck" if self.calibrated else "unknown"

    @property
    def snapshot(self) -> Snapshot:
        """The game as it was when it was reviewed."""
        return self._reviewed.snapshot

    def drawing(self) -> Chart:
        """Draw the chart, for a caller that adds a scale of its own."""
        worst = [mistake.number for mistake in self.main_mistakes]
        return review_chart(self._judgement, worst, self._proof)

    @functools.cached_property
    def _story(self) -> Story:
        views = [position.view() for position in self.positions]
        moves_by_bots = len(_made_by_bots(self.snapshot))
        return Story(views, self._judgement, moves_by_bots, self._proof, self._has_oversight)

    def __str__(self) -> str:
        lines, given = [f"{self.headline}. {self.summary}"], set()
        for mistake in self.main_mistakes:
            cost = f"Move {mistake.number} cost {cost_in_words(mistake)}, by {mistake.kind}."
            next_time = "" if mistake.advice in given else f" Next time: {mistake.advice}"
            given.add(mistake.advice)
            lines.append(f"{cost} {mistake.reason}{next_time}")
        return "\n".join([*lines, self.verdict]).strip()

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_html_(self) -> str:
        page = f"<p><b>{escape(self.headline)}.</b> {escape(with_symbols(self.summary))}</p>"
        rows = [
            (f"Move {each.number}", cost_in_words(each), with_symbols(each.reason), each.advice)
            for each in self.main_mistakes
        ]
        if rows:
            page += markup.table(("Mistake", "Cost", "Why", "Next time"), rows, prose=True)
        page += markup.image(self.chart, "The chance of winning, by move", width=720, height=130)
        page += f"<p><small>{LEGEND}</small></p>"
        return markup.without_maths(page + markup.paragraphs([with_symbols(self.verdict)]))

    def _ipython_display_(self) -> None:
        has_gone_on = self.game.snapshot.deal.serial != self.snapshot.deal.serial
        upward.widget.show(self._reviewed.copy() if has_gone_on else self.game, self)
