"""`Tournament`: named bots on the same deals, ranked."""

from __future__ import annotations

import functools
import itertools
import json
from collections.abc import Iterator, Mapping
from typing import Any

from .._support import markup
from .._support.files import FilePath
from .._support.optional import optional
from .._support.spreadsheet import write_csv
from .._support.wording import counted
from ..errors import CourtyardError, quoted
from ..game import Game
from .comparison import Comparison, paired
from .intervals import real_leads
from .provenance import provenance
from .results import Study, finish

_HEADINGS = (
    *("Rank", "Player", "Wins", "Win rate", "95% interval"),
    *("Cards home", "Faults", "ms a move", "Clearly ahead of"),
)
_NAMES_SHOWN = 3


class Tournament:
    """The results of `cw.tournament`. Iterate for the names, best first; `t[name]` is a `Study`."""

    def __init__(self, studies: Mapping[str, Study], seed: int | str | None) -> None:
        self._studies = dict(studies)
        self.seed = seed
        """Gives these deals again. Nothing that is shown or exported holds it."""

    @property
    def deals(self) -> tuple[int, ...]:
        """The deal numbers."""
        return tuple(self._any_study._store.deals)

    @property
    def remaining(self) -> int:
        """How many games an interrupted tournament did not finish."""
        return sum(study._left for study in self._studies.values())

    def game(self, name: str, deal: int | str | None = None) -> Game:
        """Where a player stopped in a deal: by default, its first fault, or else its first loss."""
        study = self[name]
        if deal is None and len(study):
            deal = min(study, key=lambda row: (not row.fault, row.result == "won")).deal
        return study.game(self.deals[0] if deal is None else deal)

    def compare(self, first: str, second: str) -> Comparison:
        """Two players, deal by deal."""
        return paired(self[first], self[second])

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Tournament:
        """A new tournament, with the games that an interruption left finished too."""

        def combine(*studies: Study) -> Tournament:
            return Tournament(dict(zip(self._studies, studies, strict=True)), self.seed)

        return finish(list(self._studies.values()), combine, n_jobs, progress, warn=False)

    def to_dict(self) -> dict[str, Any]:
        """The leaderboard, with the rules, limits and version, ready for JSON."""
        return {**self._about, "players": [dict(standing) for standing in self._standings]}

    def to_pandas(self) -> Any:
        """The leaderboard as a DataFrame, indexed by name. Its `attrs` say how it was made."""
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
        about = provenance(self._any_study._trial) | {"remaining": self.remaining}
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
                name: {deal for deal, result in study._store.results() if result == wanted}
                for name, study in self._studies.items()
            }
            for wanted in ("won", "lost")
        )
        pairs = itertools.permutations(self._studies, 2)
        return real_leads({(a, b): len(won[a] & lost[b]) for a, b in pairs})

    def _table(self) -> list[tuple[str, ...]]:
        return [
            (
                str(s["rank"]),
                s["name"],
                f"{s['wins']:,} of {s['deals']:,}",
                f"{s['win_rate']:.1%}" if s["deals"] else "",
                f"{s['low']:.1%} to {s['high']:.1%}",
                f"{s['cards_home']:.1f}" if s["deals"] else "",
                f"{s['faults']:,}",
                "" if s["seconds_per_move"] is None else f"{1000 * s['seconds_per_move']:,.3f}",
                _some(s["clearly_ahead_of"]),
            )
            for s in self._standings
        ]

    def _caption(self) -> str:
        caption = f"{self._any_study._game_title}, {counted(len(self.deals), 'deal')}."
        if self.remaining:
            left = counted(self.remaining, "game")
            caption += f" Unfinished, with {left} to go; resume() finishes it."
        return caption

    def _notes(self) -> list[str]:
        notes = []
        for s in self._standings:
            if s["faults"]:
                failed = f"{s['name']} failed in {s['faults']:,} of its deals."
                notes.append(f"{failed} The first: {s['first_fault']}")
            if s["gave_up_early"]:
                notes.append(self[s["name"]]._gave_up_note())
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
    """Times leave out the deals that ended in a fault, as those include starting a new worker."""
    cards = seconds = moves = 0.0
    for row in study:
        cards += row.cards_home or 0
        if not row.fault:
            seconds, moves = seconds + row.seconds, moves + (row.move_count or 0)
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
        "gave_up_early": study._gave_up_early,
        "seconds_per_move": seconds / moves if moves else None,
        "clearly_ahead_of": (),
        "first_fault": faults[0].fault if faults else "",
    }


def _some(names: tuple[str, ...]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value)
    return ", ".join(value) if isinstance(value, tuple) else value
