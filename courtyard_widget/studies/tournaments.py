"""`Tournament`: named bots on the same deals, ranked."""

from __future__ import annotations

import functools
import itertools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from .._support import markup
from .._support.files import FilePath
from .._support.installed import optional
from .._support.spreadsheet import write_csv
from .._support.wording import counted
from ..errors import CourtyardError, quoted
from ..game import Game
from . import display
from .comparison import Comparison, paired
from .intervals import real_leads
from .results import Study, complete, provenance
from .store import GAVE_UP_EARLY

_HEADINGS = (
    *("Rank", "Player", "Wins", "Win rate", "95% interval"),
    *("Cards home", "Faults", "ms a move", "Clearly ahead of"),
)
_NAMES_SHOWN = 3


class Tournament:
    """The results of `cw.tournament`. Iterate for the names, best first; `t[name]` is a `Study`."""

    _left_out: Mapping[str, str] = {}  # a pickle of version 0.2.0 has none

    def __init__(
        self,
        studies: Mapping[str, Study],
        seed: int | str | None,
        left_out: Mapping[str, str] | None = None,
    ) -> None:
        self._studies = dict(studies)
        self._left_out = left_out or {}
        self.seed = seed
        """Gives these deals again. Nothing that is shown or exported holds it."""

    @property
    def left_out(self) -> dict[str, str]:
        """Each file or folder that was handed in but is not a player, with the reason."""
        return dict(self._left_out)

    @property
    def deals(self) -> tuple[int, ...]:
        """The deal numbers."""
        return tuple(self._any_study.store.deals)

    @property
    def remaining(self) -> int:
        """How many games an interrupted tournament did not finish."""
        return sum(study.deals_left for study in self._studies.values())

    def game(self, name: str, deal: int | str | None = None) -> Game:
        """Open a deal where a player stopped: by default its first fault, or its first loss."""
        study = self[name]
        if deal is None and len(study):
            deal = min(study, key=lambda row: (not row.fault, row.result == "won")).deal
        return study.game(self.deals[0] if deal is None else deal)

    def compare(self, first: str, second: str) -> Comparison:
        """Compare two players, deal by deal."""
        return paired(self[first], self[second])

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Tournament:
        """Return a new tournament, in which the games that an interruption left are played."""

        def combine(*studies: Study) -> Tournament:
            by_name = dict(zip(self._studies, studies, strict=True))
            return Tournament(by_name, self.seed, self._left_out)

        return complete(list(self._studies.values()), combine, n_jobs, progress, warn=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the leaderboard, with the rules, limits and version, ready for JSON."""
        players = [dict(standing) for standing in self._standings]
        return {**self._about, "players": players, "left_out": self.left_out}

    def to_pandas(self) -> Any:
        """Return the leaderboard as a DataFrame, by name. Its `attrs` say how it was made."""
        frame = optional("pandas").DataFrame(self._standings).set_index("name")
        frame.attrs = self._about
        return frame

    def to_csv(self, path: FilePath) -> None:
        """Write the leaderboard for a spreadsheet, with no name or fault as a formula."""
        rows = [standing | self._about for standing in self._standings]
        write_csv(path, [{key: _flat(value) for key, value in row.items()} for row in rows])

    @property
    def _any_study(self) -> Study:
        return next(iter(self._studies.values()))

    @property
    def _about(self) -> dict[str, Any]:
        about = provenance(self._any_study) | {"remaining": self.remaining}
        del about["player"]
        return about

    @functools.cached_property
    def _standings(self) -> list[dict[str, Any]]:
        standings = [_standing(name, study) for name, study in self._studies.items()]

        def score(standing: dict[str, Any]) -> tuple[float, float]:
            return standing["win_rate"] or 0, standing["cards_home"] or 0

        standings.sort(key=score, reverse=True)
        scores, names = list(map(score, standings)), [standing["name"] for standing in standings]
        leads = self._real_leads()
        for standing in standings:
            standing["rank"] = 1 + scores.index(score(standing))
            standing["clearly_ahead_of"] = tuple(n for n in names if (standing["name"], n) in leads)
        return standings

    def _real_leads(self) -> set[tuple[str, str]]:
        won, lost = (
            {
                name: {deal for deal, result in study.store.results() if result == wanted}
                for name, study in self._studies.items()
            }
            for wanted in ("won", "lost")
        )
        pairs = itertools.permutations(self._studies, 2)
        return real_leads({(a, b): len(won[a] & lost[b]) for a, b in pairs})

    def _table(self) -> list[tuple[str, ...]]:
        return [
            (
                str(standing["rank"]),
                standing["name"],
                f"{standing['wins']:,} of {standing['deals']:,}",
                f"{standing['win_rate']:.1%}" if standing["deals"] else "",
                f"{standing['low']:.1%} to {standing['high']:.1%}",
                f"{standing['cards_home']:.1f}" if standing["deals"] else "",
                f"{standing['faults']:,}",
                ""
                if standing["seconds_per_move"] is None
                else f"{1000 * standing['seconds_per_move']:,.3f}",
                _some(standing["clearly_ahead_of"]),
            )
            for standing in self._standings
        ]

    def _caption(self) -> str:
        title = display.game_title(self._any_study.rules)
        caption = f"{title}, {counted(len(self.deals), 'deal')}."
        if self.remaining:
            left = counted(self.remaining, "game")
            caption += f" Unfinished, with {left} to go; resume() finishes it."
        return caption

    def _notes(self) -> list[str]:
        notes = []
        for standing in self._standings:
            if standing["faults"]:
                failed = f"{standing['name']} failed in {standing['faults']:,} of its deals."
                notes.append(f"{failed} The first: {standing['first_fault']}")
            notes += display.gave_up_notes(self[standing["name"]])
        for name, reason in self._left_out.items():
            notes.append(printable(f"{name} was left out: {reason}."))
        return notes

    def __getitem__(self, name: str) -> Study:
        if not isinstance(name, str) or name not in self._studies:
            raise CourtyardError(f"No player is called {quoted(name)}.")
        return self._studies[name]

    def __iter__(self) -> Iterator[str]:
        return (standing["name"] for standing in self._standings)

    def __len__(self) -> int:
        return len(self._studies)

    def __repr__(self) -> str:
        rows = [_HEADINGS, *self._table()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([self._caption(), *lines, *self._notes()])

    def _repr_html_(self) -> str:
        table = markup.table(_HEADINGS, self._table())
        return markup.paragraphs([self._caption()]) + table + markup.paragraphs(self._notes())


def _standing(name: str, study: Study) -> dict[str, Any]:
    """Return a player's line of the leaderboard, but for its rank and its clear leads."""
    cards = seconds = moves = 0.0
    for row in study:
        cards += row.cards_home or 0
        if not row.fault:  # a fault's time may include starting a new worker
            seconds += row.seconds
            moves += row.move_count or 0
    faults = study.faults
    return {
        "name": name,
        "rank": 0,
        "deals": len(study),
        "wins": study.wins,
        "win_rate": study.win_rate if len(study) else None,
        **study.interval._asdict(),
        "cards_home": cards / len(study) if len(study) else None,
        "faults": len(faults),
        "gave_up_early": study.store.count(GAVE_UP_EARLY),
        "seconds_per_move": seconds / moves if moves else None,
        "clearly_ahead_of": (),
        "first_fault": faults[0].fault if faults else "",
    }


def printable(text: str) -> str:
    """Escape any character that would upset a table or a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _some(names: tuple[str, ...]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value)
    return ", ".join(value) if isinstance(value, tuple) else value
